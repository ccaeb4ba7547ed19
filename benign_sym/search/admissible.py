"""Varied exact points that meet some hypotheses."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np
from sympy import Basic, S, Tuple

from benign_sym.evaluate import Batch, Finding, Point, judge
from benign_sym.language.statement import Part
from benign_sym.language.symbols import n, p
from benign_sym.search.decode import STAIRCASE, Decoder
from benign_sym.search.evolve import INFEASIBLE, Decades, Islands, column_of
from benign_sym.search.hunt import DECADES, extra_decades
from benign_sym.search.plan import Problem, make_plan
from benign_sym.search.rounding import exact_point, unshifted


class Seed(NamedTuple):
    """A certified point, and where it came from."""

    point: Point
    genes: np.ndarray
    islands: Islands
    column: int


class Admissible:
    """The points that meet some hypotheses, with values for the unknowns of `also` too."""

    def __init__(self, hypotheses: Iterable[Basic], also: Iterable[Basic] = ()) -> None:
        self.part = Part((p >= 1, n >= 1, *hypotheses), S.true)
        self.problem = Problem(self.part.hypotheses, also=(Tuple(*also),))

    def seeds(self, count: int, seed: object, decades: Decades = DECADES) -> list[Seed]:
        random = Random(repr(seed))
        rng = np.random.default_rng(random.getrandbits(64))
        if extra := extra_decades(*self.part.hypotheses):
            decades = (*decades, (2 + extra, 2 + extra))
        found: dict[str, Seed] = {}
        for blocks in (2, 3, 1, STAIRCASE, 2):
            islands = Islands(Decoder(make_plan(self.problem, random), blocks), decades, rng)
            for _ in range(12):
                if islands.admissible < 2 * count:
                    islands.advance(5)
            columns = rng.permutation(np.flatnonzero(islands.costs < INFEASIBLE))[: 2 * count]
            for column, each in zip(columns, islands.candidates(columns), strict=True):
                if point := self._certified(islands, each.batch):
                    found[repr(point)] = Seed(point, islands.genes[:, column], islands, column)
                if len(found) == count:
                    return list(found.values())
        return list(found.values())

    def point_at(self, seed: Seed, genes: np.ndarray) -> Point | None:
        """What other genes give in the place of a seed's, if that is admissible too."""
        batch = seed.islands.decoded(genes[:, None], [seed.column])
        return self._certified(seed.islands, column_of(batch, 0))

    def _certified(self, islands: Islands, batch: Batch) -> Point | None:
        plan = islands.decoder.plan
        for digits in (2, 6, 17):
            rounded = exact_point(plan, batch, digits)
            point = rounded and unshifted(plan, rounded)
            if point and judge(self.part, point) is Finding.HOLDS:
                return point
        return None


def admissible_points(
    hypotheses: Iterable[Basic],
    also: Iterable[Basic] = (),
    count: int = 20,
    seed: object = 0,
    decades: Decades = DECADES,
) -> list[Point]:
    """Up to `count` certified points, with values for the unknowns of `also` too."""
    return [each.point for each in Admissible(hypotheses, also).seeds(count, seed, decades)]
