"""The walk over a batch of points in floats. It guides searches, and never decides a verdict.

A relation evaluates to a margin. Each range adds a leading axis to the arrays inside it.
"""

import math
from functools import lru_cache, reduce

import numpy as np
from sympy import Basic, S, Symbol

from benign_sym.evaluate.float_forms import Array, bends_late, near_one, signed_terms
from benign_sym.evaluate.margins import (
    FAR,
    TINY,
    conjunction,
    conjunction_along,
    log_ratio,
    only_finite,
)
from benign_sym.evaluate.point import Batch
from benign_sym.evaluate.walk import Step, Walk, compiled, shape
from benign_sym.language.terms import is_integer

ROUNDING = 1e-12  # an equation holds within this
_DISTANT = 1e30  # where an infinite sum is extrapolated from
_ELEMENTS = 400_000  # nested ranges get coarser grids, to keep an array about this size


def float_value(expression: Basic, batch: Batch) -> Array:
    with np.errstate(all="ignore"):
        return only_finite(Floats(batch)(compiled(expression))) + np.zeros(batch.size)


def float_margin(relation: Basic, batch: Batch) -> Array:
    """For an inequality, the logarithm of (what should be larger) / (what should be smaller)."""
    return float_value(relation, batch)


class Ground:
    """What all the scopes of one walk share."""

    def __init__(self, counts: Array) -> None:
        self.edges = np.zeros((len(counts) + 1, *counts.shape[1:]))
        np.add.accumulate(counts, out=self.edges[1:])
        self.work = 0  # about 30 ns each


class Floats(Walk):
    """Call it with numpy's warnings off. `blocks` says that the index runs over whole blocks."""

    def __init__(
        self,
        batch: Batch,
        parent: "Floats | None" = None,
        index: Symbol | None = None,
        at: Array = None,
        blocks: bool = False,
    ) -> None:
        super().__init__(parent, index)
        self.batch, self.position, self.blocks = batch, at, blocks
        self.depth: int = parent.depth + 1 if parent else 0
        self.ground: Ground = parent.ground if parent else Ground(batch.counts)
        self.overlaps: dict[tuple[Step, ...], Array] = {}

    def leading(self, table: Array, depth: int) -> Array:
        """A table by block, with its block axis in front of `depth` other range axes."""
        return table.reshape(len(table), *[1] * depth, -1)

    def inside(self, index: Symbol, at: Array, blocks: bool = False) -> "Floats":
        return Floats(self.batch, self, index, at, blocks)

    def evaluate(self, step: Step) -> Array:
        if form := near_one(step):
            function, operands = form
            result = function(*map(self, operands))
        else:
            result = Walk.evaluate(self, step)
        self.ground.work += 100 + result.size // 16 if isinstance(result, np.ndarray) else 30
        return result

    def number(self, step: Step) -> Array:
        return _float(step)

    def variable(self, step: Step) -> Array:
        if self.parent is not None:
            return self.position
        if step.label == "p" and "p" not in self.batch.scalars:
            return self.ground.edges[-1]
        return self.batch.scalars[step.label]

    def entry(self, step: Step) -> Array:
        table = self.batch.entries[step.label]
        if self.blocks:
            return self.leading(table, self.depth - 1)
        position, edges = self.whole(step.operands[0]), self.ground.edges
        block = (position > self.leading(edges[1:-1], self.depth)).sum(0) if len(table) > 1 else 0
        self.ground.work += np.size(block) * len(table) // 16
        found = table[block, np.arange(table.shape[-1])]
        return np.where((position >= 1) & (position <= edges[-1]), found, np.nan)

    def whole(self, step: Step) -> Array:
        x = self(step)
        return x if _is_whole(step) else np.where(x == np.floor(x), x, np.nan)

    def add(self, *values: Array) -> Array:
        return reduce(np.add, values)

    def multiply(self, *values: Array) -> Array:
        return reduce(np.multiply, values)

    def power(self, base: Array, exponent: Array) -> Array:
        if isinstance(exponent, float) and exponent in (-1, -2):
            return 1 / (base if exponent == -1 else base * base)
        return np.asarray(base) ** exponent

    def radicand(self, x: Array) -> Array:
        return np.where(x < 0, np.nan, x)

    def minimum(self, *values: Array) -> Array:
        return reduce(np.minimum, values)

    def maximum(self, *values: Array) -> Array:
        return reduce(np.maximum, values)

    def floor(self, x: Array) -> Array:
        return np.floor(x + 4e-16 * np.minimum(abs(x), 1e14))  # 3 * (1/3) is meant to be 1

    def ceiling(self, x: Array) -> Array:
        return -self.floor(-x)

    absolute, log, exp, negation = np.abs, np.log, np.exp, np.negative

    def compare(self, step: Step) -> Array:
        left, right = signed_terms(step)
        gap, above = log_ratio(map(self, left), map(self, right))
        if step.label in ("==", "!="):
            margin = ROUNDING - abs(gap)
            return margin if step.label == "==" else -margin
        margin = gap if "<" in step.label else -gap
        if np.count_nonzero(gap) == gap.size:
            return margin
        # 0 <= 0 is no close call, and must not attract the search.
        tie = np.where(above == TINY, 1, TINY) * (1 if "=" in step.label else -1)
        return np.where(gap == 0, tie, margin)

    def all_of(self, step: Step) -> Array:
        return conjunction(FAR, *map(self, step.operands))

    def any_of(self, step: Step) -> Array:
        return -conjunction(FAR, *(-self(operand) for operand in step.operands))

    def total(self, step: Step) -> Array:
        body = step.operands[0]
        if step.operands[2].node is S.Infinity or shape(body, step.label).degree != 0:
            return self._quadrature(step)
        scope, counts = self._constant_pieces(step)
        terms = counts * scope(body)
        total = np.add.reduce(terms)
        # A term with no value does no harm in a piece with no index.
        return (
            np.where(counts == 0, 0, terms).sum(0)
            if math.isnan(np.add.reduce(total, None))
            else total
        )

    def for_all(self, step: Step) -> Array:
        return conjunction_along(self._samples(step, FAR))

    def largest(self, step: Step) -> Array:
        return self._samples(step, -np.inf).max(0)

    def first(self, step: Step) -> Array:
        body, cuts = step.operands[0], self._cuts(step, graded=False)
        ends, counts = _ends(cuts)
        margins = np.where(counts > 0, self.inside(step.label, ends)(body), -1)
        stop = np.argmin(margins < 0, axis=0)[None]
        ends = np.broadcast_to(ends, margins.shape)
        high = np.take_along_axis(np.where(margins > 0, ends, np.nan), stop, 0)
        low = np.where(stop % 2, np.take_along_axis(ends, stop - 1, 0), high)
        for _ in range(50):  # the condition came true inside a piece
            if not (high - low > 1).any():
                break
            middle = np.ceil((low + high) / 2)
            met = self.inside(step.label, middle)(body) > 0
            low, high = np.where(met, low, middle), np.where(met, middle, high)
        return high[0]

    def _range(self, step: Step) -> tuple[Array, Array]:
        """The index before the first, and the last; nan if that is no range."""
        before, last = self.whole(step.operands[1]) - 1, self.whole(step.operands[2])
        return np.where(before <= last, before, np.nan), np.minimum(last, _DISTANT**2)

    def _constant_pieces(self, step: Step) -> tuple["Floats", Array]:
        """A scope with one index for each piece on which the body is constant, and their sizes."""
        anchors = shape(step.operands[0], step.label).anchors
        if not anchors or any(anchor.op != "variable" for anchor in anchors):
            cuts = self._cuts(step, graded=False)
            return self.inside(step.label, cuts[1:]), np.diff(cuts, axis=0)
        edges = self.leading(self.ground.edges, self.depth)
        if (counts := self.overlaps.get(step.operands[1:])) is None:
            before, last = self._range(step)
            before = np.where(((before < 0) | (last > edges[-1])) & (before < last), np.nan, before)
            counts = np.maximum(np.minimum(edges[1:], last) - np.maximum(edges[:-1], before), 0)
            self.overlaps[step.operands[1:]] = counts
        return self.inside(step.label, edges[1:], blocks=True), counts

    def _cuts(self, step: Step, graded: bool) -> Array:
        """Sorted ends of pieces. Graded ones are short at first, and grow geometrically."""
        before, last = self._range(step)
        if step.operands[2].node is S.Infinity:
            last = before + _DISTANT
        edges = self.leading(self.ground.edges, self.depth)
        room = np.zeros((1,) * (self.depth + 2)) + (before + last) * 0
        groups = [room + before, room + last]
        for anchor in shape(step.operands[0], step.label).anchors:
            start, after = (self.inside(step.label, room + x)(anchor) for x in (0, 1))
            groups.append(
                np.floor((edges + 0.5 - start) / np.where(after == start, 1, after - start))
            )
        if graded:
            longest = np.nanmax(np.append(last - before, 1))
            size = room.size if self.position is None else self.position.size
            grid = _grid(int(np.log2(longest)) + 1, max(_ELEMENTS // (3 * size), 8))
            groups.append(before + grid.reshape(-1, *[1] * (self.depth + 1)))
            if bends_late(step):
                groups.append(last - grid[::2].reshape(-1, *[1] * (self.depth + 1)))
                groups += [room + np.floor(before + (last - before) * j / 8) for j in range(1, 8)]
        rest = np.broadcast_shapes(*(group.shape[1:] for group in groups))
        cuts = np.concatenate([np.broadcast_to(g, (len(g), *rest)) for g in groups])
        self.ground.work += 6 * cuts.size
        return np.sort(np.clip(cuts, before, last), axis=0)

    def _samples(self, step: Step, neutral: float) -> Array:
        body = step.operands[0]
        if shape(body, step.label).degree == 0:
            scope, counts = self._constant_pieces(step)
        else:
            ends, counts = _ends(self._cuts(step, graded=True))
            scope = self.inside(step.label, ends)
        return np.where(counts == 0, neutral, scope(body) + 0 * counts)

    def _quadrature(self, step: Step) -> Array:
        """Gauss's three-point rule for sums, which is exact on pieces of up to three indices."""
        cuts = self._cuts(step, graded=True)
        counts, middle = np.diff(cuts, axis=0), (cuts[1:] + cuts[:-1] + 1) / 2
        spread = np.maximum(3 * counts**2 - 7, 5) / 20
        outer = np.where(counts > 1, (counts**2 - 1) / (24 * spread), 0) * counts
        weights = np.concatenate([outer, counts - 2 * outer, outer])
        around = (middle + side * np.sqrt(spread) for side in (-1, 0, 1))
        nodes = np.concatenate([np.clip(x, cuts[:-1] + 1, cuts[1:]) for x in around])
        terms = np.where(
            weights == 0, 0, weights * self.inside(step.label, nodes)(step.operands[0])
        )
        if step.operands[2].node is not S.Infinity:
            return terms.sum(0)
        # Far out, each factor of 2^16 in the index scales the sum by the same ratio.
        near, far = (np.where((nodes > a) & (nodes <= a * 2**16), terms, 0).sum(0) for a in _BANDS)
        beyond = np.where(far == 0, 0, np.where(far / near < 1, far * far / (near - far), np.nan))
        return np.where(nodes <= _BANDS[1] * 2**16, terms, 0).sum(0) + beyond


_BANDS = (2.0**64, 2.0**80)


@lru_cache(maxsize=1024)
def _grid(doublings: int, most: int) -> Array:
    grid = np.concatenate([np.arange(3, 16, 3), 2.0 ** np.arange(4, max(doublings, 4))])
    return grid[:: -(-len(grid) // most)]


def _ends(cuts: Array) -> tuple[Array, Array]:
    """The first and the last index of each piece, in order, each with the size of its piece."""
    ends = np.repeat(cuts, 2, axis=0)[1:-1]
    ends[::2] += 1
    return ends, np.repeat(np.diff(cuts, axis=0), 2, axis=0)


@lru_cache(maxsize=65536)
def _float(step: Step) -> float:
    return np.float64(step.node)


@lru_cache(maxsize=65536)
def _is_whole(step: Step) -> bool:
    return step.node is S.Infinity or is_integer(step.node)
