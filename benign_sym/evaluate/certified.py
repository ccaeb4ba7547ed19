"""Certified values and truths, with sums and quantifiers over ranges of any length."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from math import isqrt

from flint import arb, ctx, fmpq
from sympy import Basic, S

from benign_sym.evaluate import balls
from benign_sym.evaluate.balls import Number, Undefined, Unknown
from benign_sym.evaluate.exact import Context, Exact, Outcome, outcome, some_is
from benign_sym.evaluate.point import Point
from benign_sym.evaluate.stretch import Stretch, coefficient
from benign_sym.evaluate.tails import Tail
from benign_sym.evaluate.walk import Step, compiled, shape

PRECISIONS = (64, 128, 512, 2048)
_SCOPES = 30_000  # the work allowed for one evaluation, beside what the blocks need


def value(expression: Basic, point: Point, bits: int = 128, rationals: bool = True) -> Number:
    """A rational, or a ball that holds the value. Raises Undefined or Unknown."""
    with ctx.workprec(bits):
        return Certified.on(point, bits, rationals)(compiled(expression))


def holds(relation: Basic, point: Point, precisions: tuple[int, ...] = PRECISIONS) -> bool | None:
    """Whether the relation holds; None if balls cannot tell. Raises Undefined."""
    for bits in precisions:
        walk = Certified.on(point, bits)
        with ctx.workprec(bits), suppress(Unknown):
            return walk(compiled(relation))
        if walk.context.work < 0:
            break
    return None


class Certified(Exact):
    @classmethod
    def on(cls, point: Point, bits: int = 128, rationals: bool = True) -> "Certified":
        return cls(Context(point, bits, _SCOPES + 100 * len(point.counts), rationals))

    def total(self, step: Step) -> Number:
        body, first, last = step.operands
        if last.node is not S.Infinity:
            return self._sum(step, *self._bounds(step))
        start = balls.whole(self(first), "the start of a range")
        result, end = fmpq(0), max(start, 0) + 31
        # Go on until the tail is known about as well as a stretch is.
        for _ in range(7):
            result += self._sum(step, start, end, abs(arb(result)))
            start, end = end + 1, end**2
            with suppress(Unknown):
                whole = result + Tail(self, step.label, start).enclosed_sum(body)
                if whole.rad() <= self._tolerance() * abs(whole) or start > 10**40:
                    return whole
        raise Unknown

    def _tolerance(self) -> arb:
        return arb(2) ** -min(self.context.bits * 3 // 16, 40)

    def _sum(self, step: Step, first: int, last: int, size: Number = 0) -> Number:
        body, at = step.operands[0], self._scopes(step)
        result: Number = fmpq(0)
        pieces = self._pieces(step, first, last, at)
        short = 24 if self.context.bits <= 128 else 200
        while pieces:
            if isinstance(result, fmpq) and result.height_bits() > 64 * self.context.bits:
                result = arb(result)  # each new denominator makes the next addition slower
            low, high = pieces.pop()
            stretch = Stretch(at, step.label, low, high)
            if low < high and (degree := stretch.degree(body)) is not None:
                result += stretch.polynomial_sum(body, degree)
            elif high - low < short:
                result += sum(at(position)(body) for position in range(low, high + 1))
            else:
                with suppress(Unknown):
                    part = stretch.enclosed_sum(body)
                    if part.rad() <= self._tolerance() * (abs(part) + abs(arb(result)) + size):
                        result += part
                        continue
                self.context.spend()
                pieces += _halves(low, high)
        return result

    def _runs(self, step: Step) -> Iterator[tuple[int, Outcome]]:
        """From the left, the start of each run of indices on which a condition has one outcome."""
        body, at = step.operands[0], self._scopes(step)
        pieces = self._pieces(step, *self._bounds(step), at)
        while pieces:
            low, high = pieces.pop()
            stretch = Stretch(at, step.label, low, high)
            if low == high or stretch.degree(body) == 0:
                yield low, outcome(at(low), body)
            elif isinstance(truth := outcome(stretch.series(1), body), bool):
                yield low, truth
            else:
                pieces += _halves(low, high)

    def for_all(self, step: Step) -> bool:
        return not some_is(False, (truth for _, truth in self._runs(step)))

    def first(self, step: Step) -> Number:
        for start, truth in self._runs(step):
            if some_is(True, [truth]):
                return fmpq(start)
        raise Undefined("no index meets the condition that defines the first one")

    def largest(self, step: Step) -> Number:
        body, at = step.operands[0], self._scopes(step)
        pieces = self._pieces(step, *self._bounds(step), at)
        if not pieces:
            raise Undefined("a maximum over an empty range")
        best = at(pieces[0][1])(body)
        while pieces:
            low, high = pieces.pop()
            best = balls.maximum(best, at(low)(body), at(high)(body))
            stretch = Stretch(at, step.label, low, high)
            with suppress(Unknown):
                if high - low < 2 or stretch.is_monotone(body):
                    continue
                if coefficient(stretch.series(1)(body), 0) <= best:
                    continue
            self.context.spend()
            pieces += _halves(low, high)
        return best

    def _bounds(self, step: Step) -> tuple[int, int]:
        first, last = (balls.whole(self(end), "the end of a range") for end in step.operands[1:])
        if first > last + 1:
            raise Undefined(f"the range {first}..{last} is reversed")
        return first, last

    def _scopes(self, step: Step) -> Callable[[int], Exact]:
        return cache(lambda position: type(self)(self.context, self, step.label, fmpq(position)))

    def _pieces(
        self, step: Step, first: int, last: int, at: Callable[[int], Exact]
    ) -> list[tuple[int, int]]:
        """The range cut wherever an anchor changes block, as a stack with the first piece on top.

        The cuts only save bisections: a stretch checks its anchors itself.
        """
        if first > last:
            return []
        ends, edges = {first - 1, last}, self.context.point.edges
        for anchor in shape(step.operands[0], step.label).anchors:
            if anchor.op == "variable":
                ends.update(edges)
                continue
            with suppress(Undefined, Unknown):
                start, after = (balls.whole(at(x)(anchor), "an index") for x in (first, first + 1))
                if after != start:
                    ends.update(
                        first + (2 * (e - start) + 1) // (2 * (after - start)) for e in edges
                    )
        inside = sorted((end for end in ends if first - 1 <= end <= last), reverse=True)
        return [(low + 1, high) for high, low in pairwise(inside)]


def _halves(low: int, high: int) -> list[tuple[int, int]]:
    middle = isqrt(low * high) if 0 < 4 * low < high else (low + high) // 2
    return [(middle + 1, high), (low, middle)]
