from sympy import Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import eig, i, mu, p, theta


def norm(entry):
    return sqrt(Sum(eig[i] * entry**2, (i, 1, p)))


bound = Statement(
    "risk-triangle",
    claims=norm(mu[i] + theta[i]) <= norm(mu[i]) + norm(theta[i]),
    title="The triangle inequality in the norm of the covariance",
    note="Feature: roots.",
)

# False for aligned vectors.
twin = bound.variant(
    "risk-triangle-twin",
    claims=norm(mu[i] + theta[i]) <= norm(mu[i]) + Rational("0.999") * norm(theta[i]),
)
