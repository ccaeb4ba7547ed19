from sympy import Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import eig, i, k, p

trace = Sum(eig[i], (i, 1, p))
tail_squares = Sum(eig[i] ** 2, (i, k + 1, p))


bound = Statement(
    "tail-frobenius",
    given=[k >= 1],
    claims=sqrt(tail_squares) <= trace / (2 * sqrt(k)),
    title="The Frobenius error of the best rank-k approximation, by the trace",
    note="Feature: roots.",
)

# False on a flat spectrum with p = 2k.
twin = bound.variant(
    "tail-frobenius-twin", claims=sqrt(tail_squares) <= trace / (Rational("2.002") * sqrt(k))
)
