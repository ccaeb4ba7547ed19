"""Finds sites that meet the hypotheses which need no data, and moves them without leaving those."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from sympy import Basic, Rational, Symbol

from benign_sym.evaluate import Batch, float_margin
from benign_sym.evaluate.floats import Floats
from benign_sym.evaluate.margins import only_finite
from benign_sym.evaluate.walk import compiled
from benign_sym.language.chance import ANY
from benign_sym.language.symbols import n, p
from benign_sym.language.terms import RealVariable, variables
from benign_sym.sample.draws.floats import COLUMN_SCALE
from benign_sym.sample.points.proposals import proposals
from benign_sym.sample.points.space import HEAD, SIGMA_X, Move, Space
from benign_sym.search import admissible_points

Site = np.ndarray
_POPULATION = 256
_WRITTEN_OUT = 200  # the largest p at which a law other than the Gaussian is drawn


class Bounds(NamedTuple):
    """What can be drawn: n, p, p where every column counts, and a condition number for floats."""

    n: int
    p: float
    dense: int
    condition: float


# The search keeps to the first two, which leaves the ladders room to go on.
ORDINARY, LARGE = Bounds(32, 1e8, 48, 3e3), Bounds(100, 1e9, 200, 1e4)
LARGEST = Bounds(280, 1e15, 600, 1e9)


class Sites:
    def __init__(
        self,
        space: Space,
        hypotheses: list[Basic],
        gates: dict[str, float],
        laws: tuple,
        dense: bool,
        top_n: int,
        rng: Generator,
    ) -> None:
        self.space, self.hypotheses, self.laws, self.rng = space, hypotheses, laws, rng
        self.steps_to_meet = list(map(compiled, hypotheses))
        self.gates = {name: np.array([float(x)]) for name, x in gates.items()}
        self.dense = dense  # whether every column must be drawn, whatever the law
        self.moves = space.moves(scaled_columns=ANY in laws)
        self.largest = LARGEST._replace(n=max(LARGEST.n, round(1.05 * top_n)))
        self.batches: dict[bytes, Batch] = {}
        self.powers = np.array([move.powers for move in self.moves]).T

    def batch(self, sites: np.ndarray) -> Batch:
        if sites.ndim == 2:
            return self.space.batch(sites, self.gates)
        if (key := sites.tobytes()) not in self.batches:
            self.batches[key] = self.space.batch(sites[:, None], self.gates)
        return self.batches[key]

    def law(self, site: Site) -> object:
        """The site's own law, or the Gaussian if that alone can be drawn so wide."""
        wide = site[self.space.row["count"]].sum() > _WRITTEN_OUT and "gaussian" in self.laws
        return "gaussian" if wide else self.laws[int(site[self.space.row["law"]][0])]

    def size(self, site: Site) -> int:
        return int(self.batch(site).scalars["n"][0])

    def breach(self, batch: Batch, more: Iterable[Basic] = ()) -> np.ndarray:
        """How far each site is from meeting the hypotheses; 0 if it does."""
        steps, walk = [*self.steps_to_meet, *map(compiled, more)], Floats(batch)
        misses = np.empty((len(steps), batch.size))
        for row, step in zip(misses, steps, strict=True):
            row[:] = -only_finite(walk(step))
        misses = np.where(misses <= 0, 0, 0.1 + np.fmin(misses, 30))
        return 10.0 * (batch.counts[HEAD:].sum(0) < 1) + misses.sum(0)

    def excess(self, batch: Batch, bounds: Bounds) -> np.ndarray:
        """How far each site is past the bounds; 0 if it is not."""
        n, eig, width = batch.scalars["n"], batch.entries["eig"], batch.counts.sum(0)
        # Past the first n/2 eigenvalues lies what keeps the Gram matrix away from singular.
        later = np.clip(
            np.cumsum(batch.counts, axis=0) - np.minimum(n, width) // 2, 0, batch.counts
        )
        seen = eig * batch.entries[COLUMN_SCALE] ** 2
        first = (seen * (batch.counts > 0)).max(0)
        floor = (later * seen).sum(0) + np.maximum(batch.scalars["lam"], 0)
        dense = self.dense or "gaussian" not in self.laws
        ratios = [
            n / bounds.n,
            width / (bounds.dense if dense else bounds.p),
            n * first / floor / bounds.condition,
            *(abs(np.log(eig[[0, -1]])) / 80),
        ]
        return sum((np.fmin(np.log(np.maximum(x, 1)), 40) for x in ratios), np.zeros(batch.size))

    def _cost(self, sites: np.ndarray, bounds: Bounds, more: Iterable[Basic] = ()) -> np.ndarray:
        batch = self.batch(sites)
        return self.breach(batch, more) + self.excess(batch, bounds)

    @cached_property
    def _pool(self) -> np.ndarray:
        return proposals(self.space, self.rng, 2 * _POPULATION, self.laws, 0.1)

    def _mutated(self, sites: np.ndarray, reach: float, crossing: float) -> np.ndarray:
        """A few moves each, and now and then some entries of a fresh proposal."""
        rng, size = self.rng, sites.shape[1]
        shape = (len(self.moves), size)
        chosen = rng.random(shape) < 1.5 / len(self.moves)
        chosen[rng.integers(len(self.moves), size=size), range(size)] = True
        weights = np.array([0.3 if move.grows_n else 1 for move in self.moves])[:, None]
        steps = chosen * weights * rng.standard_normal(shape) * reach * rng.uniform(0.1, 1, size)
        moved = sites * np.exp(self.powers @ steps)
        if crossing:
            fresh = self._pool[:, rng.integers(self._pool.shape[1], size=size)]
            taken = rng.random(sites.shape) < 3 / len(sites)
            taken[self.space.row["eig"]] = taken[self.space.row["rounded"]] = False
            moved = np.where(taken & (rng.random(size) < crossing), fresh, moved)
        return moved

    def _settled(
        self, sites: np.ndarray, wanted: int, bounds: Bounds, more: list[Basic], crossing: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each site descends on its own, which keeps them varied. Returns which have arrived."""
        costs = self._cost(sites, bounds, more)
        for turn in range(70 if more else 30):
            if (costs == 0).sum() >= (
                wanted if turn < 8 else wanted / 3 if turn < 18 + 12 * bool(more) else 4
            ):
                break
            # Those far off start again from nearer ones.
            if crossing and turn % 4 == 3 and turn > 8:
                order = np.argsort(costs, kind="stable")
                open_, far = order[costs[order] > 0], order[len(order) // 2 :]
                parents = self.rng.choice(open_[: 1 + len(order) // 6], len(far))
                sites[:, far], costs[far] = sites[:, parents], costs[parents]
            trials = self._mutated(sites, 2.5 if crossing else 1.2, crossing)
            tried = self._cost(trials, bounds, more)
            better = tried < costs
            sites, costs = np.where(better, trials, sites), np.where(better, tried, costs)
        return sites, costs == 0

    def sample(
        self, count: int, bounds: Bounds, tiny: float, more: Iterable[Basic] = ()
    ) -> list[Site]:
        start = proposals(self.space, self.rng, max(_POPULATION, 4 * count), self.laws, tiny)
        # A hypothesis about a single number is met by redrawing it.
        for hypothesis in (*self.hypotheses, *more):
            names = [
                symbol.name for symbol in variables(hypothesis) if symbol.name not in self.gates
            ]
            if len(names) == 1 and names[0] in self.space.reals:
                met = float_margin(hypothesis, self.batch(start)) >= 0
                row = start[self.space.row[names[0]]][0]
                row[~met] = self.rng.choice(row[met], (~met).sum()) if met.any() else row[~met]
        sites, arrived = self._settled(start, count, bounds, list(more), crossing=0.6)
        # Hypotheses are most easily met without spikes, which is where least can go wrong.
        flat = sites[self.space.row["count"]][:HEAD].round().sum(0) == 0
        mute = self.space.is_silent(sites)
        order = np.argsort(self.rng.random(len(flat)) * np.where(flat, 3, 1) + 3 * mute)
        sites = sites[:, order[arrived[order]][:count]]
        # Without any signal, strict bounds read 0 < 0.
        silent = sites[:, [at for at in (4, 7, 10) if at < sites.shape[1]]]
        for name in (signals := self.space.sequences.keys() - {"eig"}):
            silent[self.space.row[name]] = 0
        if signals and silent.size:
            for at in np.flatnonzero(self._cost(silent, bounds, more) == 0):
                sites[:, 4 + 3 * at] = silent[:, at]
        return list(sites.T)

    def borrowing(self, site: Site, lender: Site, names: Iterable[str]) -> Site:
        """The site with the lender's values of some variables, if it stays admissible."""
        changed = site.copy()
        for name in names:
            changed[self.space.row[name]] = lender[self.space.row[name]]
        return site if self.breach(self.batch(changed))[0] else changed

    def solved(self, count: int, also: list[Basic]) -> list[Site]:
        """Sites from the spectral search, which is slower but solves equations."""
        held = {RealVariable(name): Rational(x[0]) for name, x in self.gates.items()}
        held[RealVariable("sigma_x")] = Rational(SIGMA_X)
        small = [n <= LARGE.n, *([p <= LARGE.dense] if self.dense else [])]
        points = admissible_points(
            [*(hypothesis.xreplace(held) for hypothesis in self.hypotheses), *small],
            also=[each for each in also if not (isinstance(each, Symbol) and each in held)],
            count=count,
            seed=int(self.rng.integers(2**32)),
            decades=((1.0, 1.0), (2.0, 2.0)),
        )
        held_too = {"sigma_x": int(SIGMA_X)} if "sigma_x" in self.space.names else {}
        sites = [self.space.site(point.with_scalars(**held_too)) for point in points]
        return [s for s in sites if s is not None and not self.excess(self.batch(s), LARGEST)[0]]

    def around(self, parents: list[Site], count: int, bounds: Bounds) -> list[Site]:
        """Admissible neighbours of the parents."""
        start = np.array(parents).T[:, self.rng.integers(len(parents), size=12 * count)]
        sites = self._mutated(start, 2.5, crossing=0.4)
        return list(sites[:, self._cost(sites, bounds) == 0].T[:count])

    def carried(self, site: Site, most_n: int) -> list[Site]:
        """Sites like one that met weaker hypotheses, at its own n and at four times that."""
        grown = [site * 4**move.powers for move in self.moves if move.grows_n][:3]
        start, bounds = np.repeat([site, *grown], 24, axis=0).T, LARGEST._replace(n=most_n)
        sites, arrived = self._settled(start.copy(), 72, bounds, [], crossing=0)
        distance = np.nansum(np.log(abs(sites / start)) ** 2, axis=0)
        distance = np.where(arrived, distance, np.inf).reshape(-1, 24)
        nearest = 24 * np.arange(len(distance)) + distance.argmin(1)
        return [sites[:, at] for at in nearest if arrived[at]]

    def steps(self, site: Site, wanted: list[tuple[Move, float]]) -> list[Site | None]:
        """The site after each move by its factor, and a few more if the hypotheses need them."""
        moved = np.array([site * factor**move.powers for move, factor in wanted]).T
        here = self.batch(site)
        costs = self._cost(moved, self.largest) + self._shifts(moved, here)
        others = self.powers[:, [not move.grows_n for move in self.moves]]
        repairs = np.concatenate([others * x for x in (0.5, -0.5, 1, -1, 2, -2)], axis=1)
        broken = np.flatnonzero(costs)
        for _ in range(3):
            if not len(broken):
                break
            trials, allowed = [], []
            for at in broken:
                move, factor = wanted[at]
                trials.append(moved[:, [at]] * factor**repairs)
                allowed.append(move.powers @ repairs >= -0.2 * (move.powers @ move.powers))
            every = np.hstack(trials)
            tried = (self._cost(every, self.largest) + self._shifts(every, here)).reshape(
                len(broken), -1
            )
            tried = np.where(allowed, tried, np.inf)
            better = tried.min(1) < 0.8 * costs[broken]
            for place in np.flatnonzero(better):
                best = tried[place].argmin()
                moved[:, broken[place]], costs[broken[place]] = (
                    trials[place][:, best],
                    tried[place, best],
                )
            broken = broken[better & (costs[broken] > 0)]
        return [None if cost else each for each, cost in zip(moved.T, costs, strict=True)]

    def _shifts(self, sites: np.ndarray, here: Batch) -> np.ndarray | float:
        """Whether something that a constant depends on has changed."""
        if not self.space.fixed - {"sigma_x"}:
            return 0.0
        batch = self.batch(sites)
        now, before = (b.scalars | {"p": b.counts.sum(0)} for b in (batch, here))
        return sum(1.0 * (now[name] != before[name]) for name in self.space.fixed & now.keys())

    def is_too_large(self, site: Site) -> bool:
        return bool(self.excess(self.batch(site), self.largest)[0])

    def identity(self, site: Site) -> bytes:
        """Equal for sites that differ only in empty blocks, or by less than the rounding."""
        batch = self.batch(site)
        used = (batch.counts[:, 0] > 0) & self.space.uses_blocks
        entries = (batch.entries[name] for name in (*self.space.used, COLUMN_SCALE))
        tables = [table[used] for table in (batch.counts, *entries)]
        scalars = [batch.scalars[name] for name in (*sorted(self.space.names), *self.space.scales)]
        return b"".join(array.tobytes() for array in (*tables, *scalars))
