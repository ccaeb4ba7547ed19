"""The standing symbols, and the functions that make new ones."""

from collections.abc import Iterable
from typing import Any

from sympy import And, Expr, IndexedBase, Symbol, Tuple, sympify
from sympy.core.symbol import Str

from benign_sym.errors import InputError
from benign_sym.language.terms import (
    Constant,
    IntegerVariable,
    Named,
    PrivateIndex,
    RealVariable,
    SequenceName,
)


def _checked(name: str) -> str:
    if not (isinstance(name, str) and name.isidentifier()):
        raise InputError(f"{name!r} cannot name a variable: use letters, digits and underscores")
    return name


def real(name: str) -> Symbol:
    """A variable that ranges over all reals."""
    return RealVariable(_checked(name))


def integer(name: str) -> Symbol:
    """A variable that ranges over all integers, or a further summation index."""
    return IntegerVariable(_checked(name))


def sequence(name: str, nonnegative: bool = False, decreasing: bool = False) -> IndexedBase:
    """A real sequence indexed from 1 to p. A decreasing one may have ties."""
    sign = "nonnegative" if nonnegative else "any"
    return IndexedBase(SequenceName(_checked(name), sign, bool(decreasing)))


def constant(name: str, depends_on: Iterable[Symbol] = (), value: Any = None) -> Symbol:
    """ "There is a c > 0" that depends only on `depends_on`. `value` is one to try first."""
    allowed = [depends_on] if isinstance(depends_on, Expr) else list(depends_on)
    if not all(isinstance(symbol, Symbol) for symbol in allowed):
        raise InputError(f"constant {name} can depend only on variables from real() and integer()")
    stated = [] if value is None else [sympify(value, strict=True)]
    return Constant(_checked(name), Tuple(*allowed), Tuple(*stated))


def define(name: str, body: Any, *subscripts: Any, latex: str = "") -> Expr:
    """`body`, displayed as `name` and explained once under "where"."""
    terms = (sympify(term, strict=True) for term in (body, *subscripts))
    return Named(Str(name), Str(latex), *terms)


def comparable(left: Expr, right: Expr, c: Symbol | None = None) -> And:
    """`left` and `right` are equal up to a constant factor."""
    c = constant("c") if c is None else c
    return And(left <= c * right, right <= c * left)


n, p, k, i = map(integer, "npki")
lam = real("lam")
eig = IndexedBase(SequenceName("eig", "positive", True))
mu, theta = sequence("mu"), sequence("theta")
private_index = PrivateIndex("i")
