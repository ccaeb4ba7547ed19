"""The rows of the tail of X, whose norms section 2.5 asks to concentrate."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from sympy import Expr

from benign_sym.data.entries import Entries, Rademacher, ScaledRows, Shape
from benign_sym.language.symbols import define
from benign_sym.random_data import diag, largest_entry
from benign_sym.random_data.regression import X_tail

_squared_norms = diag(X_tail * X_tail.T)

# The least and the greatest squared norm among the n rows.
shortest_row: Expr = define(
    "shortest_row", -largest_entry(-_squared_norms), latex=r"\min_j \|x^j_{k:\infty}\|^2"
)
longest_row: Expr = define(
    "longest_row", largest_entry(_squared_norms), latex=r"\max_j \|x^j_{k:\infty}\|^2"
)


@dataclass(frozen=True)
class RareZeroRows(Entries):
    """Rademacher rows, each zero with chance 1/(n + 1). They are sub-Gaussian uniformly in n."""

    def draw(self, rng: Generator, shape: Shape) -> np.ndarray:
        return ScaledRows(Rademacher(), 0, 1 / (shape[-2] + 1)).draw(rng, shape)
