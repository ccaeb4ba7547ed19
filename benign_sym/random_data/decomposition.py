"""The terms into which appendix B splits the ridge solution, and its two extra random signs."""

from typing import Any, NamedTuple

from sympy import And, Expr, Max, S, sqrt

from benign_sym.classification import tail_squares
from benign_sym.language.matrices import Matrix
from benign_sym.language.symbols import define, eig, k, n, real
from benign_sym.random_data import Sigma, beside, eigenvalue, identity, norm, ones, ridge
from benign_sym.random_data.classification import (
    A,
    A_k,
    Q,
    Q_head,
    Q_tail,
    Sigma_head,
    event_A,
    event_B,
    mu_head,
    mu_vector,
    y,
)

L, c_B, t = real("L"), real("c_B"), real("t")
events = And(event_A(L), event_B(c_B))

# Its trace is the variance term of chapter 2, with Q for X.
W = (A**-1 * Q * Sigma * Q.T * A**-1).named("W")
# What the head of Q leaves of the head of mu.
head_residual = (identity(k) - Q_head.T * A**-1 * Q_head) * mu_head


def form(left: Matrix, right: Matrix) -> Expr:
    return left.T * A**-1 * right


def shrinkage(level: Expr) -> Matrix:
    return level * Sigma_head**-1 + identity(k)


def shrunk_head(level: Expr, power: Any) -> Expr:
    """‖(level Σ⁻¹ + I)^power Σ^(-1/2) μ‖, on the first k coordinates."""
    return norm(shrinkage(level) ** power * Sigma_head**-S.Half * mu_head)


def clean_form_floor(c: Expr) -> Expr:
    """The lower bound on y'A⁻¹y of Lemmas 98 and 107."""
    return (n - k) / eigenvalue(A_k, 1) - c * (t * sqrt(n) + t**2) * norm(A**-1)


def tail_floor(c: Expr) -> Expr:
    """What Λ must exceed in Theorem 42 and Lemmas 102, 103 and 105: c is on the first term only."""
    return Max(c * n * eig[k + 1], sqrt(n * tail_squares))


def as_vector(x: Expr) -> Matrix:
    """A number as a vector of one entry, for the printings that take its Σ-norm."""
    return x * ones(1)


class Barred(NamedTuple):
    """The barred quantities of section B.8, at given signs."""

    X: Matrix
    nu: Matrix
    S: Expr
    w: Matrix


def barred(epsilon_y: Any, epsilon_q: Any) -> Barred:
    """(B.12) to (B.14), where w is the ridge solution for the barred data."""
    both = (epsilon_y, epsilon_q)
    Q_bar = beside(Q_head, epsilon_q * Q_tail).named("Q̄", epsilon_q, latex=r"\bar{Q}")
    y_bar = (epsilon_y * y).named("ȳ", epsilon_y, latex=r"\bar{y}")
    X_bar = (Q_bar + y_bar * mu_vector.T).named("X̄", *both, latex=r"\bar{X}")
    nu_bar = (Q_bar * mu_vector).named("ν̄", epsilon_q, latex=r"\bar{\nu}")
    signal = mu_vector.T * (mu_vector - Q_bar.T * A**-1 * nu_bar)
    S_bar = (1 + form(nu_bar, y_bar)) ** 2 + signal * form(y_bar, y_bar)
    w_bar = ridge(X_bar, y_bar).named("w̄", *both, latex=r"\bar{w}")
    return Barred(X_bar, nu_bar, define("S̄", S_bar, *both, latex=r"\bar{S}"), w_bar)


# The four values of (epsilon_y, epsilon_q) are equally likely. So "almost surely" over them is an
# And over this list, and "with probability at least 0.25" is an Or.
EACH_SIGN = [barred(epsilon_y, epsilon_q) for epsilon_y in (1, -1) for epsilon_q in (1, -1)]
