"""The variance of simulated ridge, against numpy. Times are for one draw, its data included."""

from collections.abc import Iterator

import numpy as np

from benchmarks.row import Row, timed
from benign_sym import Spectrum, simulate


def rows() -> Iterator[Row]:
    yield few_blocks(100, Spectrum([1e4, 100, 1], [3, 10, 19_987]))
    yield few_blocks(100, Spectrum([1e4, 10, 1], [3, 500, 19_497]))
    yield huge_dimension(100)
    yield many_lams(400, 2000, 50)


def few_blocks(n: int, spectrum: Spectrum) -> Row:
    """The draws differ, so the answers agree if their means do, within four standard errors."""

    def dense(draws: int = 20) -> np.ndarray:
        # One Gram matrix a block serves both A and X Sigma X', and X is never scaled.
        rng, variances = np.random.default_rng(1), []
        for _ in range(draws):
            blocks = (rng.standard_normal((n, count)) for count in spectrum.counts)
            grams = np.array([Z @ Z.T for Z in blocks])
            inverse = np.linalg.inv(np.tensordot(spectrum.values, grams, 1))
            variances.append(np.vdot(inverse @ inverse, np.tensordot(spectrum.values**2, grams, 1)))
        return np.array(variances)

    theirs, reference = timed(dense)
    ours, found = _per_draw(spectrum, n)
    agree = abs(found.mean() - reference.mean()) < 4 * found.std() / np.sqrt(len(reference))
    job = f"simulate, n = {n}, p = {spectrum.p:,}, blocks of {spectrum.counts.tolist()}"
    return Row(job, "dense numpy", 100, ours, theirs / len(reference), bool(agree))


def huge_dimension(n: int) -> Row:
    """Both sides do the same work, so the target allows 5% for the clock."""
    seconds, agree = [], True
    for p in (10**9, 20_000):
        each, found = _per_draw(Spectrum.spiked(p, 3, 100 * p), n)
        seconds.append(each)
        # Such spikes are fitted as in least squares, and the tail is isotropic.
        agree &= abs(found.mean() / (3 / (n - 4) + n / p) - 1) < 0.02
    return Row(f"simulate, n = {n}, p = 10^9", "itself at p = 20,000", 0.95, *seconds, bool(agree))


def many_lams(n: int, p: int, count: int) -> Row:
    """Both sides draw the same matrices, so they must agree to eight digits."""
    spectrum, lams, draws = Spectrum.power_law(p), np.geomspace(1e-3, 1e3, count), 2
    eig = spectrum.values

    def solves() -> np.ndarray:
        # X Sigma X' = LL' is formed once, so each lam costs one n by n solve.
        rng, variances = np.random.default_rng(0), []
        for _ in range(draws):
            X = rng.standard_normal((n, p)) * np.sqrt(eig)
            weighted = X * np.sqrt(eig)
            gram, L = X @ X.T, np.linalg.cholesky(weighted @ weighted.T)
            variances.append(
                [(np.linalg.solve(gram + lam * np.eye(n), L) ** 2).sum() for lam in lams]
            )
        return np.array(variances)

    theirs, reference = timed(solves)
    ours, found = timed(lambda: simulate(spectrum, n, lams, draws).variance)
    job = f"simulate, distinct eigenvalues, n = {n}, p = {p:,}, {count} values of lam"
    agree = np.allclose(found, reference, rtol=1e-8, atol=0)
    return Row(job, "a numpy solve for each lam", 5, ours / draws, theirs / draws, agree)


def _per_draw(spectrum: Spectrum, n: int, draws: int = 1000) -> tuple[float, np.ndarray]:
    seconds, found = timed(lambda: simulate(spectrum, n, draws=draws).variance, repeats=5)
    return seconds / draws, found
