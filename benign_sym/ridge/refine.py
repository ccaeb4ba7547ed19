"""The fast path: invert once in float64, then refine with exact residuals.

Write the smaller system as M z = b, with M = NN' + ridge * I and N an integer matrix. Floats only
propose steps. The error of z is at most |M^-1| |b - M z|, where the residual is exact and the
norm of the inverse is bounded with every rounding error counted.
"""

import math
from fractions import Fraction

import numpy as np

from benign_sym.ridge.enclosure import Enclosure
from benign_sym.ridge.inputs import over_one_denominator
from benign_sym.ridge.inverse import verified_inverse
from benign_sym.ridge.slices import Sliced, bit_length, cut, from_digits, to_digits

STEP_BITS = 47  # six bytes with the sign; a float64 step is rarely better than that
TWO = Fraction(2)


def refine(X: np.ndarray, y: np.ndarray, lam: Fraction, bits: int) -> Enclosure | None:
    """The coefficients to about `bits` bits, or None where float64 is too weak to start."""
    wide = X.shape[0] <= X.shape[1]
    rows = X if wide else X.T
    if (pieces := cut(rows)) is None:
        return None
    N, exponent = pieces
    ridge = lam / TWO ** (2 * exponent)

    # Floats work on M / 2^size = SS' + ridge / 2^size, where nothing is above 1.
    half = max(N.bits, (math.ceil(abs(ridge)).bit_length() + 1) // 2)
    size, scaled = 2 * half, np.ldexp(rows, -exponent - N.bits)
    S = scaled if half == N.bits else np.ldexp(scaled, N.bits - half)
    if (inverse := verified_inverse(S, float(ridge / 2**size))) is None:
        return None

    b, denominator = over_one_denominator(y)
    if not wide:
        b = from_digits(N.times(to_digits(b)))
    # If no entry of the residual reaches 2^r, no coefficient is off by 2^(r + gain). One factor
    # of sqrt(len(b)) turns entries into a length; a column of N brings another.
    gain = inverse.bits - size + len(b).bit_length() + (N.bits if wide else 0)
    iterate = _Iterate(N, ridge, b)
    largest = None
    # A step gains tens of bits. Should it not, the radius says so and the caller moves on.
    for _ in range((bits + size) // 2):
        if not any(iterate.residual):
            break
        if largest is not None and iterate.residual_bits() + gain <= largest - bits:
            break
        direction, power = iterate.residual_as_floats()
        step = inverse.times(direction)
        if largest is None:
            first = scaled.T @ step if wide else step
            largest = _bits(first) + power - size + (N.bits if wide else 0)
        iterate.add(step, power - size)

    numerators = from_digits(N.T.times(to_digits(iterate.z))) if wide else iterate.z
    scale = 1 / (TWO**exponent * denominator)
    radius = TWO ** (iterate.residual_bits() + gain) * scale if any(iterate.residual) else 0
    return Enclosure(numerators, scale / 2**iterate.point, Fraction(radius))


class _Iterate:
    """The point z / 2^point, whose residual is exactly residual / (2^point * ridge.denominator)."""

    def __init__(self, N: Sliced, ridge: Fraction, b: list[int]) -> None:
        self.N, self.top, self.bottom = N, ridge.numerator, ridge.denominator
        self.z, self.point = [0] * len(b), 0
        self.residual = [self.bottom * value for value in b]

    def residual_bits(self) -> int:
        """No entry of the true residual reaches 2 to this power."""
        return bit_length(self.residual) - self.point - (self.bottom.bit_length() - 1)

    def residual_as_floats(self) -> tuple[np.ndarray, int]:
        """r and e such that the true residual is close to r * 2^e."""
        drop, bottom_bits = max(0, bit_length(self.residual) - 64), self.bottom.bit_length()
        floats = np.array([float(value >> drop) for value in self.residual])
        return floats / (self.bottom / 2**bottom_bits), drop - self.point - bottom_bits

    def add(self, step: np.ndarray, power: int) -> None:
        """Moves by about step * 2^power."""
        keep = STEP_BITS - _bits(step)
        move = np.ldexp(step, keep).astype(np.int64).tolist()
        image = from_digits(self.N.times(self.N.T.times(to_digits(move))))
        place = power - keep + self.point
        old, new = max(0, -place), max(0, place)
        self.point += old
        self.z = [(z << old) + (m << new) for z, m in zip(self.z, move, strict=True)]
        self.residual = [
            (r << old) - ((self.bottom * g + self.top * m) << new)
            for r, g, m in zip(self.residual, image, move, strict=True)
        ]


def _bits(vector: np.ndarray) -> int:
    return math.frexp(np.abs(vector).max())[1]
