"""The general path, for any entries, rank and conditioning: one formula, in balls or rationals."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat
from mpmath import ldexp, mpf, sqrt

from benign_sym import limits
from benign_sym.errors import InputError
from benign_sym.ridge.enclosure import Enclosure

Matrix = Any  # an fmpq_mat or an arb_mat
Lift = Callable[[fmpq_mat], Matrix]


class SingularError(InputError):
    """A negative lam is a pole of the solution."""


class System:
    """G + lam I, where G is the smaller of XX' and X'X."""

    def __init__(self, X: np.ndarray, lam: Fraction) -> None:
        if X.size > limits.RIDGE_BALL_ENTRIES or min(X.shape) > limits.RIDGE_BALL_SIDE:
            raise InputError(
                f"X is {X.shape[0]:,} by {X.shape[1]:,}, and float64 cannot hold it or cannot "
                f"factor it. The limits for such an X are {limits.RIDGE_BALL_ENTRIES:,} entries "
                f"and {limits.RIDGE_BALL_SIDE:,} on the smaller side. Use floats and a larger lam."
            )
        self.wide = X.shape[0] <= X.shape[1]
        self.rows = _rational(X if self.wide else X.T)
        self.lam = lam
        self.side = min(X.shape)
        # Set once G is known to be singular: it selects a basis among the rows of G.
        self._basis: fmpq_mat | None = None

    def solve_exactly(self, y: np.ndarray) -> list[fmpq]:
        self._settle_singularity()
        return self._coefficients(lambda matrix: matrix, _rational(y[:, None])).entries()

    def enclose(self, y: np.ndarray, bits: int, digits: int) -> Enclosure:
        """The coefficients for a vector y; for a matrix, those of its columns, row by row."""
        column = _rational(y.reshape(len(y), -1))
        correlations = (self.rows.transpose() if self.wide else self.rows) * column
        if not any(correlations.entries()):
            # The one case where the solution is zero, which no ball gives to relative accuracy.
            self._settle_singularity()
            return Enclosure([0] * len(correlations.entries()), Fraction(1), Fraction(0))

        def attempt() -> Enclosure | None:
            found = _enclosure(self._coefficients(arb_mat, column).entries(), bits)
            return found if found and found.has(digits) else None

        return self._with_enough_precision(attempt, bits + 64)

    @property
    def rank(self) -> int:
        return len(self.pivots)

    def projected(self, vector: np.ndarray) -> np.ndarray:
        """Onto the range of a singular G, as Fractions."""
        echelon, free = self._echelon[0], sorted(set(range(self.side)) - set(self.pivots))
        kernel = self._selection(free)
        for row, j in enumerate(free):
            for i, pivot in enumerate(self.pivots):
                kernel[row, pivot] = -echelon[i, j]
        column, across = _rational(vector[:, None]), kernel.transpose()
        column -= across * (kernel * across).solve(kernel * column)
        return np.array([Fraction(int(x.p), int(x.q)) for x in column.entries()])

    def condition(self) -> mpf:
        """For lam = 0 and a non-zero X: the square root of |G| |G^+|."""

        def attempt() -> mpf | None:
            rows = arb_mat(self.rows)
            gram = rows * rows.transpose()
            inverse = self._divide(arb_mat, gram, arb_mat(self._selection(range(self.side))))
            norms = [_spectral_norm(gram), _spectral_norm(inverse)]
            return sqrt(norms[0] * norms[1]) if norms[0] and norms[1] else None

        return self._with_enough_precision(attempt, 256)

    def _with_enough_precision(self, attempt: Callable[[], Any], precision: int) -> Any:
        while True:
            with ctx.workprec(precision):
                try:
                    if (result := attempt()) is not None:
                        return result
                except ZeroDivisionError:
                    self._settle_singularity()
            precision *= 2

    def _coefficients(self, lift: Lift, y: fmpq_mat) -> Matrix:
        rows = lift(self.rows)
        gram = lift(self._gram) if "_gram" in vars(self) else rows * rows.transpose()
        if self.wide:
            return rows.transpose() * self._divide(lift, gram, lift(y))
        return self._divide(lift, gram, rows * lift(y))

    def _divide(self, lift: Lift, gram: Matrix, b: Matrix) -> Matrix:
        """(G + lam I)^-1 b, or G^+ b where lam = 0 and G is singular."""
        if self._basis is None:
            return (gram + lift(self._ridge)).solve(b)
        # G = C W^-1 C', where C is a basis of its columns and W the square part where they cross.
        select = lift(self._basis)
        C = gram * select.transpose()
        normal = C.transpose() * C
        return C * normal.solve(select * C * normal.solve(C.transpose() * b))

    def _settle_singularity(self) -> None:
        """Decides in rationals what balls cannot: whether the system is exactly singular."""
        if self.lam == 0 and self.rank < self.side:
            self._basis = self._selection(self.pivots)
        elif self.lam < 0 and (self._gram + self._ridge).rank() < self.side:
            gram = "XX'" if self.wide else "X'X"
            raise SingularError(
                f"{gram} + lam I is singular, because -lam is an eigenvalue of {gram}. "
                "Ridge has no solution there: choose another lam."
            )

    @cached_property
    def _gram(self) -> fmpq_mat:
        return self.rows * self.rows.transpose()

    @cached_property
    def _ridge(self) -> fmpq_mat:
        return self._selection(range(self.side)) * fmpq(*self.lam.as_integer_ratio())

    @cached_property
    def _echelon(self) -> tuple[fmpq_mat, int]:
        return self._gram.rref()

    @cached_property
    def pivots(self) -> list[int]:
        """The rows of G that form a basis."""
        echelon, rank = self._echelon
        return [next(j for j in range(i, self.side) if echelon[i, j]) for i in range(rank)]

    def _selection(self, indices: list[int] | range) -> fmpq_mat:
        """These rows of the identity matrix."""
        selection = fmpq_mat(len(indices), self.side)
        for row, column in enumerate(indices):
            selection[row, column] = 1
        return selection


def _rational(array: np.ndarray) -> fmpq_mat:
    entries = [fmpq(*value.as_integer_ratio()) for value in array.ravel().tolist()]
    return fmpq_mat(array.shape[0], array.shape[1], entries)


def _enclosure(balls: list[arb], bits: int) -> Enclosure | None:
    """The balls on one grid, which leaves `bits` bits to the largest midpoint."""
    if not all(ball.is_finite() for ball in balls):
        return None
    midpoints = [_parts(ball.mid()) for ball in balls]
    grid = max((m.bit_length() + e for m, e in midpoints if m), default=0) - bits
    numerators = [m << (e - grid) if e >= grid else m >> (grid - e) for m, e in midpoints]
    # Radii are exact numbers, so the builtin max is sound on them.
    mantissa, exponent = _parts(max(ball.rad() for ball in balls))
    unit = Fraction(2) ** grid
    return Enclosure(numerators, unit, mantissa * Fraction(2) ** exponent + unit)


def _parts(exact: arb) -> tuple[int, int]:
    mantissa, exponent = exact.man_exp()
    return int(mantissa), int(exponent)


def _spectral_norm(matrix: arb_mat) -> mpf | None:
    found = _enclosure(matrix.entries(), 64)
    if not (found and found.has(15)):
        return None
    floats = np.array(found.numerators, dtype=float).reshape(matrix.nrows(), -1)
    power = found.unit.numerator.bit_length() - found.unit.denominator.bit_length()
    return ldexp(np.linalg.norm(floats, 2), power)
