"""The search's polynomials. Exponents may be negative or fractional.

A monomial is one integer whose digits are its exponents, so that multiplying is adding.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import gcd
from operator import floordiv
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from benign_sym.prove.trusted.terms import ZERO, Exhausted, Term, make, spend, term

UNIT = 720  # an exponent of 1
_DIGIT = 24
_MOST_ATOMS = 2000  # each lengthens the monomials, and so slows every step


@lru_cache(maxsize=1 << 16)
def powers(monomial: int) -> tuple[tuple[int, int], ...]:
    """Each atom of a monomial, by its number, with its exponent in units."""
    found = []
    while monomial:
        atom = abs(monomial).bit_length() // _DIGIT
        shift = atom * _DIGIT
        exponent = (monomial + (1 << shift >> 1)) >> shift
        found.append((atom, exponent))
        monomial -= exponent << shift
    return tuple(reversed(found))


def power(atom: int, exponent: int = UNIT) -> int:
    return exponent << (atom * _DIGIT)


class Selection:
    """Picks out the part of a monomial that is in some of the atoms, in one step."""

    def __init__(self, atoms: Sequence[Any], is_chosen: Callable[[int], bool]) -> None:
        self._atoms, self._is_chosen = atoms, is_chosen
        self._seen = self._mask = self._bias = self._chosen_bias = 0

    def __call__(self, monomial: int) -> int:
        while self._seen < len(self._atoms):
            self._bias += power(self._seen, 1 << _DIGIT >> 1)  # so that no digit is negative
            self._mask += power(self._seen, (1 << _DIGIT) - 1) * self._is_chosen(self._seen)
            self._seen, self._chosen_bias = self._seen + 1, self._bias & self._mask
        return ((monomial + self._bias) & self._mask) - self._chosen_bias


def exponent_of(atom: int, monomial: int) -> int:
    return next((exponent for other, exponent in powers(monomial) if other == atom), 0)


@lru_cache(maxsize=1 << 14)
def numerator(monomial: int) -> int:
    return sum(power(atom, exponent) for atom, exponent in powers(monomial) if exponent > 0)


def exact_root(number: fmpq, degree: int) -> fmpq | None:
    if degree == 1:
        return number
    root = fmpq(number.p.root(degree), number.q.root(degree)) if number > 0 else None
    return root if root is not None and root**degree == number else None


def scaled(monomial: int, factor: fmpq) -> int | None:
    """The monomial to a rational power, if its exponents stay whole numbers of units."""
    if any(exponent * factor.p % factor.q for _, exponent in powers(monomial)):
        return None
    return monomial * int(factor.p) // int(factor.q)


class Poly(dict[int, fmpq]):
    """Coefficients by monomial, none of them zero. It is never changed once built."""

    @staticmethod
    def of(monomial: int = 0, factor: Any = 1) -> "Poly":
        return Poly({monomial: fmpq(factor)} if factor else {})

    @staticmethod
    def total(pairs: Iterable[tuple[int, fmpq]]) -> "Poly":
        found: dict[int, fmpq] = {}
        for monomial, factor in pairs:
            found[monomial] = found[monomial] + factor if monomial in found else factor
        return Poly({monomial: factor for monomial, factor in found.items() if factor})

    @staticmethod
    def added(polys: Iterable["Poly"]) -> "Poly":
        return Poly.total(pair for poly in polys for pair in poly.items())

    def __add__(self, other: "Poly") -> "Poly":
        return Poly.total((*self.items(), *other.items()))

    def __neg__(self) -> "Poly":
        return Poly({monomial: -factor for monomial, factor in self.items()})

    def __sub__(self, other: "Poly") -> "Poly":
        return self + -other

    def __mul__(self, other: "Poly") -> "Poly":
        spend(2 + len(self) * len(other))
        return Poly.total((m + n, a * b) for m, a in self.items() for n, b in other.items())

    def __pow__(self, exponent: int) -> "Poly":
        result = Poly.of()
        for _ in range(exponent):
            result = result * self
        return result

    def times(self, monomial: int = 0, factor: Any = 1) -> "Poly":
        return Poly({m + monomial: a * factor for m, a in self.items()})

    def side(self, sign: int) -> "Poly":
        """The terms whose coefficients have this sign, made positive."""
        return Poly({m: a * sign for m, a in self.items() if a * sign > 0})

    @property
    def constant(self) -> fmpq | None:
        return None if any(self) else self.get(0, fmpq(0))

    @property
    def key(self) -> tuple[tuple[int, int, int], ...]:
        return tuple(sorted((m, int(a.p), int(a.q)) for m, a in self.items()))

    def atoms(self) -> list[int]:
        return sorted({atom for monomial in self for atom, _ in powers(monomial)})

    def least(self, atom: int) -> int:
        spend(len(self) // 64 * 64)
        return min((exponent_of(atom, monomial) for monomial in self), default=0)

    def content(self) -> fmpq:
        """The positive rational that leaves coprime whole coefficients."""
        common = fmpq(0)
        for factor in self.values():
            common = common.gcd(factor)
        return common


def factorised(poly: Poly) -> tuple[Poly, list[tuple[Poly, int]]]:
    """A single term, and the irreducible factors with their multiplicities."""
    atoms = poly.atoms()
    lowest = [poly.least(atom) for atom in atoms]
    rows = {
        m: [exponent_of(a, m) - low for a, low in zip(atoms, lowest, strict=True)] for m in poly
    }
    steps = [gcd(UNIT, *column) for column in zip(*rows.values(), strict=True)]
    degrees = {tuple(map(floordiv, row, steps)): poly[m] for m, row in rows.items()}
    if not atoms or max(map(sum, degrees)) > 24:
        return Poly.of(), [(poly, 1)]
    spend(100 + 10 * len(poly) * len(atoms))
    number, factors = fmpq_mpoly_ctx.get(("x", len(atoms))).from_dict(degrees).factor()

    def back(row: Iterable[Any]) -> int:
        return sum(power(a, int(e) * step) for a, e, step in zip(atoms, row, steps, strict=True))

    found = [
        (Poly({back(row): a for row, a in f.to_dict().items()}), int(times)) for f, times in factors
    ]
    return Poly.of(sum(map(power, atoms, lowest)), number), found


class Atoms(list[Term]):
    """The terms that polynomials treat as variables, numbered as the search meets them."""

    def __init__(self) -> None:
        self.numbers: dict[Term, int] = {}
        self.likes: dict[int, list[int]] = {}  # monomials that an atom is much like
        self.positions: dict[int, Any] = {}  # of monomials, for telling how near two are
        self._factors: dict[int, list[Term]] = {}

    def number(self, node: Term) -> int:
        if node not in self.numbers:
            if len(self) == _MOST_ATOMS:
                raise Exhausted
            self.numbers[node] = len(self)
            self.append(node)
        return self.numbers[node]

    def poly(self, node: Term) -> Poly:
        return Poly.of(power(self.number(node)))

    def factors(self, monomial: int) -> list[Term]:
        if monomial not in self._factors:
            self._factors[monomial] = [
                self[atom] if exponent == UNIT else self[atom] ** fmpq(exponent, UNIT)
                for atom, exponent in sorted(powers(monomial), key=lambda p: _outline(self[p[0]]))
            ]
        return self._factors[monomial]

    def write(self, poly: Poly) -> Term:
        """The one term that stands for a polynomial."""
        summands = []
        for monomial in sorted(poly, reverse=True):
            factors = self.factors(monomial)
            if poly[monomial] != 1 or not factors:
                factors = [term(poly[monomial]), *factors]
            summands.append(make("mul", *factors) if len(factors) > 1 else factors[0])
        return make("add", *summands) if len(summands) > 1 else next(iter(summands), ZERO)

    def is_integer(self, poly: Poly) -> bool:
        """Whether every monomial is an integer by its form."""
        pairs = (pair for monomial in poly for pair in powers(monomial))
        return all(self[a].integer and e > 0 and e % UNIT == 0 for a, e in pairs)


@lru_cache(maxsize=1 << 12)
def _outline(node: Term) -> str:
    """Orders factors alike, whichever index they are at."""
    label = "#" if node.label.startswith("#") else node.label
    return f"{node.op}{label}({''.join(map(_outline, node.args))})"[:60]
