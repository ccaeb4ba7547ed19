from sympy import Eq

from benign_sym import Statement
from benign_sym.notation import eig, integer, lam, p
from benign_sym.random_data import ANY_MATRIX, Z, column, invertible
from benign_sym.random_data.regression import A, A_without

j = integer("j")
z, rest = column(Z, j), A_without(j)

lemma = Statement(
    "lemma-3",
    given={"j from 1": j >= 1, "j up to p": j <= p, "A_{-j} is invertible": invertible(rest)},
    implicit={"no ridge": Eq(lam, 0)},
    claims={
        "identity": Eq(
            eig[j] ** 2 * (z.T * A**-2 * z),
            eig[j] ** 2 * (z.T * rest**-2 * z) / (1 + eig[j] * (z.T * rest**-1 * z)) ** 2,
        )
    },
    data=ANY_MATRIX,
    title="One term of the variance, with its column taken out of A",
    source="Tsigler (2024), section 2.3",
    note="j is the thesis's i. This is the printing in appendix A.2: in the transcription of "
    "section 2.3, the A on the left has a stray subscript.",
)
