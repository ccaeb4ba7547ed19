from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))
df2 = Sum(eig[i] ** 2 / (eig[i] + lam) ** 2, (i, 1, p))


bound = Statement(
    "df-against-df2",
    given=[lam >= 0],
    claims=df**2 <= p * df2,
    title="The two kinds of degrees of freedom",
    note="Feature: Cauchy-Schwarz.",
)

# False on a flat spectrum with p above 10,000.
twin = bound.variant("df-against-df2-twin", claims=df**2 <= (Rational("0.999") * p + 10) * df2)
