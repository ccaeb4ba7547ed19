from sympy import Eq, Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p, real

s = real("s")
df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))
mixed = Sum(eig[i] / ((eig[i] + lam) * (eig[i] + s)), (i, 1, p))

bound = Statement(
    "resolvent-identity",
    given=[lam > 0, s > 0],
    claims=Eq(df - df.subs(lam, s), (s - lam) * mixed),
    title="The resolvent identity for degrees of freedom",
    note="Feature: equalities, signs and strict goals.",
)

# False unless s = lam.
twin = bound.variant(
    "resolvent-identity-twin",
    claims=Eq(df - df.subs(lam, s), Rational("1.001") * (s - lam) * mixed),
)
