"""`Spectrum`: the eigenvalues of a covariance, as blocks of equal values."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from benign_sym import limits
from benign_sym.data.arguments import floats, number, whole
from benign_sym.data.estimate import true_spectrum
from benign_sym.data.read import Column, read_column
from benign_sym.errors import InputError


class Spectrum:
    """`counts[j]` eigenvalues equal to `values[j]`. Blocks are sorted, the largest first.

    `notes` say what was done to the source, and `dropped` counts the zeros left out of it. An
    estimate from few rows stands for the truth only in samples of up to `largest_n` points.
    """

    def __init__(self, values: Any, counts: Any = None) -> None:
        values = np.atleast_1d(floats(values, "values"))
        _listable(len(values))
        if values.min() <= 0:
            raise InputError(
                f"values[{values.argmin()}] is {values.min():g}, and eigenvalues must be positive. "
                "A zero adds nothing to ridge regression: leave it out."
            )
        counts = np.ones(len(values), np.int64) if counts is None else _counts(counts, len(values))
        self._order = np.argsort(-values, kind="stable")
        self.values, self.counts = values[self._order], counts[self._order]
        self.values.flags.writeable = self.counts.flags.writeable = False
        self.p = int(counts.sum())
        self.notes: tuple[str, ...] = ()
        self.dropped, self.largest_n = 0, limits.SAMPLE_SIZE
        self._kept = np.ones(len(values), dtype=bool)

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

    @classmethod
    def from_file(cls, path: str | Path) -> "Spectrum":
        """From a text or .npy file of eigenvalues, with or without counts."""
        return _without_zeros(read_column(path))

    @classmethod
    def from_eigenvalues(cls, values: Any) -> "Spectrum":
        """From computed eigenvalues, among which zeros and round-off are dropped."""
        values = np.atleast_1d(floats(values, "values"))
        return _without_zeros(Column(values, None, "values[{}]".format))

    @classmethod
    def from_features(cls, X: Any) -> "Spectrum":
        """An estimate of the covariance's spectrum, from independent observations in rows."""
        X = floats(X, "X", dimensions=2)
        if X.ndim < 2 or len(X) < 30:
            raise InputError(
                f"X has shape {X.shape}: give one row for each observation. Fewer than 30 rows "
                "say too little about a spectrum."
            )
        if X.size > limits.DESIGN_ENTRIES or min(X.shape) > limits.FEATURES_SIDE:
            raise InputError(
                f"X is too large: the limits are {limits.DESIGN_ENTRIES:,} entries, and "
                f"{limits.FEATURES_SIDE:,} on the smaller side. Use fewer rows."
            )
        rows, varying = len(X) - 1, X[:, np.ptp(X, axis=0) > 0]
        if not varying.size:
            raise InputError("Every column of X is constant, so it has no spectrum.")
        varying -= varying.mean(axis=0)
        singular = np.linalg.svd(varying, compute_uv=False)[:rows]
        sample = singular[singular > singular[0] * max(X.shape) * 2.0**-52] ** 2 / rows
        if len(sample) < rows and len(np.unique(varying, axis=0)) == len(sample) + 1:
            raise InputError("X repeats some rows, which hides its other directions: drop them.")
        p = varying.shape[1] if len(sample) == rows else len(sample)
        values, singly = true_spectrum(sample, rows, p)
        spectrum = cls(values)
        spectrum.notes = (f"Estimated from {len(X):,} centred rows, corrected for sampling.",)
        if singly < p:
            spectrum.notes += (
                f"Eigenvalues from number {singly + 1:,} on are estimated only as a distribution.",
            )
        if 2 * p > rows:
            spectrum.largest_n = len(X) // 2
        return spectrum

    def sample_size(self, n: Any) -> int:
        """n as an int, if this spectrum can speak for so many points."""
        n = whole(n, "n", 1, limits.SAMPLE_SIZE)
        if n > self.largest_n:
            raise InputError(
                f"This spectrum was estimated from too few rows to stand for the true one at "
                f"n = {n:,}. Use n up to {self.largest_n:,}, or at least {2 * n:,} rows."
            )
        return n

    def aligned(self, **signals: Any) -> "tuple[Spectrum, dict[str, np.ndarray]]":
        """This spectrum, cut into blocks on which each signal is constant, and their entries.

        A signal is one number for all coordinates; or one for each block or each coordinate, in
        the order in which the eigenvalues were given; or {i: entry}, where i = 1 is the largest
        eigenvalue and other entries are 0.
        """
        steps = {name: self._steps(signal, name) for name, signal in signals.items()}
        own = np.cumsum(self.counts)
        if all(np.array_equal(last, own) for last, _ in steps.values()):
            return self, {name: entries for name, (_, entries) in steps.items()}
        ends = np.sort(np.concatenate([own, *(last for last, _ in steps.values())]))
        ends = ends[np.diff(ends, prepend=0) > 0]
        cut = Spectrum(self.values[np.searchsorted(own, ends)], np.diff(ends, prepend=0))
        return cut, {name: v[np.searchsorted(last, ends)] for name, (last, v) in steps.items()}

    def _steps(self, signal: Any, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The last index of each run of equal entries, and the entry there."""
        if isinstance(signal, Mapping):
            given = {
                whole(i, f"An index of {name}", 1, self.p): number(entry, f"{name}[{i}]")
                for i, entry in signal.items()
            }
            last = sorted({self.p, *given, *(i - 1 for i in given)} - {0})
            return np.array(last), np.array([given.get(i, 0.0) for i in last])
        entries, ends = floats(signal, name), np.cumsum(self.counts)
        if entries.ndim == 0:
            return ends, np.full(len(ends), entries)
        if len(entries) == len(self._kept):
            if name == "mu" and entries[~self._kept].any():
                raise InputError("mu is not 0 where an eigenvalue is: that case is not covered.")
            entries = entries[self._kept]
        if len(entries) == len(ends):
            return ends, entries[self._order]
        if len(entries) == self.p:
            given_order = np.argsort(self._order)
            listed = np.repeat(self.values[given_order], self.counts[given_order])
            return np.arange(1, self.p + 1), entries[np.argsort(-listed, kind="stable")]
        raise InputError(
            f"{name} has {len(entries):,} entries: give one number, one for each of the "
            f"{len(ends):,} blocks, or one for each of the {self.p:,} coordinates."
        )

    def __repr__(self) -> str:
        more = ", ..." * (len(self.values) > 4)
        values = ", ".join(f"{value:.6g}" for value in self.values[:4])
        counts = ", ".join(map(str, self.counts[:4]))
        return f"Spectrum([{values}{more}], counts=[{counts}{more}])"


def _without_zeros(column: Column) -> Spectrum:
    values, top = column.values, column.values.max()
    noise = max(0.0, -values.min())
    # Single precision errs by up to 1e-6 of the largest. A short number was typed, not computed.
    typed = float(f"{noise:.4g}") == noise
    if noise > (1e-10 if typed else 1e-6) * max(top, 0) or (typed and noise >= 1):
        raise InputError(
            f"{column.place(int(values.argmin()))}: the eigenvalue {-noise:g} is negative, by more "
            "than round-off. A covariance has none: correct it, or remove it."
        )
    # Round-off has both signs, and its positive half would pass for a long flat tail.
    kept = values > 4 * noise
    if not kept.any():
        raise InputError(f"{column.place(0)}: no eigenvalue is positive.")
    counts = _counts(np.ones(len(values)) if column.counts is None else column.counts, len(values))
    spectrum = Spectrum(values[kept], counts[kept])
    spectrum.notes, spectrum._kept, spectrum.dropped = column.notes, kept, int(counts[~kept].sum())
    if spectrum.dropped:
        kinds = {
            "zero": values == 0,
            "negative by round-off": values < 0,
            "positive but as small as that round-off": (values > 0) & ~kept,
        }
        parts = [f"{counts[where].sum():,} {kind}" for kind, where in kinds.items() if where.any()]
        spectrum.notes += (f"Dropped {spectrum.dropped:,} of the eigenvalues: {', '.join(parts)}.",)
    return spectrum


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
