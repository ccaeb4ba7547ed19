"""The one walk of a term about data. Floats and certified numbers differ in a few primitives.

A matrix is an array whose last two axes are its rows and columns; the others run over draws.
"""

from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from sympy import Basic, S

from benign_sym import limits
from benign_sym.language import matrices as m
from benign_sym.language.printed import DataNumber
from benign_sym.language.symbols import p
from benign_sym.sample.draws.layout import Layout
from benign_sym.sample.draws.terms import Misfit, Term, Unreachable, canonical, term

Array = Any


class Diagonal(NamedTuple):
    """A diagonal matrix, kept as its entries: Sigma is used in nearly every product."""

    entries: Array


class Reader:
    """Evaluates terms where the names in `fresh` are bound, and hands up the others."""

    layout: Layout
    one: Any

    def __init__(self, parent: "Reader | None", fresh: frozenset[str]) -> None:
        self.parent, self.fresh = parent, fresh
        self.known: dict[Term, Any] = {}
        self.sizes: dict[Term, int] = {}

    def __call__(self, t: Term) -> Any:
        if self.parent is not None and self.fresh.isdisjoint(t.needs):
            return self.parent(t)
        result = self.known.get(t)
        if result is None:
            self.check(t)
            result = self.known[t] = getattr(self, t.op)(t)
        return result

    def home(self, t: Term) -> Any:
        """The scope that evaluates a term."""
        return self.parent.home(t) if self.parent and self.fresh.isdisjoint(t.needs) else self

    def check(self, t: Term) -> None:
        for fit in t.fits:
            sizes = [self.whole(size) for size in fit.sizes]
            if (sizes[0] != sizes[1]) if fit.equal else (sizes != sorted(sizes)):
                raise t.misfit(fit, sizes)

    def whole(self, t: Term) -> int:
        if self.parent is not None and self.fresh.isdisjoint(t.needs):
            return self.parent.whole(t)
        if t not in self.sizes:
            self.sizes[t] = int(t.node) if t.node.is_Integer else self.as_integer(t)
        return self.sizes[t]

    # What each arithmetic supplies.

    def as_integer(self, t: Term) -> int:
        raise NotImplementedError

    def binding(self, index: str, at: int) -> "Reader":
        raise NotImplementedError

    def sequence(self, name: str) -> Array:
        """Its entry on each block."""
        raise NotImplementedError

    def powers(self, entries: Array, exponent: Any) -> Array:
        raise NotImplementedError

    def dot(self, left: Array, right: Array) -> Array:
        raise NotImplementedError

    def dense_power(self, matrix: Array, exponent: Any) -> Array:
        raise NotImplementedError

    def spectrum(self, t: Term) -> Array:
        """The eigenvalues of a symmetric matrix, in increasing order."""
        raise NotImplementedError

    # Matrices.

    def dense(self, matrix: Array) -> Array:
        if not isinstance(matrix, Diagonal):
            return matrix
        size = matrix.entries.shape[-1]
        return self.plus(np.full((size, size), self.one * 0), matrix)

    def times(self, left: Array, right: Array) -> Array:
        if isinstance(left, Diagonal) and isinstance(right, Diagonal):
            return Diagonal(left.entries * right.entries)
        if isinstance(left, Diagonal):
            return left.entries[..., None] * right
        if isinstance(right, Diagonal):
            return left * right.entries[..., None, :]
        return self.dot(left, right)

    def plus(self, left: Array, right: Array) -> Array:
        if isinstance(left, Diagonal) and isinstance(right, Diagonal):
            return Diagonal(left.entries + right.entries)
        if isinstance(left, Diagonal):
            left, right = right, left
        if not isinstance(right, Diagonal):
            return left + right
        diagonal = self._diagonal(left) + right.entries
        total = np.empty((*diagonal.shape, diagonal.shape[-1]), dtype=diagonal.dtype)
        total[...] = left
        np.einsum("...ii->...i", total)[...] = diagonal
        return total

    def scale(self, factor: Array, matrix: Array) -> Array:
        factor = np.asarray(factor)[..., None]
        if isinstance(matrix, Diagonal):
            return Diagonal(factor * matrix.entries)
        return factor[..., None] * matrix

    def along(self, size: Basic, table: Array) -> Array:
        """A table of the layout, for an axis of this size."""
        if (span := self.layout.span(size)) is not None:
            return table[span]
        if (length := self.whole(term(size))) > limits.SAMPLED_COLUMNS:
            raise Unreachable(f"a matrix has more than {limits.SAMPLED_COLUMNS:,} rows")
        return np.ones(length, dtype=np.int64)

    def lifted(self, integers: Array) -> Array:
        return integers.astype(type(self.one) if isinstance(self.one, float) else object) * self.one

    def identity(self, t: Term) -> Array:
        return Diagonal(np.full(len(self.along(t.node.args[0], self.layout.counts)), self.one))

    def ones(self, t: Term) -> Array:
        signal = self.along(t.node.shape[0], self.layout.signal)
        return self.powers(self.lifted(signal), S.Half)[:, None]

    def vector(self, t: Term) -> Array:
        return self._spread(t)[:, None] * self.ones(t)

    def _spread(self, vector: Term) -> Array:
        return self.sequence(vector.node.args[0].base.label.name)[self.layout.block]

    def rows(self, t: Term) -> Array:
        entries = np.stack(np.broadcast_arrays(*map(self, t.args[1:])), axis=-1)
        return entries.reshape(*entries.shape[:-1], -1, int(t.node.args[0]))

    def diagonalmatrix(self, t: Term) -> Array:
        (column,) = t.args
        if column.op == "vector":
            return Diagonal(self._spread(column))
        return Diagonal(self.dense(self(column))[..., 0])

    def _diagonal(self, matrix: Array) -> Array:
        return matrix.entries if isinstance(matrix, Diagonal) else matrix.diagonal(0, -2, -1)

    def diagonalentries(self, t: Term) -> Array:
        return self._diagonal(self(t.args[0]))[..., None]

    def transposed(self, t: Term) -> Array:
        matrix = self(t.args[0])
        return matrix if isinstance(matrix, Diagonal) else matrix.swapaxes(-1, -2)

    def scaled(self, t: Term) -> Array:
        return self.scale(*map(self, t.args))

    def matrixsum(self, t: Term) -> Array:
        return reduce(self.plus, map(self, t.args))

    def product(self, t: Term) -> Array:
        return self.times(*map(self, t.args))

    def matrixpower(self, t: Term) -> Array:
        matrix, exponent = self(t.args[0]), t.node.args[1]
        if isinstance(matrix, Diagonal):
            return Diagonal(self.powers(matrix.entries, exponent))
        if exponent.is_Integer and exponent.p < -1:
            return self.dense_power(self(term(t.args[0].node ** -1)), -exponent)
        return self.dense_power(matrix, exponent) if matrix.shape[-1] else matrix

    def block(self, t: Term) -> Array:
        matrix, ends, cuts = self(t.args[0]), t.args[1:], []
        for size, start, stop in zip(t.args[0].node.shape, ends[::2], ends[1::2], strict=True):
            places = [self.whole(start), self.whole(stop)]
            if self.layout.is_reduced and canonical(size) == p:
                places = [self.layout.column[place] for place in places]
            cuts.append(slice(*places))
        if isinstance(matrix, Diagonal) and cuts[0] == cuts[1]:
            return Diagonal(matrix.entries[..., cuts[0]])
        return self.dense(matrix)[..., cuts[0], cuts[1]]

    def beside(self, t: Term) -> Array:
        parts = [self.dense(self(arg)) for arg in t.args]
        draws = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
        return np.concatenate([np.broadcast_to(x, (*draws, x.shape[-1])) for x in parts], axis=-1)

    def ridge(self, t: Term) -> Array:
        return self(_ridge_formula(t, self._is_wide(t.args[0])))

    def _is_wide(self, matrix: Term) -> bool:
        rows, columns = map(self.whole, _sizes(matrix))
        return rows <= columns

    # Numbers.

    def _counted(self, entries: Array, size: Basic) -> Array:
        counts = self.lifted(self.along(size, self.layout.counts))
        return (entries * counts).sum(-1, initial=self.one * 0)

    def entry(self, t: Term) -> Array:
        return self.dense(self(t.args[0]))[..., 0, 0][()]

    def trace(self, t: Term) -> Array:
        return self._counted(self._diagonal(self(t.args[0])), t.args[0].node.shape[0])

    def squarednorm(self, t: Term) -> Array:
        matrix = self.dense(self(t.args[0]))
        weight = self(t.args[1]) if t.args[1:] else Diagonal(self.one)
        if isinstance(weight, Diagonal):
            by_row = self.row_products(matrix, matrix) * weight.entries
        else:
            by_row = self.row_products(matrix, self.dot(weight, matrix))
        return self._counted(by_row, t.args[0].node.shape[0])

    def row_products(self, left: Array, right: Array) -> Array:
        return (left * right).sum(-1, initial=self.one * 0)

    def eigenvalue(self, t: Term) -> Array:
        place = self.whole(t.args[1])
        last = place == self.whole(_sizes(t.args[0])[0])
        return self.eigenvalues(t.args[0])[..., 0 if last else -place][()]

    def eigenvalues(self, matrix: Term) -> Array:
        return self(applied(Spectrum, matrix))

    def gram(self, t: Term) -> Term:
        """The smaller of M M' and M' M."""
        return _gram(t.args[0], self._is_wide(t.args[0]))

    def bodies(self, t: Term) -> list["Reader"]:
        """A reader for each index of a range."""
        first, last = map(self.whole, t.args[1:])
        if first > last + 1:
            raise Misfit(f"the range {first}..{last} is reversed")
        if last - first >= limits.SAMPLED_RANGE:
            raise Unreachable(f"a range over data has more than {limits.SAMPLED_RANGE} indices")
        return [self.binding(min(t.label), at) for at in range(first, last + 1)]


class Spectrum(DataNumber):
    """All the eigenvalues, as a term, so that they are computed once."""


# Building a sympy node costs more than most draws do, so each of these is built once.


@lru_cache(maxsize=4096)
def applied(kind: type, matrix: Term) -> Term:
    return term(kind(matrix.node))


@lru_cache(maxsize=4096)
def _sizes(matrix: Term) -> list[Term]:
    return list(map(term, matrix.node.shape))


@lru_cache(maxsize=4096)
def _gram(matrix: Term, is_wide: bool) -> Term:
    M = matrix.node
    return term(m.Product(M, M.T) if is_wide else m.Product(M.T, M))


@lru_cache(maxsize=4096)
def _ridge_formula(t: Term, is_wide: bool) -> Term:
    X, y, lam = t.node.args
    gram = _gram(t.args[0], is_wide).node
    inverse = m.MatrixSum(gram, m.Identity(gram.shape[0]) * lam) ** -1
    return term(m.Product(X.T, inverse, y) if is_wide else m.Product(inverse, X.T, y))
