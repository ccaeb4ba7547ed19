from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import ForAll, i, integer, p, sequence

a, j, m = sequence("a", nonnegative=True), integer("j"), integer("m")
partial = Sum(a[j], (j, 1, i))
means, squares = Sum((partial / i) ** 2, (i, 1, p)), Sum(a[i] ** 2, (i, 1, p))
stronger = means + 2 * partial.subs(i, p) ** 2 / p <= 4 * squares  # it survives an induction
lemma = Statement(
    "hardy",
    claims=means <= 4 * squares,
    hints=ForAll(stronger.subs(p, m), (m, 1, p)),
    title="Running means have at most twice the norm of the sequence",
    source="Hardy (1920), Note on a theorem of Hilbert, Math. Z. 6",
)

# Dividing by the midpoint i - 1/2 holds at p = 1, and fails from p = 2.
twin = lemma.variant(
    "hardy-twin", claims=Sum((partial / (i - Rational(1, 2))) ** 2, (i, 1, p)) <= 4 * squares
)
