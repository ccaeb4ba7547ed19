"""Distributions of Z, the whitened data. Rows are independent, symmetric and isotropic."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from benign_sym.data.arguments import number
from benign_sym.errors import InputError

Shape = tuple[int, ...]


class Entries(ABC):
    @abstractmethod
    def draw(self, rng: Generator, shape: Shape) -> np.ndarray:
        """Floats, with the coordinates of a row along the last axis."""


@dataclass(frozen=True)
class Gaussian(Entries):
    def draw(self, rng: Generator, shape: Shape) -> np.ndarray:
        return rng.standard_normal(shape)


@dataclass(frozen=True)
class Rademacher(Entries):
    """-1 or 1."""

    def draw(self, rng: Generator, shape: Shape) -> np.ndarray:
        return np.where(rng.integers(2, size=shape, dtype=bool), 1.0, -1.0)


@dataclass(frozen=True)
class Sparse(Entries):
    """Three points: non-zero with probability `density`, and then ±1/sqrt(density)."""

    density: float = 0.25

    def __post_init__(self) -> None:
        number(self.density, "density", 1e-12, 1)

    def draw(self, rng: Generator, shape: Shape) -> np.ndarray:
        uniform = rng.uniform(-1, 1, shape)
        present = np.abs(uniform) <= float(self.density)
        return np.sign(uniform, out=uniform) * present / math.sqrt(self.density)


@dataclass(frozen=True)
class Student(Entries):
    """Heavy tails: Student's t at variance 1. Only the moments below `dof` are finite."""

    dof: float = 5

    def __post_init__(self) -> None:
        number(self.dof, "dof", 2.001)

    def draw(self, rng: Generator, shape: Shape) -> np.ndarray:
        return rng.standard_t(float(self.dof), shape) * math.sqrt(1 - 2 / self.dof)


@dataclass(frozen=True)
class Sphere(Entries):
    """Dependent coordinates: each row is uniform on the sphere of radius sqrt(p)."""

    def draw(self, rng: Generator, shape: Shape) -> np.ndarray:
        rows = rng.standard_normal(shape)
        rows *= math.sqrt(shape[-1]) / np.linalg.norm(rows, axis=-1, keepdims=True)
        return rows


@dataclass(frozen=True)
class ScaledRows(Entries):
    """Dependent coordinates: with probability `chance` a whole row has variance `low`.

    The other rows are larger, so that the variance is 1 overall. `low=0` gives rows of zeros.
    """

    base: Entries = Gaussian()
    low: float = 0.5
    chance: float = 0.5

    def __post_init__(self) -> None:
        number(self.low, "low", 0, 1)
        number(self.chance, "chance", 0, 0.999)

    def draw(self, rng: Generator, shape: Shape) -> np.ndarray:
        low, chance = float(self.low), float(self.chance)
        high = (1 - low * chance) / (1 - chance)
        rows = self.base.draw(rng, shape)
        rows *= np.sqrt(np.where(rng.random((*shape[:-1], 1)) < chance, low, high))
        return rows


NAMED: dict[str, Entries] = {
    "gaussian": Gaussian(),
    "rademacher": Rademacher(),
    "sparse": Sparse(),
    "student": Student(),
    "sphere": Sphere(),
    "scaled-rows": ScaledRows(),
}


def distribution(entries: Entries | str) -> Entries:
    if isinstance(entries, Entries):
        return entries
    if isinstance(entries, str) and entries.lower() in NAMED:
        return NAMED[entries.lower()]
    raise InputError(f"entries is {entries!r}: use one of {', '.join(NAMED)}.")
