"""The quantities of chapter 2, on ridge regression. Each is an expression in n, k, lam and eig.

Use `.subs` to take one at another cut or another ridge parameter: `rho.subs(k, k_star(b))`.
"""

from typing import Any

from sympy import Expr, Sum

from benign_sym.language.symbols import define, eig, k, lam, n, p, theta
from benign_sym.language.symbols import private_index as i
from benign_sym.language.terms import First, PrivateIndex

kappa = PrivateIndex("kappa")
tail = Sum(eig[i], (i, k + 1, p))
tail_squares = Sum(eig[i] ** 2, (i, k + 1, p))
Lambda = define("Lambda", lam + tail, k)

# The effective ranks: Definition 5, Lemma 10 and section 2.4.
r = define("r", tail / eig[k + 1], k)
R = define("R", tail**2 / tail_squares, k)
rho = define("rho", Lambda / (n * eig[k + 1]), k)

# The upper bounds on bias and variance, as Theorem 25 names them.
B = define(
    "B",
    Sum(eig[i] * theta[i] ** 2, (i, k + 1, p))
    + Sum(theta[i] ** 2 / eig[i], (i, 1, k)) * (Lambda / n) ** 2,
    k,
    latex=r"\overline{B}",
)
V = define("V", k / n + n * tail_squares / Lambda**2, k, latex=r"\overline{V}")


def first_cut(condition: Any, last: Any = p - 1) -> Expr:
    """k*: the least k, from 0 to `last`, that meets a condition on k."""
    return define("k*", First(condition.subs(k, kappa), (kappa, 0, last)), latex="{k^*}")


def k_star(b: Any) -> Expr:
    """The least k with rho_k > b."""
    return first_cut(rho > b)


def effective_dimension(level: Any) -> Expr:
    """d of section 2.7, at a level of regularization."""
    return define("d", Sum(eig[i] / (level + eig[i]), (i, 1, p)), level)


def benign_terms(b: Any) -> tuple[Expr, Expr, Expr]:
    """The three terms that go to zero along a benign sequence of spectra (Definition 14)."""
    cut = first_cut(r >= b * n)
    return r.subs(k, 0) / n, cut / n, n / R.subs(k, cut)
