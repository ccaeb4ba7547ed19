from sympy import Eq

from benign_sym import Statement
from benign_sym.notation import k, n
from benign_sym.random_data import ANY_MATRIX, identity, invertible, matrix

A, V = matrix("A", n, n), matrix("V", n, k)
inner = (identity(k) + V.T * A**-1 * V) ** -1

lemma = Statement(
    "lemma-66",
    given={
        "k below n": k < n,
        "A is invertible": invertible(A),
        "the sum is invertible": invertible(V * V.T + A),
    },
    claims={"identity": Eq(V.T * (V * V.T + A) ** -2 * V, inner * V.T * A**-2 * V * inner)},
    data=ANY_MATRIX,
    title="The Sherman-Morrison-Woodbury formula, for a squared inverse",
    source="Tsigler (2024), appendix A.2",
)
