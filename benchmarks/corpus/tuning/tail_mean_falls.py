from sympy import Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, integer, k, p

l = integer("l")
tail = Sum(eig[i], (i, k + 1, p))


bound = Statement(
    "tail-mean-falls",
    given=[l >= 0, l <= k],
    claims=tail / (p - k) <= tail.subs(k, l) / (p - l),
    title="The mean of the tail falls as the cut moves right",
    note="Feature: two cuts.",
)

# False at l = k + 1.
twin = bound.variant("tail-mean-falls-twin", given=[l >= 0, l <= k + 1, l < p])
