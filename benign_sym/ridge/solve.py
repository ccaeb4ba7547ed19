"""`solve_ridge`: checks the input, and chooses the cheapest solver that can certify the answer."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Rational
from typing import Any, NamedTuple

import numpy as np
from mpmath import inf, mpf, nstr, workprec

from benign_sym import limits
from benign_sym.errors import InputError
from benign_sym.ridge.dependent import on_a_basis
from benign_sym.ridge.inputs import exact_array, exact_number
from benign_sym.ridge.inverse import verified_inverse
from benign_sym.ridge.refine import refine
from benign_sym.ridge.system import System


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A ridge solution. No entry of `coef` is further than `error` from the true one."""

    coef: list[Any]
    error: Any
    _X: np.ndarray = field(compare=False)

    @cached_property
    def rank(self) -> int:
        """The exact rank of X, computed on first use."""
        return min(self._X.shape) if self._surely_full_rank else self._unregularised.rank

    @cached_property
    def condition(self) -> mpf:
        """The largest singular value of X over its smallest non-zero one, to about five digits."""
        with workprec(53):
            if self._surely_full_rank and (rounded := np.linalg.cond(self._scaled)) < 1e10:
                return mpf(rounded)
            return self._unregularised.condition() if self.rank else inf

    def __repr__(self) -> str:
        first = [nstr(value, 15) for value in self.coef[:3]] + ["..."] * (len(self.coef) > 3)
        return f"Fit(coef=[{', '.join(first)}], error={nstr(self.error, 3)})"

    @cached_property
    def _surely_full_rank(self) -> bool:
        if self._X.dtype == object:
            return False
        rows = self._scaled if self._X.shape[0] <= self._X.shape[1] else self._scaled.T
        return verified_inverse(rows, 0.0) is not None

    @property
    def _scaled(self) -> np.ndarray:
        return np.ldexp(self._X, -math.frexp(np.abs(self._X).max())[1])

    @property
    def _unregularised(self) -> System:
        return System(self._X, Fraction(0))


def solve_ridge(X: Any, y: Any, lam: Any = 0, *, digits: int = 50, exact: bool = False) -> Fit:
    """X'(XX' + lam I)^-1 y; at lam = 0, the least-squares solution of minimum norm.

    Floats, integers and Fractions are taken at their exact values. The coefficients are mpmath
    numbers with `error <= 10**-digits * max(abs(coef))`, or Fractions if `exact` is set.
    """
    X, y, lam = exact_array(X, "X"), exact_array(y, "y"), exact_number(lam, "lam")
    y = y[:, 0] if y.shape[1:] == (1,) else y
    _check_shapes(X, y, exact)
    kept = X.copy()  # `rank` is computed later, when the caller's array may have changed
    if exact:
        solution = System(X, lam).solve_exactly(y)
        coef = [Fraction(_Reduced(int(q.p), int(q.q))) for q in solution]  # type: ignore[call-overload]
        return Fit(coef, Fraction(0), kept)

    most = min(limits.RIDGE_DIGITS, limits.RIDGE_OUTPUT_DIGITS // X.shape[1])
    if not (isinstance(digits, Integral) and 1 <= digits <= most):
        raise InputError(f"digits is {digits!r}: use a whole number from 1 to {most:,}.")
    digits = int(digits)
    bits = math.ceil(digits * math.log2(10)) + 6
    found = refine(X, y, lam, bits) if X.dtype == float else None
    if not (found and found.has(digits)):
        system = System(X, lam)
        found = on_a_basis(system, X, y, bits) if lam == 0 and X.dtype == float else None
        if not (found and found.has(digits)):
            found = system.enclose(y, bits, digits)
    return Fit(*found.rounded(bits), kept)


@Rational.register
class _Reduced(NamedTuple):
    """Fraction copies a Rational as it is, which saves a gcd of thousands of digits."""

    numerator: int
    denominator: int


def _check_shapes(X: np.ndarray, y: np.ndarray, exact: bool) -> None:
    if X.ndim != 2 or X.size == 0:
        raise InputError(
            f"X has shape {X.shape}: give a matrix with one row for each observation, "
            "and at least one row and one column."
        )
    if y.shape != X.shape[:1]:
        raise InputError(f"y has shape {y.shape}: give one number for each of X's {len(X)} rows.")
    most = limits.RIDGE_EXACT_SIDE if exact else limits.RIDGE_SIDE
    if min(X.shape) > most:
        raise InputError(
            f"The smaller side of X is {min(X.shape):,}, and the limit is {most:,}. "
            + ("Ask for digits instead of exact=True." if exact else "Use fewer rows or columns.")
        )
