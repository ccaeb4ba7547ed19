from sympy import Eq

from benign_sym import Statement
from benign_sym.notation import k
from benign_sym.random_data import ANY_MATRIX, identity, invertible
from benign_sym.random_data.classification import A, A_k, Q_head

core = (identity(k) + Q_head.T * A_k**-1 * Q_head) ** -1

lemma = Statement(
    "lemma-100",
    given={"A_k is invertible": invertible(A_k)},
    implicit={"A is invertible": invertible(A)},
    claims={
        "(B.5)": Eq(A**-1, A_k**-1 - A_k**-1 * Q_head * core * Q_head.T * A_k**-1),
        "(B.6)": Eq(A**-1 * Q_head, A_k**-1 * Q_head * core),
        "(B.7)": Eq(identity(k) - Q_head.T * A**-1 * Q_head, core),
    },
    data=ANY_MATRIX,
    title="The Sherman-Morrison-Woodbury identity for A",
    source="Tsigler (2024), appendix B.5",
    note="For negative λ, A may be singular although A_k is not. Neither side exists then.",
)
