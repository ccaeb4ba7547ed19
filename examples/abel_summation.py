from sympy import Eq, Sum

from benign_sym import Statement
from benign_sym.notation import i, p, sequence

a, b = sequence("a"), sequence("b")
left = Sum(a[i] * (b[i + 1] - b[i]), (i, 1, p - 1))
ends = a[p] * b[p] - a[1] * b[1]
lemma = Statement(
    "abel-summation",
    claims=Eq(left, ends - Sum(b[i + 1] * (a[i + 1] - a[i]), (i, 1, p - 1))),
    title="Summation by parts",
    source="Abel (1826), Untersuchungen über die Reihe 1 + (m/1)x + ..., J. reine angew. Math. 1",
)

# The shift of b is forgotten.
twin = lemma.variant(
    "abel-summation-twin", claims=Eq(left, ends - Sum(b[i] * (a[i + 1] - a[i]), (i, 1, p - 1)))
)
