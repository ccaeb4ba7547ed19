from sympy import And, Min, Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))
clipped = Sum(Min(1, eig[i] / lam), (i, 1, p))

bound = Statement(
    "df-against-clipped",
    given=[lam > 0],
    claims=And(clipped / 2 <= df, df <= clipped),
    title="Degrees of freedom are within a factor 2 of the clipped sum",
    note="Feature: Min.",
)

# False on a flat spectrum at lam.
twin = bound.variant(
    "df-against-clipped-twin", claims=And(Rational("0.501") * clipped <= df, df <= clipped)
)
