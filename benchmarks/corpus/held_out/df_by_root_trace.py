from sympy import Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))
root_trace = Sum(sqrt(eig[i]), (i, 1, p))

bound = Statement(
    "df-by-root-trace",
    given=[lam > 0],
    claims=df <= root_trace / (2 * sqrt(lam)),
    title="Degrees of freedom, by the trace of the square root",
    note="Feature: AM-GM.",
)

# False on a flat spectrum at lam.
twin = bound.variant(
    "df-by-root-trace-twin", claims=df <= root_trace / (Rational("2.002") * sqrt(lam))
)
