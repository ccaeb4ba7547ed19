from sympy import Eq

from benign_sym import Erratum, Statement
from benign_sym.notation import integer, n, p, sequence
from benign_sym.random_data import ANY_MATRIX, diag, eigenvalue, matrix

j = integer("j")
A = matrix("A", n, n, "symmetric")


def maximum(A, U):
    """The largest u'Au over the unit vectors in the span of the orthonormal columns of U."""
    return eigenvalue(U.T * A * U, 1)


def no_subspace_is_lower(dimension):
    return maximum(A, matrix("U", n, dimension, "orthonormal")) >= eigenvalue(A, j)


# Every symmetric matrix again, by its eigenvectors and its eigenvalues in decreasing order.
W = matrix("W", p, p, "orthonormal")
B = (W * diag(sequence("d", decreasing=True)) * W.T).named("B")

printed = Statement(
    "lemma-74-as-printed",
    given={"j is at least 1": j >= 1, "j is at most n": j <= n},
    claims={"no subspace gives less": no_subspace_is_lower(n - j)},
    data=ANY_MATRIX,
)

lemma = printed.variant(
    "lemma-74",
    implicit={"B has the size of A": Eq(p, n)},
    claims={
        "no subspace gives less": no_subspace_is_lower(n - j + 1),
        "one subspace attains it": Eq(maximum(B, W[:, j - 1 :]), eigenvalue(B, j)),
    },
    errata=[
        Erratum(
            printed,
            "The dimension is printed as n - i, and should be n - i + 1. For A = diag(2, 1) and "
            "i = 1, the minimum over lines is 1, and the first eigenvalue is 2.",
        )
    ],
    title="The Courant-Fischer-Weyl theorem",
    source="Tsigler (2024), appendix A.2",
    note="The thesis's i is j here. Its u ∈ ℒ is read as u ∈ 𝒰, since no ℒ is defined. The minimum "
    "is attained on the span of the last n - j + 1 eigenvectors.",
)
