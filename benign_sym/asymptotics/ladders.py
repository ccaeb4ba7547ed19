"""Decides a relation for one choice of a family's parameters, by climbing ladders of n."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from math import log10
from typing import Any

import sympy
from flint import arb, ctx, fmpq
from sympy import Basic, Expr, S, Sum, Symbol
from sympy.core.relational import Relational

from benign_sym.asymptotics import trends
from benign_sym.asymptotics.family import Family, Parameters
from benign_sym.asymptotics.member import Member, Setting
from benign_sym.evaluate import Point, Undefined, Unknown, balls
from benign_sym.evaluate.balls import Number
from benign_sym.evaluate.exact import Outcome, some_is
from benign_sym.language.asymptotic import INFINITIES, Bounded, Tends
from benign_sym.language.display import text
from benign_sym.language.terms import Binder, operands, subterms
from benign_sym.results import Ladder

Rungs = tuple[int, ...]  # each is log2 n
LOW: Rungs = (64, 128, 256)  # here n is an exact integer, so n + 1 and n differ
_SHOWN: Rungs = (8, 16, 32)
_SMALL_NUMBER, _LARGE_NUMBER = 8, 120  # in bits
_WORK_OF_A_VALUE = 20_000
_COMPARISON_BITS = 1024


@dataclass
class Budget:
    """Counts the scopes that walks open."""

    left: float


class Climb:
    def __init__(self, family: Family, parameters: Parameters, budget: Budget) -> None:
        self.family, self.parameters, self.budget = family, parameters, budget
        self.members: dict[int, Member] = {}
        self.last_read: tuple[Expr, Rungs] | None = None

    def value(self, term: Basic, rung: int) -> Number:
        bits = 128 + 3 * rung if rung <= LOW[-1] else 128 + 2 * rung.bit_length()
        with ctx.workprec(bits):
            if rung not in self.members:
                self.members[rung] = self._member(rung, bits)
            member = self.members[rung]
            member.context.work = allowed = int(min(self.budget.left, _WORK_OF_A_VALUE))
            try:
                return member.of(term)
            finally:
                self.budget.left -= 1 + allowed - member.context.work

    def _member(self, rung: int, bits: int) -> Member:
        # Odd and even n take turns. On the high ladder n is a ball, and so has no parity.
        exact = rung <= LOW[-1]
        size = fmpq(2**rung + rung.bit_length()) if exact else (rung * arb.const_log2()).exp()
        scalars = {symbol.name: fmpq(x.p, x.q) for symbol, x in self.parameters.items()}
        point = Point(scalars=scalars | {"n": size}, counts=(1,), entries={})
        return Member(Setting(point, bits, work=1, family=self.family))

    def outcome(self, relation: Basic) -> Outcome:
        try:
            with ctx.workprec(_COMPARISON_BITS):
                return self._holds(relation)
        except (Undefined, Unknown) as failure:
            return failure

    def _holds(self, relation: Basic) -> bool:
        """Whether it holds in the limit, or for all large n. Raises Undefined or Unknown."""
        if isinstance(relation, (sympy.And, sympy.Or)):
            wanted = isinstance(relation, sympy.Or)
            cheap_first = sorted(relation.args, key=self.family.is_costly)
            return some_is(wanted, map(self.outcome, cheap_first)) == wanted
        if isinstance(relation, sympy.Implies):
            premise, conclusion = relation.args
            return self._holds(sympy.Or(sympy.Not(premise, evaluate=False), conclusion))
        if isinstance(relation, sympy.Not):
            return not self._holds(relation.args[0])
        if isinstance(relation, (Tends, Bounded)):
            return self._limit(relation)
        if isinstance(relation, Relational):
            return self._comparison(relation)
        if self.family.grows(relation) or relation.has(Tends, Bounded) or not relation.args:
            raise Unknown(f"a ladder cannot decide {text(relation)}")
        return self.value(relation, LOW[0])

    def _limit(self, relation: Tends | Bounded) -> bool:
        term = relation.args[0]
        rungs, (values,) = self._read(term)
        if isinstance(relation, Bounded):
            truth = trends.is_bounded(values)
        else:
            truth = trends.tends(values, self._target(relation.args[1]))
        self.last_read = term, rungs
        if truth is None or not (truth or self._can_object(relation, rungs)):
            raise Unknown(f"the ladder does not show where {text(term)} goes")
        return truth

    def _target(self, limit: Expr) -> arb:
        if limit in INFINITIES:
            return arb("inf" if limit is S.Infinity else "-inf")
        if self.family.grows(limit):
            raise Unknown("a limit cannot depend on n: use equivalent(left, right)")
        return arb(self.value(limit, LOW[-1]))

    def _comparison(self, relation: Relational) -> bool:
        rungs, sides = self._read(*relation.args)
        sign = trends.lasting_sign(*sides)
        if sign == 0 and rungs[0] > LOW[-1]:  # the low ladder has the digits to tell them apart
            with suppress(Unknown):
                low = [self._values(side, LOW) for side in relation.args]
                if all(a == b or not a.overlaps(b) for a, b in zip(*low, strict=True)):
                    sides, rungs, sign = low, LOW, trends.lasting_sign(*low)
        self.last_read = relation.lhs - relation.rhs, rungs
        if sign is not None:
            if balls.compare(relation.rel_op, fmpq(sign)):
                return True
            certain = sign != 0 or sides[0][2] == sides[1][2]
            if certain and self._can_object(relation, rungs):
                return False
        raise Unknown(f"the ladder does not show whether {text(relation)} for large n")

    def _read(self, *terms: Expr) -> tuple[Rungs, list[list[arb]]]:
        """The values of the terms on the highest ladder that resolves them."""
        cause = ""
        for rungs in self._ladders(*terms):
            try:
                return rungs, [self._values(term, rungs) for term in terms]
            except Unknown as unknown:
                cause = str(unknown) or cause
        raise Unknown(cause or "a term is too large, too costly or cancels too much to evaluate")

    def _ladders(self, *terms: Expr) -> list[Rungs]:
        if not any(map(self.family.grows, terms)):
            return [LOW[:1] * 3]
        # A rate such as n^(1/1000) shows late, so the ladder rises with the numbers in the claim.
        step = min(max(self._bits(*terms), _SMALL_NUMBER), _LARGE_NUMBER)
        return [(4**step, 16**step, 256**step), LOW]

    def _values(self, term: Expr, rungs: Rungs) -> list[arb]:
        values: list[arb] = []
        for rung in reversed(rungs):
            try:
                x = self.value(term, rung)
            except Undefined:
                if not values:
                    raise
                raise Unknown from None
            values.insert(0, arb(x))
            if not (trends.is_resolved(values[0]) or values[0] == arb("inf")):
                raise Unknown
        return values

    def _bits(self, *roots: Basic) -> int:
        numbers = [x for x in subterms(*self.family.reach(*roots)) if x.is_Rational]
        numbers += self.parameters.values()
        return max((max(abs(x.p), x.q).bit_length() for x in numbers), default=0)

    def _can_object(self, relation: Basic, rungs: Rungs) -> bool:
        """Whether nothing in the relation suggests a change of course above the ladder."""
        if not self.family.grows(relation):
            return True
        if self._bits(relation) > (_SMALL_NUMBER if rungs == LOW else _LARGE_NUMBER):
            return False
        switches = (x for root in self.family.reach(relation) for x in _outside_ranges(root))
        with suppress(Undefined, Unknown):
            return all(self._stays(switch, rungs) for switch in dict.fromkeys(switches))
        return False

    def _stays(self, node: Basic, rungs: Rungs) -> bool:
        """A Min, Max, Abs or floor is flat until it switches, and so can hide a slow term."""
        if isinstance(node, (sympy.floor, sympy.ceiling)):
            return trends.has_lasting_floor(self._values(node.args[0], rungs))
        if not isinstance(node, (sympy.Min, sympy.Max, sympy.Abs)):
            return True
        rivals = (*node.args, S.Zero) if isinstance(node, sympy.Abs) else node.args
        values = [self._values(rival, rungs) for rival in rivals]
        return all(trends.lasting_sign(*pair) is not None for pair in combinations(values, 2))

    def fixed_values(self) -> dict[Symbol, Any]:
        """The parameters, and the rational variables that equations derive from them."""
        fixed: dict[Symbol, Any] = dict(self.parameters)
        for symbol in self.family.definitions:
            with suppress(Undefined, Unknown):
                if not self.family.grows(symbol) and isinstance(
                    x := self.value(symbol, LOW[0]), fmpq
                ):
                    fixed[symbol] = x
        return fixed

    def ladder(self) -> list[Ladder]:
        """The term that was read last, on the rungs that decided and on a few low ones."""
        if self.last_read is None or not self.family.grows(self.last_read[0]):
            return []
        (term, rungs), points = self.last_read, []
        for rung in (*_SHOWN, *rungs):
            with suppress(Undefined, Unknown):
                if trends.is_resolved(x := arb(self.value(term, rung))):
                    points.append((rung * log10(2), x.mid()))
        name = text(term)
        if any(not 1e-300 < abs(x) < 1e300 for _, x in points if x != 0):
            name = f"log10 |{name}|"
            points = [(at, abs(x).log() / arb(10).log()) for at, x in points if x != 0]
        shown = [(at, float(x)) for at, x in points if abs(x) < 1e300]
        return [Ladder("log10 n", name, shown)]


def _outside_ranges(node: Basic) -> Iterator[Basic]:
    if not isinstance(node, (Sum, Binder)):
        yield node
        for operand in operands(node):
            yield from _outside_ranges(operand)
