"""Differential evolution on islands that differ in how many powers of ten they span."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benign_sym.evaluate.floats import Array, Floats
from benign_sym.evaluate.margins import TINY
from benign_sym.evaluate.point import Batch
from benign_sym.evaluate.walk import compiled
from benign_sym.search.decode import Decoder, Reach

INFEASIBLE = 1e6  # a cost above this measures how badly the hypotheses fail
UNDEFINED = INFEASIBLE / 2  # the cost of an admissible point where the objective has no value
_TIGHT = -1e-13  # rounding may put a tight hypothesis this far out
_SIZE = 24  # points on an island


Decades = Sequence[tuple[float, float]]  # for each island, those of real values and of integers


class Candidate(NamedTuple):
    cost: float
    batch: Batch  # of one point


class Islands:
    def __init__(self, decoder: Decoder, decades: Decades, rng: np.random.Generator) -> None:
        if decoder.plan.nesting > 6:  # only short spectra fit in memory
            decades = [(values, 1) for values, _ in decades[:2]]
        self.decoder, self.rng, self.count = decoder, rng, len(decades)
        self.reach = Reach(*np.repeat(np.array(decades, dtype=float), _SIZE, axis=0).T)
        self.home = np.repeat(np.arange(self.count) * _SIZE, _SIZE)
        self.admissible = self.work = 0
        self.undefined: list[Candidate] = []
        self.genes = rng.random((decoder.size, len(self.home)))
        self.costs = self._costs(self.genes)

    def advance(self, generations: int) -> None:
        """Each point moves towards one of the best on its island, plus a difference of two."""
        rng, total = self.rng, len(self.home)
        for _ in range(generations):
            ranks = np.argsort(self.costs.reshape(self.count, _SIZE), axis=1, kind="stable").ravel()
            leader = self.home + ranks[self.home + rng.integers(0, 4, total)]
            one, other = self.home + rng.integers(0, _SIZE, (2, total))
            genes, (force, crossing) = self.genes, rng.random((2, total))
            pull = genes[:, leader] - genes + genes[:, one] - genes[:, other]
            dice = rng.random(genes.shape)
            trial = genes + (0.4 + 0.6 * force) * pull * (dice < 0.3 + crossing)
            # A fresh gene now and then lets an island leave a flat zone.
            fresh = dice < 0.25 / len(genes)
            trial = np.clip(np.where(fresh, dice * 4 * len(genes), trial), 0, 1)
            costs = self._costs(trial)
            better = costs <= self.costs
            self.genes, self.costs = np.where(better, trial, genes), np.minimum(costs, self.costs)

    def spend(self, work: float) -> None:
        end = self.work + work
        while self.work < end:
            self.advance(5)

    def restart(self, islands: Array) -> None:
        """Begin again where `islands` is true."""
        if islands.any():
            fresh = self.rng.random(self.genes.shape)
            self.genes = np.where(np.repeat(islands, _SIZE), fresh, self.genes)
            self.costs = self._costs(self.genes)

    def settled(self) -> Array:
        """The islands whose points have all but the same cost."""
        costs = np.sort(self.costs.reshape(self.count, _SIZE), axis=1)
        best = costs[:, 0] % INFEASIBLE
        return costs[:, _SIZE // 2] - costs[:, 0] <= 1e-3 * abs(best) + 1e-9

    def stretch(self, factor: float) -> None:
        """Read the same genes over more decades, which carries each point along a family."""
        self.reach = Reach(*(factor * decades for decades in self.reach))
        self.costs = self._costs(self.genes)

    def best(self) -> list[Candidate]:
        """The best point of each island, in the islands' order."""
        columns = self.costs.reshape(self.count, _SIZE).argmin(axis=1) + self.home[::_SIZE]
        return self.candidates(columns)

    def candidates(self, columns: Array) -> list[Candidate]:
        if not len(columns):
            return []
        batch = self.decoded(self.genes[:, columns], columns)
        return [Candidate(self.costs[c], column_of(batch, j)) for j, c in enumerate(columns)]

    def decoded(self, genes: Array, columns: Array) -> Batch:
        """Any genes, read over the decades of these columns."""
        with np.errstate(all="ignore"):
            return self.decoder(genes, Reach(*(decades[columns] for decades in self.reach))).batch

    def _costs(self, genes: Array) -> Array:
        with np.errstate(all="ignore"):
            walk = self.decoder(genes, self.reach)
            costs = _costs_of(self.decoder, walk)
        self.admissible += int((costs < INFEASIBLE).sum())
        self.work += 12_000 + walk.ground.work
        if len(self.undefined) < 6 and (costs == UNDEFINED).any():
            column = int(np.argmax(costs == UNDEFINED))
            self.undefined.append(Candidate(UNDEFINED, column_of(walk.batch, column)))
        return costs


def _costs_of(decoder: Decoder, walk: Floats) -> Array:
    problem, batch = decoder.plan.problem, walk.batch
    margins = [walk(compiled(hypothesis)) for hypothesis in problem.hypotheses]
    # 0 * x is nan just where x is not a number.
    sound = [0 * table.sum(0) for table in (batch.counts, *batch.entries.values())]
    table = np.empty((len(margins) + len(sound), batch.size))
    for row, values in zip(table, [*margins, *sound], strict=True):
        row[:] = values
    met = (table > _TIGHT) & (table != -TINY)
    failure = np.where(met, 0, np.fmin(1e-6 - table, 2000)).sum(0)
    objective = 0 if problem.objective is None else walk(compiled(problem.objective))
    objective = np.where(np.isfinite(objective), np.minimum(objective, UNDEFINED / 2), UNDEFINED)
    return np.where(failure > 0, INFEASIBLE + failure, objective)


def column_of(batch: Batch, j: int) -> Batch:
    scalars = {name: row[j] for name, row in batch.scalars.items()}
    return Batch(scalars, batch.counts[:, j], {s: rows[:, j] for s, rows in batch.entries.items()})
