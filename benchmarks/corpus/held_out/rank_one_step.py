from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, k, p

tail = Sum(eig[i], (i, k + 1, p))
r = tail / eig[k + 1]


bound = Statement(
    "rank-one-step",
    given=[k + 1 < p],
    claims=r <= 1 + r.subs(k, k + 1),
    title="Dropping one eigenvalue lowers the effective rank by at most 1",
    note="Feature: effective ranks.",
)

# False on a flat tail of more than a thousand entries.
twin = bound.variant("rank-one-step-twin", claims=r <= 2 + Rational("0.999") * r.subs(k, k + 1))
