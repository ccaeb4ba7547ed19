"""Means of simulated ridge, drawn until their standard errors are small or the budget is spent."""

from typing import NamedTuple

import numpy as np

from benign_sym.data.design import TooLarge
from benign_sym.data.entries import Entries, Gaussian
from benign_sym.data.simulate import simulate
from benign_sym.exploration.problem import Problem

BUDGET = 3e11  # work for one data model, in floating-point operations
FIRST_DRAWS, FEWEST_DRAWS = 50, 4
GROUP_RATIO = 1.1  # lowers a group's sum of squares by under 0.25%, and usually by 0.08%


class Means(NamedTuple):
    """For each lam, the mean and its standard error."""

    mean: np.ndarray
    standard_error: np.ndarray
    draws: int


def coarsened(problem: Problem, entries: Entries) -> Problem:
    """A long spectrum with close eigenvalues made equal, so that they form cheap blocks.

    Only a group of more than n is joined. A block that holds much of a signal stays by itself.
    """
    values, counts, n = problem.spectrum.values, problem.spectrum.counts, problem.n
    if entries != Gaussian() or len(values) <= max(5000, 20 * n):
        return problem
    bins = ((np.log(values[0]) - np.log(values)) / np.log(GROUP_RATIO)).astype(int)
    alone = np.bincount(bins, counts)[bins] <= n + 1
    for signal in problem.signals.values():
        lengths = np.abs(signal) * np.sqrt(counts)
        for weights in (lengths, lengths * np.sqrt(values)):
            alone |= weights > 0.1 * np.hypot.reduce(weights)
    return problem.grouped(
        np.flatnonzero(alone | np.roll(alone, 1) | (np.diff(bins, prepend=-1) > 0))
    )


def measure(
    problem: Problem, lams: np.ndarray, entries: Entries, precision: float, seed: int
) -> dict[str, Means]:
    """Each quantity that the signals allow. Raises TooLarge if a few draws cost too much."""
    models = [["variance", "bias"] if "theta" in problem.signals else ["variance"]]
    models += [["margin", "error"]] * ("mu" in problem.signals)
    affordable = BUDGET / _cost(problem, len(lams), entries)
    if 20 * affordable < FEWEST_DRAWS:
        raise TooLarge("At this n and p it would take many minutes; `simulate` has no such budget.")
    most = max(FEWEST_DRAWS, int(affordable))
    found: dict[str, Means] = {}
    for names in models:
        tables = np.empty((len(names), 0, len(lams)))
        wanted = min(FIRST_DRAWS, most)
        while more := wanted - tables.shape[1]:
            runs = simulate(
                problem.spectrum,
                problem.n,
                lams,
                more,
                seed=seed << 32 | tables.shape[1],
                theta=problem.signals.get("theta"),
                mu=problem.signals.get("mu"),
                eta=problem.eta,
                entries=entries,
            )
            tables = np.concatenate([tables, [*runs.compute(*names).values()]], axis=1)
            means = dict(zip(names, map(_means, tables), strict=True))
            # An error near 0 or a pole has no relative precision; along a path, most points decide.
            steering = [m for name, m in means.items() if name != "error"]
            worst = max(np.median(relative_error(m)) for m in steering)
            if worst > precision:
                wanted = min(most, int(wanted * min(1.1 * (worst / precision) ** 2, 10)))
        found |= means
    return found


def relative_error(means: Means) -> np.ndarray:
    with np.errstate(all="ignore"):
        return np.nan_to_num(means.standard_error / np.abs(means.mean), nan=0, posinf=1e9)


def _means(table: np.ndarray) -> Means:
    with np.errstate(all="ignore"):
        unit = np.abs(table).max(axis=0) + 1e-300
        spread = (table / unit).std(axis=0, ddof=1) * unit
    return Means(table.mean(axis=0), spread / np.sqrt(len(table)), len(table))


def _cost(problem: Problem, lams: int, entries: Entries) -> float:
    n, spectrum = problem.n, problem.spectrum
    counts = np.add.reduceat(spectrum.counts, np.flatnonzero(np.diff(spectrum.values, prepend=0)))
    columns = float(np.minimum(counts, n + 1).sum() if entries == Gaussian() else spectrum.p)
    side = min(n, columns)
    return 1e7 + 50 * len(spectrum.values) + n * columns * (400 + 4 * side) + (10 + lams) * side**3
