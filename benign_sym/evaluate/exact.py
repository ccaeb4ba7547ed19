"""The walk in certified numbers, for everything but ranges."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from flint import arb, fmpq
from sympy import S, Symbol

from benign_sym.evaluate import balls
from benign_sym.evaluate.allowance import CURRENT
from benign_sym.evaluate.balls import Number, Undefined, Unknown
from benign_sym.evaluate.point import Point
from benign_sym.evaluate.walk import Step, Walk


@dataclass
class Context:
    """What all the scopes of one evaluation share."""

    point: Point
    bits: int
    work: int  # how many more scopes may be opened
    rationals: bool = True  # False turns every fraction into a ball at once

    def spend(self) -> None:
        self.work -= 1
        if self.work < 0:
            raise Unknown

    def block(self, position: int) -> int:
        """Counted from 1. It is 0 before the first index, and one too many after the last."""
        return bisect_left(self.point.edges, position)

    def number(self, given: Any) -> Number:
        x = balls.certified(given)
        return x if self.rationals or isinstance(x, arb) or x.q == 1 else arb(x)


class Exact(Walk):
    def __init__(
        self, context: Context, parent: Walk | None = None, index: Symbol | None = None, at: Any = 0
    ) -> None:
        super().__init__(parent, index)
        context.spend()
        self.context, self.position, self.allowance = context, at, CURRENT.get()
        if parent and self.allowance and self.allowance.left < 0:
            context.work = -1
            raise Unknown

    def evaluate(self, step: Step) -> Any:
        if self.allowance:
            self.allowance.left -= 1
        result = super().evaluate(step)
        too_long = isinstance(result, fmpq) and result.height_bits() > 4 * balls.RATIONAL_BITS
        return arb(result) if too_long else result

    def number(self, step: Step) -> Number:
        if step.node.is_Rational:
            return self.context.number(fmpq(step.node.p, step.node.q))
        return {S.Pi: arb.pi, S.Exp1: arb.const_e}[step.node]()

    def variable(self, step: Step) -> Number:
        if self.parent is not None:
            return self.position
        point = self.context.point
        return self.context.number(point.p if step.label == "p" else point.scalars[step.label])

    def entry(self, step: Step) -> Number:
        return self.entry_at(step.label, balls.whole(self(step.operands[0]), "an index"))

    def entry_at(self, name: str, position: int) -> Number:
        point = self.context.point
        if not 1 <= position <= point.p:
            raise Undefined(f"{name}[{position}] is outside 1..p")
        return self.context.number(point.entries[name][self.context.block(position) - 1])

    def add(self, first: Number, *rest: Number) -> Number:
        return sum(rest, first)

    def multiply(self, first: Number, *rest: Number) -> Number:
        return math.prod(rest, start=first)

    def minimum(self, *values: Number) -> Number:
        return -self.maximum(*(-x for x in values))

    def absolute(self, x: Number) -> Number:
        return self.maximum(x, -x)

    def ceiling(self, x: Number) -> Number:
        return -self.floor(-x)

    power: Callable[..., Number] = staticmethod(balls.power)
    radicand: Callable[..., Number] = staticmethod(balls.radicand)
    maximum: Callable[..., Number] = staticmethod(balls.maximum)
    floor: Callable[..., Number] = staticmethod(balls.floor)
    log: Callable[..., Number] = staticmethod(balls.log)
    exp: Callable[..., Number] = staticmethod(balls.exp)

    def compare(self, step: Step) -> bool:
        left, right = step.operands
        return balls.compare(step.label, self(left) - self(right))

    def negation(self, truth: bool) -> bool:
        return not truth

    def all_of(self, step: Step) -> bool:
        return not some_is(False, (outcome(self, operand) for operand in step.operands))

    def any_of(self, step: Step) -> bool:
        return some_is(True, (outcome(self, operand) for operand in step.operands))


Outcome = bool | Undefined | Unknown


def outcome(walk: Walk, step: Step) -> Outcome:
    try:
        return walk(step)
    except (Undefined, Unknown) as failure:
        return failure


def some_is(wanted: bool, outcomes: Iterable[Outcome]) -> bool:
    """Kleene's rule: one decisive operand settles it, even if the others have no value."""
    failure: ArithmeticError | None = None
    for each in outcomes:
        if each is wanted:
            return True
        if isinstance(each, ArithmeticError) and not isinstance(failure, Unknown):
            failure = each
    if failure:
        raise failure
    return False
