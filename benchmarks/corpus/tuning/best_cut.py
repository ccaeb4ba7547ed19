from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import First, eig, i, integer, k, lam, p

l = integer("l")
tail = Sum(eig[i], (i, k + 1, p))
split = k + tail / lam


def k_star(level):
    return First(eig[l + 1] <= level, (l, 0, p - 1))


bound = Statement(
    "best-cut",
    given=[eig[p] <= lam],
    claims=split.subs(k, k_star(lam)) <= split,
    title="The split of the degrees of freedom is best where the spectrum crosses lam",
    note="Feature: k*.",
)

# False with an eigenvalue just above lam.
twin = bound.variant(
    "best-cut-twin", claims=split.subs(k, k_star(Rational("1.001") * lam)) <= split
)
