from sympy import And, Eq, Implies

from benign_sym import Statement
from benign_sym.notation import integer, k, lam, n, p
from benign_sym.random_data import ANY_MATRIX, eigenvalue
from benign_sym.random_data.regression import A, A_k, A_without

j = integer("j")
rest = A_without(j)

lemma = Statement(
    "lemma-7",
    given={"j from 1": j >= 1},
    implicit={"no ridge": Eq(lam, 0), "j up to p": j <= p},
    claims={
        "part 1": Implies(
            k < n,
            And(
                eigenvalue(rest, k + 1) <= eigenvalue(A, k + 1),
                eigenvalue(A, k + 1) <= eigenvalue(A_k, 1),
            ),
        ),
        "part 2": Implies(
            j <= k,
            And(eigenvalue(A, n) >= eigenvalue(rest, n), eigenvalue(rest, n) >= eigenvalue(A_k, n)),
        ),
    },
    data=ANY_MATRIX,
    title="The small eigenvalues of A and A_{-j} lie between those of A_k",
    source="Tsigler (2024), section 2.3",
    note="j is the thesis's i. In part 1, k < n only makes eigenvalue k + 1 exist.",
)
