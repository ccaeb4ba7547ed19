"""Ridge in float64 on one matrix X, for one lam or many, to about eight digits or better.

Write H = X'(XX' + lam I)^-1. `factor` picks the cheapest way to H that is accurate for this X:
an inverse or eigenvectors of the Gram matrix where that is well conditioned, a sorted and pivoted
QR beside large spikes, and ball arithmetic where even that cannot tell X from a singular matrix.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, Protocol

import numpy as np
from scipy.linalg import lapack, qr

from benign_sym.ridge.system import SingularError, System

# Working with the Gram matrix costs a relative error of about 2^-53 times its condition number.
MOST_CONDITION = 1e8
CHUNK = 4096  # columns, so that a very wide X is never copied whole


class Solver(Protocol):
    """Each result has one row for each lam. It is nan where XX' + lam I is singular."""

    def variance(self, eig: np.ndarray) -> np.ndarray:
        """tr(H' Sigma H), where Sigma = diag(eig)."""

    def coef(self, y: np.ndarray) -> np.ndarray:
        """H y."""

    def missed(self, theta: np.ndarray) -> np.ndarray:
        """theta - H X theta: the part of theta that a fit to noiseless labels misses."""


def factor(X: np.ndarray, lams: np.ndarray) -> Solver:
    wide = X.shape[0] < X.shape[1]
    gram = X @ X.T if wide else X.T @ X
    if len(lams) == 1 and wide and (inverse := safe_inverse(gram, lams[0])) is not None:
        return _Inverse(X, inverse, lams[0])
    if len(lams) > 1 or lams[0] < 0 or not wide:
        values, vectors = np.linalg.eigh(gram)
        if np.abs(values + lams[:, None]).min() * MOST_CONDITION > values[-1]:
            return _Eigen(X, values, vectors, lams)
    graded = _Graded(X, lams)
    return graded if graded.is_accurate else _Certified(X, lams)


def safe_inverse(gram: np.ndarray, lam: float) -> np.ndarray | None:
    """(gram + lam I)^-1 from the lower triangle, if it is positive and well conditioned."""
    matrix = np.array(gram, order="F")
    diagonal = matrix.ravel("K")[:: len(gram) + 1]
    trace = diagonal.sum()
    diagonal += lam
    root, failed = lapack.dpotrf(matrix, lower=1, overwrite_a=1)
    if failed:
        return None
    half = lapack.dpotri(root, lower=1, overwrite_c=1)[0]
    diagonal = half.ravel("K")[:: len(gram) + 1]
    # Both traces are at least the norm; where they exceed it most, the error is smallest.
    if not trace * diagonal.sum() <= MOST_CONDITION * len(gram):
        return None
    diagonal *= 0.5
    return np.add(half, half.T, order="C")


class _Inverse:
    def __init__(self, X: np.ndarray, inverse: np.ndarray, lam: float) -> None:
        self.X, self.inverse, self.lam = X, inverse, lam

    def variance(self, eig: np.ndarray) -> np.ndarray:
        return _weighted_squares(self.inverse, self.X, eig).sum(keepdims=True)

    def coef(self, y: np.ndarray) -> np.ndarray:
        return (self.inverse @ y @ self.X)[None]

    def missed(self, theta: np.ndarray) -> np.ndarray:
        return _missed(self.X, self.lam, lambda rows: rows @ self.inverse, theta[None])


class _Eigen:
    """The smaller Gram matrix is U diag(values) U'."""

    def __init__(self, X: np.ndarray, values: np.ndarray, U: np.ndarray, lams: np.ndarray) -> None:
        self.X, self.values, self.U, self.lams = X, values, U, lams[:, None]
        self.wide = X.shape[0] < X.shape[1]
        self.inverses = 1 / (values + self.lams)

    def variance(self, eig: np.ndarray) -> np.ndarray:
        if self.wide:
            return self.inverses**2 @ _weighted_squares(self.U.T, self.X, eig)
        return self.inverses**2 @ (self.values * (eig @ self.U**2))

    def coef(self, y: np.ndarray) -> np.ndarray:
        return self._divide(y) @ self.X if self.wide else self._divide(y @ self.X)

    def missed(self, theta: np.ndarray) -> np.ndarray:
        if self.wide:
            return _missed(self.X, self.lams, self._divide, theta)
        return self.lams * self._divide(theta)

    def _divide(self, vector: np.ndarray) -> np.ndarray:
        return self.inverses * (vector @ self.U) @ self.U.T


class _Graded:
    """X' = QR, so H = Q (RR' + lam I)^-1 R.

    With the rows of X' sorted by size and its columns pivoted, each row keeps its own relative
    accuracy, and RR' + lam I is well conditioned once it is scaled to a unit diagonal.
    """

    def __init__(self, X: np.ndarray, lams: np.ndarray) -> None:
        sizes = _lengths(X.T)
        self.lams, self.order = lams, np.argsort(-sizes, kind="stable")
        rows = X.take(self.order, axis=1).T
        (self.reflectors, self.tau), R, self.pivots = qr(
            rows, overwrite_a=True, mode="raw", pivoting=True, check_finite=False
        )
        self.reflectors = self.reflectors[:, : len(R)]
        observations = _lengths(X)
        R = R[: min(np.count_nonzero(sizes), np.count_nonzero(observations))]
        pivots, sizes = np.abs(R.diagonal()), sizes[self.order]
        self.is_accurate = True
        if (pivots <= 1e-9 * sizes[: len(R)]).any():
            # Discrete entries can make X singular. Only on one scale is a tiny pivot surely zero.
            self.is_accurate = _on_one_scale(sizes) and _on_one_scale(observations)
            R = R[: np.count_nonzero(pivots > 1e-13 * pivots[0])]
        self.R, self.rank, self.lengths = R, len(R), _lengths(R)

    def variance(self, eig: np.ndarray) -> np.ndarray:
        Q = lapack.dorgqr(self.reflectors, self.tau, lwork=64 * len(self.tau))[0][:, : self.rank]
        Q *= np.sqrt(eig[self.order])[:, None]
        metric = Q.T @ Q
        solutions = (scale * (inverse @ (scale * self.R)) for scale, inverse in self._inverses())
        return np.array([np.vdot(metric, K @ K.T) for K in solutions])

    def coef(self, y: np.ndarray) -> np.ndarray:
        rotated = np.zeros((len(self.order), len(self.lams)))
        rotated[: self.rank] = self._divide(self.R @ y[self.pivots])
        return self._rotate_back(rotated)

    def missed(self, theta: np.ndarray) -> np.ndarray:
        # Outside the row space all of theta is missed. Nothing is subtracted, so nothing cancels.
        rotated = np.repeat(self._reflect("T", theta[self.order, None]), len(self.lams), axis=1)
        rotated[: self.rank] = self.lams * self._divide(rotated[: self.rank, 0])
        return self._rotate_back(rotated)

    def _inverses(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each lam, S and M such that (RR' + lam I)^-1 = S M S, where S is diagonal."""
        unit = self.R / self.lengths[:, None]
        cosines = unit @ unit.T
        for lam in self.lams:
            scale = 1 / np.hypot(self.lengths, math.sqrt(abs(lam)))
            share = scale * self.lengths
            matrix = cosines * np.outer(share, share) + np.diag(lam * scale * scale)
            try:
                inverse = np.linalg.inv(matrix)
            except np.linalg.LinAlgError:
                inverse = matrix * np.nan
            at_pole = lam < 0 and np.abs(inverse).max(initial=0) > 1e13
            yield scale[:, None], inverse * np.nan if at_pole else inverse

    def _divide(self, vector: np.ndarray) -> np.ndarray:
        return np.hstack([s * (inverse @ (s * vector[:, None])) for s, inverse in self._inverses()])

    def _reflect(self, transpose: str, columns: np.ndarray) -> np.ndarray:
        work = 64 * columns.shape[1]
        return lapack.dormqr("L", transpose, self.reflectors, self.tau, columns, work)[0]

    def _rotate_back(self, rotated: np.ndarray) -> np.ndarray:
        return self._reflect("N", rotated)[np.argsort(self.order)].T


class _Certified:
    """Slow, and rarely needed: discrete entries beside a large spike, in a small sample."""

    def __init__(self, X: np.ndarray, lams: np.ndarray) -> None:
        self.X, self.lams = X, lams
        sizes = np.log10(np.abs(X[X != 0]))
        self.digits = 20 + 2 * math.ceil(sizes.max() - sizes.min())

    def variance(self, eig: np.ndarray) -> np.ndarray:
        return (self._solve(np.eye(len(self.X))).astype(float) ** 2).sum(axis=2) @ eig

    def coef(self, y: np.ndarray) -> np.ndarray:
        return self._solve(y[:, None])[..., 0].astype(float)

    def missed(self, theta: np.ndarray) -> np.ndarray:
        exact = np.frompyfunc(Fraction, 1, 1)
        fit = self._solve(exact(self.X) @ exact(theta[:, None]))[..., 0]
        return (exact(theta) - fit).astype(float)

    def _solve(self, columns: np.ndarray) -> np.ndarray:
        """H times the columns, as Fractions."""
        result = np.full((len(self.lams), self.X.shape[1], columns.shape[1]), np.nan, dtype=object)
        for row, lam in zip(result, self.lams, strict=True):
            system = System(self.X, Fraction(lam))
            with suppress(SingularError):
                found = system.enclose(columns, 4 * self.digits, self.digits)
                row.flat[:] = [numerator * found.unit for numerator in found.numerators]
        return result


def _missed(X: np.ndarray, lam: Any, divide: Callable, theta: np.ndarray) -> np.ndarray:
    """Where theta lies along a spike, little of it is left: one refinement restores that part."""
    dual = divide(theta @ X.T)
    rest = theta - dual @ X
    return rest - divide(rest @ X.T - lam * dual) @ X


def _weighted_squares(matrix: np.ndarray, X: np.ndarray, eig: np.ndarray) -> np.ndarray:
    """The squared Sigma-norm of each row of matrix @ X."""
    total = np.zeros(len(matrix))
    for start in range(0, len(eig), CHUNK):
        product = matrix @ X[:, start : start + CHUNK]
        total += np.square(product, out=product) @ eig[start : start + CHUNK]
    return total


def _lengths(rows: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


def _on_one_scale(sizes: np.ndarray) -> bool:
    return bool(np.all((sizes == 0) | (sizes > 1e-4 * sizes.max())))
