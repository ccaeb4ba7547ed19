"""The random quantities and the assumptions of chapter 2.

Use `.subs` to take one at another cut or another ridge parameter: `A_k.subs(k, k_star(b))`.
"""

from typing import Any

from sympy import And, Expr, S
from sympy.logic.boolalg import Boolean

from benign_sym.language.matrices import Matrix
from benign_sym.language.symbols import define, eig, k, lam, n, theta
from benign_sym.random_data import (
    P,
    Sigma,
    Z,
    diag,
    eigenvalue,
    frobenius,
    identity,
    norm,
    ridge,
    vector,
)
from benign_sym.regression import Lambda, tail

X = (Z * Sigma**S.Half).named("X")
theta_star = vector(theta)

# The thesis's subscripts 0:k and k:∞.
Z_head, Z_tail = Z[:, :k], Z[:, k:]
X_head, X_tail = X[:, :k], X[:, k:]
Sigma_head, Sigma_tail = Sigma[:k, :k], Sigma[k:, k:]
theta_head, theta_tail = theta_star[:k], theta_star[k:]

A = (X * X.T + lam * identity(n)).named("A")
A_k = (X_tail * X_tail.T + lam * identity(n)).named("A", k)

# B and V of (2.2), and the mean of B when each entry of theta takes a random sign (PriorSigns).
bias = define("B", norm(theta_star - ridge(X, X * theta_star), Sigma) ** 2)
variance = define("V", frobenius(ridge(X, identity(n)), Sigma) ** 2)
mean_bias = define(
    "E_θ B",
    frobenius(diag(theta) - ridge(X, X * diag(theta)), Sigma) ** 2,
    latex=r"\mathbb{E}_{\theta^*} B",
)


def A_without(j: Any) -> Matrix:
    """A_{-j}: A without column j of X."""
    before, after = X[:, : j - 1], X[:, j:]
    return (before * before.T + after * after.T + lam * identity(n)).named("A", -j)


def rho_at_zero(cut: Any = k) -> Expr:
    """rho_k(0) of section 2.8."""
    return define("ρ₀", (tail / (n * eig[k + 1])).subs(k, cut), cut, latex=r"\rho^{(0)}")


def NoncritReg(cut: Any, gamma: Any) -> Boolean:
    return lam > -gamma * tail.subs(k, cut)


def CondNum(cut: Any, delta: Any, L: Any) -> Boolean:
    gram = A_k.subs(k, cut)
    smallest = eigenvalue(gram, n)
    return P(And(smallest > 0, eigenvalue(gram, 1) <= L * smallest)) >= 1 - delta


def StableLowEig(cut: Any, delta: Any, L: Any) -> Boolean:
    """Stated for j = 1. With exchangeable coordinates, no other A_{-j} is smaller in law."""
    level = Lambda.subs(k, cut)
    return And(P(eigenvalue(A_without(1), n) >= level / L) >= 1 - delta, level > 0)
