"""k*, the effective ranks and the thesis's bounds, evaluated on one spectrum."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from sympy import Expr, sqrt

from benign_sym import classification, regression
from benign_sym.classification import Diamond, N, V
from benign_sym.evaluate import Batch, float_value
from benign_sym.exploration.problem import Problem
from benign_sym.notation import k, n
from benign_sym.random_data.classification import sigma_eta

# Each holds up to a constant. The signal that it needs, its source, and its value at the cut k.
BOUNDS: dict[str, tuple[str | None, str, Expr]] = {
    "variance": (None, "V*, Lemma 47", classification.V_star.xreplace({classification.k_star: k})),
    "bias": ("theta", "Theorem 16", regression.B),
    "margin": ("mu", "Theorem 42", N / ((1 + N * sigma_eta) * sqrt(V) + sqrt(n) * Diamond)),
}
RANKS = {"r": regression.r, "R": regression.R, "rho": regression.rho}


def decimal(x: float) -> Fraction:
    """The number that a float was typed as, so that 0.1 + 0.2 ties with 0.3."""
    return Fraction(repr(float(x)))


class Theory:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        # Inside a run of equal eigenvalues Lambda only falls, so k* is where a run starts.
        self._values, first = np.unique(-problem.spectrum.values, return_index=True)
        self._values *= -1
        self._counts = np.add.reduceat(problem.spectrum.counts, first)
        self._cuts = np.cumsum(self._counts) - self._counts
        self.tails = np.cumsum((self._values * self._counts)[::-1])[::-1]
        self._needed = problem.n * self._values

    @property
    def least_lam(self) -> float:
        """k* exists exactly when lam is above this."""
        return float((self._needed - self.tails).min())

    def k_star(self, lam: float) -> int | None:
        """The least k with Lambda > n * eig[k + 1]. Near ties are settled in rationals."""
        gaps = lam + self.tails - self._needed
        rounding = 1e-15 * len(gaps) * (abs(lam) + self.tails + self._needed)
        tail, summed = Fraction(0), None
        for run in np.flatnonzero(gaps >= -rounding).tolist():
            if gaps[run] <= rounding[run]:
                # One exact sum serves all later runs, by subtraction.
                tail = self._sum(run, None) if summed is None else tail - self._sum(summed, run)
                summed = run
                if decimal(lam) + tail <= self.problem.n * decimal(self._values[run]):
                    continue
            return int(self._cuts[run])
        return None

    def bounds(self, lam: float) -> dict[str, float | None]:
        """Those that the signals allow, at the k* of this lam; None where there is no k*."""
        wanted = {
            name: bound
            for name, (signal, _, bound) in BOUNDS.items()
            if signal is None or signal in self.problem.signals
        }
        cut = self.k_star(lam)
        return dict.fromkeys(wanted) if cut is None else self.values(wanted, cut, lam)

    def values(self, wanted: dict[str, Any], cut: int, lam: float) -> dict[str, float | None]:
        """Quantities that keep their value when the data are rescaled, as they are here."""
        problem, spectrum = self.problem, self.problem.spectrum
        scale = self._values[np.searchsorted(self._cuts, cut)]
        powers = {"theta": 0.5, "mu": -0.5}
        with np.errstate(all="ignore"):
            entries = {name: x * scale ** powers[name] for name, x in problem.signals.items()}
            entries["eig"] = spectrum.values / scale
            scalars = {"n": problem.n, "k": cut, "lam": lam / scale, "eta": problem.eta}
        batch = Batch(
            {name: np.array([x], dtype=float) for name, x in scalars.items()},
            spectrum.counts[:, None].astype(float),
            {name: x[:, None] for name, x in entries.items()},
        )
        return {name: finite(float_value(x, batch)[0]) for name, x in wanted.items()}

    def _sum(self, first: int, last: int | None) -> Fraction:
        runs = zip(self._values[first:last], self._counts[first:last].tolist(), strict=True)
        return sum((decimal(value) * count for value, count in runs), Fraction(0))


def finite(x: float) -> float | None:
    return float(x) if math.isfinite(x) else None
