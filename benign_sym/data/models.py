"""One draw of each data model: regression, and the two-cluster mixture with label flips."""

import math
from collections.abc import Collection

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr

from benign_sym import limits
from benign_sym.data.design import Design, TooLarge, draw_labels
from benign_sym.data.entries import Entries, Gaussian
from benign_sym.data.factor import factor
from benign_sym.data.spectrum import Spectrum
from benign_sym.data.wishart import Wisharts
from benign_sym.errors import InputError

TEST_POINTS = 1000  # fresh points, where the classification error has no formula
MOST_SPAN = 1e250  # of the n largest eigenvalues, so that sums of squares do not overflow


class Model:
    """A design and a signal, scaled so that the smallest eigenvalue that n points see is 1."""

    def __init__(
        self, spectrum: Spectrum, signal: np.ndarray, n: int, lams: np.ndarray, entries: Entries
    ) -> None:
        self.gaussian = entries == Gaussian()
        values, counts = spectrum.values, spectrum.counts
        if self.gaussian:
            values, counts, signal = _merge_ties(values, counts, signal)
        self.design = Design(counts, n, entries)
        if (side := min(n, self.design.columns)) > limits.SIMULATED_SIDE:
            raise TooLarge(
                f"The smaller of n and p is {side:,}, and the limit for a simulation is "
                f"{limits.SIMULATED_SIDE:,}."
            )
        self.scale = float(values[np.searchsorted(np.cumsum(counts), min(n, spectrum.p))])
        if float(values[0]) / MOST_SPAN > self.scale:
            raise TooLarge(
                f"The n largest eigenvalues span more than a factor of {MOST_SPAN:g}, which is "
                "past what float64 can simulate. Lower n, or the largest eigenvalues."
            )
        with np.errstate(over="ignore"):
            self.lams = np.clip(lams / self.scale, -1e300, 1e300)
        if len(lams) * self.design.columns > limits.DESIGN_ENTRIES:
            raise TooLarge(f"{len(lams):,} values of lam are too many at this size: use fewer.")
        self.values, self.counts = values / self.scale, counts
        self.eig, self.signal = self.design.spread(self.values), self.design.signal(signal)

    def _data(self, rng: Generator) -> np.ndarray:
        X = self.design.draw(rng)[0]
        X *= np.sqrt(self.eig)
        return X


class Regression(Model):
    """y = X theta + noise. Both terms of (2.2) are already averaged over the noise."""

    def __init__(
        self, spectrum: Spectrum, signal: np.ndarray, n: int, lams: np.ndarray, entries: Entries
    ) -> None:
        super().__init__(spectrum, signal, n, lams, entries)
        self.wisharts = None
        if self.design.reduced.any():
            self.wisharts = Wisharts(self.design, self.values, self.counts)
            self.eig, self.signal = (a[self.wisharts.columns] for a in (self.eig, self.signal))

    def draw(self, rng: Generator, wanted: Collection[str]) -> dict[str, np.ndarray | float]:
        factors = self.wisharts.draw(rng) if self.wisharts else None
        found: dict[str, np.ndarray | float] = {}
        if factors and "variance" in wanted and len(self.lams) == 1:
            if (variance := factors.variance(self.eig, self.lams[0])) is not None:
                found["variance"] = variance
            if len(found) == len(wanted):
                return found
        solver = factor(factors.matrix() if factors else self._data(rng), self.lams)
        if "variance" in wanted and not found:
            found["variance"] = solver.variance(self.eig)
        if "bias" in wanted:
            found["bias"] = solver.missed(self.signal) ** 2 @ self.eig * self.scale
        return found


class Mixture(Model):
    """X = y mu' + Q, fitted to labels that are each flipped with probability eta."""

    def __init__(
        self,
        spectrum: Spectrum,
        signal: np.ndarray,
        n: int,
        lams: np.ndarray,
        entries: Entries,
        eta: float,
    ) -> None:
        super().__init__(spectrum, signal, n, lams, entries)
        self.eta, self.signal = eta, self.signal / math.sqrt(self.scale)
        most = 1e100 if self.gaussian else 1e7 * np.sqrt(np.maximum(self.eig, 1))
        if (np.abs(self.signal) > most).any():
            raise InputError(
                "mu is so large that float64 would lose the noise beside it. Lower it"
                + ("." if self.gaussian else ", or use Gaussian entries.")
            )

    def draw(self, rng: Generator, wanted: Collection[str]) -> dict[str, np.ndarray | float]:
        X, n = self._data(rng), self.design.n
        # Q is symmetric, so every row can be moved to the cluster of +mu, with its label.
        labels = np.prod(draw_labels(rng, n, self.eta), axis=0)
        if self.gaussian:
            # Rotate the rows until one holds all of mu: then a large mu drowns no other's noise.
            X[0] += math.sqrt(n) * self.signal
            mean = labels.mean()
            labels = np.zeros(n)
            labels[:2] = math.sqrt(n) * np.array([mean, math.sqrt(1 - mean**2)])[:n]
        else:
            X += self.signal
        w = factor(X, self.lams).coef(labels)
        # A generator of their own, so that asking for the error does not change later draws.
        fresh = np.random.default_rng(rng.integers(2**63))
        with np.errstate(invalid="ignore"):
            w /= np.abs(w).max(axis=1, keepdims=True)
            margin = w @ self.signal / np.sqrt(w**2 @ self.eig)
        if "error" not in wanted:
            return {"margin": margin}
        error = ndtr(-margin) if self.gaussian else self._test_error(fresh, w)
        return {"margin": margin, "error": error}

    def _test_error(self, rng: Generator, w: np.ndarray) -> np.ndarray:
        n, noise, mean = self.design.n, (w * np.sqrt(self.eig)).T, w @ self.signal
        batches = range(math.ceil(TEST_POINTS / n))
        scores = np.vstack([mean + self.design.draw(rng)[0] @ noise for _ in batches])
        return (1 - np.sign(scores)).mean(axis=0) / 2


def _merge_ties(
    values: np.ndarray, counts: np.ndarray, signal: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Among equal eigenvalues, Gaussian data see only the length of the signal."""
    starts = np.flatnonzero(np.diff(values, prepend=0))
    merged = np.add.reduceat(counts, starts)
    lengths = np.hypot.reduceat(np.abs(signal) * np.sqrt(counts), starts)
    return values[starts], merged, lengths / np.sqrt(merged)
