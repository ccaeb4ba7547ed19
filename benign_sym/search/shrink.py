"""Makes a counterexample small: few blocks, small counts, short rationals."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from benign_sym.evaluate import Point
from benign_sym.evaluate.allowance import Allowance
from benign_sym.language.terms import IntegerVariable, variables
from benign_sym.search.plan import Plan
from benign_sym.search.rounding import repaired, rounded

_STEPS = 80_000
_ZERO, _ONE = Fraction(0), Fraction(1)


def shrunk(plan: Plan, point: Point, digits: int, works: Callable[[Point], bool]) -> Point:
    """Greedy: take any move that makes the point simpler, once repaired, and still works."""
    seen, tries = set(), 2000 // (len(point.counts) + 4)
    improved, allowance = True, Allowance(_STEPS)
    while improved:
        improved = False
        for group in _groups(plan, point):
            for move in group(point):
                key = repr(move)
                if key in seen or tries <= 0 or allowance.left < 0 or _size(move) >= _size(point):
                    continue
                seen.add(key)
                tries -= 1
                with allowance.in_force():
                    move = repaired(plan, move, digits)
                    better = _size(move) < _size(point) and works(move)
                if better:
                    point, improved = move.with_counts(move.counts), True
                    break
    return point


def _size(point: Point) -> tuple[int, int, int]:
    """Smaller is simpler: first by blocks, then by p, then by the length of the numbers."""
    numbers = [*point.scalars.values(), *(x for row in point.entries.values() for x in row)]
    length = sum(len(str(x)) * 4 + (abs(x.numerator) + x.denominator).bit_length() for x in numbers)
    return len(point.counts), point.p, length + sum(abs(x) not in (0, 1) for x in numbers)


def _groups(plan: Plan, start: Point) -> Iterator[Callable[[Point], Iterator[Point]]]:
    """Each group offers its moves from the boldest down, for whatever the point has become."""
    cuts = {symbol.name for cut in plan.cuts for symbol in variables(cut)} - {"p"}
    whole = {s.unknown.name for s in plan.stages if isinstance(s.unknown, IntegerVariable)}
    blocks = range(len(start.counts))

    def recounted(point: Point, counts: list[int]) -> Iterator[Point]:
        """Scalars that cut the sequences move with their blocks."""
        moved = {}
        for name in cuts & whole:
            shares = zip(point.edges, point.counts, counts, strict=False)
            at = point.scalars[name]
            kept = (min(max(at - edge, 0), old) * new // old for edge, old, new in shares)
            moved[name] = Fraction(sum(kept))
        if sum(counts):
            yield point.with_scalars(**moved).with_counts(counts)

    def along(point: Point, factor: Fraction) -> Iterator[Point]:
        """The point, and then with one real scalar scaled too, as lam must be with n."""
        yield point
        for name in sorted(point.scalars.keys() - whole):
            yield point.with_scalars(**{name: point.scalars[name] * factor})

    def smaller(point: Point) -> Iterator[Point]:
        for factor in (1000, 10, 2):
            sizes = {s: Fraction(-(-point.scalars[s] // factor)) for s in (whole - cuts) - {"p"}}
            counts = [-(-count // factor) for count in point.counts]
            for moved in recounted(point.with_scalars(**sizes), counts):
                yield from along(moved, Fraction(1, factor))

    def block_moves(point: Point, j: int) -> Iterator[Point]:
        if j >= len(point.counts):
            return
        counts = list(point.counts)
        for other in (j - 1, j + 1):
            if 0 <= other < len(counts):
                merged = [c + counts[j] * (b == other) - c * (b == j) for b, c in enumerate(counts)]
                yield point.with_counts(merged)
        for count in _smaller_integers(counts[j]):
            yield from recounted(point, [*counts[:j], count, *counts[j + 1 :]])

    def scalar_moves(point: Point, name: str) -> Iterator[Point]:
        x = point.scalars[name]
        if name not in whole:
            yield from (point.with_scalars(**{name: option}) for option in _shorter(x))
            return
        for option in map(Fraction, _smaller_integers(int(x))):
            yield from along(point.with_scalars(**{name: option}), option / (x or 1))

    def entry_moves(point: Point, name: str, j: int) -> Iterator[Point]:
        row = point.entries[name]
        for option in _shorter(row[j]) if j < len(row) else ():
            yield point.with_entries(name, (option if x == row[j] else x for x in row))

    def rescaled(point: Point, name: str) -> Iterator[Point]:
        row = point.entries[name]
        for unit in sorted({abs(x) for x in (row[0], row[-1], max(row, key=abs))} - {_ZERO}):
            yield from along(point.with_entries(name, (x / unit for x in row)), 1 / unit)

    yield smaller
    yield from (lambda point, j=j: block_moves(point, j) for j in reversed(blocks))
    yield from (lambda point, s=s: rescaled(point, s) for s in start.entries)
    yield from (lambda point, s=s: scalar_moves(point, s) for s in sorted(start.scalars))
    yield from (
        lambda point, s=s, j=j: entry_moves(point, s, j) for s in start.entries for j in blocks
    )


def _smaller_integers(x: int) -> list[int]:
    size = abs(x)
    unit = 10 ** (len(str(size)) - 1)
    options = {0, 1, 2, size // 10, size // 2, unit, size // unit * unit, size - unit}
    return [y if x > 0 else -y for y in sorted(options) if y < size]


def _shorter(x: Fraction) -> list[Fraction]:
    options = [_ZERO, _ONE, -x, Fraction(2), Fraction(1, 2), *(rounded(x, d) for d in (1, 2, 3, 5))]
    return list(dict.fromkeys(options))
