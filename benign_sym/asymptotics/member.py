"""The walk of an expression in one member of a family, at an n too large to write down."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from flint import arb, fmpq
from sympy import Basic, Expr, Indexed, S, Symbol, ceiling, floor

from benign_sym.asymptotics.crossing import first_position
from benign_sym.asymptotics.family import Family, Piece, summands
from benign_sym.asymptotics.quadrature import long_sum
from benign_sym.evaluate import Undefined, Unknown, balls
from benign_sym.evaluate.balls import Number
from benign_sym.evaluate.exact import Context, Exact, outcome, some_is
from benign_sym.evaluate.walk import Step, compiled
from benign_sym.language.symbols import p
from benign_sym.language.terms import First, operands, ranged, variables

_SHORT = 40  # a range up to this long is taken term by term


@dataclass(kw_only=True)
class Setting(Context):
    """Its point holds n and the parameters, and the family gives the rest."""

    family: Family


class Member(Exact):
    context: Setting
    chosen: dict[Symbol, Piece] = {}  # the pieces in which this scope's index lies

    def number(self, step: Step) -> Number:
        return arb("inf") if step.node is S.Infinity else super().number(step)

    def variable(self, step: Step) -> Number:
        if self.parent is not None:
            return self.position
        formula = self.context.family.definitions.get(step.node)
        return self.context.point.scalars[step.label] if formula is None else self.of(formula)

    def of(self, node: Basic) -> Number:
        return self(compiled(node))

    def evaluate(self, step: Step) -> Any:
        # Rounding 1 + x would lose an x as small as 1/n.
        if step.op == "log" and (rest := _beside_one(step.node.args[0])) is not None:
            x = self.of(rest)
            if isinstance(x, arb) and abs(x) < 0.5:
                return x.log1p()
        return super().evaluate(step)

    def floor(self, x: Number) -> Number:
        with suppress(Unknown):
            return balls.floor(x)
        return balls.finite(x) - arb(0.5, 0.5)

    def entry(self, step: Step) -> Number:
        name, at = step.node.base.label, step.node.indices[0]
        piece = self.chosen.get(name) if at == self.index else None
        if piece is None:
            pieces = self.context.family.pieces[name]
            possible = [x for x in pieces if self._may_rise(x.first, at, x.last)]
            if not possible:
                raise Undefined(f"{step.node} is outside 1..p")
            if len(possible) > 1:
                raise Unknown
            piece = possible[0]
        root: Any = self
        while root.parent is not None:
            root = root.parent
        return Member(self.context, root, piece.index, self(step.operands[0])).of(piece.formula)

    def total(self, step: Step) -> Number:
        summand, index, first, last = ranged(step.node)
        if self._count(first, last) == 0:
            return fmpq(0)
        family = self.context.family
        names, others, rounds = _uses(summand, index)
        if last is S.Infinity and family.definitions.get(p) is S.Infinity:
            last = p
        if names and not self._may_rise(S.One, first, last, p):
            raise Undefined(f"a sum reads {names[0]} outside 1..p")
        formulas = [piece for name in names + others for piece in family.pieces[name]]
        rounds = rounds or any(_uses(piece.formula, piece.index)[2] for piece in formulas)
        smooth = not rounds and all(len(family.pieces[name]) == 1 for name in others)
        result = fmpq(0)
        for pieces in product(*(family.pieces[name] for name in names)):
            low, high = first, last
            for piece in pieces:
                low = low if self._may_rise(piece.first, low) else piece.first
                high = high if self._may_rise(high, piece.last) else piece.last
            count = self.of(_gap(high, low)) + 1
            if not count <= 0:
                chosen = dict(zip(names, pieces, strict=True))
                for body in map(compiled, summands(summand)):
                    result += self._stretch(step, body, self.of(low), count, chosen, smooth)
        return result

    def _stretch(
        self,
        step: Step,
        body: Step,
        start: Number,
        count: Number,
        chosen: dict[Symbol, Piece],
        smooth: bool,
    ) -> Number:
        def term(position: Number) -> Number:
            return self._scope(step, position, chosen)(body)

        flat = not any(piece.index in variables(piece.formula) for piece in chosen.values())
        if flat and not _has_bare(body.node, step.label):
            each = term(start)
            if not (each == 0 or arb(count).is_finite()):
                raise Unknown("an infinite sum does not seem to converge")
            return each if each == 0 else count * each
        if count <= _SHORT and arb(count).is_integer():
            return sum(term(start + offset) for offset in range(balls.whole(count, "a count")))
        if not smooth:
            raise Unknown("a long sum needs a smooth term, with no floor of its index")
        with suppress(Undefined):
            return balls.finite(long_sum(lambda x: arb(term(x)), arb(start), arb(count)))
        raise Unknown("a long sum needs a term that is defined between its indices too")

    def first(self, step: Step) -> Number:
        condition, start = step.operands[0], self(step.operands[1])
        count = self._count(*ranged(step.node)[2:])
        if condition.op != "compare" or count <= _SHORT:
            for scope in self._each(step):
                if scope(condition):
                    return scope.position
            raise Undefined("no index meets the condition that defines the first one")

        def test(position: Number) -> tuple[bool | None, arb]:
            scope = self._scope(step, start + position - 1)
            left, right = (arb(scope(side)) for side in condition.operands)
            if condition.label in ("<", "<="):
                left, right = right, left
            positive = left > 0 and right > 0
            margin = (left / right).log() if positive else (left - right).asinh()
            truth = outcome(scope, condition)
            return truth if isinstance(truth, bool) else None, balls.finite(margin)

        return start + first_position(test, count) - 1

    def for_all(self, step: Step) -> bool:
        return not some_is(False, (outcome(scope, step.operands[0]) for scope in self._each(step)))

    def largest(self, step: Step) -> Number:
        if not (values := [scope(step.operands[0]) for scope in self._each(step)]):
            raise Undefined("a maximum over an empty range")
        return self.maximum(*values)

    def _each(self, step: Step) -> Iterator["Member"]:
        count = self._count(*ranged(step.node)[2:])
        if not (isinstance(count, fmpq) and count <= _SHORT):
            raise Unknown(f"in a limit, this {type(step.node).__name__} needs a short range")
        return (self._scope(step, self(step.operands[1]) + offset) for offset in range(int(count)))

    def _scope(self, step: Step, at: Number, chosen: dict[Symbol, Piece] | None = None) -> "Member":
        scope = Member(self.context, self, step.label, at)
        scope.chosen = chosen or {}
        return scope

    def _count(self, first: Expr, last: Expr) -> Number:
        count = self.of(_gap(last, first)) + 1
        if count < 0:
            raise Undefined(f"the range {first}..{last} is reversed")
        if isinstance(count, fmpq):
            balls.whole(count, "the end of a range")
        return count

    def _may_rise(self, *terms: Expr) -> bool:
        """False only if the terms are certainly not in increasing order."""
        return not any(self.of(_gap(b, a)) < 0 for a, b in zip(terms, terms[1:], strict=False))


@lru_cache(maxsize=4096)
def _gap(larger: Expr, smaller: Expr) -> Expr:
    """Subtracted as symbols, because balls cannot tell an enormous k from k + 1."""
    if S.Infinity in (larger, smaller):
        return S.Infinity if larger is S.Infinity else S.NegativeOne
    return larger - smaller


@lru_cache(maxsize=4096)
def _beside_one(term: Expr) -> Expr | None:
    return term - 1 if term.is_Add and S.One in term.args else None


def _moving(node: Basic, index: Symbol) -> Iterator[Basic]:
    """The nodes that depend on the index, down to but not into entries such as eig[index]."""
    if index in variables(node):
        yield node
        if not (isinstance(node, Indexed) and node.indices == (index,)):
            for operand in operands(node):
                yield from _moving(operand, index)


@lru_cache(maxsize=4096)
def _has_bare(node: Basic, index: Symbol) -> bool:
    return index in _moving(node, index)


@lru_cache(maxsize=4096)
def _uses(summand: Basic, index: Symbol) -> tuple[list[Symbol], list[Symbol], bool]:
    """The sequences read at the index, those read near it, and whether the index is rounded."""
    nodes = list(_moving(summand, index))
    entries = dict.fromkeys(node for node in nodes if isinstance(node, Indexed))
    return (
        [entry.base.label for entry in entries if entry.indices == (index,)],
        [entry.base.label for entry in entries if entry.indices != (index,)],
        any(isinstance(node, (floor, ceiling, First)) for node in nodes),
    )
