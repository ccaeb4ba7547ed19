"""Numbers, relations and statistics in floats.

A statistic is a confidence interval, and so is whatever is made from one. A relation is an interval
of margins, which are positive where it holds: it surely holds if the low end is positive, and it
surely fails if the high end is negative.
"""

from functools import lru_cache, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy import special
from sympy import Ne, S, Sum

from benign_sym.evaluate.margins import FAR, TINY, conjunction, log_ratio
from benign_sym.language.terms import ForAll, Largest
from benign_sym.sample.draws.floats import SINGULAR, FloatMatrices
from benign_sym.sample.draws.reader import Array, Diagonal
from benign_sym.sample.draws.terms import Misfit, Term, Unreachable

NOISE = 1e-9  # a margin that rounding can explain
EQUAL = 1e-7  # an equation holds within this
_HUGE = 1e100  # an end of an interval that the draws leave open
_AROUND, _NESTED = 48, 400_000  # draws around another statistic, and of all that are nested
_AT_ONCE = 2_000_000  # entries
SOUGHT = "<the constant>"


class Interval(NamedTuple):
    low: Array
    high: Array


def interval(x: Any) -> Interval:
    return x if isinstance(x, Interval) else Interval(x, x)


@lru_cache(maxsize=256)
def clopper_pearson(draws: int, alpha: float) -> Interval:
    """For each number of hits, bounds on the chance. Each is wrong with chance below `alpha`."""
    hits = np.arange(1, draws + 1)
    low = np.append(0, special.betaincinv(hits, draws - hits + 1, alpha))
    return Interval(low, 1 - low[::-1])


class Estimates(FloatMatrices):
    """Call it with numpy's warnings off."""

    def __init__(self, *args: Any, **more: Any) -> None:
        super().__init__(*args, **more)
        self.drawing: dict[tuple[frozenset[str], int], Estimates] = {}
        self.inside: dict[Term, Estimates] = {}  # where each statistic or infimum took its body

    def drawn(self, sources: frozenset[str], draws: int) -> "Estimates":
        """A scope with fresh draws. Statistics over the same sources share them."""
        if (sources, draws) not in self.drawing:
            self.drawing[sources, draws] = Estimates(self.world, self, sources, draws)
        return self.drawing[sources, draws]

    def forget(self) -> None:
        """Free the draws at once. Scopes refer to each other, which delays the collector."""
        for inner in (*self.drawing.values(), *self.inside.values()):
            inner.forget()
        self.known, self.drawing, self.inside = {}, {}, {}

    def spread(self, x: Array) -> Array:
        """With this scope's axis written out in front."""
        is_spread = np.ndim(x) == self.depth and len(x) == self.draws
        return x if is_spread else x + np.zeros(self.axis)

    @property
    def axis(self) -> tuple[int, ...]:
        return (self.draws, *[1] * (self.depth - 1))

    # Numbers.

    def arithmetic(self, t: Term) -> Array:
        self.world.overhead += 8
        return self._monotone(t, getattr(self.walk, t.label), list(map(self, t.args)))

    def normalcdf(self, t: Term) -> Array:
        return self._monotone(t, special.ndtr, [self(t.args[0])])

    def _monotone(self, t: Term, function: Any, values: list[Array]) -> Array:
        if not t.estimated:
            return function(*values)
        if t.label in ("add", "minimum", "maximum"):
            return Interval(*(function(*ends) for ends in zip(*map(interval, values), strict=True)))
        # Zero is where an absolute value or a power turns.
        tried = [(*x, np.clip(0, *x)) if isinstance(x, Interval) else (x,) for x in values]
        corners = [np.clip(function(*corner), -_HUGE, _HUGE) for corner in product(*tried)]
        return Interval(reduce(np.fmin, corners), reduce(np.fmax, corners))

    def unrolled(self, t: Term) -> Any:
        values = [scope(t.args[0]) for scope in self.bodies(t)]
        if isinstance(t.node, ForAll):
            return _all(list(map(interval, values)))
        if not (isinstance(t.node, Sum) or (isinstance(t.node, Largest) and values)):
            raise Unreachable("First, and a maximum of nothing, cannot range over data")
        join = np.add if isinstance(t.node, Sum) else np.maximum
        ends = [reduce(join, end) for end in zip(*map(interval, values or [0.0]), strict=True)]
        return Interval(*ends) if t.estimated else ends[0]

    def infimum(self, t: Term) -> Any:
        coarse = np.linspace(-1, 1, max(10, int(0.8 * self._reach())))
        first = self._in_turns(t, coarse.reshape(-1, *[1] * self.depth))
        # One place is refined for all the values of the constants.
        typical = np.nan_to_num(first.low, nan=_HUGE).mean(-1, keepdims=True)
        around = np.array([-0.75, -0.5, -0.25, 0.25, 0.5, 0.75]) * (coarse[1] - coarse[0])
        finer = coarse[typical.argmin(0)] + around.reshape(-1, *[1] * self.depth)
        second = self._in_turns(t, np.clip(finer, -1, 1))
        ends = [np.fmin(*map(np.fmin.reduce, end)) for end in zip(first, second, strict=True)]
        return Interval(*ends) if t.estimated else ends[0]

    def _in_turns(self, t: Term, u: Array) -> Interval:
        """A few points at a time, since each may hold a p × p matrix for every draw."""
        step = max(_AT_ONCE // (self.world.draws * (len(self.layout.block) + 1) ** 2), 1)
        turns = [interval(self._along(t, u[at : at + step])) for at in range(0, len(u), step)]
        return Interval(*map(np.concatenate, zip(*turns, strict=True)))

    def _reach(self) -> float:
        """The logarithm of how near a finite end is approached. The best lam is near one."""
        return 7 + np.log(self.world.batch.counts.sum()) / 2

    def _along(self, t: Term, u: Array) -> Any:
        """The body at the points of its range that -1 <= u <= 1 stands for."""
        (low, high), (name,) = t.node.args[1][1:], t.label
        # Towards an infinite end, cover the scales at which a ridge parameter matters.
        batch = self.world.batch
        energy = (batch.counts * batch.entries["eig"])[batch.counts > 0]
        near, far = min(energy.min(), 1) / 1e3, max(energy.sum() * batch.scalars["n"][0], 1) * 1e2
        if low is S.NegativeInfinity and high is S.Infinity:
            at = near * np.sinh(u * np.arcsinh(far / near))
        elif high is S.Infinity:
            at = self(t.args[1]) + near * (far / near) ** ((1 + u) / 2)
        elif low is S.NegativeInfinity:
            at = self(t.args[2]) - near * (far / near) ** ((1 + u) / 2)
        else:
            start, width = self(t.args[1]), self(t.args[2]) - self(t.args[1])
            at = np.where(width > 0, start + width * special.expit(self._reach() * u), np.nan)
        if t in self.inside:
            self.inside[t].forget()
        scope = self.inside[t] = Estimates(self.world, self, t.label, len(u), {name: at})
        found = scope(t.args[0])
        return Interval(*map(scope.spread, found)) if t.estimated else scope.spread(found)

    # Statistics.

    def _sample(self, t: Term) -> Interval:
        # Around another statistic, the draws multiply, and the inner ones need the resolution.
        draws = min(self.world.draws, _AROUND) if t.args[0].estimated else self.world.draws
        draws = min(draws, max(_NESTED // self.volume, 8))
        self.world.admit(
            self.volume * draws * np.size(self.world.batch.scalars.get(SOUGHT, 1)) // 4
        )
        scope = self.inside[t] = self.drawn(t.label, draws)
        return Interval(*map(scope.spread, interval(scope(t.args[0]))))

    def probability(self, t: Term) -> Interval:
        surely, maybe = (margins >= 0 for margins in self._sample(t))
        bounds = clopper_pearson(len(surely), self.world.alpha)
        self.world.happened[t] = self.world.happened.get(t) or bool(maybe.any())
        return Interval(bounds.low[surely.sum(0)], bounds.high[maybe.sum(0)])

    def expectation(self, t: Term) -> Interval:
        low, high = self._sample(t)
        # Student's bound, widened because the mean of a skewed sample is not normal.
        width = -1.5 * special.stdtrit(len(low) - 1, self.world.alpha) / np.sqrt(len(low) - 1)
        return Interval(low.mean(0) - width * low.std(0), high.mean(0) + width * high.std(0))

    def quantile(self, t: Term) -> Interval:
        (low, high), level = self._sample(t), np.ravel(self(t.args[1]))[0]
        if not 0 < level < 1:
            raise Misfit("the level of a quantile must lie between 0 and 1")
        bounds = clopper_pearson(len(low), self.world.alpha)
        # An undefined draw counts against neither end.
        low = np.sort(np.nan_to_num(low, nan=-_HUGE), axis=0)
        high = np.sort(np.nan_to_num(high, nan=_HUGE), axis=0)
        below, above = (bounds.high < level).sum(), (bounds.low <= level).sum()
        return Interval(
            low[below - 1] if below else low[0] * 0 - _HUGE,
            high[above - 1] if above <= len(high) else high[0] * 0 + _HUGE,
        )

    # Relations.

    def compare(self, t: Term) -> Interval:
        values, relation = list(map(interval, map(self, t.args))), t.node.rel_op
        self.world.overhead += 40 + 10 * len(values)
        left, right = values[: t.label], values[t.label :]
        low = high = log_ratio([x.high for x in left], [x.low for x in right])[0]
        self.world.spend(np.size(low), 0.03 + 0.01 * len(values))
        if t.estimated:
            high = log_ratio([x.low for x in left], [x.high for x in right])[0]
        if relation in ("==", "!="):
            margin = EQUAL - np.maximum(np.maximum(low, -high), 0)
            same = Interval(np.minimum(margin, EQUAL - high + low), margin)
            return same if relation == "==" else _opposite(same)
        if ">" in relation:
            low, high = -high, -low
        tie = TINY if "=" in relation else -TINY
        if np.count_nonzero(low * high) == low.size:
            return Interval(low - NOISE, high + NOISE)
        return Interval(
            np.where(low == 0, tie, low - NOISE), np.where(high == 0, tie, high + NOISE)
        )

    def loewner(self, t: Term) -> Interval:
        lower, upper = map(self, t.args[:2])
        if _is_level(lower):  # no eigenvalue need be found again for each value of a constant
            gaps = self.eigenvalues(t.args[1]) - lower.entries
        elif _is_level(upper):
            gaps = upper.entries - self.eigenvalues(t.args[0])
        else:
            gaps = self.spectrum_of(self.plus(upper, self.scale(-1.0, lower)))
        size = self.largest(lower) + self.largest(upper) + TINY
        gap = np.minimum(gaps.min(-1, initial=np.inf) / size, 1)
        margin = np.where(abs(gap) < 10 * SINGULAR, -TINY if t.node.args[2] else TINY, gap)
        return Interval(margin, margin)

    def equal_matrices(self, t: Term) -> Interval:
        left, right = (self.dense(self(arg)) for arg in t.args)
        margin = EQUAL - self.largest(left - right) / (
            self.largest(left) + self.largest(right) + TINY
        )
        same = Interval(margin, margin)
        return _opposite(same) if isinstance(t.node, Ne) else same

    def negation(self, t: Term) -> Interval:
        return _opposite(interval(self(t.args[0])))

    def all_of(self, t: Term) -> Interval:
        return self._kleene(t, interval)

    def any_of(self, t: Term) -> Interval:
        return _opposite(self._kleene(t, lambda x: _opposite(interval(x))))

    def _kleene(self, t: Term, read: Any) -> Interval:
        margins = []
        for arg in t.args:
            margin = read(self(arg))
            if arg.op == "plain" and np.all(margin.high < 0):
                return Interval(-FAR, -FAR)
            if arg.op == "plain" and np.all(margin.low >= 0):
                continue
            if arg.op == "negation" and t.op == "any_of":  # a premise is no close call
                margin = Interval(*(FAR * np.sign(end) for end in margin))
            margins.append(margin)
        return _all(margins)

    def margin(self, t: Term) -> Interval:
        return Interval(*map(self.spread, interval(self(t))))


def _is_level(matrix: Array) -> bool:
    return isinstance(matrix, Diagonal) and bool((matrix.entries == matrix.entries[..., :1]).all())


def _opposite(margin: Interval) -> Interval:
    return Interval(-margin.high, -margin.low)


def _all(margins: list[Interval]) -> Interval:
    return Interval(*(conjunction(FAR, *(x[end] for x in margins)) for end in (0, 1)))
