from sympy import Eq, Implies, S

from benign_sym import Statement
from benign_sym.notation import k, n
from benign_sym.random_data import ANY_MATRIX, eigenvalue, rank, trace
from benign_sym.random_data.regression import A_k, Sigma_head, Sigma_tail, X_head, X_tail, variance

largest, smallest = eigenvalue(A_k**-1, 1), eigenvalue(A_k**-1, n)
whitened = Sigma_head**-S.Half * X_head.T * X_head * Sigma_head**-S.Half
head = (largest**2 * trace(X_head * Sigma_head**-1 * X_head.T)) / (
    smallest**2 * eigenvalue(whitened, k) ** 2
)
tail = largest**2 * trace(X_tail * Sigma_tail * X_tail.T)

lemma = Statement(
    "lemma-86",
    given={"few spikes": k < n, "A_k is PD": A_k > 0},
    implicit={"the head has full rank": Eq(rank(X_head), k)},
    claims={
        "variance": Implies(k >= 1, variance <= head + tail),
        "no head": Implies(Eq(k, 0), variance <= tail),
    },
    data=ANY_MATRIX,
    title="The variance term, bounded through A_k",
    source="Tsigler (2024), appendix A.7",
    note="At k = 0 the terms about the head are zero, by the thesis's convention.",
)
