from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import First, eig, i, integer, k, p

l = integer("l")
trace = Sum(eig[i], (i, 1, p))
tail = Sum(eig[i], (i, k + 1, p))
k_star = First(tail.subs(k, l) <= trace / 10, (l, 0, p - 1))

bound = Statement(
    "explained-variance",
    given=[eig[p] <= trace / 10],
    claims=k_star < 9 * p / 10 + 1,
    title="Nine tenths of the components explain nine tenths of the variance",
    note="Feature: k*.",
)

# False on a flat spectrum with p above 100 or so.
twin = bound.variant("explained-variance-twin", claims=k_star < Rational("0.899") * p + 1)
