from sympy import Rational, Sum, floor

from benign_sym import Statement
from benign_sym.notation import eig, i, n, p

trace = Sum(eig[i], (i, 1, p))
middle = floor(n / 2) + 1

bound = Statement(
    "middle-eigenvalue",
    given=[middle <= p],
    claims=eig[middle] <= 2 * trace / (n + 1),
    title="The eigenvalue just past n/2, by the trace",
    note="Feature: floor.",
)

# False for odd n on a flat spectrum that ends there.
twin = bound.variant(
    "middle-eigenvalue-twin", claims=eig[middle] <= 2 * trace / (n + Rational("1.01"))
)
