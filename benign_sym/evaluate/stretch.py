"""A body over a whole stretch of indices at once, as a Taylor series with ball coefficients."""

from collections.abc import Callable
from functools import cache
from math import comb
from typing import Any

from flint import arb, arb_series, fmpq, fmpq_poly
from sympy import Symbol

from benign_sym.evaluate import balls
from benign_sym.evaluate.balls import Number, Unknown
from benign_sym.evaluate.exact import Exact
from benign_sym.evaluate.walk import RANGES, Step, shape

ORDER = 8  # even, and below the length at which flint cuts a series


class Stretch:
    """The integers `low` to `high`, at least two of them. `at` opens the scope of one."""

    def __init__(self, at: Callable[[int], Exact], index: Symbol, low: int, high: int) -> None:
        self.at, self.index, self.low, self.high = at, index, low, high
        self.count = high - low + 1

    def degree(self, step: Step) -> int | None:
        """The degree of `step` as a polynomial on this stretch; None if it may not be one."""
        anchors, degree = shape(step, self.index)
        if degree is None:
            return None
        block = self.at(self.low).context.block
        for anchor in anchors:
            if anchor.op == "variable":
                ends = [self.low, self.high]
            else:
                try:
                    places = (self.low, self.low + 1, self.high)
                    ends = [balls.whole(self.at(x)(anchor), "an index") for x in places]
                except ArithmeticError:
                    return None
            if block(ends[0]) != block(ends[-1]):
                return None
        return degree

    def differences(self, step: Step, degree: int) -> list[Number]:
        """Newton's forward differences of a polynomial step, at `low`."""
        if degree:
            self.at(self.high)(step)  # defined at both ends, it is defined between them
        row = [self.at(self.low + j)(step) for j in range(min(degree + 1, self.count))]
        leading = []
        while row:
            leading.append(row[0])
            row = [b - a for a, b in zip(row, row[1:], strict=False)]
        return leading

    def polynomial_sum(self, step: Step, degree: int) -> Number:
        differences = self.differences(step, degree)
        return sum(d * comb(self.count, j + 1) for j, d in enumerate(differences))

    def series(self, length: int, everywhere: bool = True) -> "Series":
        """Expansions about the middle, or ones that enclose those about every real point."""
        centre = arb(self.low).union(self.high) if everywhere else arb(self.low + self.high) / 2
        return Series(self, centre, length)

    def is_monotone(self, *steps: Step) -> bool:
        """Whether a step, or the difference of two, is defined and monotone on the stretch."""
        degrees = [self.degree(step) for step in steps]
        if all(degree in (0, 1) for degree in degrees):
            return True
        series = self.series(2)
        slopes = [coefficient(series(step), 1) for step in steps]
        slope = slopes[0] - sum(slopes[1:])
        return bool(slope >= 0 or slope <= 0)

    def enclosed_sum(self, step: Step) -> arb:
        """Taylor's formula about the middle, summed. Odd powers cancel."""
        wide, narrow = self.series(ORDER + 1)(step), self.series(ORDER, everywhere=False)(step)
        terms = [coefficient(narrow, j) * self._moment(j) for j in range(0, ORDER, 2)]
        taylor = sum(terms) + coefficient(wide, ORDER) * self._moment(ORDER)
        crude = balls.finite(coefficient(wide, 0) * self.count)
        return taylor if taylor.rad() < crude.rad() else crude

    def _moment(self, power: int) -> fmpq:
        return _bernoulli(power + 1)(fmpq(self.count + 1, 2)) * 2 / (power + 1)


_bernoulli = cache(fmpq_poly.bernoulli_poly)


def coefficient(x: Any, order: int) -> arb:
    return x[order] if isinstance(x, arb_series) else arb(x if order == 0 else 0)


class Series(Exact):
    """Raises Unknown unless every function on the way is smooth on all of the stretch."""

    def __init__(self, stretch: Stretch, centre: arb, length: int) -> None:
        start = stretch.at(stretch.low)
        self.stretch, self.length = stretch, length
        position = arb_series([centre, 1], prec=length)
        super().__init__(start.context, start.parent, stretch.index, position)

    def lift(self, x: Any) -> arb_series:
        return x if isinstance(x, arb_series) else arb_series([arb(x)], prec=self.length)

    def evaluate(self, step: Step) -> Any:
        degree = self.stretch.degree(step)
        if degree == 0:
            return self.stretch.at(self.stretch.low)(step)
        if step.op not in ("entry", *RANGES):
            return super().evaluate(step)
        if degree is None or step.op == "for_all":
            raise Unknown
        result = self.lift(0)
        for j, difference in reversed(list(enumerate(self.stretch.differences(step, degree)))):
            offset = self.position - self.lift(self.stretch.low + j)
            result = self.lift(difference) + result * offset / self.lift(j + 1)
        return result

    def add(self, *values: Any) -> Any:
        return super().add(*map(self.lift, values))

    def multiply(self, *values: Any) -> Any:
        return super().multiply(*map(self.lift, values))

    def radicand(self, x: Any) -> Any:
        return self._positive(x)

    def power(self, base: Any, exponent: Any) -> Any:
        if isinstance(base, fmpq) and base == 0:
            self._positive(exponent)
            return base
        if not (isinstance(exponent, fmpq) and exponent.q == 1 and abs(exponent) <= 32):
            return (self.log(base) * self.lift(exponent)).exp()
        base = self.lift(base)
        if exponent < 0:
            self._positive(self.absolute(base))
            base = base.inv()
        return self.multiply(1, *[base] * abs(int(exponent.p)))

    def maximum(self, *values: Any) -> Any:
        levels = [coefficient(x, 0) for x in values]
        for j, level in enumerate(levels):
            if all(level > other for other in levels[:j] + levels[j + 1 :]):
                return values[j]
        raise Unknown

    def floor(self, x: Any) -> Any:
        return balls.floor(coefficient(x, 0))

    def log(self, x: Any) -> Any:
        return self._positive(x).log()

    def exp(self, x: Any) -> Any:
        return self.lift(x).exp()

    def _positive(self, x: Any) -> arb_series:
        if coefficient(x, 0) > 0:
            return self.lift(x)
        raise Unknown

    def compare(self, step: Step) -> bool:
        """The truth value that the relation has at every index of the stretch."""
        stretch, (left, right) = self.stretch, step.operands
        if stretch.is_monotone(left, right):
            ends = [stretch.at(x) for x in (stretch.low, stretch.high)]
            truths = {end(step) for end in ends}
            one_side = step.label not in ("==", "!=") or (
                len({balls.sign(end(left) - end(right)) for end in ends}) == 1
            )
            if len(truths) == 1 and one_side:
                return truths.pop()
            raise Unknown
        return balls.compare(step.label, coefficient(self(left), 0) - coefficient(self(right), 0))
