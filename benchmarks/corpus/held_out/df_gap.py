from sympy import Eq, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))
df2 = Sum(eig[i] ** 2 / (eig[i] + lam) ** 2, (i, 1, p))


bound = Statement(
    "df-gap",
    given=[lam > -eig[p]],
    claims=Eq(df - df2, lam * Sum(eig[i] / (eig[i] + lam) ** 2, (i, 1, p))),
    title="The gap between the two kinds of degrees of freedom",
    note="Feature: equalities, signs and strict goals.",
)

# False unless lam = 0: the last term is left out.
twin = bound.variant(
    "df-gap-twin", claims=Eq(df - df2, lam * Sum(eig[i] / (eig[i] + lam) ** 2, (i, 1, p - 1)))
)
