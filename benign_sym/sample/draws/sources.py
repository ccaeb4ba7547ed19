"""Draws of the sources. Each float is taken at its exact value when a draw is certified."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from benign_sym.data.design import Design
from benign_sym.data.entries import Entries, distribution
from benign_sym.language.chance import ANY

Shape = tuple[int, int, int]  # draws, rows, columns
Pieces = tuple[tuple[int, bool], ...]  # of a Z with reduced blocks: see `Layout`


class Recipe(NamedTuple):
    """All that the draws of one source depend on."""

    law: Entries | str
    seed: tuple[int, ...]
    shape: Shape
    pieces: Pieces
    depth: int  # of its scope: the number of axes in front of a matrix
    parameter: Any  # the chance of a negative sign; or else a factor, or None


def drawn(recipe: Recipe) -> np.ndarray:
    law, seed, shape, pieces, depth, parameter = recipe
    draws = _standard(law, seed, shape, pieces).reshape(shape[0], *[1] * (depth - 1), *shape[1:])
    if law == "signs":
        return np.where(draws < parameter, -1.0, 1.0)
    return draws if parameter is None else draws * parameter


@lru_cache(maxsize=4)  # the rungs of a ladder often differ in their scales alone
def _standard(
    law: Entries | str, seed: tuple[int, ...], shape: Shape, pieces: Pieces
) -> np.ndarray:
    rng = np.random.default_rng(seed)
    draws = _reduced_design(pieces, rng, shape) if pieces else _of_law(law, rng, shape)
    draws.flags.writeable = False
    return draws


def _of_law(law: Entries | str, rng: Generator, shape: Shape) -> np.ndarray:
    if 0 in shape:
        return np.zeros(shape)
    if law == "signs":
        return rng.random(shape)
    if law == "positive":
        return rng.integers(1, 4, shape) * 2.0 ** rng.integers(-6, 3, (shape[0], 1, 1))
    if law == ANY:
        return _unconstrained(rng, shape)
    if law == "laplace":
        return rng.laplace(0, 0.5**0.5, shape)
    if law == "uniform":
        return rng.uniform(-(3**0.5), 3**0.5, shape)
    draws, rows, columns = shape  # a vector is one sample, whose coordinates may be dependent
    return distribution(law).draw(rng, (draws, 1, rows) if columns == 1 else shape).reshape(shape)


def _reduced_design(pieces: Pieces, rng: Generator, shape: Shape) -> np.ndarray:
    (draws, n, _), columns = shape, []
    for count, reduced in pieces:
        if reduced:
            columns += [Design([count], n).draw(rng, draws), np.zeros((draws, n, 1))]
        else:
            columns.append(rng.standard_normal((draws, n, count)))
    return np.concatenate(columns, axis=-1)


def _unconstrained(rng: Generator, shape: Shape) -> np.ndarray:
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
