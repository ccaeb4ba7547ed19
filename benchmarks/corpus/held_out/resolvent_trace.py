from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

trace = Sum(eig[i], (i, 1, p))
resolvent = Sum(1 / (eig[i] + lam), (i, 1, p))

bound = Statement(
    "resolvent-trace",
    given=[lam >= 0],
    claims=resolvent >= p**2 / (trace + p * lam),
    title="The trace of the resolvent is least on a flat spectrum",
    note="Feature: Cauchy-Schwarz.",
)

# False on a flat spectrum with p above 1000.
twin = bound.variant(
    "resolvent-trace-twin", claims=resolvent >= (Rational("1.001") * p - 1) * p / (trace + p * lam)
)
