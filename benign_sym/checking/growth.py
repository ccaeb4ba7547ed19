"""How large the constants of one part must be, and whether that levels off as the range widens."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from sympy import Basic, Eq, Not, Rational

from benign_sym.checking.values import constants_in, plain_hypotheses
from benign_sym.evaluate import Batch, Point, float_margin
from benign_sym.language.statement import Part
from benign_sym.language.symbols import real
from benign_sym.language.terms import Constant, scalars_of
from benign_sym.results import Settings
from benign_sym.search import admissible_points
from benign_sym.search.extreme import Climb, grows
from benign_sym.search.hunt import SIMPLE
from benign_sym.search.poles import instance

Scaling = Mapping[Constant, int]  # each constant is this power of one size
SIZE = real("size_of_constants")
_RUNGS = (0.2, 0.2, 0.3, 0.6, 0.6, 0.6)  # rounds of evolution, for each layout


@dataclass
class Need:
    """For each rung, the decades searched and the largest size at which the part still failed."""

    rungs: list[tuple[float, Fraction]] = field(default_factory=list)
    point: Point | None = None
    pinned: tuple[Basic, ...] = ()  # the values of what the constants may depend on
    points: int = 0
    growing: bool = False
    stalled: bool = False  # it grew as far as floats reach, and could not be followed further

    @property
    def size(self) -> Fraction:
        return self.rungs[-1][1] if self.rungs else Fraction(0)


def directions(parts: list[Part], seed: int) -> dict[Constant, int]:
    """For each constant, 1 if large values make the parts easier, and -1 if small ones do."""
    gains: dict[Constant, float] = {}
    for part in parts:
        plain = plain_hypotheses(part)
        points = admissible_points(plain, part.relations, 16, seed, SIMPLE)
        for constant in constants_in(part):
            large, small = (_ease(part, points, constant, value) for value in (1e4, 1e-4))
            gains[constant] = gains.get(constant, 0) + large - small
    return {constant: 1 if gain >= 0 else -1 for constant, gain in gains.items()}


def _ease(part: Part, points: list[Point], constant: Constant, value: float) -> float:
    if not points:
        return 0
    batch = Batch.of(points)
    batch.scalars |= {
        c.name: np.array([value if c == constant else 1.0]) for c in constants_in(part)
    }
    escapes = [np.nan_to_num(-float_margin(h, batch), nan=9) for h in part.hypotheses]
    margin = np.nan_to_num(float_margin(part.conclusion, batch), nan=-9)
    return float(
        np.tanh(np.max([*escapes, margin], axis=0) / 4).mean() + np.tanh(margin / 4).mean()
    )


def need(part: Part, scaling: Scaling, settings: Settings, pins: int) -> Need:
    """The first need that keeps growing, or else the one at the simplest values pinned."""
    needs = []
    for pinned in _pins(part, settings.seed, pins):
        needs.append(_ladder(part, scaling, pinned, settings))
        if needs[-1].growing or needs[-1].stalled:
            return needs[-1]
    return next((each for each in needs if each.rungs), needs[0])


def _pins(part: Part, seed: int, count: int) -> Iterator[tuple[Basic, ...]]:
    """A constant may grow with what it depends on, so those variables are held still."""
    present = set(scalars_of(*part.relations)) - set(constants_in(part))
    held = [
        x
        for x in scalars_of(*(x for c in constants_in(part) for x in c.depends_on))
        if x in present
    ]
    points = admissible_points(part.hypotheses, held, 12, seed, SIMPLE[1:3]) if held else []
    rows = {tuple({**pt.scalars, "p": pt.p}[x.name] for x in held) for pt in points}
    ordered = sorted(rows, key=lambda row: (len(str(row)), row))
    for row in ordered[:: max(len(ordered) // count, 1)][:count] or [()]:
        yield tuple(Eq(x, Rational(v)) for x, v in zip(held, row, strict=False))


def _ladder(part: Part, scaling: Scaling, pinned: tuple[Basic, ...], settings: Settings) -> Need:
    part = instance(part)
    sized = {constant: SIZE**power for constant, power in scaling.items()}
    failure = [x.xreplace(sized) for x in (*part.hypotheses, Not(part.conclusion))]
    climb = Climb([SIZE > 0, *pinned, *failure], SIZE, settings.seed)
    result = Need(pinned=pinned)
    for rung, rounds in enumerate(_RUNGS):
        if peak := climb.rung(rounds * settings.effort):
            result.rungs.append((climb.decades, peak.height))
        sizes = [size for _, size in result.rungs]
        # Past the fourth rung the range is beyond 10^14: go on only to confirm growth.
        confirmed = grows(sizes[:4], 3) and sizes[-1] > sizes[3] * Fraction(11, 10)
        result.growing = rung > 3 and (confirmed or grows(sizes, 3))
        if result.growing or (rung >= 3 and not grows(sizes, 1)):
            break
    result.stalled = not result.growing and grows(sizes[:4], 3)
    result.points = climb.points
    if climb.peak:
        point = (
            climb.simplified(climb.peak.height * Fraction(99, 100))
            if result.growing
            else climb.peak.point
        )
        scalars = {name: x for name, x in point.scalars.items() if name != SIZE.name}
        result.point = Point(scalars, point.counts, point.entries)
    return result
