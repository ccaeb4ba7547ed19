"""Limits and rates as n grows. The hypotheses of such a claim say how the rest grows with n."""

from typing import Any

from sympy import And, Basic, Expr, Le, S, SympifyError, sympify
from sympy.logic.boolalg import Boolean

from benign_sym.errors import InputError
from benign_sym.language.symbols import n
from benign_sym.language.terms import LimitTerm, variables
from benign_sym.language.validate import validate_relation

INFINITIES = (S.Infinity, S.NegativeInfinity)


def _number(term: Any) -> Expr:
    try:
        number = sympify(term, strict=True)
    except SympifyError:
        number = None
    if not isinstance(number, Expr):
        raise InputError(f"a limit is taken of a number such as k / n, and not of {term!r}")
    validate_relation(Basic.__new__(Le, number, S.Zero))
    return number


class _LimitRelation(LimitTerm, Boolean):
    def __bool__(self) -> bool:
        raise TypeError("cannot determine truth value of a limit")


class Tends(_LimitRelation):
    """`Tends(term, limit)`: the term goes to the limit, which may be `oo` or `-oo`, as n grows."""

    def __new__(cls, term: Any, limit: Any) -> "Tends":
        limit = limit if limit in INFINITIES else _number(limit)
        if n in variables(limit):
            raise InputError("a limit cannot depend on n: use equivalent(left, right)")
        return Basic.__new__(cls, _number(term), limit)

    def _sympystr(self, printer: Any) -> str:
        return "{} → {} as n → ∞".format(*map(printer._print, self.args))

    def _latex(self, printer: Any) -> str:
        return r"\lim_{{n \to \infty}} \left({}\right) = {}".format(*map(printer._print, self.args))


class Bounded(_LimitRelation):
    """`Bounded(term)`: the term is O(1) as n grows."""

    def __new__(cls, term: Any) -> "Bounded":
        return Basic.__new__(cls, _number(term))

    def _sympystr(self, printer: Any) -> str:
        return f"{printer._print(self.args[0])} = O(1) as n → ∞"

    def _latex(self, printer: Any) -> str:
        return rf"{printer._print(self.args[0])} = O_{{n \to \infty}}(1)"


class InfiniteSpectrum(_LimitRelation):
    """The hypothesis that p is infinite, so that a range up to p has no end."""

    def _sympystr(self, printer: Any) -> str:
        return "p = ∞"

    def _latex(self, printer: Any) -> str:
        return r"p = \infty"


infinite_spectrum = InfiniteSpectrum()


def little_o(small: Any, large: Any) -> Tends:
    """small = o(large), which is large = ω(small)."""
    return Tends(_number(small) / _number(large), 0)


def big_o(small: Any, large: Any) -> Bounded:
    """small = O(large), which is large = Ω(small)."""
    return Bounded(_number(small) / _number(large))


def same_order(left: Any, right: Any) -> And:
    """left = Θ(right)."""
    return And(big_o(left, right), big_o(right, left))


def equivalent(left: Any, right: Any) -> Tends:
    """left = (1 + o(1)) right."""
    return Tends(_number(left) / _number(right), 1)
