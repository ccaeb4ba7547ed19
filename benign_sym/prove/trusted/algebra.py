"""Polynomial identities and evident signs, in exact rationals. Trusted.

Whatever is not a number, a sum, a product or a power is a variable. A variable may carry a
fractional exponent only if it is known to be >= 0, and a negative one only if it is known to be
> 0, so that multiplying monomials by adding exponents is always right.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any

from flint import fmpq

from benign_sym.prove.trusted.terms import COMPARISONS, ZERO, Term, is_natural, need, spend

_Monomial = frozenset[tuple[Term, Any]]  # variables, each once, with their exponents
_Polynomial = dict[_Monomial, fmpq]


class Sign(IntEnum):
    UNKNOWN = 0
    NONNEGATIVE = 1
    POSITIVE = 2
    ZERO = 3


_STATED = {"ge": Sign.NONNEGATIVE, "gt": Sign.POSITIVE, "eq": Sign.ZERO}


def gap(comparison: Term) -> Term:
    """The left side less the right side."""
    need(comparison.op in COMPARISONS)
    left, right = comparison.args
    return left if right is ZERO else left - right


class Algebra:
    """Reasons at a point where the given comparisons hold."""

    def __init__(self, comparisons: Iterable[Term]) -> None:
        self._signs = {gap(known): _STATED[known.op] for known in comparisons}
        self._given = dict(self._signs)
        self._expanded: dict[Term, _Polynomial] = {}

    def shows(self, comparison: Term, witness: Term) -> bool:
        """Whether the gap of `comparison` expands as `witness` does, whose sign settles it."""
        sign = self.sign(witness)
        enough = sign != Sign.UNKNOWN if comparison.op == "ge" else sign == _STATED[comparison.op]
        return enough and self.expand(gap(comparison)) == self.expand(witness)

    def sign(self, node: Term) -> Sign:
        if node not in self._signs:
            spend(1 + len(node.args))
            self._signs[node] = self._evident_sign(node)
        return self._signs[node]

    def _evident_sign(self, node: Term) -> Sign:
        if node.op == "num" and node.value >= 0:
            return Sign.POSITIVE if node.value > 0 else Sign.ZERO
        if node.op == "mul":
            signs = [self.sign(arg) for arg in node.args]
            return Sign.ZERO if Sign.ZERO in signs else min(signs, default=Sign.POSITIVE)
        if node.op == "add":
            signs = [sign for arg in node.args if (sign := self.sign(arg)) != Sign.ZERO]
            return Sign.UNKNOWN if Sign.UNKNOWN in signs else max(signs, default=Sign.ZERO)
        if node.op == "pow":
            base, exponent = self.sign(node.args[0]), node.args[1]
            if base == Sign.POSITIVE:
                return Sign.POSITIVE
            if base != Sign.UNKNOWN or (is_natural(exponent) and exponent.value.p % 2 == 0):
                return Sign.NONNEGATIVE
        return Sign.UNKNOWN

    def expand(self, node: Term) -> _Polynomial:
        if node not in self._expanded:
            self._expanded[node] = self._expand(node)
        return self._expanded[node]

    def _expand(self, node: Term) -> _Polynomial:
        if node.op == "num":
            return _collect([(frozenset(), node.value)])
        if node.op == "add":
            return _collect(pair for arg in node.args for pair in self.expand(arg).items())
        if node.op == "mul":
            return _product(map(self.expand, node.args))
        if node.op == "pow" and node.args[1].op == "num":
            base, exponent = self.expand(node.args[0]), node.args[1].value
            if is_natural(node.args[1]):
                return _product(base for _ in range(int(exponent.p)))
            if not base and exponent > 0:
                return {}
            if len(base) == 1 and (power := self._power(*next(iter(base.items())), exponent)):
                return power
        return {frozenset([(node, 1)]): fmpq(1)}

    def _power(self, monomial: _Monomial, factor: fmpq, exponent: fmpq) -> _Polynomial | None:
        """A single term to a negative or fractional power, if its signs allow that."""
        allowed = (Sign.POSITIVE, Sign.NONNEGATIVE) if exponent > 0 else (Sign.POSITIVE,)
        if not all(self._given.get(variable) in allowed for variable, _ in monomial):
            return None
        spend((abs(int(exponent.p)) + int(exponent.q)) * _size(factor) + len(monomial))
        if exponent.q != 1:
            if factor < 0:
                return None
            root = fmpq(factor.p.root(int(exponent.q)), factor.q.root(int(exponent.q)))
            if root ** int(exponent.q) != factor:
                return None
            factor = root
        powers = frozenset((variable, _plain(power * exponent)) for variable, power in monomial)
        return {powers: factor ** int(exponent.p)}


def _size(number: fmpq) -> int:
    return 1 + number.height_bits() // 32


def _plain(exponent: Any) -> Any:
    """Whole exponents as Python integers, which hash quickly. Huge ones are refused."""
    if isinstance(exponent, int):
        return exponent
    need(exponent.height_bits() < 64)
    return int(exponent.p) if exponent.q == 1 else exponent


def _collect(pairs: Iterable[tuple[_Monomial, fmpq]]) -> _Polynomial:
    total: _Polynomial = {}
    for monomial, factor in pairs:
        total[monomial] = factor = total.get(monomial, 0) + factor
        spend(_size(factor) + len(monomial) // 4)
    return {monomial: factor for monomial, factor in total.items() if factor}


def _product(polynomials: Iterable[_Polynomial]) -> _Polynomial:
    total: _Polynomial = {frozenset(): fmpq(1)}
    for right in polynomials:
        spend(1)
        total = _collect((_times(m, n), a * b) for m, a in total.items() for n, b in right.items())
    return total


def _times(left: _Monomial, right: _Monomial) -> _Monomial:
    powers = dict(left)
    for variable, power in right:
        powers[variable] = _plain(powers.get(variable, 0) + power)
    return frozenset(pair for pair in powers.items() if pair[1])
