"""The largest value of a quantity over admissible points, as the range searched widens."""

from collections.abc import Iterator, Sequence
from copy import copy
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from flint import fmpq
from sympy import Basic, Expr, S, Symbol

from benign_sym.evaluate import Batch, Finding, Point, judge, value
from benign_sym.evaluate.allowance import Allowance
from benign_sym.evaluate.balls import fraction
from benign_sym.language.statement import Part
from benign_sym.search.decode import STAIRCASE, Decoder
from benign_sym.search.evolve import UNDEFINED, Islands
from benign_sym.search.hunt import ROUND, extra_decades
from benign_sym.search.plan import Plan, Problem, make_plan
from benign_sym.search.rounding import exact_point, unshifted
from benign_sym.search.shrink import shrunk

_SHARES = ((1, 1), (1, 1), (1, 1), (0.5, 1), (1, 0.5), (0.15, 1))  # of a rung's decades
_STEPS = 150_000  # of certified evaluation, for one look at the islands
_FACTOR = 1.15  # a square root of a logarithm still grows by more than this from rung to rung


class Peak(NamedTuple):
    """A certified admissible point, and the quantity there."""

    height: Fraction
    point: Point
    plan: Plan
    shifted: Point  # the point in the plan's variables


class Climb:
    """Each `rung` searches twice as many powers of ten as the one before, and keeps the best."""

    def __init__(
        self,
        hypotheses: Sequence[Basic],
        quantity: Expr,
        seed: object,
        layouts: Sequence[int] = (2, STAIRCASE),
        decades: float = 1.75,
    ) -> None:
        self.part, self.quantity = Part(tuple(hypotheses), S.true), quantity
        self.decades = decades + min(extra_decades(quantity, *hypotheses), 40) / 2
        self.peak: Peak | None = None
        self.points = 0
        highest = quantity if isinstance(quantity, Symbol) else None
        problem, random = Problem(tuple(hypotheses), -quantity, highest=highest), Random(repr(seed))
        rng = np.random.default_rng(random.getrandbits(64))
        spans = [(self.decades * values, self.decades * sizes) for values, sizes in _SHARES]
        self._groups = [
            Islands(Decoder(make_plan(problem, random), b), spans, rng) for b in layouts
        ]
        self._started = False
        self._leader: Islands | None = None  # as they were when they found the peak

    def rung(self, rounds: float) -> Peak | None:
        if self._started:
            self.decades *= 2
        for islands in self._groups:
            if self._started:
                islands.stretch(2)
                self._certify(islands)
                islands.restart(islands.settled() | (np.arange(islands.count) % 2 == 1))
            before = islands.admissible
            islands.spend(rounds * ROUND)
            self._certify(islands)
            self.points += islands.admissible - before
        self._started = True
        return self.peak

    def polish(self, rounds: float) -> Peak | None:
        """Evolve the islands that held the peak further, for an extreme that is not at an edge."""
        if self._leader:
            islands = self._leader
            islands.spend(rounds * ROUND)
            self._certify(islands)
        return self.peak

    def simplified(self, floor: Fraction) -> Point:
        """The peak, shrunk as far as it can be while the quantity stays at `floor` or above."""
        assert self.peak
        plan, start = self.peak.plan, self.peak.shifted

        def works(shifted: Point) -> bool:
            peak = self._peak(plan, shifted)
            return peak is not None and peak.height >= floor

        return unshifted(plan, shrunk(plan, start, 9, works)) or self.peak.point

    def _certify(self, islands: Islands) -> None:
        with Allowance(_STEPS).in_force():
            self._raise_peak(islands)

    def _raise_peak(self, islands: Islands) -> None:
        plan = islands.decoder.plan
        for candidate in sorted(islands.best(), key=lambda each: each.cost):
            if candidate.cost >= UNDEFINED or (self.peak and -candidate.cost <= self.peak.height):
                return
            for peak in self._peaks(plan, candidate.batch):
                if not self.peak or peak.height > self.peak.height:
                    self.peak, self._leader = peak, copy(islands)
                if peak.height >= -candidate.cost - 1e-7 * abs(candidate.cost):
                    return

    def _peaks(self, plan: Plan, batch: Batch) -> Iterator[Peak]:
        for digits in (2, 9, 17):
            if (point := exact_point(plan, batch, digits)) and (peak := self._peak(plan, point)):
                yield peak

    def _peak(self, plan: Plan, shifted: Point) -> Peak | None:
        point = unshifted(plan, shifted)
        if not point or judge(self.part, point, (64, 128, 512)) is not Finding.HOLDS:
            return None
        for bits in (128, 512):
            try:
                height = value(self.quantity, point, bits)
                if isinstance(height, fmpq) or height.rad() <= 1e-6 * abs(height):
                    return Peak(fraction(height), point, plan, shifted)
            except ArithmeticError:
                continue
        return None


def grows(sizes: list[Fraction], steps: int) -> bool:
    """Whether each of the last steps gained a good factor, and the gains are not dying away."""
    last = sizes[-steps - 1 :]
    gains = [b - a for a, b in pairwise(last)]
    steady = len(gains) < 2 or gains[-1] >= gains[-2] * Fraction(9, 10)
    return (
        len(last) > steps and steady and all(b >= a * Fraction(_FACTOR) for a, b in pairwise(last))
    )
