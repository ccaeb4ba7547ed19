"""The walk in mpmath, with sums written out. It shares no range code with the other arithmetics."""

import math
import operator
from collections.abc import Iterator
from typing import Any

import mpmath
from sympy import Basic, Symbol

from benign_sym import limits
from benign_sym.errors import InputError
from benign_sym.evaluate.balls import Undefined
from benign_sym.evaluate.exact import outcome, some_is
from benign_sym.evaluate.point import Point
from benign_sym.evaluate.walk import Step, Walk, compiled

_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def mpmath_value(expression: Basic, point: Point, digits: int = 50) -> Any:
    """The value at this working precision, with no error bound. Raises Undefined."""
    with mpmath.workdps(digits):
        return _Precise(point)(compiled(expression))


class _Precise(Walk):
    def __init__(
        self, point: Point, parent: Walk | None = None, index: Symbol | None = None, at: int = 0
    ) -> None:
        super().__init__(parent, index)
        self.point, self.position = point, at

    def evaluate(self, step: Step) -> Any:
        try:
            result = super().evaluate(step)
        except ZeroDivisionError:
            raise Undefined("a division by zero") from None
        if isinstance(result, mpmath.mpc) or not mpmath.isfinite(result):
            raise Undefined(f"{step.op} has no real value")
        return result

    def number(self, step: Step) -> Any:
        return mpmath.mpf(step.node.evalf(mpmath.mp.dps + 5))

    def variable(self, step: Step) -> Any:
        if self.parent is not None:
            return mpmath.mpf(self.position)
        return mpmath.mpmathify({**self.point.scalars, "p": self.point.p}[step.label])

    def entry(self, step: Step) -> Any:
        position = self(step.operands[0])
        if not (mpmath.isint(position) and 1 <= position <= self.point.p):
            raise Undefined(f"{step.label}[{position}] is outside 1..p")
        block = sum(position > edge for edge in self.point.edges[1:])
        return mpmath.mpmathify(self.point.entries[step.label][block])

    def add(self, *values: Any) -> Any:
        return mpmath.fsum(values)

    def multiply(self, *values: Any) -> Any:
        return math.prod(values)

    def radicand(self, x: Any) -> Any:
        return mpmath.sqrt(x) if x < 0 else x

    power, log, exp = staticmethod(mpmath.power), staticmethod(mpmath.ln), staticmethod(mpmath.exp)
    floor, ceiling = staticmethod(mpmath.floor), staticmethod(mpmath.ceil)
    minimum, maximum, absolute, negation = min, max, abs, operator.not_

    def compare(self, step: Step) -> bool:
        return _COMPARISONS[step.label](*map(self, step.operands))

    def all_of(self, step: Step) -> bool:
        return not some_is(False, (outcome(self, operand) for operand in step.operands))

    def any_of(self, step: Step) -> bool:
        return some_is(True, (outcome(self, operand) for operand in step.operands))

    def _scopes(self, step: Step) -> Iterator["_Precise"]:
        first, last = map(self, step.operands[1:])
        if not (mpmath.isint(first) and mpmath.isint(last) and first <= last + 1):
            raise Undefined(f"{first}..{last} is no range")
        if last - first >= limits.WRITTEN_OUT:
            raise InputError(f"mpmath writes out ranges of at most {limits.WRITTEN_OUT:,} terms")
        return (_Precise(self.point, self, step.label, j) for j in range(int(first), int(last) + 1))

    def total(self, step: Step) -> Any:
        return mpmath.fsum(scope(step.operands[0]) for scope in self._scopes(step))

    def for_all(self, step: Step) -> bool:
        return not some_is(False, (outcome(s, step.operands[0]) for s in self._scopes(step)))

    def first(self, step: Step) -> Any:
        for scope in self._scopes(step):
            if scope(step.operands[0]):
                return mpmath.mpf(scope.position)
        raise Undefined("no index meets the condition that defines the first one")

    def largest(self, step: Step) -> Any:
        return max((scope(step.operands[0]) for scope in self._scopes(step)), default=mpmath.nan)
