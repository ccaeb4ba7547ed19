"""The conditions under which an expression has no value. They are too rare to meet by chance."""

from collections.abc import Iterator

from sympy import Basic, Eq, Expr, Implies, Indexed, Mul, Pow, S, Sum, log

from benign_sym.language.statement import Part
from benign_sym.language.symbols import p
from benign_sym.language.terms import (
    Binder,
    ForAll,
    IntegerVariable,
    Largest,
    Named,
    operands,
    ranged,
    variables,
)

Conditions = tuple[Basic, ...]


def poles(root: Basic) -> list[Conditions]:
    """Each entry is a set of further hypotheses. Inside a range, a new integer picks the index."""
    found = (c for c in _poles(root, (), set()) if S.false not in c)
    return list(dict.fromkeys(found))


def instance(part: Part) -> Part:
    """A claim about every index, as a claim about one new integer that the search may solve for."""
    while isinstance(part.conclusion, (ForAll, Implies)):
        if isinstance(part.conclusion, Implies):
            part = Part((*part.hypotheses, part.conclusion.args[0]), part.conclusion.args[1])
            continue
        body, index, first, last = ranged(part.conclusion)
        chosen = IntegerVariable(f"{index.name}′")
        part = Part((*part.hypotheses, chosen >= first, chosen <= last), body.subs(index, chosen))
    return part


def _poles(node: Basic, around: Conditions, seen: set[Basic]) -> Iterator[Conditions]:
    if node in seen:
        return
    seen.add(node)
    if not any(symbol.name.startswith("′") for symbol in variables(node)):
        around = ()
    yield from ((*around, condition) for condition in _own(node))
    if not isinstance(node, (Sum, Binder)):
        for operand in operands(node):
            yield from _poles(operand, around, seen)
        return
    body, index, first, last = ranged(node)
    for end in (first, last):
        yield from _poles(end, around, seen)
    chosen = IntegerVariable(f"′{len(around)}")
    inside = (chosen >= first, *([] if last is S.Infinity else [chosen <= last]))
    yield from _poles(body.subs(index, chosen), (*around, *inside), seen)


def _own(node: Basic) -> Iterator[Basic]:
    if isinstance(node, Pow):
        if not node.exp.is_nonnegative:
            yield from (Eq(factor, 0) for factor in _factors(node.base))
        if not node.exp.is_Integer and not _is_positive(node.base):
            yield node.base < 0
    elif isinstance(node, log) and not _is_positive(node.args[0]):
        yield node.args[0] <= 0
    elif isinstance(node, Indexed):
        yield from (node.args[1] < 1, node.args[1] > p)
    elif isinstance(node, (Sum, Binder)) and ranged(node).last is not S.Infinity:
        _, _, first, last = ranged(node)
        yield first > (last if isinstance(node, Largest) else last + 1)


def _factors(node: Expr) -> Iterator[Expr]:
    """The factors that could vanish."""
    if isinstance(node, Named) or (isinstance(node, Pow) and node.exp.is_positive):
        yield from _factors(operands(node)[0])
    elif isinstance(node, Mul):
        for factor in node.args:
            yield from _factors(factor)
    elif not _is_positive(node):
        yield node


def _is_positive(node: Expr) -> bool:
    if isinstance(node, Indexed):
        return node.base.label.sign == "positive"
    return bool(node.is_number and node.is_positive) or str(node) in ("n", "p")
