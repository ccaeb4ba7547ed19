"""A vector that is known to within a radius: what both certified solvers return."""

from dataclasses import dataclass
from fractions import Fraction

from mpmath import mp, mpf
from mpmath.libmp import from_man_exp, from_rational, round_ceiling


@dataclass(frozen=True)
class Enclosure:
    """Entry i lies within `radius` of numerators[i] * unit."""

    numerators: list[int]
    unit: Fraction
    radius: Fraction

    @property
    def largest(self) -> Fraction:
        return max(map(abs, self.numerators)) * self.unit

    def has(self, digits: int) -> bool:
        """Whether it gives this many digits of the largest entry, with room left for rounding."""
        return 2 * self.radius * 10**digits <= self.largest

    def rounded(self, bits: int) -> tuple[list[mpf], mpf]:
        """The entries with `bits` bits in the largest, and a bound on the error of each."""
        largest = self.largest
        exponent = largest.numerator.bit_length() - largest.denominator.bit_length() - bits
        last_place = Fraction(2) ** exponent
        top, bottom = (self.unit / last_place).as_integer_ratio()
        parts = [divmod(value * top + bottom // 2, bottom) for value in self.numerators]
        unchanged = all(rest == bottom // 2 for _, rest in parts)
        error = self.radius + (0 if unchanged else last_place)
        # Built from raw parts, because mpf() would round to mpmath's global precision.
        return (
            [mp.make_mpf(from_man_exp(mantissa, exponent)) for mantissa, _ in parts],
            mp.make_mpf(from_rational(error.numerator, error.denominator, 53, round_ceiling)),
        )
