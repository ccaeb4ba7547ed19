"""The random quantities and the events of chapter 3.

Use `.subs` to take one at another ridge parameter, or without label noise: `margin.subs(eta, 0)`.
"""

from typing import Any

from sympy import And, Expr, Implies, S, log, sqrt
from sympy.logic.boolalg import Boolean

from benign_sym.classification import Lambda, tail_noise, tail_squares
from benign_sym.language.symbols import define, eig, k, lam, mu, n, real
from benign_sym.random_data import (
    Sigma,
    Z,
    diag,
    eigenvalue,
    identity,
    norm,
    quantile,
    ridge,
    signs,
    trace,
    vector,
)

eta = real("eta")  # the chance that a label is flipped
sigma_eta = define("sigma_eta", 1 / sqrt(log((3 + 1 / eta) / 2)))  # (3.11), for eta > 0

Q = (Z * Sigma**S.Half).named("Q")
mu_vector = vector(mu)
y = signs("y", n)
y_hat = (diag(signs("flips", n, eta)) * y).named("ŷ", latex=r"\hat{y}")
Delta_y = (y_hat - y).named("Δy", latex=r"\Delta y")
X = (Q + y * mu_vector.T).named("X")

# The thesis's subscripts 0:k and k:∞.
Z_head, Z_tail = Z[:, :k], Z[:, k:]
Q_head, Q_tail = Q[:, :k], Q[:, k:]
Sigma_head, Sigma_tail = Sigma[:k, :k], Sigma[k:, k:]
mu_head, mu_tail = mu_vector[:k], mu_vector[k:]

A = (Q * Q.T + lam * identity(n)).named("A")
A_k = (Q_tail * Q_tail.T + lam * identity(n)).named("A", k)
nu = (Q * mu_vector).named("nu")

# Lemma 89.
mu_perp = (mu_vector - Q.T * A**-1 * nu).named("μ⊥", latex=r"\mu_\perp")
S_ridge = define("S", (1 + nu.T * A**-1 * y) ** 2 + mu_vector.T * mu_perp * (y.T * A**-1 * y))

w_ridge = ridge(X, y_hat).named("w_ridge")
w_MNI = ridge(X, y_hat, 0).named("w_MNI")
margin = define("margin", mu_vector.T * w_ridge / norm(w_ridge, Sigma), latex=r"\mathrm{margin}")


def alpha(epsilon: Any) -> Expr:
    """Definition 44, without label noise."""
    return define("alpha", quantile(margin.subs(eta, 0), epsilon), epsilon)


def event_A(L: Any) -> Boolean:
    """Definition 36."""
    return And(Lambda / L <= eigenvalue(A_k, n), eigenvalue(A_k, 1) <= L * Lambda)


def event_B(c_B: Any, smallest: Any = k) -> Boolean:
    """Definition 38. It prints n for `smallest`, the index of the least eigenvalue of the head."""
    head, tail = Z_head.T * Z_head, Q_tail * Sigma_tail * Q_tail.T
    return And(
        Implies(k >= 1, And(eigenvalue(head, 1) <= c_B * n, eigenvalue(head, smallest) >= n / c_B)),
        norm(Q_tail * mu_tail) ** 2 <= c_B * n * tail_noise,
        trace(tail) <= c_B * n * tail_squares,
        trace(head) <= c_B * n * k,
        norm(tail) <= c_B * (tail_squares + n * eig[k + 1] ** 2),
    )
