from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, k, lam, p

tail = Sum(eig[i], (i, k + 1, p))
df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


bound = Statement(
    "df-split-upper",
    given=[lam > 0],
    claims=df <= k + tail / lam,
    title="Each spike costs at most one degree of freedom",
    note="Feature: head and tail.",
)

# False when lam is far above the tail.
twin = bound.variant("df-split-upper-twin", claims=df <= k + Rational("0.999") * tail / lam)
