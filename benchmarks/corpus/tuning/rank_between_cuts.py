from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, integer, k, p

l = integer("l")
tail = Sum(eig[i], (i, k + 1, p))
r = tail / eig[k + 1]


bound = Statement(
    "rank-between-cuts",
    given=[l >= 0, l <= k],
    claims=r.subs(k, l) - r <= k - l,
    title="Moving the cut lowers the effective rank by at most the distance moved",
    note="Feature: two cuts.",
)

# False on a flat spectrum with the cuts more than 1000 apart.
twin = bound.variant(
    "rank-between-cuts-twin", claims=r.subs(k, l) - r <= Rational("0.999") * (k - l) + 1
)
