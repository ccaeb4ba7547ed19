"""From numbers in [0, 1] to points that meet the hypotheses by construction, where they can.

Each gene has zones at its ends that give an edge case exactly: a tie, a zero, a block of one
entry, a tight hypothesis. Between them it is a logarithm.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from sympy import Expr, Le, S

from benign_sym.evaluate.floats import Array, Floats
from benign_sym.evaluate.point import Batch
from benign_sym.evaluate.walk import compiled
from benign_sym.language.terms import IntegerVariable, SequenceName
from benign_sym.search.bounds import Bound
from benign_sym.search.plan import Plan, Stage

# In place of a number of blocks a segment: many blocks on a power law, or in geometric decay.
STAIRCASE, GEOMETRIC = 0, -1
_ZONE = 0.15
_INSIDE = 1e-10  # how far within a strict bound counts as tight
_LARGEST_CUT = 14  # decades; past them, floats cannot tell k from k + 1


class Reach(NamedTuple):
    """How many powers of ten real values and integers may span, for each point."""

    values: Array
    sizes: Array


class Decoder:
    def __init__(self, plan: Plan, blocks: int) -> None:
        """`blocks` is how many each segment between two cuts gets."""
        if plan.nesting >= 5:  # the work grows as a power of the number of blocks
            blocks = 2 if blocks <= STAIRCASE else min(blocks, 3)
        self.plan, self.segments = plan, len(plan.cuts) + 1
        self.staircase = blocks <= STAIRCASE and bool(plan.sequences)
        self.geometric = blocks == GEOMETRIC
        self.blocks = max(72 // (self.segments + 1), 8) if self.staircase else max(blocks, 1)
        each = self.segments + 4 if self.staircase else self.segments * self.blocks
        layout = 0 if self.staircase or not plan.sequences else self.segments * (self.blocks - 1)
        self.size = 2 * len(plan.stages) + layout + each * len(plan.sequences)
        self.in_cuts = {symbol for cut in plan.cuts for symbol in cut.free_symbols}

    def __call__(self, genes: Array, reach: Reach) -> Floats:
        """A walk over the decoded batch. `genes` has a column for each point."""
        rows = iter(genes)
        batch = Batch({}, np.ones_like(genes[:1]), {})
        walk, work = Floats(batch), 0
        for stage in self.plan.stages:
            unknown = stage.unknown
            if isinstance(unknown, SequenceName):
                if not batch.entries:
                    batch.counts = self._counts(walk, rows)
                self._sequence(stage, batch, rows, reach)
            else:
                batch.scalars[unknown.name] = self._scalar(stage, walk, rows, reach)
                if stage.equations and not isinstance(unknown, IntegerVariable):
                    _solve(stage.equations[0], batch, batch.scalars, unknown.name)
            if unknown.name == "p":
                batch.counts = batch.scalars["p"][None]
            if unknown.name == "p" or isinstance(unknown, SequenceName) or stage.equations:
                work += walk.ground.work + 30_000 * bool(stage.equations)
                walk = Floats(batch)
        walk.ground.work += work
        return walk

    def _scalar(self, stage: Stage, walk: Floats, rows: Iterator[Array], reach: Reach) -> Array:
        whole = isinstance(stage.unknown, IntegerVariable)
        limits = [_limit(bound, walk, reach, whole) for bound in stage.bounds]
        limits = [limit.tightest() if limit.bound.span else limit for limit in limits]
        size, mode = next(rows), next(rows)
        low, high = _interval(limits)
        if stage.unknown == self.plan.problem.highest:
            mode = np.where(np.isfinite(high), 0.6, mode)
            size = np.where(np.isfinite(high), np.maximum(4 * size - 3, 0), size)
        level = (size - _ZONE) / (1 - _ZONE)
        if whole:
            cut = stage.unknown in self.in_cuts and stage.unknown.name != "p"
            room = 10.0 ** (np.minimum(reach.sizes, _LARGEST_CUT) if cut else reach.sizes)
            free = np.floor(room**level)
            above = below = np.floor(np.clip(high - low + 1, 1, room) ** level)
        else:
            free = np.where(level < 0, 0, 10.0 ** (reach.values * (2 * level - 1)))
            between = (high - low) * free / (1 + free)
            above, below = (
                np.where(
                    np.isfinite(high - low), between, free * np.where(abs(x) < 1e-99, 1, abs(x))
                )
                for x in (low, high)
            )
        from_high = np.isfinite(high) & ((mode > 0.5) | ~np.isfinite(low))
        x = np.where(from_high, high - below, low + above)
        negative = (mode > 0.92) | ((mode < 0.3) & ~np.isfinite(x))
        x = np.where(np.isfinite(x) & (mode < 0.75), x, np.where(negative, -free, free))
        return _clamped(x, limits)

    def _counts(self, walk: Floats, rows: Iterator[Array]) -> Array:
        p = walk.batch.scalars["p"]
        cuts = (np.fmin(np.fmax(np.floor(walk(compiled(cut))), 0), p) for cut in self.plan.cuts)
        lengths = np.diff(np.sort([0 * p, *cuts, p], axis=0), axis=0)
        if self.staircase:
            steps = np.arange(self.blocks + 1)[:, None]
            ends = np.maximum(np.round(lengths[:, None] ** (steps / self.blocks)), steps) * (
                steps > 0
            )
            return np.diff(np.minimum(ends, lengths[:, None]), axis=1).reshape(-1, len(p))
        counts = []
        for left in lengths:
            for _ in range(self.blocks - 1):
                odds = (left + 1) ** (2.6 * next(rows) - 1.4)
                count = np.minimum(np.round(left * odds / (1 + odds)), left - 1)
                counts.append(np.minimum(np.maximum(count, 1), left))
                left = left - counts[-1]
            counts.append(left)
        return np.array(counts)

    def _sequence(self, stage: Stage, batch: Batch, rows: Iterator[Array], reach: Reach) -> None:
        label = stage.unknown
        if self.staircase:
            entries = self._power_law(label, batch.counts, rows, reach)
        else:
            entries = _blocks(label, np.array([next(rows) for _ in batch.counts]), reach.values)
        if label.decreasing and (self.staircase or label.sign == "any"):
            entries = -np.sort(-entries, axis=0)
        batch.entries[label.name] = entries
        walk = Floats(batch)
        limits = [_limit(bound, walk, reach) for bound in stage.bounds if not bound.span]
        size, mode = next(rows), next(rows)
        low, high = _interval(limits)
        slack = 10.0 ** (reach.values * np.maximum(size - _ZONE, 0) ** 2)
        anchored = np.where(low > 0, low * slack, np.where(high < np.inf, high / slack, 1))
        scale = np.where(mode < 0.5, anchored, 10.0 ** (reach.values * (2 * size - 1)))
        entries = entries * _clamped(scale, limits)
        entries = _clamped(
            entries, [_limit(bound, walk, reach) for bound in stage.bounds if bound.span]
        )
        if label.decreasing and len(limits) < len(stage.bounds):
            entries = np.minimum.accumulate(np.where(batch.counts > 0, entries, np.inf), axis=0)
            entries = np.where(np.isinf(entries), 1, entries)
        if label.sign != "any":
            entries = np.where(
                (entries > 0) | ((entries == 0) & (label.sign != "positive")), entries, np.nan
            )
        batch.entries[label.name] = entries
        if stage.equations:
            _solve(stage.equations[0], batch, batch.entries, label.name)

    def _power_law(
        self, label: SequenceName, counts: Array, rows: Iterator[Array], reach: Reach
    ) -> Array:
        """i^-a (1 + ln i)^-b, with a level for each segment and perhaps a geometric decay."""
        last = np.cumsum(counts, axis=0)
        place = np.sqrt(np.maximum(last * (last - counts + 1), 1))
        power, logs, decay, signs = (next(rows) for _ in range(4))
        power = 4 * power**2 if label.decreasing else 6 * power - 2
        logs = np.where(logs < 0.5, 0, 12 * logs - 8.5)
        if self.geometric:
            power, logs, rate = 0, 0, 2 * decay**2
        else:
            rate = 4 * np.maximum(decay - 0.7, 0)
        decay = 10.0 ** (-rate * (np.cumsum(counts > 0, axis=0) - 1))
        levels = _blocks(label, np.array([next(rows) for _ in range(self.segments)]), reach.values)
        entries = np.repeat(levels, self.blocks, axis=0) * place**-power * decay
        flips = (label.sign == "any") & (signs > 0.8) & (np.arange(len(counts))[:, None] % 2 == 1)
        return np.where(flips, -entries, entries) * (1 + np.log(place)) ** -logs


def _blocks(label: SequenceName, genes: Array, decades: Array) -> Array:
    if label.decreasing and label.sign != "any":
        drops = 10.0 ** (-1.5 * decades * (np.maximum(genes - _ZONE, 0) / (1 - _ZONE)) ** 1.5)
        drops[0] = 1
        zero = (genes > 1 - _ZONE) & (label.sign != "positive")
        return np.cumprod(np.where(zero, 0, drops), axis=0)
    signed = 2 * genes - 1 if label.sign == "any" else genes
    level = (abs(signed) - 2 * _ZONE) / (1 - 2 * _ZONE)
    sizes = np.sign(signed) * 10.0 ** (decades * (2 * level - 1))
    return sizes if label.sign == "positive" else np.where(level < 0, 0, sizes)


class _Limit(NamedTuple):
    """A bound in numbers. `low` or `high` is nan where it does not bind."""

    bound: Bound
    low: Array
    high: Array

    def tightest(self) -> "_Limit":
        return _Limit(self.bound, np.fmax.reduce(self.low), np.fmin.reduce(self.high))


def _limit(bound: Bound, walk: Floats, reach: Reach, whole: bool = False) -> _Limit:
    """With a span, it has one row for each block, from the block's two ends."""
    scope, blocks = walk, len(walk.batch.counts)
    if bound.span:
        first, last = (walk(compiled(end)) for end in bound.span[1:])
        edges = walk.ground.edges
        starts, ends = np.maximum(edges[:-1] + 1, first), np.minimum(edges[1:], last)
        places = np.concatenate([starts, ends])
        scope = walk.inside(
            bound.span[0], np.where(np.tile(starts <= ends, (2, 1)), places, np.nan)
        )
    slope = scope(compiled(bound.slope))
    root = -scope(compiled(bound.rest)) / slope
    root = root if bound.power == 1 else root ** (1 / float(bound.power))
    root = np.where(np.isfinite(root), root, np.nan)
    if whole:
        near = np.round(root)
        root = np.where(abs(root - near) < 1e-14 * abs(root), near, root)
        strict = bound.sign == ">"
        low, high = (
            (np.floor(root) + 1, np.ceil(root) - 1) if strict else (np.ceil(root), np.floor(root))
        )
    else:
        inside = (_INSIDE * abs(root) + 10.0 ** (-1.5 * reach.values) * (root == 0)) * (
            bound.sign == ">"
        )
        low, high = root + inside, root - inside
    if bound.sign != "==":
        low, high = np.where(slope > 0, low, np.nan), np.where(slope < 0, high, np.nan)
    if bound.span:
        low, high = ((x + 0 * scope.position).reshape(2, blocks, -1) for x in (low, high))
        low, high = np.fmax(*low), np.fmin(*high)
    return _Limit(bound, low, high)


def _interval(limits: list[_Limit]) -> tuple[Array, Array]:
    low, high = np.float64(-np.inf), np.float64(np.inf)
    for limit in limits:
        low, high = np.fmax(low, limit.low), np.fmin(high, limit.high)
    return low, high


def _clamped(x: Array, limits: list[_Limit]) -> Array:
    # Simple bounds such as n >= 1 come last, and so prevail where the bounds contradict.
    for bound, low, high in reversed(limits):
        if bound.reach == "all":
            x = np.fmin(np.fmax(x, low), high)
        else:
            size = np.fmin(np.fmax(abs(x), low), high)
            x = np.where(x >= 0, size, -size if bound.reach == "magnitude" else x)
    return x


def _solve(gap: Expr, batch: Batch, table: dict[str, Array], name: str) -> None:
    """Scale one unknown until the gap vanishes, by secant steps on the logarithm of the factor."""
    start, step = table[name], compiled(Le(S.Zero, gap, evaluate=False))

    def margin_at(log_factor: Array) -> Array:
        table[name] = start * np.exp(log_factor)
        return Floats(batch)(step)

    before, now = np.float64(0), np.float64(0.1)
    previous = margin_at(before)
    for _ in range(12):
        current = margin_at(now)
        move = np.nan_to_num(np.clip(current * (now - before) / (previous - current), -5, 5))
        before, previous, now = now, current, now + move
