"""Draws of the sources. Each float is taken at its exact value when a draw is certified."""

import numpy as np
from numpy.random import Generator

from benign_sym.data.design import Design
from benign_sym.data.entries import Entries, distribution
from benign_sym.language.chance import ANY
from benign_sym.sample.layout import Layout

Shape = tuple[int, int, int]  # draws, rows, columns


def of_law(law: Entries | str, rng: Generator, shape: Shape) -> np.ndarray:
    if 0 in shape:
        return np.zeros(shape)
    if law == ANY:
        return unconstrained(rng, shape)
    if law == "laplace":
        return rng.laplace(0, 0.5**0.5, shape)
    if law == "uniform":
        return rng.uniform(-(3**0.5), 3**0.5, shape)
    draws, rows, columns = shape  # a vector is one sample, whose coordinates may be dependent
    return distribution(law).draw(rng, (draws, 1, rows) if columns == 1 else shape).reshape(shape)


def reduced_design(layout: Layout, rng: Generator, draws: int) -> np.ndarray:
    pieces = []
    for count, reduced in layout.pieces:
        pieces.append(Design([count], layout.n, reduce=reduced).draw(rng, draws))
        if reduced:
            pieces.append(np.zeros((draws, layout.n, 1)))
    return np.concatenate(pieces, axis=-1)


def unconstrained(rng: Generator, shape: Shape) -> np.ndarray:
    """Matrices of short dyadic numbers: generic ones, and each way of being degenerate."""
    draws, rows, columns = shape
    generic = np.round(8 * rng.standard_normal(shape)) / 4
    small = rng.integers(-2, 3, shape).astype(float)
    unit = np.eye(rows, columns)
    families = np.broadcast_arrays(
        generic,
        small,
        small * (rng.random(shape) < 0.5),
        np.abs(generic),
        generic * 2.0 ** rng.integers(-4, 5, (draws, 1, columns)),
        generic * 2.0 ** rng.integers(-4, 5, (draws, rows, 1)),
        generic[:, :, :1] * small[:, :1, :],
        np.take_along_axis(generic, rng.integers(rows, size=(draws, rows, 1)), 1),
        generic * unit,
        unit + small * (rng.random(shape) < 0.5 / columns) / 8,
        np.sign(small[:, :1, :1] + 1),
    )
    chosen = rng.choice(len(families), draws, p=np.array([6, 3, 2, 1, 1, 1, 1, 1, 2, 1, 1]) / 20)
    if draws >= 6:  # the flattest spectrum and the most peaked are where most bounds are tight
        chosen[rng.choice(draws, 2, replace=False)] = 9, 10
    return np.array([families[family][draw] for draw, family in enumerate(chosen)])


def positive(rng: Generator, shape: Shape) -> np.ndarray:
    return rng.integers(1, 4, shape) * 2.0 ** rng.integers(-6, 3, (shape[0], 1, 1))
