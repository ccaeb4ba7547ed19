"""`Spectrum`: the eigenvalues of a covariance, as blocks of equal values."""

import math
from typing import Any

import numpy as np

from benign_sym import limits
from benign_sym.data.arguments import floats, number, whole
from benign_sym.errors import InputError


class Spectrum:
    """`counts[j]` eigenvalues equal to `values[j]`. Blocks are sorted, the largest first.

    `notes` say what was done to the source, such as zeros dropped from a file.
    """

    def __init__(self, values: Any, counts: Any = None, *, notes: tuple[str, ...] = ()) -> None:
        values = np.atleast_1d(floats(values, "values"))
        _listable(len(values))
        if values.min() <= 0:
            raise InputError(
                f"values[{values.argmin()}] is {values.min():g}, and eigenvalues must be positive. "
                "A zero adds nothing to ridge regression: leave it out."
            )
        counts = np.ones(len(values), np.int64) if counts is None else _counts(counts, len(values))
        self._given_counts = counts
        self._order = np.argsort(-values, kind="stable")
        self.values, self.counts = values[self._order], counts[self._order]
        self.values.flags.writeable = self.counts.flags.writeable = False
        self.p = int(counts.sum())
        self.notes = notes

    @classmethod
    def flat(cls, p: int, value: float = 1) -> "Spectrum":
        """p equal eigenvalues."""
        return cls([value], [whole(p, "p", 1, limits.DIMENSION)])

    @classmethod
    def spiked(cls, p: int, k: int, spike: float, tail: float = 1) -> "Spectrum":
        """k eigenvalues equal to `spike`, and p - k equal to `tail`."""
        p = whole(p, "p", 2, limits.DIMENSION)
        k = whole(k, "k", 1, p - 1)
        return cls([spike, tail], [k, p - k])

    @classmethod
    def bilevel(cls, n: int, s: float, q: float, r: float) -> "Spectrum":
        """(3.34): p = n^s, and n^r eigenvalues of size n^(s - q - r). Both counts are rounded."""
        n, s, q, r = whole(n, "n", 2, limits.DIMENSION), *map(number, (s, q, r), "sqr")
        if not (0 <= r < 1 < s and 0 < q < s - r):
            raise InputError("A bi-level spectrum needs 0 <= r < 1 < s and 0 < q < s - r.")
        if s * math.log(n) > math.log(limits.DIMENSION):
            raise InputError(f"p = n^s is past the limit of {limits.DIMENSION:.0e}: lower s.")
        return cls.spiked(
            round(n**s), round(n**r), n ** (s - q - r), (1 - n**-q) / (1 - n ** (r - s))
        )

    @classmethod
    def power_law(cls, p: int, alpha: float = 1, beta: float = 0) -> "Spectrum":
        """i^-alpha ln(i + 1)^-beta for i = 1, ..., p, as in Theorem 15."""
        i = _indices(p)
        with np.errstate(all="ignore"):
            return _from_formula(
                i ** -number(alpha, "alpha") * np.log1p(i) ** -number(beta, "beta")
            )

    @classmethod
    def exponential(cls, p: int, tau: float = 1, floor: float = 0) -> "Spectrum":
        """exp(-i / tau) + floor for i = 1, ..., p, as in Theorem 15."""
        p = whole(p, "p", 1, limits.DIMENSION)
        tau, floor = number(tau, "tau", 1e-2, 1e18), number(floor, "floor", 0)
        # From here on float64 cannot tell an eigenvalue from the floor, so one block holds them.
        last = min(p, max(1, math.ceil(tau * (38 - math.log(floor))))) if floor else p
        counts = np.ones(_listable(last), np.int64)
        counts[-1] += p - last
        return _from_formula(np.exp(-_indices(last) / tau) + floor, counts)

    def aligned(self, signal: Any, name: str) -> "tuple[Spectrum, np.ndarray]":
        """This spectrum, cut into blocks on which `signal` is constant, and its entry on each.

        `signal` is one number for all coordinates, one for each block, or one for each coordinate,
        in the order in which the eigenvalues were given.
        """
        entries = floats(signal, name)
        if entries.ndim == 0:
            return self, np.full(len(self.values), entries)
        if len(entries) == len(self.values):
            return self, entries[self._order]
        if len(entries) == self.p:
            given = self.values[np.argsort(self._order)]
            listed = Spectrum(np.repeat(given, self._given_counts), notes=self.notes)
            return listed.aligned(entries, name)
        raise InputError(
            f"{name} has {len(entries):,} entries: give one number, one for each of the "
            f"{len(self.values):,} blocks, or one for each of the {self.p:,} coordinates."
        )

    def __repr__(self) -> str:
        more = ", ..." * (len(self.values) > 4)
        values = ", ".join(f"{value:.6g}" for value in self.values[:4])
        counts = ", ".join(map(str, self.counts[:4]))
        return f"Spectrum([{values}{more}], counts=[{counts}{more}])"


def _counts(counts: Any, blocks: int) -> np.ndarray:
    rounded = np.atleast_1d(floats(counts, "counts"))
    if len(rounded) != blocks:
        raise InputError(f"There are {blocks:,} values and {len(rounded):,} counts: give one each.")
    if (wrong := (rounded < 1) | (rounded % 1 != 0)).any():
        where = wrong.argmax()
        raise InputError(f"counts[{where}] is {rounded[where]:g}: use a whole number, 1 or more.")
    if rounded.sum() > limits.DIMENSION:
        raise InputError(f"p is {rounded.sum():.3g}, and the limit is {limits.DIMENSION:.0e}.")
    return np.atleast_1d(np.array(counts, dtype=np.int64))


def _listable(blocks: int) -> int:
    if blocks > limits.SPECTRUM_BLOCKS:
        raise InputError(
            f"This spectrum has {blocks:,} distinct blocks, and the limit is "
            f"{limits.SPECTRUM_BLOCKS:,}. Lower p, or group close eigenvalues with `counts`."
        )
    return blocks


def _indices(p: int) -> np.ndarray:
    return np.arange(1.0, _listable(whole(p, "p", 1, limits.DIMENSION)) + 1)


def _from_formula(values: np.ndarray, counts: np.ndarray | None = None) -> Spectrum:
    if (lost := ~((values > 0) & (values < np.inf))).any():
        raise InputError(
            f"Eigenvalue {lost.argmax() + 1:,} of this family is outside the range of float64: "
            "lower p, or let the eigenvalues decay more slowly."
        )
    return Spectrum(values, counts)
