from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, p

trace = Sum(eig[i], (i, 1, p))
squares = Sum(eig[i] ** 2, (i, 1, p))
variance = squares / p - (trace / p) ** 2

bound = Statement(
    "spectral-variance",
    claims=variance <= (eig[1] - eig[p]) ** 2 / 4,
    title="The variance of the eigenvalues, by their range",
    note="Feature: Kantorovich.",
)

# False with half of the spectrum at each end.
twin = bound.variant(
    "spectral-variance-twin", claims=variance <= (eig[1] - eig[p]) ** 2 / Rational("4.01")
)
