from sympy import Min, Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

trace = Sum(eig[i], (i, 1, p))
df2 = Sum(eig[i] ** 2 / (eig[i] + lam) ** 2, (i, 1, p))


bound = Statement(
    "df2-two-regimes",
    given=[lam > 0],
    claims=df2 <= Min(p, trace / (4 * lam)),
    title="The variance of ridge, by the dimension or by the trace",
    note="Feature: Min.",
)

# False on a flat spectrum at lam.
twin = bound.variant(
    "df2-two-regimes-twin", claims=df2 <= Min(p, trace / (Rational("4.004") * lam))
)
