from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p, real

s = real("s")
df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


bound = Statement(
    "df-scaling",
    given=[lam > 0, lam <= s],
    claims=lam * df <= s * df.subs(lam, s),
    title="Degrees of freedom fall no faster than 1/lam",
    note="Feature: degrees of freedom.",
)

# False when lam is just above s.
twin = bound.variant("df-scaling-twin", given=[lam > 0, lam <= Rational("1.001") * s])
