from sympy import Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import eig, i, k, p

head = Sum(eig[i], (i, 1, k))
tail = Sum(eig[i], (i, k + 1, p))
root_trace = Sum(sqrt(eig[i]), (i, 1, p))

bound = Statement(
    "root-trace-split",
    claims=root_trace <= sqrt(k * head) + sqrt((p - k) * tail),
    title="The trace of the square root, split at k",
    note="Feature: roots.",
)

# False on a flat tail of more than 1000 entries.
twin = bound.variant(
    "root-trace-split-twin",
    claims=root_trace <= sqrt(k * head) + sqrt((Rational("0.999") * (p - k) + 1) * tail),
)
