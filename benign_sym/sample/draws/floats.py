"""Matrices in float64, over many draws at once. Whatever is undefined is nan.

The last axis of a number runs over the values tried for the constants. Each scope that draws, or
that ranges over a real variable, puts one more axis in front.
"""

import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import numpy as np

from benign_sym import limits
from benign_sym.evaluate import Batch, float_value
from benign_sym.evaluate.floats import Floats
from benign_sym.evaluate.margins import filled, only_finite
from benign_sym.language import matrices as m
from benign_sym.language.chance import ANY
from benign_sym.language.display import text
from benign_sym.language.printed import DataNumber
from benign_sym.sample.draws import sources
from benign_sym.sample.draws.layout import Cuts, Layout, is_design
from benign_sym.sample.draws.reader import Array, Diagonal, Reader, applied
from benign_sym.sample.draws.terms import Misfit, Term, Unreachable, drawn_as

SINGULAR = 1e-13  # the relative size at which a float says nothing about an eigenvalue
ACCURATE = 1e10  # a condition number that leaves floats enough digits
COLUMN_SCALE = "<Z>"  # a hidden sequence, which scales the blocks of an unconstrained Z


@dataclass
class World:
    """What all the scopes at one point share."""

    batch: Batch
    law: Any
    cuts: Cuts
    seed: tuple[int, ...]
    draws: int  # for each statistic
    alpha: float  # the chance that one end of a confidence interval is wrong
    in_full: int = 0  # up to this p, no block is reduced
    condition: float = 1  # the worst of the matrices inverted so far
    # Work, in units of roughly a microsecond: what does not grow with the draws, and what does.
    overhead: float = 0
    drawing: float = 0
    recipes: dict[tuple[Term, int], sources.Recipe] = field(default_factory=dict)  # by scope depth
    happened: dict[Term, bool] = field(default_factory=dict)  # whether each event was ever seen

    def admit(self, elements: float) -> None:
        if elements > limits.SAMPLED_ENTRIES:
            raise Unreachable(f"the draws need more than {limits.SAMPLED_ENTRIES:,} entries")

    def spend(self, elements: float, each: float) -> None:
        self.admit(elements)
        self.overhead += 15
        self.drawing += elements * each


class FloatMatrices(Reader):
    one = 1.0

    def __init__(
        self,
        world: World,
        parent: "FloatMatrices | None" = None,
        fresh: frozenset[str] = frozenset(),
        draws: int = 0,
        values: dict[str, Array] | None = None,
    ) -> None:
        super().__init__(parent, fresh)
        self.world, self.draws = world, draws
        self.depth: int = parent.depth + bool(draws) if parent else 1
        self.volume: int = parent.volume * max(draws, 1) if parent else 1  # with those around it
        self.values: dict[str, Array] = (parent.values if parent else {}) | (values or {})
        self.walk: Floats = parent.walk if parent else Floats(world.batch)
        if parent:
            self.layout = parent.layout
        else:
            counts = [int(count) for count in world.batch.counts[:, 0]]
            reduce = world.law == "gaussian" and sum(counts) > world.in_full
            self.layout = Layout(world.cuts, counts, self.whole, reduce)

    def binding(self, index: str, at: int) -> Any:
        return type(self)(self.world, self, frozenset([index]), values={index: np.float64(at)})

    def plain(self, t: Term) -> Array:
        self.world.overhead += 25
        batch = self.world.batch
        if self.parent is None:
            return self.walk(t.label)
        known = batch.scalars | self.values
        if t.label.op == "variable":
            return known[t.label.label]
        names = [name for name in t.needs if name != "p"]
        arrays = np.broadcast_arrays(*(known[name] for name in names))
        flat = {name: array.ravel() for name, array in zip(names, arrays, strict=True)}
        values = float_value(t.node, Batch(flat, batch.counts, batch.entries))
        return values.reshape(arrays[0].shape)

    def as_integer(self, t: Term) -> int:
        if t.op != "plain":
            raise Unreachable(f"the size or index {text(t.node)} depends on the data")
        x = float(self(t).flat[0])
        if not x.is_integer():
            raise Misfit(f"the size or index {text(t.node)} is not an integer")
        return int(x)

    def sequence(self, name: str) -> Array:
        return self.world.batch.entries[name][:, 0]

    def source(self, t: Term) -> Array:
        node, scope, world = t.node, self, self.world
        while drawn_as(node) not in scope.fresh:
            if scope.parent is None:
                raise Unreachable(f"{node.name} is drawn only inside a statistic")
            scope = scope.parent  # type: ignore[assignment]
        rows, columns = map(self.whole, t.args[:2])
        columns = len(self.layout.block) if is_design(node) else columns
        shape = (scope.draws, rows, columns)
        world.spend(math.prod(shape), 0.015)
        law = world.law if node.kind == "data" else node.kind
        seed = (*world.seed, scope.depth, zlib.crc32(node.name.encode()))
        pieces = self.layout.pieces if is_design(node) and self.layout.is_reduced else ()
        recipe = sources.Recipe(law, seed, shape, tuple(pieces), scope.depth, self._parameter(t))
        world.recipes[t, scope.depth] = recipe
        return sources.drawn(recipe)

    def _parameter(self, source: Term) -> Array:
        """The chance of a negative sign, or else what the draws are multiplied by, if anything."""
        node = source.node
        if node.kind == "signs":
            chance = np.asarray(self(source.args[2]))[..., None, None]
            if not ((chance >= 0) & (chance <= 1)).all():
                raise Misfit(f"{node.name} needs 0 ≤ {text(node.args[4])} ≤ 1")
            return chance
        if is_design(node) and self.world.law == ANY:
            return self.sequence(COLUMN_SCALE)[self.layout.block]
        return (
            self.world.batch.scalars[drawn_as(node)][0] if isinstance(node, m.Arbitrary) else None
        )

    def powers(self, entries: Array, exponent: Any) -> Array:
        return only_finite(entries ** (exponent.p / exponent.q))

    def dot(self, left: Array, right: Array) -> Array:
        draws = _broadcast_size(left.shape[:-2], right.shape[:-2])
        rows, inner = left.shape[-2:]
        self.world.spend(draws * rows * right.shape[-1], 0.003 + inner * 1e-4)
        self.world.drawing += draws * (0.2 + rows * inner * 5e-4)
        return left @ right

    # Operands from different scopes multiply their numbers of draws.

    def plus(self, left: Array, right: Array) -> Array:
        self._make_room(left, right)
        return super().plus(left, right)

    def times(self, left: Array, right: Array) -> Array:
        if isinstance(left, Diagonal) or isinstance(right, Diagonal):
            self._make_room(left, right)
        return super().times(left, right)

    def scale(self, factor: Array, matrix: Array) -> Array:
        self._make_room(np.asarray(factor)[..., None, None], matrix)
        return super().scale(factor, matrix)

    def _make_room(self, *operands: Array) -> None:
        if self.depth > 2:
            shapes = (
                (*x.entries.shape, 1) if isinstance(x, Diagonal) else x.shape for x in operands
            )
            self.world.admit(_broadcast_size(*shapes))

    def row_products(self, left: Array, right: Array) -> Array:
        return np.einsum("...ij,...ij->...i", left, right)

    def product(self, t: Term) -> Array:
        first, rest = t.args
        result = super().product(t)
        if first.op == "matrixpower" and first.node.args[1] == -1:
            # One step of refinement: an explicit inverse alone squares the condition number.
            matrix, right = self(first.args[0]), self(rest)
            if not isinstance(matrix, Diagonal):
                result = result + self.dot(self(first), self.dense(right) - matrix @ result)
        return result

    def dense_power(self, matrix: Array, exponent: Any) -> Array:
        if exponent == -1:
            return self._inverse(matrix)
        if exponent.is_Integer:
            return np.linalg.matrix_power(matrix, int(exponent))
        bad = ~_is_symmetric(matrix)[..., None, None]
        values, vectors = np.linalg.eigh(np.where(bad, 0, matrix))
        scaled = vectors * self.powers(_snapped(values), exponent)[..., None, :]
        return np.where(bad, np.nan, self.dot(scaled, vectors.swapaxes(-1, -2)))

    def _inverse(self, matrix: Array) -> Array:
        self.world.spend(matrix.size, 0.03 + matrix.shape[-1] * 2e-4)
        try:
            inverse = np.linalg.inv(matrix)
        except np.linalg.LinAlgError:
            regular = np.isfinite(np.linalg.slogdet(matrix)[1])
            inverse = self._where_defined(np.linalg.inv, matrix, regular)
        condition = _largest(matrix) * _largest(inverse)
        self.world.condition = max(self.world.condition, filled(condition, 1e300).max())
        inverse[~(condition < 1 / SINGULAR)] = np.nan
        return inverse

    def _where_defined(self, function: Callable[..., Array], matrix: Array, good: Array) -> Array:
        if good.all():
            return function(matrix)
        result = function(np.where(good[..., None, None], matrix, np.eye(*matrix.shape[-2:])))
        return np.where(good.reshape(good.shape + (1,) * (result.ndim - good.ndim)), result, np.nan)

    def ridge(self, t: Term) -> Array:
        before, lam = self.world.condition, np.asarray(self(t.args[2]))
        if lam.size == 1:
            self.world.condition = 1
            result = super().ridge(t)
            own, self.world.condition = self.world.condition, max(before, self.world.condition)
            if isinstance(result, Diagonal):
                return result
            if own < ACCURATE and not np.isnan(result[..., :1, :1]).any():
                return result
        # One factorisation of X serves every lam, and does not square the condition number.
        U, s, Vt = self(applied(Singular, t.args[0]))
        lam, y = lam[..., None], self(t.args[1])
        weights = np.where(abs(s * s + lam) < SINGULAR * abs(lam), np.nan, s / (s * s + lam))
        weights = np.where(s == 0, 0, weights)
        spread = np.nan_to_num(s[..., :1] / s, nan=1, posinf=1 / SINGULAR).max(initial=1)
        self.world.condition = max(before, spread)
        rotated = self.times(U.swapaxes(-1, -2), y)
        return self.dot(Vt.swapaxes(-1, -2), weights[..., None] * rotated)

    def singular(self, t: Term) -> tuple[Array, Array, Array]:
        X = self.dense(self(t.args[0]))
        self.world.spend(X.size, 0.1)
        U, s, Vt = np.linalg.svd(np.nan_to_num(X), full_matrices=False)
        return U, _snapped(s) + 0 * _largest(X)[..., None], Vt

    def spectrum(self, t: Term) -> Array:
        return self.spectrum_of(self(t.args[0]))

    def spectrum_of(self, matrix: Array) -> Array:
        if isinstance(matrix, Diagonal):
            return np.sort(matrix.entries, axis=-1)
        self.world.spend(matrix.size, 0.06 + matrix.shape[-1] * 1e-4)
        return _snapped(self._where_defined(np.linalg.eigvalsh, matrix, _is_symmetric(matrix)))

    def operatornorm(self, t: Term) -> Array:
        return np.sqrt(self.eigenvalues(self.gram(t)).max(-1, initial=0))

    def rank(self, t: Term) -> Array:
        matrix = self.dense(self(t.args[0]))
        self.world.spend(matrix.size, 0.15)
        values = self._where_defined(np.linalg.svdvals, matrix, np.isfinite(_largest(matrix)))
        return np.sign(_snapped(values)).sum(-1)

    def determinant(self, t: Term) -> Array:
        return np.linalg.det(self.dense(self(t.args[0])))

    def largestentry(self, t: Term) -> Array:
        return self.dense(self(t.args[0])).max((-1, -2))

    def largest(self, matrix: Array) -> Array:
        return _largest(matrix.entries[..., None] if isinstance(matrix, Diagonal) else matrix)


class Singular(DataNumber):
    """The singular value decomposition, as a term, so that it is computed once."""


def _broadcast_size(*shapes: tuple[int, ...]) -> int:
    return math.prod(map(max, zip_longest(*map(reversed, shapes), fillvalue=1)))


def _largest(matrix: Array) -> Array:
    *draws, rows, columns = matrix.shape
    return np.abs(matrix).reshape(*draws, rows * columns).max(-1, initial=0)


def _is_symmetric(matrix: Array) -> Array:
    skew = (matrix - matrix.swapaxes(-1, -2)).max(
        (-1, -2), initial=0
    )  # its entries pair up in sign
    return skew <= 1e-4 * _largest(matrix)


def _snapped(values: Array) -> Array:
    noise = SINGULAR * np.abs(values).max(-1, keepdims=True, initial=0)
    return np.where(np.abs(values) < noise, 0, values)
