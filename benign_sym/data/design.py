"""Random designs for a block spectrum, at a cost that for Gaussian data ignores a block's size.

Rotating the coordinates inside a block changes neither Gaussian data nor Sigma. So turn a large
block until its signal lies along its first column. The other columns matter only through their
Gram matrix, which is Wishart, and n columns of a triangular Bartlett factor have the same one.
Whatever is unchanged by such rotations has exactly the same distribution on the smaller design.
"""

from typing import Any

import numpy as np
from numpy.random import Generator

from benign_sym import limits
from benign_sym.data.entries import Entries, Gaussian, distribution
from benign_sym.errors import InputError


class TooLarge(InputError):
    """A simulation past the limits, where formulas may still answer."""


class Design:
    """The columns that stand for blocks of these counts, in the order of the blocks.

    `block[c]` is the block of column c. `weight[c]` is the number of coordinates whose signal it
    carries: 1 in a block that is drawn in full; in a reduced one, all of them and then 0.
    """

    def __init__(
        self, counts: Any, n: int, entries: Entries | str = "gaussian", reduce: bool = True
    ) -> None:
        counts = np.asarray(counts, dtype=np.int64)
        self.n, self.entries = n, distribution(entries)
        self.reduced = (counts > n + 1) & (reduce and self.entries == Gaussian())
        widths = np.where(self.reduced, n + 1, counts)
        self.columns = int(widths.sum())
        if n * self.columns > limits.DESIGN_ENTRIES:
            raise TooLarge(
                f"One draw needs {n:,} by {self.columns:,} entries, and the limit is "
                f"{limits.DESIGN_ENTRIES:,}. Lower n or p, or use Gaussian entries and blocks of "
                "equal eigenvalues, whose size costs nothing."
            )
        self.block = np.repeat(np.arange(len(counts)), widths)
        self.weight = np.where(self.reduced[self.block], 0, 1)
        first = (np.cumsum(widths) - widths)[self.reduced]
        self.weight[first] = counts[self.reduced]

        rows = np.arange(n)
        self._diagonal = (rows * self.columns + rows + first[:, None] + 1).ravel()
        self._freedom = (counts[self.reduced][:, None] - 1.0 - rows).ravel()
        if len(first):
            self._normal = np.ones((n, self.columns), dtype=bool)
            for start in first + 1:
                self._normal[:, start : start + n] = np.tri(n, k=-1, dtype=bool)

    def draw(self, rng: Generator, draws: int = 1) -> np.ndarray:
        """Z, of shape (draws, n, columns). The data are Z * sqrt(self.spread(eig))."""
        shape = (draws, self.n, self.columns)
        if not len(self._diagonal):
            return self.entries.draw(rng, shape)
        Z = np.zeros(shape)
        normals = rng.standard_normal(draws * np.count_nonzero(self._normal))
        Z[np.broadcast_to(self._normal, shape)] = normals
        squares = rng.chisquare(self._freedom, (draws, len(self._freedom)))
        Z.reshape(draws, -1)[:, self._diagonal] = np.sqrt(squares)
        return Z

    def spread(self, eig: Any) -> np.ndarray:
        """The eigenvalue of each column, from that of each block."""
        return np.asarray(eig, dtype=float)[self.block]

    def signal(self, entries: Any) -> np.ndarray:
        """mu or theta in the coordinates of the columns, from its entry on each block."""
        return self.spread(entries) * np.sqrt(self.weight)


def draw_labels(rng: Generator, shape: Any, eta: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """The clusters y of the mixture y mu' + Q, and the labels: y, flipped with chance eta."""
    clusters = np.where(rng.random(shape) < 0.5, 1.0, -1.0)
    return clusters, np.where(rng.random(shape) < eta, -clusters, clusters)
