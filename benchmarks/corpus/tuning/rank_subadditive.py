from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, k, p

trace = Sum(eig[i], (i, 1, p))
tail = Sum(eig[i], (i, k + 1, p))
tail_squares = Sum(eig[i] ** 2, (i, k + 1, p))
squares = Sum(eig[i] ** 2, (i, 1, p))
R = tail**2 / tail_squares


bound = Statement(
    "rank-subadditive",
    claims=trace**2 / squares <= k + R,
    title="A head of k eigenvalues adds at most k to the effective rank",
    note="Feature: effective ranks.",
)

# False on a flat spectrum with k above 1000.
twin = bound.variant(
    "rank-subadditive-twin", claims=trace**2 / squares <= Rational("0.999") * k + 1 + R
)
