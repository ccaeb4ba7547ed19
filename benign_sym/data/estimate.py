"""The true spectrum, estimated from that of a sample.

With N rows, each sample eigenvalue is inflated by about 1/N of the sum of the smaller ones. That
is easy to undo where it is small. Elsewhere the Marchenko-Pastur equation is inverted: if the
sample has d(t) = sum s / (s + t), the truth has the same d at the level t / (1 - d(t) / N).
Ridge on n < N points depends on the spectrum through d at just those levels.
"""

import numpy as np

RELIABLE = 50  # an eigenvalue this many times its inflation is corrected by itself


def true_spectrum(sample: np.ndarray, rows: int, p: int) -> tuple[np.ndarray, int]:
    """Up to p eigenvalues, from the positive sample ones in falling order; and how many of them
    were estimated one by one."""
    inflation = (np.cumsum(sample[::-1])[::-1] - sample) / rows
    before = np.arange(len(sample))
    reliable = (sample >= RELIABLE * inflation) & (before < rows / 2)
    k = len(sample) if reliable.all() else int(reliable.argmin())
    head = ((sample - inflation) * rows / (rows - before))[:k]
    if k == len(sample):
        return head, k
    return np.concatenate([head, _invert(sample[k:] * rows / (rows - k), rows - k, p - k)]), k


def _invert(sample: np.ndarray, rows: int, p: int) -> np.ndarray:
    from scipy.optimize import nnls  # slow to import

    low = min(sample[-1], sample.sum() / p) / 10
    grid = np.geomspace(low, sample[0], 400)
    t = np.geomspace(low, 100 * sample[0], 80)[:, None]
    d = (sample / (sample + t)).sum(axis=1, keepdims=True)
    # Close to d = N the level is mostly noise.
    usable = (d < 0.9 * rows).ravel()
    level = (t / (1 - d / rows))[usable]
    equations = np.vstack([grid / (grid + level) / d[usable], np.full(len(grid), 1 / p)])
    sizes = np.linalg.norm(equations, axis=0)
    weights = nnls(equations / sizes, np.ones(len(equations)), maxiter=100_000)[0] / sizes
    # Each eigenvalue is the mean of one unit of weight, counted from the top.
    counts, traces = (np.cumsum([0, *w[::-1]]) for w in (weights, weights * grid))
    values = np.diff(np.interp(np.arange(p + 1), counts, traces))
    return values[values > low / 2]
