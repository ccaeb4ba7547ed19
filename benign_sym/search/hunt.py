"""The search for a point that breaks one part of a claim. Floats propose; `judge` decides."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import cycle
from random import Random

import numpy as np
from sympy import Basic, Not, Rational, S

from benign_sym.evaluate import Batch, Finding, Point, float_margin, judge
from benign_sym.evaluate.allowance import Allowance
from benign_sym.evaluate.walk import compiled, shape
from benign_sym.language.statement import Part
from benign_sym.language.terms import ForAll, subterms
from benign_sym.search.decode import GEOMETRIC, STAIRCASE, Decoder
from benign_sym.search.evolve import INFEASIBLE, UNDEFINED, Candidate, Decades, Islands
from benign_sym.search.plan import Plan, Problem, make_plan
from benign_sym.search.poles import instance, poles
from benign_sym.search.rounding import exact_point, unshifted
from benign_sym.search.shrink import shrunk

DECADES = ((0.7, 0.7), (1.5, 1), (2, 2), (4, 1), (4, 4), (2, 7), (7, 7), (7, 13))
SIMPLE = ((0.3, 0.4), (0.5, 0.7), (1, 1), (1, 2))
_LISTED = ((1, 1), (1, 1.3), (2, 1.5), (4, 1.5))  # a staircase this short lists every entry
DIGITS = (1, 2, 3, 4, 6, 9, 13, 17)
_LAYOUTS = (2, STAIRCASE, 3, 2, STAIRCASE, 1, 5, 3, 2)
ROUND = 2_500_000  # work, in the units of `Islands`: about 100 generations of a plain claim
_STEPS = (40_000, 900_000)  # of certified evaluation: for routine checks, and for violations
_QUICK = (64, 128, 512)


def extra_decades(*expressions: Basic) -> float:
    """A statement that names 10^20 is searched that much further out."""
    numbers = (x for x in subterms(*expressions) if isinstance(x, Rational) and x)
    sizes = (abs(math.log10(abs(x.p)) - math.log10(x.q)) for x in numbers)
    return min(max((size for size in sizes if size >= 3), default=0), 200)


def _links_entries(part: Part) -> bool:
    """Whether a hypothesis ties each entry to others, as a rate of decay does."""
    steps = (compiled(node) for node in subterms(*part.hypotheses) if isinstance(node, ForAll))
    return any(len(shape(step.operands[0], step.label).anchors) > 1 for step in steps)


class Hunt:
    """What is known of a part so far. Each method searches on, and stops at a violation."""

    def __init__(self, part: Part, seed: object) -> None:
        self.part, self.random = part, Random(repr(seed))
        self.rng = np.random.default_rng(self.random.getrandbits(64))
        self.problem = Problem(part.hypotheses, part.conclusion)
        self.witness: Point | None = None  # an admissible point
        self.violation: Point | None = None
        self.undefined: Point | None = None
        self.uncertified = False  # floats saw a clear violation that balls could not decide
        self.points = 0
        self._holding: list[Point] = []
        self._layouts = cycle(
            (2, GEOMETRIC, 5, *_LAYOUTS[1:3], GEOMETRIC) if _links_entries(part) else _LAYOUTS
        )
        self._rounds = 0
        self._allowances = [Allowance(steps) for steps in _STEPS]

    def sample(self) -> None:
        """One batch of small points, some of them checked exactly: floats miss a gap of 1e-30."""
        islands = self._islands(self.problem, 2, SIMPLE)
        self._examine(islands, digits=DIGITS[:3])
        for candidate in islands.candidates(np.flatnonzero(islands.costs < INFEASIBLE)[:3]):
            self._certify(islands, candidate, DIGITS[:2])

    def evolve(self, rounds: float) -> None:
        """Rounds of evolution, each with another layout of blocks and another plan."""
        while rounds > 0 and not self.violation:
            self._round(ROUND * min(rounds, 1))
            rounds -= 1

    def seek_ties(self) -> None:
        """Solve for the claim's failure, which may have measure zero: a strict bound at a tie."""
        one = instance(self.part)
        for blocks in (1, 2):
            self._seek((*one.hypotheses[len(self.part.hypotheses) :], Not(one.conclusion)), blocks)

    def seek_poles(self, most: int) -> None:
        for conditions in poles(self.part.conclusion)[:most]:
            if not self.undefined:
                self._seek(conditions, 2)

    @property
    def margin(self) -> float | None:
        """The closest call at a certified point, as (larger - smaller) / larger."""
        if not self._holding:
            return None
        margins = float_margin(self.part.conclusion, Batch.of(self._holding))
        closest = np.fmin.reduce(margins)
        return None if np.isnan(closest) else float(-np.expm1(-closest)) if closest > 1e-12 else 0.0

    @cached_property
    def _decades(self) -> tuple[tuple[float, float], ...]:
        extra = extra_decades(*self.part.relations)
        return (*DECADES, (3 + extra, 2), (3 + extra, 3 + extra)) if extra else DECADES

    def _islands(
        self, problem: Problem, blocks: int, decades: Decades, shifted: bool = True
    ) -> Islands:
        return Islands(Decoder(make_plan(problem, self.random, shifted), blocks), decades, self.rng)

    def _round(self, work: float) -> None:
        self._rounds += 1
        for allowance, steps in zip(self._allowances, _STEPS, strict=True):
            allowance.left = max(allowance.left, steps / 3)
        blocks, shifted = next(self._layouts), self._rounds % 4 != 0
        decades = self._decades[2::2] + self._decades[-1:] if blocks == STAIRCASE else self._decades
        decades = _LISTED if blocks == GEOMETRIC else decades
        islands = self._islands(self.problem, blocks, decades, shifted)
        # Evolution needs some dozens of generations, so costly ones get up to twice the work.
        work *= min(max(60 * islands.work / ROUND, 1), 2)
        stride = max(min(int(work / 8 / islands.work), 12), 3)
        while islands.work < work and not self.violation:
            islands.advance(stride)
            if islands.work < work:
                islands.restart(self._examine(islands, settled=islands.settled()))
        if not self.violation:
            self._examine(islands)
            # A bound that is only approached may fail further out, by less than floats can see.
            if islands.costs.min() < 1e-3:
                islands.stretch(4)
                self._examine(islands, digits=(2, 17, 40), most=2)
        self.points += islands.admissible

    def _seek(self, conditions: tuple[Basic, ...], blocks: int) -> None:
        if self.violation or S.false in conditions:
            return
        problem = Problem((*self.part.hypotheses, *conditions), also=(self.part.conclusion,))
        islands = self._islands(problem, blocks, (*SIMPLE[1:], *self._decades[-3::2]))
        for _ in range(3):
            if islands.costs.min() < INFEASIBLE or islands.work > ROUND / 8:
                break
            islands.advance(6)
        for candidate in [c for c in islands.best() if c.cost < INFEASIBLE][:3]:
            self._certify(islands, candidate._replace(cost=UNDEFINED), (1, 3, 9))

    def _examine(
        self,
        islands: Islands,
        settled: np.ndarray | None = None,
        digits: tuple[int, ...] = DIGITS,
        most: int = 3,
    ) -> np.ndarray:
        """Certify the best points, and return the islands that have nothing more to give.

        In mid-round, only apparent violations and the islands that have `settled` are looked at.
        """
        costs = islands.costs.reshape(islands.count, -1).min(axis=1)
        spent = costs < -1e-12 if settled is None else (costs < -1e-12) | settled
        close = spent if settled is not None else np.ones_like(spent)
        close = close & (costs < (UNDEFINED if settled is None else 1e-9))
        if close.any():
            best = islands.best()
            # Clear violations come first, from the island with the smallest numbers.
            order = sorted(np.flatnonzero(close), key=lambda j: (max(costs[j], -1e-12), j))
            for j in order[: most + int((costs < -1e-12).sum())]:
                self._certify(islands, best[j], digits)
        while islands.undefined and not self.undefined and settled is None:
            self._certify(islands, islands.undefined.pop(), (1, 17))
        return spent

    def _certify(self, islands: Islands, candidate: Candidate, digits: tuple[int, ...]) -> None:
        plan = islands.decoder.plan
        if -1e-12 <= candidate.cost < UNDEFINED:  # no violation in sight: two tries are enough
            digits = (digits[0], digits[-1])
        # Apparent violations have their own allowance, so that routine checks cannot starve them.
        with self._allowances[bool(candidate.cost < -1e-9)].in_force() as allowance:
            if allowance.left >= 0 and not self.violation:
                self._try_roundings(plan, candidate, digits)
        self.uncertified |= bool(allowance.left < 0 and candidate.cost < -1e-6)

    def _try_roundings(self, plan: Plan, candidate: Candidate, digits: tuple[int, ...]) -> None:
        for count, point in _roundings(plan, candidate.batch, digits):
            if self.violation:
                return
            finding = self._judge(plan, point)
            if finding is Finding.FAILS:
                self.violation = self._shrunk(plan, point, count, finding)
            elif finding is Finding.UNDEFINED and not self.undefined:
                self.undefined = self._shrunk(plan, point, count, finding)
            elif finding is Finding.UNKNOWN and candidate.cost < -1e-6 and count == digits[-1]:
                self.uncertified = True

    def _judge(self, plan: Plan, shifted: Point) -> Finding:
        if not (point := _own_point(plan, shifted)):
            return Finding.INADMISSIBLE
        finding = judge(self.part, point, _QUICK)
        if finding is not Finding.INADMISSIBLE:
            self.points += 1
            self.witness = self.witness or point
        if finding in (Finding.HOLDS, Finding.UNKNOWN):
            self._holding.append(point)
        return finding

    def _shrunk(self, plan: Plan, point: Point, digits: int, finding: Finding) -> Point | None:
        def works(smaller: Point) -> bool:
            own = _own_point(plan, smaller)
            return own is not None and judge(self.part, own, _QUICK[:2]) is finding

        return _own_point(plan, shrunk(plan, point, digits, works))


def _roundings(plan: Plan, batch: Batch, digits: tuple[int, ...]) -> Iterator[tuple[int, Point]]:
    last = None
    for count in digits:
        point = exact_point(plan, batch, count)
        if point and (point != last or count == digits[-1]):
            yield count, point
        last = point


def _own_point(plan: Plan, shifted: Point) -> Point | None:
    """In the statement's variables, without the integers that picked an index."""
    point = unshifted(plan, shifted)
    if point is None:
        return None
    scalars = {name: x for name, x in point.scalars.items() if "′" not in name}
    return Point(scalars, point.counts, point.entries)
