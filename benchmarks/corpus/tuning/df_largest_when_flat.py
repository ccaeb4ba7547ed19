from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

trace = Sum(eig[i], (i, 1, p))
df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


bound = Statement(
    "df-largest-when-flat",
    given=[lam > 0],
    claims=df <= p * trace / (trace + p * lam),
    title="At a fixed trace, a flat spectrum has the most degrees of freedom",
    note="Feature: degrees of freedom.",
)

# False on a nearly flat spectrum.
twin = bound.variant(
    "df-largest-when-flat-twin", claims=df <= p * trace / (trace + Rational("1.001") * p * lam)
)
