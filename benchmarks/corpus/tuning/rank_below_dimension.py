from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, k, p

tail = Sum(eig[i], (i, k + 1, p))
tail_squares = Sum(eig[i] ** 2, (i, k + 1, p))
R = tail**2 / tail_squares


bound = Statement(
    "rank-below-dimension",
    claims=R <= p - k,
    title="The effective rank of a tail is at most its length",
    note="Feature: effective ranks.",
)

# False on a flat tail of more than a million entries.
twin = bound.variant("rank-below-dimension-twin", claims=R <= Rational("0.999") * (p - k) + 1000)
