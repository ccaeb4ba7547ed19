"""Checks on the numbers that users pass to the data models."""

import math
from typing import Any

import numpy as np

from benign_sym.errors import InputError


def whole(value: Any, name: str, least: int, most: int) -> int:
    """`value` as an int. A float such as 1e9 is accepted if it is whole."""
    try:
        if value == int(value) and least <= value <= most:
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} is {value!r}: use a whole number from {least:,} to {most:,}.")


def number(value: Any, name: str, least: float = -math.inf, most: float = math.inf) -> float:
    array = floats(value, name)
    if array.ndim or not least <= array <= most:
        bounds = [f"at least {least:g}"] * (least > -math.inf)
        bounds += [f"at most {most:g}"] * (most < math.inf)
        wanted = ", ".join(["one number", *bounds])
        raise InputError(f"{name} is {value!r}: use {wanted}.")
    return float(array)


def floats(values: Any, name: str, dimensions: int = 1) -> np.ndarray:
    """Finite float64 numbers, in an array of at most this many dimensions."""
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked entries: fill them in, or drop them.")
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO" or values is None:
            raise TypeError
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must hold real numbers within the range of float64.") from None
    if array.ndim > dimensions or array.size == 0:
        wanted = "a list" if dimensions == 1 else "a matrix"
        raise InputError(f"{name} has shape {array.shape}: give {wanted} of one or more numbers.")
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(array))[0].tolist()
        raise InputError(
            f"{name}{where or ''} is {array[tuple(where)]}: replace it with a finite number."
        )
    return array
