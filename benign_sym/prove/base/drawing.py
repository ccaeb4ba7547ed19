"""Draws samples that meet some formulas, by a few generations of seeded mutation."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from benign_sym.prove.base.samples import BLOCKS, Array, Samples
from benign_sym.prove.base.shapes import conjuncts, subterms
from benign_sym.prove.trusted.terms import Term, at

_POPULATION, _KEPT, _GENERATIONS = 600, 200, 14


class Drawing:
    """Decodes genes, which are numbers from 0 to 1, into points."""

    def __init__(self, formulas: Sequence[Term], others: Sequence[Term]) -> None:
        self.formulas = [part for formula in formulas for part in conjuncts(formula)]
        nodes = list(subterms(*formulas, *others))
        self.scalars = {node.label: node.op for node in nodes if node.op in ("real", "int")}
        self.sequences = sorted({node.label for node in nodes if node.op == "entry"})
        self.places: dict[str, int] = {}  # of the gene for each magnitude
        self.length = 3 + BLOCKS
        for name in [*sorted(self.scalars), *self.sequences]:
            self.places[name] = self.length
            self.length += 2 if name in self.scalars else 2 + 2 * BLOCKS
        self.random = np.random.default_rng(0)
        self.features = _features(nodes)
        self.genes = np.empty((self.length, 0))

    def draw(self) -> Samples:
        """Varied points where the formulas hold; none if none were found."""
        genes, rich = self.random.random((self.length, _POPULATION)), 0
        for generation in range(_GENERATIONS):
            points = self._points(genes)
            miss = self._miss(points)
            order = np.lexsort((self._repeats(points, miss == 0), miss))
            self.genes = genes[:, order[: min(_KEPT, (miss == 0).sum())]]
            rich += self.genes.shape[1] >= _KEPT // (2 + generation // 4)
            if rich > 2 * (len(self.features) > 6):
                break
            genes = self._offspring(genes[:, order[: max(40, self.genes.shape[1] // 2)]])
        return self._points(self.genes)

    def _repeats(self, points: Samples, admissible: Array) -> Array:
        """How many earlier points are in the same case as each, so that rare cases are kept."""
        kinds = admissible.astype(np.int64)
        for feature in self.features:
            kinds = 2 * kinds + (points.value(feature) >= 0)
        order = np.argsort(kinds, kind="stable")
        repeats = np.empty(len(order), int)
        repeats[order] = np.arange(len(order)) - np.searchsorted(kinds[order], kinds[order])
        return repeats

    def tighten(self, goal: Term, generations: int = 6) -> Samples:
        """The drawn points, and some where the goal is closest to failing, or fails."""
        best = self.genes
        for _ in range(generations if best.size else 0):
            genes = self._offspring(best)
            points = self._points(genes)
            margin = np.where(self._miss(points) == 0, points.value(goal), np.nan)
            order = np.argsort(margin, kind="stable")[:30]
            best = genes[:, order[np.isfinite(margin[order])]]
            if not best.size:
                break
        return self._points(np.hstack([best, self.genes]))

    def _offspring(self, parents: Array) -> Array:
        shape = (self.length, _POPULATION - parents.shape[1])
        genes = parents[:, self.random.integers(parents.shape[1], size=shape[1])]
        step = self.random.normal(size=shape) * self.random.choice([0.01, 0.05, 0.2], shape[1])
        dice = self.random.random(shape)
        genes = np.where(dice < 0.08, self.random.random(shape), genes + step * (dice > 0.6))
        return np.hstack([parents, np.clip(genes, 0, 0.999999)])

    def _miss(self, points: Samples) -> Array:
        miss = np.zeros(len(points))
        for formula in self.formulas:
            margin = np.nan_to_num(points.value(formula), nan=-1)
            miss += (margin < 0) * (0.3 - np.log(np.maximum(1 + margin, 1e-12)) / 10)
        return miss

    def _points(self, genes: Array) -> Samples:
        """Equations hold nowhere by chance, so they are solved: in `genes` itself if need be."""
        for formula in self.formulas:
            if formula.op == "eq" and not _assignment(formula):
                self._bisect(genes, formula)
        return self._decode(genes)

    def _bisect(self, genes: Array, equation: Term) -> None:
        assigned = {pair[0].label for f in self.formulas if (pair := _assignment(f))}
        names = [n.label for n in subterms(equation) if n.op in ("real", "entry")]
        names = sorted((n for n in names if n not in assigned), key=lambda n: n in self.sequences)
        if not names:
            return

        def is_above(gene: Array) -> Array:
            genes[self.places[names[0]]] = gene
            points = self._decode(genes)
            return points.value(equation.args[0]) - points.value(equation.args[1])

        low, high = np.zeros(genes.shape[1]), np.ones(genes.shape[1])
        at_low, at_high = is_above(low), is_above(high)
        for step in range(14):  # halve the bracket, then take secants
            secant = np.nan_to_num(at_low / (at_low - at_high), nan=0.5).clip(0, 1)
            middle = low + (high - low) * (0.5 if step < 7 else secant)
            value = is_above(middle)
            lower = (value > 0) == (at_low > 0)
            low, at_low = np.where(lower, middle, low), np.where(lower, value, at_low)
            high, at_high = np.where(lower, high, middle), np.where(lower, at_high, value)

    def _decode(self, genes: Array) -> Samples:
        spread, is_long = np.choose((genes[0] * 4).astype(int), [1, 2.5, 5, 9]), genes[1] > 0.6
        wide = is_long & (np.arange(BLOCKS)[:, None] >= genes[2] * BLOCKS * 0.8)
        ends = np.where(wide, np.floor(np.exp(genes[3 : 3 + BLOCKS] * 8)), 1).cumsum(axis=0)
        ends[-1] = np.inf
        scalars, entries = {}, {}
        for name, kind in self.scalars.items():
            size, dice = genes[self.places[name] : self.places[name] + 2]
            if kind == "real":
                scalars[name] = np.exp((2 * size - 1) * spread) * _signs(dice, 0.2, 0.06)
                continue
            reach = np.where(
                is_long & ((dice > 0.5) | (name == "p")), 10 if name == "p" else 7, 2.2
            )
            value = np.floor(np.exp(size * reach)) - (name not in ("n", "p"))
            scalars[name] = value if name in ("n", "p", "k") else value * _signs(dice, 0.08, 0)
        for label in self.sequences:
            entries[label] = _sequence(label, genes[self.places[label] :], spread)
        for formula in self.formulas:
            if pair := _assignment(formula):
                _assign(Samples(scalars, ends, entries), formula, *pair)
        points = Samples(scalars, ends, entries)
        for label, values in entries.items():  # an assignment may have broken sign or order
            _, sign, order = label.split(" ")
            broken = (order == "decreasing") & (np.diff(values, axis=0) > 0).any(axis=0)
            broken |= ((values <= 0) if sign == "positive" else (values < 0)).any(0) & (
                sign != "any"
            )
            values[:, broken] = np.nan
        return points


def _features(nodes: Sequence[Term]) -> list[Term]:
    """Formulas that tell apart the cases that a proof may have to."""
    closed = [node for node in nodes if not node.loose]
    found = [node.args[0] >= node.args[1] for node in closed if node.op in ("min", "max")]
    found += [
        node > node.args[1] + step for node in closed if node.op == "first" for step in (1, 2)
    ]
    found += [
        option
        for node in closed
        if node.op == "or"
        for option in node.args[1:2]
        if node.args[0].op != "gt"
    ]
    found += [node < 0 for node in closed if node.op == "real"]
    cuts = dict.fromkeys(bound for node in closed if node.op == "sum" for bound in node.args[1:])
    return [*found, *(a > b for a, b in permutations(cuts, 2) if a.free or b.free)][:40]


def _signs(dice: Array, negative: float, zero: Array | float) -> Array:
    return np.where(dice < negative, -1, np.where(dice < negative + zero, 0, 1))


def _sequence(label: str, genes: Array, spread: Array) -> Array:
    _, sign, order = label.split(" ")
    sizes, dice = genes[2 : 2 + BLOCKS], genes[2 + BLOCKS : 2 + 2 * BLOCKS]
    scale = np.exp((2 * genes[0] - 1) * (spread + 1))
    if sign == "positive":
        gaps = np.where((dice < 0.3) | (genes[1] < 0.08), 0, sizes**2 * spread)
        return scale * np.exp(gaps[0] - gaps.cumsum(axis=0))
    values = scale * np.exp((2 * sizes - 1) * spread * (genes[1] > 0.1))
    values = values * _signs(dice, 0.3 * (sign == "any"), np.where(genes[1] > 0.75, 0.5, 0.1))
    return -np.sort(-values, axis=0) if order == "decreasing" else values


def _assignment(formula: Term) -> tuple[Term, Term] | None:
    """A variable or an entry, and the value that the formula gives it."""
    equation = conjuncts(formula.args[0])[-1] if formula.op == "all" else formula
    if equation.op == "eq":
        for target, value in (equation.args, equation.args[::-1]):
            kinds = ("entry",) if formula.op == "all" else ("entry", "real", "int")
            fits = target.op in kinds and (value.integer or not target.integer)
            if fits and all(node.label != target.label for node in subterms(value)):
                return target, value
    return None


def _assign(points: Samples, formula: Term, target: Term, value: Term) -> None:
    if formula.op == "all":
        points = points.over(*formula.args[1:])
        sides = conjuncts(at(formula, points.index))[-1].args
        target, value = sides if sides[0].label == target.label else sides[::-1]
    if target.op == "entry":
        blocks = (points.value(target.args[0]) > points.ends[:-1, points.origin]).sum(axis=0)
        points.entries[target.label][blocks, points.origin] = points.value(value)
    else:
        points.scalars[target.label] = points.value(value)
