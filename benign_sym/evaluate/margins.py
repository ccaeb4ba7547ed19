"""Relations in floats. A margin is positive where it holds, negative where it fails, else nan."""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from benign_sym.evaluate.float_forms import Array

TINY = 1e-300  # the margin of an exact tie, with the sign that its comparison gives it
FAR = 700.0  # the margin of what is plainly true


def only_finite(x: Array) -> Array:
    """With nan for the infinities."""
    return x + 0 * x


def filled(x: Array, value: float) -> Array:
    """With a value for nan."""
    return np.where(x == x, x, value)


def log_ratio(left: Iterable[Array], right: Iterable[Array]) -> tuple[Array, Array]:
    """log(a / b) and a, where a is what makes the right side larger, and b the left.

    Terms are sorted by sign, so that the result has a slope wherever the sides have one.
    """
    above = below = TINY
    for term in right:
        gain = np.maximum(term, 0)
        above, below = above + gain, below + (gain - term)
    for term in left:
        loss = np.maximum(term, 0)
        above, below = above + (loss - term), below + loss
    gap = np.log(above / below)
    if not abs(gap).max(initial=0) < 600:  # the ratio itself may leave the range of floats
        far = np.log(above) - np.log(below)
        gap = np.where(abs(far) < 1, gap, only_finite(far))
    return gap, above


def conjunction(*margins: Array) -> Array:
    return _kleene(reduce(np.minimum, margins), reduce(np.fmin, margins))


def conjunction_along(margins: Array) -> Array:
    """Over the first axis."""
    return _kleene(np.minimum.reduce(margins), np.fmin.reduce(margins))


def _kleene(least: Array, least_defined: Array) -> Array:
    """A failure counts even beside an undefined operand."""
    return np.where(least_defined < 0, least_defined, least)
