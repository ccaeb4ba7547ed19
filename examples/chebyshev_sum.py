from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import i, p, sequence

a, b = sequence("a", decreasing=True), sequence("b", decreasing=True)
together = Sum(a[i] * b[i], (i, 1, p))
apart = Sum(a[i], (i, 1, p)) * Sum(b[i], (i, 1, p))
lemma = Statement(
    "chebyshev-sum",
    claims=p * together >= apart,
    title="Sequences in the same order are positively correlated",
    source="Hardy, Littlewood and Pólya (1934), Inequalities, chapter 2",
)

# False for constant sequences.
twin = lemma.variant("chebyshev-sum-twin", claims=p * together >= Rational("1.001") * apart)
