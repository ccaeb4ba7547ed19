from sympy import Eq, Implies, Max, S, Sum

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, eig, i, k, lam, n, p, theta
from benign_sym.random_data import ANY_MATRIX, eigenvalue, norm, rank
from benign_sym.random_data.regression import (
    A,
    A_k,
    Sigma_head,
    Sigma_tail,
    X_head,
    X_tail,
    bias,
    theta_head,
    theta_tail,
)

c = constant("c")
largest, smallest = eigenvalue(A_k**-1, 1), eigenvalue(A_k**-1, n)
whitened = Sigma_head**-S.Half * X_head.T * X_head * Sigma_head**-S.Half
top, bottom = eigenvalue(whitened, 1), eigenvalue(whitened, k)
head, leak = norm(theta_head, Sigma_head**-1) ** 2, norm(X_tail * theta_tail) ** 2
spill = eig[k + 1] * (1 + Max(0, -lam) * largest)
tail_terms = norm(theta_tail, Sigma_tail) ** 2 + spill * eigenvalue(A**-1, 1) * leak


def bound(last_denominator):
    return (
        tail_terms
        + largest**2 / smallest**2 * top / bottom**2 * leak
        + head / (smallest**2 * bottom**2)
        + spill * largest / smallest**2 * top / last_denominator * head
    )


printed = Statement(
    "lemma-87-as-printed",
    given={"few spikes": k < n, "A_k is PD": A_k > 0},
    implicit={"the head has full rank": Eq(rank(X_head), k)},
    claims={"bias": Implies(k >= 1, bias / c <= bound(bottom))},
    data=ANY_MATRIX.looking_at(
        n <= 3,
        p <= 5,
        p > n,
        lam**2 <= 0,
        eig[1] <= 2 * eig[p],
        Sum(theta[i] ** 2, (i, k + 1, p)) <= 0,
    ),
)

lemma = printed.variant(
    "lemma-87",
    claims={
        "bias": Implies(k >= 1, bias / c <= bound(bottom**2)),
        "no head": Implies(Eq(k, 0), bias / c <= tail_terms),
    },
    data=ANY_MATRIX,
    errata=[
        Erratum(
            printed,
            "The last denominator lacks the square that the proof and (A.13) have. That term is "
            "then too small when the head of Z is small.",
            kind="notation",
        )
    ],
    title="The bias term, bounded through A_k",
    source="Tsigler (2024), appendix A.8",
    note="At k = 0 the terms about the head are zero, by the thesis's convention.",
)
