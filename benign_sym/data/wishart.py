"""Gaussian regression designs that have large blocks, kept as the factors of their Wisharts.

Bias and variance are unchanged when the observations are rotated. That freedom makes the factor
of one block bidiagonal (Dumitriu and Edelman's model), so it needs 2n random numbers, not n^2 / 2.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.linalg import blas, lapack

from benign_sym.data.design import Design
from benign_sym.data.factor import safe_inverse


class Factors(NamedTuple):
    """One X. Its columns are those of `dense`, of each triangle transposed, and of a bidiagonal."""

    dense: np.ndarray
    triangles: list[np.ndarray]
    diagonal: np.ndarray
    below: np.ndarray

    def matrix(self) -> np.ndarray:
        bidiagonal = np.diag(self.diagonal) + np.diag(self.below, -1)
        return np.hstack([self.dense, *(L.T for L in self.triangles), bidiagonal])

    def variance(self, eig: np.ndarray, lam: float) -> float | None:
        """V, at less cost than from `matrix`; None if the Gram matrix is too ill conditioned."""
        n, k = self.dense.shape
        # Only the lower triangle is filled in.
        gram = blas.dsyrk(1.0, self.dense.T, trans=1, lower=1)
        for L in self.triangles:
            gram += lapack.dlauum(L, lower=1)[0]
        squares, products = self.diagonal**2, self.diagonal[:-1] * self.below
        squares[1:] += self.below**2
        gram.ravel("K")[:: n + 1] += squares
        gram.ravel("K")[1 :: n + 1] += products
        if (inverse := safe_inverse(gram, lam)) is None:
            return None

        image = self.dense.T @ inverse
        total = np.vecdot(image, image) @ eig[:k]
        for L, value in zip(self.triangles, eig[k::n], strict=False):
            image = blas.dtrmm(1.0, L, inverse.T, side=1, lower=1, trans_a=1).ravel("K")
            total += value * (image @ image)
        neighbours = np.vecdot(inverse[:-1], inverse[1:])
        return total + eig[-1] * (squares @ np.vecdot(inverse, inverse) + 2 * products @ neighbours)


class Wisharts:
    """Draws `Factors`, whose columns are those of `design`, taken in the order `columns`."""

    def __init__(self, design: Design, eig: np.ndarray, counts: np.ndarray) -> None:
        self.n = n = design.n
        self.columns = np.argsort(design.weight == 0, kind="stable")
        self._dense_scales = np.sqrt(design.spread(eig)[design.weight > 0])
        *self._scales, self._last_scale = np.sqrt(eig[design.reduced])
        *others, last = counts[design.reduced] - 1.0
        steps = np.arange(n)
        rising = [freedom - steps[::-1] for freedom in others]
        self._freedom = np.concatenate([*rising, last - steps, steps[:0:-1]])

    def draw(self, rng: Generator) -> Factors:
        n = self.n
        dense = rng.standard_normal((n, len(self._dense_scales)))
        dense *= self._dense_scales
        lengths = np.sqrt(rng.chisquare(self._freedom))
        triangles = []
        for number, scale in enumerate(self._scales):
            packed = rng.standard_normal(n * (n + 1) // 2)
            packed *= scale
            L = lapack.dtpttr(n, packed, uplo="L")[0]
            L.ravel("K")[:: n + 1] = scale * lengths[number * n : (number + 1) * n]
            triangles.append(L)
        last = self._last_scale * lengths[len(triangles) * n :]
        return Factors(dense, triangles, last[:n], last[n:])
