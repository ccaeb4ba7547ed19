"""Rational solutions of an equation that a point nearly meets."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from flint import fmpq
from sympy import Expr

from benign_sym.evaluate import Point, Unknown, value
from benign_sym.evaluate.balls import certified, fraction, power
from benign_sym.language.terms import SequenceName

Path = Callable[[Fraction], Point]
_MOST_TRIES = 12


def mended(point: Point, gap: Expr, reals: list[str], sequences: list[SequenceName]) -> Point:
    """A nearby point where the gap is exactly zero, or else the point as it is."""
    with suppress(ArithmeticError):
        if _gap(gap, point) == 0:
            return point
        for _, solution in zip(
            range(_MOST_TRIES), _tries(point, gap, reals, sequences), strict=False
        ):
            with suppress(ArithmeticError):
                if (moved := solution()).respects(sequences) and _gap(gap, moved) == 0:
                    return moved
    return point


def _tries(
    point: Point, gap: Expr, reals: list[str], sequences: list[SequenceName]
) -> Iterator[Callable[[], Point]]:
    for name in reals:
        yield partial(_root, gap, partial(_with_scalar, point, name))
    for label in sequences:
        for block in range(min(len(point.counts), 3)):
            yield partial(_root, gap, partial(_with_entry, point, label.name, block))
        yield partial(_chord, gap, point, label.name)


def _with_scalar(point: Point, name: str, step: Fraction) -> Point:
    return point.with_scalars(**{name: point.scalars[name] * (1 + step)})


def _with_entry(point: Point, name: str, block: int, step: Fraction) -> Point:
    entries = enumerate(point.entries[name])
    return point.with_entries(name, (x * (1 + step * (j == block)) for j, x in entries))


def _gap(gap: Expr, point: Point) -> Fraction:
    if not isinstance(exact := value(gap, point), fmpq):
        raise Unknown
    return fraction(exact)


def _root(gap: Expr, path: Path) -> Point:
    """Right if the gap is (a + b s) / (1 + c s) along the path, as eig / (eig + lam) is."""
    unit = Fraction(1, 16)
    a, up, down = (_gap(gap, path(s * unit)) for s in (0, 1, -1))
    c = (2 * a - up - down) / (up - down)
    return path(-a / (up * (1 + c) - a) * unit)


def _chord(gap: Expr, point: Point, name: str) -> Point:
    """A line through one rational point of a sphere or an ellipsoid meets it in another."""
    if point.counts[0] > 1:
        entries = {s: (row[0], *row) for s, row in point.entries.items()}
        point = Point(point.scalars, (1, point.counts[0] - 1, *point.counts[1:]), entries)
    target, zeros = point.entries[name], [Fraction(0)] * (len(point.counts) - 1)
    empty, unit = (_gap(gap, point.with_entries(name, [Fraction(x), *zeros])) for x in (0, 1))
    length = fraction(power(certified(empty / (empty - unit)), fmpq(1, 2)))
    pole = [-length if target[0] > 0 else length, *zeros]

    def along(s: Fraction) -> Point:
        return point.with_entries(
            name, (a + s * (b - a) for a, b in zip(pole, target, strict=True))
        )

    ahead, behind = (_gap(gap, along(Fraction(s))) for s in (1, -1))
    return along((behind - ahead) / (ahead + behind))
