"""Least squares where rows or columns are exactly dependent, by the fast path on a basis of them.

For dependent rows, y is projected onto what X can fit, and then the rows of a basis imply the
others. For dependent columns, a solution on a basis is projected onto the row space.
"""

import math
from fractions import Fraction

import numpy as np

from benign_sym.ridge.enclosure import Enclosure
from benign_sym.ridge.inputs import over_one_denominator
from benign_sym.ridge.refine import refine
from benign_sym.ridge.system import System


def on_a_basis(system: System, X: np.ndarray, y: np.ndarray, bits: int) -> Enclosure | None:
    """For lam = 0. None if X has full rank, or float64 is too weak on the basis too."""
    if not 0 < len(basis := system.pivots) < system.side:
        return None
    if system.wide:
        return refine(X[basis], system.projected(y)[basis], Fraction(0), bits)
    # The projection may shrink the solution, and cannot stretch the length of its error.
    if (found := refine(X[:, basis], y, Fraction(0), bits + 32)) is None:
        return None
    padded = np.zeros(system.side, dtype=object)
    padded[basis] = found.numerators
    numerators, denominator = over_one_denominator(system.projected(padded))
    radius = found.radius * (math.isqrt(len(basis)) + 1)
    return Enclosure(numerators, found.unit / denominator, radius)
