"""A float64 inverse of M = SS' + ridge * I, with a bound on |M^-1| that counts every rounding.

S is exact, and its entries and `ridge` are at most 1; `ridge` may have been rounded once. A sum of
t products is off by at most t u / (1 - t u) times the sum of their sizes, with u = 2^-53, in any
order. The bounds use 2u, which also covers their own rounding, and 2^-400 for underflow.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.linalg import LinAlgError, norm

ROUNDING, UNDERFLOW = 2.0**-52, 2.0**-400


class Inverse(NamedTuple):
    """`times` applies M^-1 roughly. The spectral norm of the true M^-1 is at most 2^bits."""

    times: Callable[[np.ndarray], np.ndarray]
    bits: int


def verified_inverse(S: np.ndarray, ridge: float) -> Inverse | None:
    """None if float64 cannot show that M is invertible."""
    for method in (_direct, _preconditioned):
        with np.errstate(all="ignore"), suppress(LinAlgError):
            if found := method(S, ridge):
                return found
    return None


def _direct(S: np.ndarray, ridge: float) -> Inverse | None:
    """Enough while the condition number of S is below about 10^5."""
    gram = S @ S.T
    error = ROUNDING * ((S.shape[1] + 2) * np.trace(gram) + 2 * abs(ridge)) + UNDERFLOW
    R, bound = _invert(gram + ridge * np.eye(len(S)), error)
    return Inverse(R.__matmul__, math.frexp(bound)[1]) if bound < math.inf else None


def _preconditioned(S: np.ndarray, ridge: float) -> Inverse | None:
    """For any P, M^-1 = P' (PMP')^-1 P. A QR gives a P that makes PMP' well conditioned."""
    side, terms = S.shape
    stacked = np.vstack([S.T, math.sqrt(abs(ridge)) * np.eye(side)])
    P = np.linalg.inv(np.linalg.qr(stacked, mode="r")).T
    Y, P_squared = P @ S, norm(P) ** 2
    slip = ROUNDING * (side + 2) * norm(np.abs(P) @ norm(S, axis=1))  # at least |Y - PS|
    gram = Y @ Y.T
    error = ROUNDING * ((terms + 2) * np.trace(gram) + (side + 4) * abs(ridge) * P_squared)
    error += slip * (2 * np.sqrt(_spectral_bound(gram) + error) + slip)
    R, bound = _invert(gram + ridge * (P @ P.T), error + UNDERFLOW * (1 + P_squared))
    if not bound * P_squared < math.inf:
        return None
    return Inverse(lambda vector: P.T @ (R @ (P @ vector)), math.frexp(bound * P_squared)[1])


def _invert(matrix: np.ndarray, error: float) -> tuple[np.ndarray, float]:
    """R, and a bound on |C^-1| for each C within `error` of the matrix; infinite if none is found.

    If |I - RC| <= 1/4, then |C^-1| <= 4/3 |R|.
    """
    R = np.linalg.inv(matrix)
    size = _spectral_bound(R)  # of R's absolute values too
    error += ROUNDING * (len(R) + 2) * norm(matrix)
    defect = norm(np.eye(len(R)) - R @ matrix) + size * error
    return R, 1.5 * size if defect <= 0.25 else math.inf


def _spectral_bound(matrix: np.ndarray) -> float:
    return np.minimum(norm(matrix), np.sqrt(norm(matrix, 1) * norm(matrix, np.inf)))
