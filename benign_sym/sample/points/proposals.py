"""Random sites, spread over the shapes of spectrum and signal on which bounds tend to fail."""

import numpy as np
from numpy.random import Generator

from benign_sym.language.chance import ANY
from benign_sym.sample.draws.floats import COLUMN_SCALE
from benign_sym.sample.points.space import BLOCKS, HEAD, IN_HEAD, Space

# What a constant depends on stays moderate, since no gate could keep up with it otherwise.
_MODERATE = np.array([0, 1 / 8, 1 / 4, 1 / 2, 1 / 2, 3 / 4, 1, 3 / 2, 2, 2, 3, 4, 4, 6, 8, 8, -1])


def proposals(space: Space, rng: Generator, size: int, laws: tuple, tiny: float) -> np.ndarray:
    """Random sites. A share `tiny` of them has n and p of a few units."""

    def decades(low: float, high: float, rows: int = 1) -> np.ndarray:
        return 10 ** rng.uniform(low, high, (rows, size))

    def mixed(weights: list[float], *choices: object, rows: int = 1) -> np.ndarray:
        which = rng.choice(len(choices), (rows, size), p=np.divide(weights, sum(weights)))
        return np.choose(which, choices) * 1.0  # type: ignore[arg-type]

    sites, row = np.ones((space.height, size)), space.row
    small = rng.random(size) < tiny
    n = sites[row["n"]] = np.where(small, decades(-0.1, 0.75), decades(0.8, 1.4)).round()
    few = rng.integers(1, 4, (BLOCKS, size))
    head = mixed([6, 3, 1, 1], 0, 1, few[:HEAD], n * decades(-1.2, -0.1, HEAD), rows=HEAD)
    about, huge = n * decades(-0.4, 1, 4), n * decades(1, 5, 4)
    tail = mixed([11, 2, 3, 2], 0, few[HEAD:], about, huge, rows=4)
    tail[-1] = mixed([1, 3, 3], few[:1], about[:1], huge[:1])
    counts = np.concatenate([head, tail]).round()
    counts = np.where(small, np.minimum(counts, few) * (rng.random(few.shape) < 0.8), counts)
    counts[-1] = np.maximum(counts[-1], 1)
    # The interpolation threshold, where p is about n, is too narrow to be hit by chance.
    square = rng.random(size) < 0.08
    counts[HEAD:, square] = 0
    rest = n[0] + rng.integers(-1, 3, size) - counts.sum(0) * rng.integers(2, size=size)
    counts[-1, square] = np.maximum(rest, 1)[square]
    sites[row["count"]] = counts

    steps = mixed([2, 3, 1], 1, decades(0, 0.7, BLOCKS), decades(0, 2, BLOCKS), rows=BLOCKS)
    values = np.cumprod(np.where(counts > 0, steps, 1)[::-1], axis=0)[::-1]
    level = (values * counts)[HEAD:].sum(0) / n
    values[:HEAD] *= np.maximum(mixed([1, 4], 1, level / values[HEAD] * decades(-1.5, 2.5)), 1)
    values *= mixed([1, 1, 1], 1 / values[-1], 1 / values[0], decades(-2, 2) / level)
    sites[row["eig"]] = values
    sites[row["lam"]] = mixed([4, 3, 3], 0, decades(-2, 2), -decades(-1.5, 1))
    sites[row["beyond"]] = mixed([12, 1], 1, decades(0, 1.5))
    for name in sorted(space.sequences.keys() - {"eig"}):
        weight = values ** rng.choice([-0.5, 0, 0.5], size) / np.sqrt(np.maximum(counts, 1))
        # A bound is a sum of terms, and a wrong one shows where it stands alone.
        block = np.arange(BLOCKS)[:, None]
        alone = block == np.argmax(rng.random(counts.shape) * (counts > 0), axis=0)
        some = rng.random(counts.shape) < 0.6
        shapes = np.broadcast_arrays(some, block < HEAD, block >= HEAD, alone, True)
        support = np.choose(rng.choice(5, size, p=[0.15, 0.35, 0.15, 0.2, 0.15]), shapes)
        support = support | ~(support * counts).any(0)
        sign = support * mixed([5, 2], 1, -1, rows=BLOCKS)
        sites[row[name]] = sign * weight * decades(-0.7, 0.7, BLOCKS) * decades(-1, 1.5)
    for name in space.reals:
        unit, tail_sum = rng.random((1, size)), level * n
        sites[row[name]] = mixed(
            [5, 3, 2, 1, 1, 1, 1, 0 if space.coarse else 2],
            *(decades(-1.3, 1.3), unit, unit * n**0.5, unit * n, tail_sum * decades(-1, 2)),
            *(0, -decades(-1, 1), decades(-5, 4)),
        )
    k, p = counts[:HEAD].sum(0), counts.sum(0)
    for name in space.integers:
        anywhere = np.cumsum(counts, axis=0)[rng.integers(BLOCKS, size=size), range(size)]
        sites[row[name]] = mixed(
            [2, 2, 1, 1, 1, 2, 1, 3],
            *(1, few[:1] + 1, 0, k, k + 1, anywhere, p, n * rng.random(size)),
        )
    for name in sorted(space.fixed & {*space.reals, *space.integers}):
        sites[row[name]] = rng.choice(_MODERATE, size)
    for name in (*space.scales, COLUMN_SCALE):
        rows = BLOCKS if name == COLUMN_SCALE else 1
        sites[row[name]] = 2 ** mixed([3, 1], 0, rng.integers(-4, 5, (rows, size)), rows=rows)
    if not space.coarse:
        apart = np.where(IN_HEAD[:, None], 1, decades(-2, 0.5))
        sites[row[COLUMN_SCALE]] *= mixed([1, 2], 1, decades(-3, 2)) * apart
    if ANY not in laws:
        sites[row[COLUMN_SCALE]] = 1
    sites[row["law"]] = rng.integers(len(laws), size=size)
    # A claim that is not scale-free often fails only far from 1.
    scale = np.where(
        small & space.coarse, 1, mixed([3, 2, 2], 1, decades(-4.5, -2), decades(2, 4.5))
    )
    for name in space.sequences:
        sites[row[name]] *= scale ** (1 if name == "eig" else rng.choice([-0.5, 0, 0.5, 0.5], size))
    if space.integers:
        _single_out(space, sites, rng.random(size) < 0.15)
    return sites


def _single_out(space: Space, sites: np.ndarray, chosen: np.ndarray) -> None:
    """Put each signal on coordinate k + 1 alone, and point each index at it."""
    counts = sites[space.row["count"]]
    counts[HEAD, chosen] = 1
    for name in set(space.integers) - space.fixed:
        sites[space.row[name], chosen] = counts[: HEAD + 1, chosen].sum(0)
    for name in space.sequences.keys() - {"eig"}:
        signal = sites[space.row[name]]
        signal[:, chosen] = abs(signal[:, chosen]).max(0) * (np.arange(BLOCKS) == HEAD)[:, None]
