from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, integer, k, lam, p

l = integer("l")
tail_squares = Sum(eig[i] ** 2, (i, k + 1, p))
df2 = Sum(eig[i] ** 2 / (eig[i] + lam) ** 2, (i, 1, p))
middle = Sum(eig[i], (i, l + 1, k))

bound = Statement(
    "df2-three-parts",
    given=[lam > 0, l >= 0, l <= k],
    claims=df2 <= l + middle / (4 * lam) + tail_squares / lam**2,
    title="The variance of ridge, split in three",
    note="Feature: two cuts.",
)

# False when the middle is at lam and the tail is small.
twin = bound.variant(
    "df2-three-parts-twin",
    claims=df2 <= l + middle / (Rational("4.004") * lam) + tail_squares / lam**2,
)
