"""The geometry of a ladder's plot. A page holds hundreds, and matplotlib takes 0.1 s for one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from benign_sym.results import Ladder

LEFT, RIGHT, TOP, BOTTOM = 52, 228, 10, 86  # of the frame, in a picture of 240 by 118


class Axis(NamedTuple):
    places: list[float]
    ticks: list[tuple[float, str]]
    logarithmic: bool


class Plot(NamedTuple):
    x: Axis
    y: Axis

    @property
    def points(self) -> list[tuple[float, float]]:
        return list(zip(self.x.places, self.y.places, strict=True))


def plot(ladder: Ladder) -> Plot | None:
    """None if no rung is finite."""
    if not (rungs := [rung for rung in ladder.rungs if all(map(math.isfinite, rung))]):
        return None
    xs, ys = zip(*rungs, strict=True)
    return Plot(_axis(xs, LEFT, RIGHT, False), _axis(ys, BOTTOM, TOP, True))


def _axis(values: Sequence[float], start: float, end: float, from_zero: bool) -> Axis:
    low, high = min(values), max(values)
    logarithmic = 0 < 20 * low < high
    if from_zero and not logarithmic:  # or a constant that has settled would seem to climb
        low, high = min(low, 0), max(high, 0)

    def scaled(x: float) -> float:
        return math.log(x) if logarithmic else x / 2  # halved, so that a difference is finite

    def place(x: float) -> float:
        span = scaled(high) - scaled(low)
        return round(start + (end - start) * ((scaled(x) - scaled(low)) / span if span else 0.5), 1)

    ticks = [(place(x), f"{x:.3g}") for x in sorted({low, high})]
    return Axis(list(map(place, values)), ticks, logarithmic)
