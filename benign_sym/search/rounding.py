"""From a point in floats to a nearby exact one that meets the hypotheses again."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from flint import fmpq
from sympy import Expr

from benign_sym.evaluate import Batch, Point, value
from benign_sym.evaluate.balls import Unknown, certified, fraction, power, sign
from benign_sym.language.terms import IntegerVariable, RealVariable, SequenceName
from benign_sym.search.bounds import Bound
from benign_sym.search.equations import mended
from benign_sym.search.plan import Plan, Stage

Direction = Callable[[Fraction], int]
_OPPOSITES: dict[Direction, Direction] = {math.floor: math.ceil, math.ceil: math.floor}
_LONGEST = 6000  # bits; a longer rational could not be saved and read back


def rounded(x: Fraction, digits: int, direction: Direction = round) -> Fraction:
    """To significant digits, of x or else of 1/x: 30, 3/2, 1/7. The order of numbers is kept."""
    opposite = _OPPOSITES.get(direction, direction)
    if x < 0:
        return -rounded(-x, digits, opposite)
    if x < 1:
        return x and 1 / rounded(1 / x, digits, opposite)
    unit = Fraction(10) ** (int(math.log10(math.floor(x))) + 1 - digits)
    return direction(x / unit) * unit


def exact_point(plan: Plan, batch: Batch, digits: int) -> Point | None:
    """One decoded point, with its real values rounded."""
    numbers = [
        *batch.scalars.values(),
        *batch.counts,
        *(x for v in batch.entries.values() for x in v),
    ]
    if not all(map(math.isfinite, numbers)) or batch.counts.min() < 0 or batch.counts.sum() < 1:
        return None
    whole = {s.unknown.name for s in plan.stages if isinstance(s.unknown, IntegerVariable)}

    def near(x: float) -> Fraction:
        return rounded(Fraction(x), digits)

    scalars = {
        s: Fraction(float(x)) if s in whole else near(float(x))
        for s, x in batch.scalars.items()
        if s != "p"
    }
    entries = {name: tuple(map(near, row)) for name, row in batch.entries.items()}
    counts = tuple(map(int, batch.counts))
    return repaired(plan, Point(scalars, counts, entries).with_counts(counts), digits)


def repaired(plan: Plan, point: Point, digits: int) -> Point:
    """Move each unknown in turn to the nearest short number within its bounds."""
    for stage in plan.stages:
        for bound in reversed(stage.bounds):
            with suppress(ArithmeticError):
                point = _within(point, stage, bound, digits)
    for stage in plan.stages:
        inexact = [b.rest + b.slope for b in stage.bounds if _is_scale_equation(stage, b)]
        for gap in stage.equations + inexact:
            reals = [s.unknown.name for s in plan.stages if isinstance(s.unknown, RealVariable)]
            point = mended(point, gap, reals, plan.sequences)
    return point


def _is_scale_equation(stage: Stage, bound: Bound) -> bool:
    return isinstance(stage.unknown, SequenceName) and bound.sign == "==" and not bound.span


def unshifted(plan: Plan, point: Point) -> Point | None:
    """The point in the statement's own variables."""
    if not plan.shift:
        return point
    scalar, offset = plan.shift
    try:
        moved = point.scalars[scalar.name] - fraction(value(offset, point))
    except ArithmeticError:
        return None
    if certified(moved).height_bits() > _LONGEST:
        return None
    return point.with_scalars(**{scalar.name: moved})


def _within(point: Point, stage: Stage, bound: Bound, digits: int) -> Point:
    name, whole = stage.unknown.name, isinstance(stage.unknown, IntegerVariable)
    if not isinstance(stage.unknown, SequenceName):
        x = Fraction(point.p) if name == "p" else point.scalars[name]
        for _, place in _places(point, bound):
            x = _moved(x, bound, place, digits, whole)
        if name != "p":
            return point if x == point.scalars[name] else point.with_scalars(**{name: x})
        last = point.counts[-1] + int(x) - point.p
        return (
            Point(point.scalars, (*point.counts[:-1], last), point.entries) if last > 0 else point
        )
    entries = list(point.entries[name])
    if not bound.span:
        scale = _moved(Fraction(1), bound, point, digits, whole=False)
        return point.with_entries(name, (x * scale for x in entries))
    for block, place in _places(point, bound):
        entries[block] = _moved(entries[block], bound, place, digits, whole=False)
    for block in range(1, len(entries) * stage.unknown.decreasing):
        entries[block] = min(entries[block - 1 : block + 1])
    return point.with_entries(name, entries)


def _places(point: Point, bound: Bound) -> Iterator[tuple[int, Point]]:
    """The point itself; or, with a span, the point with the index at each end of each block."""
    if not bound.span:
        yield 0, point
        return
    first, last = (int(fraction(value(end, point))) for end in bound.span[1:])
    for block in range(len(point.counts)):
        start, end = max(point.edges[block] + 1, first), min(point.edges[block + 1], last)
        for index in sorted({start, end}) if start <= end else ():
            yield block, point.with_scalars(**{bound.span[0].name: index})


def _moved(x: Fraction, bound: Bound, point: Point, digits: int, whole: bool) -> Fraction:
    if x < 0 and bound.reach != "all":
        return -_moved(-x, bound, point, digits, whole) if bound.reach == "magnitude" else x
    slope = _value(bound.slope, point)
    side = sign(slope)
    if side == 0:
        raise Unknown
    ball = power(-_value(bound.rest, point) / slope, fmpq(int(bound.power.q), int(bound.power.p)))
    root, exact = fraction(ball), isinstance(ball, fmpq)
    if bound.sign == "==":
        if whole:
            return Fraction(round(root))
        return root if exact and ball.height_bits() < _LONGEST else x
    if (x - root) * side > 0 or (x == root and bound.sign == ">="):
        return x
    if exact and bound.sign == ">=" and not whole and ball.height_bits() < _LONGEST / 20:
        return root
    if whole and bound.sign == ">":
        return Fraction(math.floor(root) + 1 if side > 0 else math.ceil(root) - 1)
    direction: Direction = math.ceil if side > 0 else math.floor
    if whole:
        return Fraction(direction(root))
    nudge = abs(root) / 10 ** (digits + 9) or Fraction(1, 10 ** (digits - 1))
    return rounded(root + side * nudge, digits, direction)


def _value(expression: Expr, point: Point) -> fmpq:
    return fmpq(expression.p, expression.q) if expression.is_Rational else value(expression, point)
