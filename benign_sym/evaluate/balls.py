"""Certified numbers: rationals while they can be, balls after that.

A comparison of balls is False when it is undecided, so none is ever negated here.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import eq, ge, gt, le, lt
from typing import Any

from flint import arb, fmpq, fmpz

Number = Any  # fmpq or arb
RATIONAL_BITS = 40_000  # a longer power is taken in balls


class Undefined(ArithmeticError):
    """The expression certainly has no value here. The message says why."""


class Unknown(ArithmeticError):
    """This precision, or this much work, cannot tell."""


def certified(number: Any) -> Number:
    if isinstance(number, (arb, fmpq)):
        return number
    return fmpq(
        *(number if isinstance(number, (Fraction, int)) else Fraction(number)).as_integer_ratio()
    )


def fraction(number: Number) -> Fraction:
    """A rational itself, or the centre of a ball."""
    if isinstance(number, fmpq):
        return Fraction(int(number.p), int(number.q))
    mantissa, exponent = number.mid().man_exp() if number.is_finite() else (0, RATIONAL_BITS)
    if abs(exponent) >= RATIONAL_BITS:
        raise Unknown
    return int(mantissa) * Fraction(2) ** int(exponent)


def sign(x: Number) -> int:
    if x > 0:
        return 1
    if x < 0:
        return -1
    if x == 0:
        return 0
    raise Unknown


def compare(relation: str, gap: Number) -> bool:
    """Whether `gap <relation> 0`."""
    holds, fails = _CERTAINLY[relation]
    if holds(gap, 0):
        return True
    if fails(gap, 0):
        return False
    raise Unknown


def _differs(a: Number, b: Number) -> bool:
    return a < b or a > b


_CERTAINLY: dict[str, tuple[Callable[..., bool], Callable[..., bool]]] = {
    "<": (lt, ge),
    "<=": (le, gt),
    ">": (gt, le),
    ">=": (ge, lt),
    "==": (eq, _differs),
    "!=": (_differs, eq),
}


def whole(x: Number, role: str) -> int:
    if isinstance(x, fmpq) and x.q == 1:
        return int(x.p)
    if isinstance(x, arb) and (x.contains_integer() or not x.is_finite()):
        if not x.is_exact():
            raise Unknown
        return int(floor(x).p)
    raise Undefined(f"{role} is not an integer")


def floor(x: Number) -> fmpq:
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    if abs(x) < arb(2) ** RATIONAL_BITS and (result := x.floor().unique_fmpz()) is not None:
        return fmpq(result)
    raise Unknown


def maximum(*values: Number) -> Number:
    def larger(a: Number, b: Number) -> Number:
        if isinstance(a, fmpq) and isinstance(b, fmpq):
            return max(a, b)
        return a if a - b >= 0 else b if a - b <= 0 else arb(a).max(arb(b))

    return reduce(larger, values)


def radicand(x: Number) -> Number:
    if compare("<", x):
        raise Undefined("a root of a negative number")
    return x


def power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, fmpq) and exponent.q == 1:
        return _whole_power(base, int(exponent.p))
    if sign(base) == 0:
        return _whole_power(fmpq(0), sign(exponent))
    if base < 0 and isinstance(exponent, arb) and not exponent.is_finite():
        raise Unknown
    if base < 0 and isinstance(exponent, arb) and exponent.contains_integer():
        return _whole_power(base, whole(exponent, "the exponent"))
    radicand(base)
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q <= base.height_bits():
        top, bottom = (part.root(int(exponent.q)) for part in (base.p, base.q))
        if fmpq(top, bottom) ** int(exponent.q) == base:
            return _whole_power(fmpq(top, bottom), int(exponent.p))
    return fmpq(1) if base == 1 else finite(arb(base) ** arb(exponent))


def _whole_power(base: Number, exponent: int) -> Number:
    if exponent < 0 and sign(base) == 0:
        raise Undefined("a division by zero")
    if exponent == 0:
        return fmpq(1)
    if isinstance(base, fmpq):
        if base in (0, 1, -1):
            return base if exponent % 2 else abs(base)
        if abs(exponent) == 1 or base.height_bits() * abs(exponent) <= RATIONAL_BITS:
            return base**exponent
    if base == 0:
        return fmpq(0)
    if arb(base).contains(0):  # flint's power of such a ball is nan
        return finite(arb(0, (abs(base).upper() ** fmpz(exponent)).upper()))
    return finite(arb(base) ** fmpz(exponent))


def log(x: Number) -> Number:
    if compare("<=", x):
        raise Undefined("the logarithm of a number that is not positive")
    return fmpq(0) if x == 1 else finite(arb(x).log())


def exp(x: Number) -> Number:
    return fmpq(1) if x == 0 else finite(arb(x).exp())


def finite(x: arb) -> arb:
    if not x.is_finite():
        raise Unknown
    return x
