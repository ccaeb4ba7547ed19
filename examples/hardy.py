from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import i, integer, p, sequence

a, j = sequence("a", nonnegative=True), integer("j")
partial = Sum(a[j], (j, 1, i))
squares = Sum(a[i] ** 2, (i, 1, p))
lemma = Statement(
    "hardy",
    claims=Sum((partial / i) ** 2, (i, 1, p)) <= 4 * squares,
    title="Running means have at most twice the norm of the sequence",
    source="Hardy (1920), Note on a theorem of Hilbert, Math. Z. 6",
)

# Dividing by the midpoint i - 1/2 holds at p = 1, and fails from p = 2.
twin = lemma.variant(
    "hardy-twin", claims=Sum((partial / (i - Rational(1, 2))) ** 2, (i, 1, p)) <= 4 * squares
)
