"""Varied exact points that meet some hypotheses."""

from collections.abc import Iterable
from itertools import cycle
from random import Random

import numpy as np
from sympy import Basic, S, Tuple

from benign_sym.evaluate import Finding, Point, judge
from benign_sym.language.statement import Part
from benign_sym.language.symbols import n, p
from benign_sym.search.decode import STAIRCASE, Decoder
from benign_sym.search.evolve import INFEASIBLE, Islands
from benign_sym.search.hunt import DECADES, extra_decades
from benign_sym.search.plan import Problem, make_plan
from benign_sym.search.rounding import exact_point, unshifted


def admissible_points(
    hypotheses: Iterable[Basic],
    also: Iterable[Basic] = (),
    count: int = 20,
    seed: object = 0,
    decades: tuple[tuple[float, float], ...] = DECADES,
) -> list[Point]:
    """Up to `count` certified points, with values for the unknowns of `also` too."""
    part = Part((p >= 1, n >= 1, *hypotheses), S.true)
    problem, random = Problem(part.hypotheses, also=(Tuple(*also),)), Random(repr(seed))
    rng = np.random.default_rng(random.getrandbits(64))
    if extra := extra_decades(*part.hypotheses):
        decades = (*decades, (2 + extra, 2 + extra))
    found: dict[str, Point] = {}
    for _, blocks in zip(range(5), cycle((2, 3, 1, STAIRCASE))):
        plan = make_plan(problem, random)
        islands = Islands(Decoder(plan, blocks), decades, rng)
        for _ in range(12):
            if islands.admissible >= 2 * count:
                break
            islands.advance(5)
        columns = rng.permutation(np.flatnonzero(islands.costs < INFEASIBLE))[: 2 * count]
        for candidate in islands.candidates(columns) if len(columns) else ():
            for digits in (2, 6, 17):
                rounded = exact_point(plan, candidate.batch, digits)
                point = rounded and unshifted(plan, rounded)
                if point and judge(part, point) is Finding.HOLDS:
                    found[repr(point)] = point
                    break
            if len(found) == count:
                return list(found.values())
    return list(found.values())
