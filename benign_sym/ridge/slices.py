"""Exact products of a float matrix with vectors of big integers, at the speed of BLAS.

The matrix is cut into slices of a few bytes and each vector into single bytes. Every partial sum
in a product of the two is then an integer of at most 2^53, so float64 computes it exactly, in
whatever order BLAS adds.
"""

import math
from dataclasses import dataclass

import numpy as np

# Entries that span more bits than this are cheaper in ball arithmetic.
MOST_BITS = 320


@dataclass(frozen=True)
class Sliced:
    """An integer matrix: the sum over s of slices[s] * 256^(width * s)."""

    slices: list[np.ndarray]
    width: int

    @property
    def bits(self) -> int:
        """No entry exceeds 2^bits in size."""
        return 8 * self.width * len(self.slices) - 1

    @property
    def T(self) -> "Sliced":
        return Sliced([piece.T for piece in self.slices], self.width)

    def times(self, digits: np.ndarray) -> np.ndarray:
        """The product with a vector; both vectors are in the form that `to_digits` gives."""
        places = len(digits)
        # Seven more bytes hold the carries out of a 53-bit number.
        total = np.zeros(
            (places + self.width * (len(self.slices) - 1) + 7, len(self.slices[0])), dtype=np.int64
        )
        floats = digits.astype(float)
        for s, piece in enumerate(self.slices):
            total[self.width * s : self.width * s + places] += (floats @ piece.T).astype(np.int64)
        for place in range(len(total) - 1):
            total[place + 1] += total[place] >> 8
        total[:-1] &= 255
        return total


def cut(matrix: np.ndarray) -> tuple[Sliced, int] | None:
    """N and e with matrix = N * 2^e exactly, or None if the entries span too many bits."""
    # A slice's entries reach 2^(8 * width - 1), a digit 2^8, and max(shape) products are added.
    width = min(4, (46 - max(matrix.shape).bit_length()) // 8)
    top = math.frexp(max(matrix.max(), -matrix.min()))[1]
    shift = 8 * width - 1 - top
    with np.errstate(under="ignore"):
        rest = np.ldexp(matrix, shift)
    if shift < 0 and np.count_nonzero(rest) != np.count_nonzero(matrix):
        return None
    slices: list[np.ndarray] = []
    while 8 * width * len(slices) < MOST_BITS:
        slices.insert(0, np.rint(rest))
        rest -= slices[0]
        if not rest.any():
            sliced = Sliced(slices, width)
            return sliced, top - sliced.bits
        rest *= 256.0**width
    return None


def to_digits(integers: list[int]) -> np.ndarray:
    """One row for each byte, the lowest first. The last row carries the sign."""
    places = bit_length(integers) // 8 + 1
    raw = b"".join([value.to_bytes(places, "little", signed=True) for value in integers])
    table = np.frombuffer(raw, dtype=np.uint8).reshape(-1, places).T
    digits = table.astype(np.int64)
    digits[-1] = table[-1].view(np.int8)
    return digits


def from_digits(digits: np.ndarray) -> list[int]:
    places, raw = len(digits), digits.astype(np.uint8).T.tobytes()
    return [
        int.from_bytes(raw[start : start + places], "little", signed=True)
        for start in range(0, len(raw), places)
    ]


def bit_length(integers: list[int]) -> int:
    """The least b such that every entry is below 2^b in size."""
    return max(max(integers), -min(integers)).bit_length()
