from sympy import Max, Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import eig, i, k, n, p

tail = Sum(eig[i], (i, k + 1, p))
tail_squares = Sum(eig[i] ** 2, (i, k + 1, p))


bound = Statement(
    "gram-deviation",
    claims=sqrt(n * tail_squares) <= Max(n * eig[k + 1], tail),
    title="The cross term in the deviation of a Gram matrix is never the largest",
    note="Feature: Max.",
)

# False on a flat tail of just over n entries.
twin = bound.variant(
    "gram-deviation-twin",
    claims=sqrt(n * tail_squares) <= Max(n * eig[k + 1], Rational("0.999") * tail),
)
