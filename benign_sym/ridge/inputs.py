"""Users' numbers, each taken at its exact value."""

import math
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np
from mpmath.libmp import finf, fnan, fninf, to_rational

from benign_sym import limits
from benign_sym.errors import InputError


def exact_number(value: Any, name: str) -> Fraction:
    if isinstance(value, np.ndarray | np.bool_) and value.ndim == 0:
        value = value.item()
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    try:
        if not hasattr(value, "_mpf_"):
            return Fraction(*value.as_integer_ratio())
        if value._mpf_ not in (finf, fninf, fnan):
            return Fraction(*to_rational(value._mpf_))
    except AttributeError:
        raise InputError(
            f"{name} is a {type(value).__name__}: use a float, an integer or a Fraction."
        ) from None
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{name} is {value}: replace it with a finite number.")


def exact_array(values: Any, name: str) -> np.ndarray:
    """`values` in float64 where that changes no entry, and otherwise as Fractions."""
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked entries: fill them in, or drop their rows.")
    if not isinstance(values, np.ndarray) and hasattr(values, "tolist"):
        values = values.tolist()
    try:
        # Left to itself, numpy would round a large integer that is listed beside a float.
        array = np.asarray(values, dtype=None if hasattr(values, "__array__") else object)
    except ValueError:
        raise InputError(f"The rows of {name} differ in shape: make them equal.") from None
    if array.size > limits.RIDGE_ENTRIES:
        raise InputError(
            f"{name} has {array.size:,} entries, and the limit is {limits.RIDGE_ENTRIES:,}."
        )
    if _holds_floats(array):
        floats = array.astype(float, copy=False)
        if np.isfinite(floats).all():
            return floats
        where = tuple(np.argwhere(~np.isfinite(floats))[0].tolist())
        exact_number(floats[where], f"{name}{list(where)}")

    fractions = np.empty(array.shape, dtype=object)
    for where, value in np.ndenumerate(array):
        if isinstance(value, list | tuple):
            raise InputError(f"The rows of {name} differ in length: make them equal.")
        fractions[where] = exact_number(value, f"{name}{list(where)}")
    return fractions.astype(float) if all(map(_is_float, fractions.flat)) else fractions


def over_one_denominator(vector: np.ndarray) -> tuple[list[int], int]:
    ratios = [value.as_integer_ratio() for value in vector.tolist()]
    denominator = math.lcm(*{bottom for _, bottom in ratios})
    return [top * (denominator // bottom) for top, bottom in ratios], denominator


def _holds_floats(array: np.ndarray) -> bool:
    if array.dtype.kind in "biu":
        return array.size == 0 or max(int(array.max()), -int(array.min())) <= 2**53
    if array.dtype.kind == "f":
        return array.dtype.itemsize <= 8
    return array.dtype.kind == "O" and set(map(type, array.flat)) <= {float, np.float64}


def _is_float(value: Fraction) -> bool:
    try:
        return float(value).as_integer_ratio() == value.as_integer_ratio()
    except OverflowError:
        return False
