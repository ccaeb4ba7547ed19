from sympy import Max, Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import eig, i, n, p

trace = Sum(eig[i], (i, 1, p))
rank = trace / eig[1]
deviation = eig[1] * Max(sqrt(rank / n), rank / n)

bound = Statement(
    "covariance-deviation",
    claims=deviation <= trace / n + eig[1] / 4,
    title="The deviation of a sample covariance, without the root",
    note="Feature: Max.",
)

# False when the effective rank is n/4.
twin = bound.variant(
    "covariance-deviation-twin", claims=deviation <= trace / n + Rational("0.249") * eig[1]
)
