from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import First, eig, i, integer, lam, p

l = integer("l")
df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))
k_star = First(eig[l + 1] <= lam, (l, 0, p - 1))

bound = Statement(
    "count-above-level",
    given=[eig[p] <= lam],
    claims=k_star < 2 * df,
    title="Fewer than 2 df eigenvalues are above lam",
    note="Feature: k*.",
)

# False with thousands of eigenvalues just above lam.
twin = bound.variant("count-above-level-twin", claims=k_star < Rational("1.999") * df + 1)
