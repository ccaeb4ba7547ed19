"""Certified values on a spectrum of millions of distinct entries.

A long range is evaluated at once in float intervals, each rounded outwards. Whatever they cannot
enclose, which shows as nan, is left to `Certified`.
"""

from collections.abc import Callable
from functools import cached_property, reduce
from typing import Any

import numpy as np
from flint import arb, ctx, fmpq
from sympy import Basic, Symbol

from benign_sym.evaluate.balls import Number, Undefined, Unknown
from benign_sym.evaluate.certified import Certified
from benign_sym.evaluate.exact import Context, Exact
from benign_sym.evaluate.point import Point
from benign_sym.evaluate.walk import RANGES, Step, Walk, compiled, shape
from benign_sym.language.terms import is_integer

Interval = tuple[Any, Any]  # both ends of a truth are 1, 0, or nan if it is open
SHORT = 100  # so many blocks are walked one by one
_LISTED = 10_000_000  # so many indices are listed, where a term varies inside a block
_SCOPES = 60_000
_CHUNK, _AT_ONCE = 1024, 16_384
_ULP = 2.0**-52
_LIBRARY = 256 * _ULP  # numpy's exp, log and power are within a few ulps


class Long(Context):
    """`floats` hold, for each sequence of the point, the floats nearest to its entries."""

    def __init__(self, point: Point, floats: dict[str, np.ndarray]) -> None:
        super().__init__(point, 128, _SCOPES)
        self.floats = floats
        self.terms: dict[Step, _Terms] = {}
        self._walk = _Enclosing(self)

    @cached_property
    def edges(self) -> np.ndarray:
        return np.array(self.point.edges)

    def value(self, node: Basic) -> Any:
        """A number or a truth. Raises Undefined or Unknown."""
        self.work = _SCOPES
        with ctx.workprec(self.bits), np.errstate(all="ignore"):
            return self._walk(compiled(node))


class _Terms:
    """Intervals added by chunks, so that any range is cheap. Gains and losses are kept apart."""

    def __init__(self, low: np.ndarray, high: np.ndarray) -> None:
        self.rows = np.maximum([low, -low, high, -high], 0)
        self.chunks = np.add.reduceat(self.rows, np.arange(0, len(low), _CHUNK), axis=1)

    def total(self, start: int, stop: int) -> Number | None:
        a, b = -(-start // _CHUNK), stop // _CHUNK
        runs = (
            [self.rows[:, start : a * _CHUNK], self.chunks[:, a:b], self.rows[:, b * _CHUNK : stop]]
            if a < b
            else [self.rows[:, start:stop]]
        )
        sums = sum(run.sum(axis=1) for run in runs)
        if not np.isfinite(sums).all():
            return None
        # In any order, m additions of terms of one sign err by less than m ulps of their sum.
        error = arb(1, (3 * _CHUNK + self.chunks.shape[1]) * _ULP)
        low, low_loss, high, high_loss = (arb(float(x)) * error for x in np.ravel(sums))
        return (low - low_loss).union(high - high_loss)


class _Enclosing(Certified):
    context: Long

    def _sum(self, step: Step, first: int, last: int, size: Number = 0) -> Number:
        context, body = self.context, step.operands[0]
        start, end = context.block(first), context.block(last)
        if not self._is_long(step, first, last):
            return super()._sum(step, first, last, size)
        if not _is_by_block(step):
            total = _Terms(*self._over(step, np.arange(first, last + 1))).total(0, last - first + 1)
            return super()._sum(step, first, last, size) if total is None else total
        # The terms serve every later range, unless they depend on an outer index.
        shared = not (self._bound() & (body.free - {step.label}))
        if (terms := context.terms.get(step) if shared else None) is None:
            counts = _widened(*[np.diff(context.edges).astype(float)] * 2)
            terms = _Terms(*_product(self._over(step, context.edges[1:]), counts))
            context.terms |= {step: terms} if shared else {}
        if (middle := terms.total(start, end - 1)) is None:
            return super()._sum(step, first, last, size)
        ends = (first, context.point.edges[start]), (context.point.edges[end - 1] + 1, last)
        return middle + sum(Certified._sum(self, step, *piece) for piece in ends)

    def _pieces(
        self, step: Step, first: int, last: int, at: Callable[[int], Exact]
    ) -> list[tuple[int, int]]:
        """Without the pieces that certainly cannot decide a quantifier or a maximum."""
        edges = self.context.edges
        if len(edges) <= SHORT or not 1 <= first <= last <= edges[-1]:
            self.context.work -= len(edges) // SHORT
            return super()._pieces(step, first, last, at)
        ends = np.append(edges[self.context.block(first) : self.context.block(last)], last)
        if step.op == "total" or not self._is_long(step, first, last):
            self.context.work -= len(ends) // SHORT
            return list(zip([first, *(ends[:-1] + 1).tolist()], ends.tolist(), strict=True))[::-1]
        ends = ends if _is_by_block(step) else np.arange(first, last + 1)
        starts = np.append(first, ends[:-1] + 1)
        low, high = self._over(step, ends)
        if step.op == "largest":
            kept = np.flatnonzero(~(high < np.max(low)))
        else:
            kept = np.flatnonzero(low != 1 if step.op == "for_all" else high != 0)
        kept = kept[: 2 * _SCOPES][::-1]  # the work runs out before the rest is reached
        return list(zip(starts[kept].tolist(), ends[kept].tolist(), strict=True))

    def _is_long(self, step: Step, first: int, last: int) -> bool:
        context = self.context
        many = 1 <= first <= last <= context.point.p and (
            context.block(last) - context.block(first) > SHORT
        )
        return many and (_is_by_block(step) or last - first < _LISTED)

    def _bound(self) -> set[Symbol]:
        walk: Walk = self
        indices = set()
        while walk.parent is not None:
            indices.add(walk.index)
            walk = walk.parent
        return indices

    def _over(self, step: Step, positions: np.ndarray) -> Interval:
        self.context.work -= len(positions) // 1000
        low, high = np.empty((2, len(positions)))
        for start in range(0, len(positions), _AT_ONCE):
            run = slice(start, start + _AT_ONCE)
            low[run], high[run] = _Intervals(self, step.label, positions[run])(step.operands[0])
        return low, high


def _is_by_block(step: Step) -> bool:
    """Whether the index occurs only as in eig[i]."""
    anchors, degree = shape(step.operands[0], step.label)
    return degree == 0 and all(anchor.op == "variable" for anchor in anchors)


def _widened(low: Any, high: Any, *, share: float = _ULP) -> Interval:
    """Outwards by at least one ulp. An overflow becomes nan."""
    lower, higher = (abs(x) * share + 1e-320 for x in (low, high))
    return low - lower + 0 * high, high + higher + 0 * low


def _product(a: Interval, b: Interval) -> Interval:
    corners = [x * y for x in a for y in b]
    return _widened(reduce(np.minimum, corners), reduce(np.maximum, corners))


class _Intervals(Walk):
    """One term or condition, at many indices."""

    def __init__(self, outer: _Enclosing, index: Symbol, positions: np.ndarray) -> None:
        super().__init__(None, index)
        self.outer, self.positions = outer, positions

    def evaluate(self, step: Step) -> Interval:
        if self.index in step.free:
            return (np.nan, np.nan) if step.op in RANGES else super().evaluate(step)
        try:
            x = self.outer(step)
        except (Undefined, Unknown):
            return np.nan, np.nan
        if isinstance(x, bool) or (isinstance(x, fmpq) and x.q == 1 and abs(x) < 2**53):
            return np.float64(int(x)), np.float64(int(x))
        return _widened(np.float64(float(arb(x).lower())), np.float64(float(arb(x).upper())))

    def variable(self, step: Step) -> Interval:
        return _widened(*[self.positions.astype(float)] * 2)

    def entry(self, step: Step) -> Interval:
        context, at, known = self.outer.context, self.positions, True
        if step.operands[0].op != "variable":
            low, high = self(step.operands[0])
            at = np.ceil(low)
            known = is_integer(step.operands[0].node) & (at == np.floor(high))
            known = known & (at >= 1) & (at <= min(context.point.p, 2**53))
            at = np.where(known, at, 1).astype(np.int64)
        entries = context.floats[step.label][np.searchsorted(context.edges, at) - 1]
        return _widened(*[np.where(known, entries, np.nan)] * 2)

    def add(self, *terms: Interval) -> Interval:
        return reduce(lambda a, b: _widened(a[0] + b[0], a[1] + b[1]), terms)

    def multiply(self, *factors: Interval) -> Interval:
        return reduce(_product, factors)

    def power(self, base: Interval, exponent: Interval) -> Interval:
        if np.ndim(exponent[0]) or exponent[0] != exponent[1]:
            return self.exp(_product(self.log(base), exponent))
        low, high = self.absolute(base) if exponent[0] % 2 == 0 else base
        if exponent[0] <= 0:
            low = np.where((low > 0) | (high < 0), low, np.nan)
        ends = low ** exponent[0] + 0 * low, high ** exponent[0] + 0 * high
        return _widened(np.minimum(*ends), np.maximum(*ends), share=_LIBRARY)

    def radicand(self, x: Interval) -> Interval:
        return np.where(x[0] >= 0, x[0], np.nan), np.where(x[0] >= 0, x[1], np.nan)

    def minimum(self, *values: Interval) -> Interval:
        low, high = (reduce(np.minimum, ends) for ends in zip(*values, strict=True))
        return low, high

    def maximum(self, *values: Interval) -> Interval:
        low, high = (reduce(np.maximum, ends) for ends in zip(*values, strict=True))
        return low, high

    def absolute(self, x: Interval) -> Interval:
        return np.maximum(np.maximum(x[0], -x[1]), 0), np.maximum(-x[0], x[1])

    def floor(self, x: Interval) -> Interval:
        return np.floor(x[0]), np.floor(x[1])

    def ceiling(self, x: Interval) -> Interval:
        return np.ceil(x[0]), np.ceil(x[1])

    def log(self, x: Interval) -> Interval:
        return _widened(np.log(x[0]), np.log(x[1]), share=_LIBRARY)

    def exp(self, x: Interval) -> Interval:
        return _widened(np.exp(x[0]) - 1e-300, np.exp(x[1]) + 1e-300, share=_LIBRARY)

    def compare(self, step: Step) -> Interval:
        (a, b), (c, d) = map(self, step.operands)
        less, more = b < c, a > d
        neither = np.zeros_like(less)
        yes, no = {"<": (less, more), ">": (more, less), "=": (neither, less | more)}.get(
            step.label[0], (less | more, neither)
        )
        truth = np.where(yes, 1, np.where(no, 0, np.nan))
        return truth, truth

    def negation(self, truth: Interval) -> Interval:
        return 1 - truth[1], 1 - truth[0]

    def all_of(self, step: Step) -> Interval:
        return self.minimum(*map(self, step.operands))

    def any_of(self, step: Step) -> Interval:
        return self.maximum(*map(self, step.operands))
