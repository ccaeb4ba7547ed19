"""Questions about the shape of a term."""

from collections.abc import Iterator
from functools import lru_cache

from benign_sym.prove.trusted.terms import BINDERS, Term


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct node under the roots once, children first."""
    seen: set[Term] = set()

    def walk(node: Term) -> Iterator[Term]:
        if node not in seen:
            seen.add(node)
            for arg in node.args:
                yield from walk(arg)
            yield node

    for root in roots:
        yield from walk(root)


def closed(op: str, *roots: Term) -> list[Term]:
    """The nodes of one operation that do not move with an index."""
    return [node for node in subterms(*roots) if node.op == op and not node.loose]


def mentions(node: Term, *ops: str) -> bool:
    return any(inner.op in ops for inner in subterms(node))


def outside_binders(node: Term) -> Iterator[Term]:
    yield node
    for arg in () if node.op in BINDERS else node.args:
        yield from outside_binders(arg)


def conjuncts(formula: Term) -> list[Term]:
    if formula.op != "and" or not formula.args:
        return [formula]
    return [conjunct for arg in formula.args for conjunct in conjuncts(arg)]


def is_decreasing(node: Term) -> bool:
    """Whether it is an entry of a sequence that does not increase."""
    return node.label.endswith(" decreasing")


def is_symbolic_power(node: Term) -> bool:
    return node.op == "pow" and node.args[1].op != "num"


@lru_cache(maxsize=4096)
def is_blockwise(body: Term) -> bool:
    """Whether a body uses indices only as `sequence[index]`, and so is constant on a block."""
    if not body.loose or (body.op == "entry" and body.args[0].op == "bound"):
        return True
    return body.op != "bound" and all(map(is_blockwise, body.args))


def has_inner_sum(binder: Term) -> bool:
    """Whether its body has a sum that moves with an index."""
    return any(node.op == "sum" and node.loose for node in subterms(binder.args[0]))


def is_about_indices(every: Term) -> bool:
    """Whether a "for all" only keeps indices in range, as the definedness of most sums does."""
    moving = (node for node in subterms(every) if node.loose)
    return all(node.integer or node.op in ("all", "and", "ge", "gt") for node in moving)


def is_stated(node: Term) -> bool:
    """Whether it is a "for all" about single terms, and not what defines a first index."""
    if node.op != "all" or mentions(node.args[2], "first"):
        return False
    return not (has_inner_sum(node) or is_about_indices(node))
