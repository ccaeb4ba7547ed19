from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

variance = Sum(eig[i] / (eig[i] + lam) ** 2, (i, 1, p))

bound = Statement(
    "coefficient-variance",
    given=[lam > 0],
    claims=variance <= p / (4 * lam),
    title="The variance of the ridge coefficients",
    note="Feature: AM-GM.",
)

# False on a flat spectrum at lam with p above 1000.
twin = bound.variant(
    "coefficient-variance-twin", claims=variance <= (Rational("0.999") * p + 1) / (4 * lam)
)
