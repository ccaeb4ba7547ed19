from benign_sym import Statement
from benign_sym.notation import integer, n
from benign_sym.random_data import ANY_MATRIX, eigenvalue, matrix

j = integer("j")
A = matrix("A", n, n, "symmetric")
B = (A + matrix("D", n, n, "psd")).named("B")

lemma = Statement(
    "lemma-75",
    given={"j is at least 1": j >= 1, "j is at most n": j <= n},
    claims={"monotone": eigenvalue(A, j) <= eigenvalue(B, j)},
    data=ANY_MATRIX,
    title="Monotonicity of eigenvalues",
    source="Tsigler (2024), appendix A.2",
    note="A ⪯ B is written as B = A + D, with D positive semidefinite. The thesis's i is j here.",
)
