"""Solves a hypothesis for one unknown, so that the search can sit exactly on its boundary."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from sympy import (
    Abs,
    Add,
    And,
    Basic,
    Expr,
    Implies,
    Indexed,
    Max,
    Min,
    Mul,
    Not,
    Or,
    Pow,
    S,
    Sum,
    Symbol,
)
from sympy.core.relational import Relational

from benign_sym.language.terms import (
    First,
    ForAll,
    Largest,
    Named,
    SequenceName,
    ranged,
    sequences_of,
    variables,
)

Span = tuple[Symbol, Expr, Expr]
Powers = dict[Expr, Expr]  # the coefficient of each power of an unknown
_FLIPPED = {"<": ">", "<=": ">="}


class Atom(NamedTuple):
    """`gap <sign> 0`, at each index of `span` if there is one."""

    gap: Expr
    sign: str  # ">", ">=" or "=="
    span: Span | None = None


class Bound(NamedTuple):
    """`rest + slope * x**power <sign> 0`, for the x that `reach` names."""

    rest: Expr
    slope: Expr
    power: Expr
    sign: str
    span: Span | None
    reach: str  # "all", "magnitude" (it bounds |x|) or "positive" (it says nothing of x < 0)


def atoms(relation: Basic, rng: Random, span: Span | None = None) -> Iterator[Atom]:
    """Comparisons to steer by. Of an `Or`, one branch is drawn."""
    if isinstance(relation, Implies):
        relation = Or(Not(relation.args[0]), relation.args[1])
    if isinstance(relation, Not) and isinstance(inner := relation.args[0], (And, Or, Implies)):
        premises = [Not(inner.args[0])] if isinstance(inner, Implies) else [inner.args[0]]
        relation = (Or if isinstance(inner, And) else And)(*map(Not, [*premises, *inner.args[1:]]))
    if isinstance(relation, And):
        for operand in relation.args:
            yield from atoms(operand, rng, span)
    elif isinstance(relation, Or):
        yield from atoms(rng.choice(relation.args), rng, span)
    elif isinstance(relation, ForAll) and span is None:
        body, index, first, last = ranged(relation)
        yield from atoms(body, rng, (index, first, last))
    elif isinstance(relation, Relational) and relation.rel_op != "!=":
        sign = relation.rel_op
        large, small = relation.args[::-1] if sign in _FLIPPED else relation.args
        if sign == "==":
            for side, other in (relation.args, relation.args[::-1]):
                # k = k* is a step in every real unknown, but the condition of k* can be solved.
                if isinstance(least := _unnamed(side), First):
                    condition, index, _, _ = ranged(least)
                    yield from atoms(condition.subs(index, other), rng, span)
            yield Atom(large - small, sign, span)
            return
        for high in _branches(large, Min):
            for low in _branches(small, Max):
                yield Atom(high - low, _FLIPPED.get(sign, sign), span)


def _unnamed(node: Expr) -> Expr:
    return _unnamed(node.body) if isinstance(node, Named) else node


def _branches(side: Expr, kind: Any) -> list[Expr]:
    side = _unnamed(side)
    if isinstance(side, Abs) and kind is Max:
        return [side.args[0], -side.args[0]]
    return list(side.args) if isinstance(side, kind) else [side]


@lru_cache(maxsize=65536)
def unknowns(node: Basic) -> frozenset[Symbol]:
    """The free scalars and the sequences of a node."""
    return variables(node) | frozenset(sequences_of(node))


@lru_cache(maxsize=4096)
def solve(atom: Atom, unknown: Symbol) -> Bound | None:
    """A bound on a scalar; on a factor that scales a sequence; or, with a span, on its entries."""
    if atom.span and any(unknown in unknowns(end) for end in atom.span[1:]):
        return None

    def leaf(node: Basic) -> Expr | None:
        if not (isinstance(node, Indexed) and node.base.label == unknown):
            return S.One if node == unknown else None
        if atom.span:
            return S.One if node.args[1] == atom.span[0] else None
        return None if unknown in unknowns(node.args[1]) else node

    scaling = isinstance(unknown, SequenceName) and not atom.span
    splitter = _Splitter(
        unknown, leaf, inside_ranges=scaling or not isinstance(unknown, SequenceName)
    )
    powers = splitter.split(atom.gap)
    if powers and len(powers) == 1 and (not scaling or atom.sign == "==") and min(powers) > 0:
        powers[S.Zero] = S.Zero
    if not powers or len(powers) != 2:
        return None
    low, high = sorted(powers)
    if splitter.needs_positive or scaling:
        reach = "positive"
    else:
        reach = "all" if (low, high) == (0, 1) else "positive"
        reach = "magnitude" if low.is_even and high.is_even else reach
    return Bound(powers[low], powers[high], high - low, atom.sign, atom.span, reach)


class _Splitter:
    """Writes an expression as a sum of rational powers of the unknown, or gives None."""

    def __init__(
        self, unknown: Symbol, leaf: Callable[[Basic], Expr | None], inside_ranges: bool
    ) -> None:
        self.unknown, self.leaf, self.inside_ranges = unknown, leaf, inside_ranges
        self.needs_positive = False

    def split(self, node: Expr) -> Powers | None:
        if self.unknown not in unknowns(node):
            return {S.Zero: node}
        if (coefficient := self.leaf(node)) is not None:
            return {S.One: coefficient}
        if isinstance(node, Named):
            return self.split(node.body)
        if isinstance(node, (Sum, Largest)):
            return self._range(node)
        if isinstance(node, Pow):
            return self._power(node)
        if not isinstance(node, (Add, Mul, Abs, Min, Max)):
            return None
        parts = [part for operand in node.args if (part := self.split(operand))]
        if len(parts) < len(node.args):
            return None
        if isinstance(node, Add):
            return _collected(pair for part in parts for pair in part.items())
        if isinstance(node, Mul):
            return _product(parts)
        if len(degrees := {power for part in parts for power in part}) > 1:
            return None
        self.needs_positive = True
        degree = degrees.pop()
        return {degree: node.func(*(part[degree] for part in parts), evaluate=False)}

    def _range(self, node: Sum | Largest) -> Powers | None:
        body, *span = ranged(node)
        if not self.inside_ranges or any(self.unknown in unknowns(end) for end in span):
            return None
        powers = self.split(body)
        if not powers or (isinstance(node, Largest) and len(powers) > 1):
            return None
        return {power: node.func(term, span) for power, term in powers.items()}

    def _power(self, node: Pow) -> Powers | None:
        base = self.split(node.base) if node.exp.is_Rational else None
        if base and len(base) == 1:
            self.needs_positive |= not node.exp.is_Integer
            return {power * node.exp: term**node.exp for power, term in base.items()}
        return None


def _collected(pairs: Iterator[tuple[Expr, Expr]]) -> Powers:
    terms = defaultdict(list)
    for power, term in pairs:
        terms[power].append(term)
    return {power: Add(*group) for power, group in terms.items()}


def _product(factors: list[Powers]) -> Powers | None:
    result = factors[0]
    for factor in factors[1:]:
        result = _collected((a + b, x * y) for a, x in result.items() for b, y in factor.items())
        if len(result) > 2:
            return None
    return result
