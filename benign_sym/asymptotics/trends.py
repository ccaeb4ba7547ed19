"""What three values on a ladder say about a limit. Where they say nothing, the answer is None.

From one rung to the next, log log n doubles (on the low ladder, log n does). A gap that shrinks by
a steady factor supports a limit. A gap that merely shrinks slowly is never held against it: that
takes a term that has stopped moving somewhere else, or one that leaves at a pace that does not
slacken.
"""

from collections.abc import Sequence

from flint import arb

Values = Sequence[arb]


def is_resolved(x: arb) -> bool:
    return x.is_finite() and (x.rad() <= abs(x.mid()) / 100 or x.rad() < 1e-30)


def tends(values: Values, limit: arb) -> bool | None:
    sizes = [abs(x) for x in values]
    if not limit.is_finite():
        right_sign = all(x * limit > 0 for x in values)
        if right_sign and _shrinks([1 / x for x in sizes], 0.97):
            return True
        wrong_way = all(x * limit < 0 for x in values) and _runs_away(sizes)
        return False if wrong_way or _has_settled(values, sizes[2]) or _dies(sizes) else None
    gaps = [abs(x - limit) for x in values]
    if not gaps[2] > 4 * gaps[2].rad():
        return True if gaps[2] < abs(limit) / 1000 + 1e-30 else None
    if _shrinks(gaps, 0.97):
        return True
    return False if _has_settled(values, gaps[2]) or _runs_away(gaps) else None


def is_bounded(values: Values) -> bool | None:
    sizes = [abs(x) for x in values]
    if _has_settled(values, sizes[2]) or not (sizes[2] > sizes[1] or sizes[1] > sizes[0]):
        return True
    return False if _runs_away(sizes) else None


def lasting_sign(left: Values, right: Values) -> int | None:
    """The sign of left - right for all large n; 0 if the two cannot be told apart."""
    gaps = [a - b for a, b in zip(left, right, strict=True)]
    if all(gap.contains(0) for gap in gaps[1:]):
        return 0
    if not (all(gap > 0 for gap in gaps) or all(gap < 0 for gap in gaps)):
        return None
    sizes = apart = [abs(gap) for gap in gaps]
    if not any(x.contains(0) for x in (*left, *right)):
        apart = [size / (abs(a) + abs(b)) for size, a, b in zip(sizes, left, right, strict=True)]
    closing = apart[2] < apart[1] and not _has_settled(apart, apart[2])
    widening = _shrinks([1 / size for size in sizes], 0.9)
    if closing and not (widening or _has_settled(gaps, sizes[2]) or _dies(sizes)):
        return None
    return 1 if gaps[2] > 0 else -1


def has_lasting_floor(values: Values) -> bool:
    """Whether rounding the term cannot hide a slow drift."""
    return abs(values[2]) > 1e6 or _has_settled(values, arb(1))


def _shrinks(gaps: Values, pace: float) -> bool:
    """By a clear factor, which on a log scale keeps at least this share of its pace."""
    if not all(gap > 0 for gap in gaps):
        return False
    early, late = (gaps[0] / gaps[1]).log(), (gaps[1] / gaps[2]).log()
    return early > 0.1 and late > 0.2 and late.mid() > pace * early.mid()


def _runs_away(sizes: Values) -> bool:
    return sizes[0] > 0 and sizes[1] > 0 and sizes[2] > 0 and _dies([1 / size for size in sizes])


def _dies(sizes: Values) -> bool:
    """It goes to zero, steadily or very fast. One that speeds up a little may pass through zero."""
    if not _shrinks(sizes, 0.995):
        return bool(sizes[2] == 0)
    return sizes[0] > 8 * sizes[1] or sizes[1] ** 2 < 1.02 * sizes[0] * sizes[2]


def _has_settled(values: Values, scale: arb) -> bool:
    """The last step is far below `scale`, and far below the step before or lost in the error."""
    early, late = abs(values[1] - values[0]), abs(values[2] - values[1])
    return late <= scale / 50 and (not late > 0 or late < early / 8)
