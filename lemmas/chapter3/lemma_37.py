from sympy import And, Eq, exp, sqrt

from benign_sym import Statement
from benign_sym.classification import tail, tail_squares
from benign_sym.notation import constant, eig, k, lam, n
from benign_sym.random_data import INDEPENDENT, P, eigenvalue, sigma_x
from benign_sym.random_data.classification import A_k, Q_tail

c = constant("c", depends_on=[sigma_x])
gram = Q_tail * Q_tail.T
spread = n * eig[k + 1] + sqrt(n * tail_squares)
likely = 1 - c * exp(-n / c)

lemma = Statement(
    "lemma-37",
    claims={
        "lam shifts the eigenvalues": And(
            Eq(eigenvalue(A_k, 1), lam + eigenvalue(gram, 1)),
            Eq(eigenvalue(A_k, n), lam + eigenvalue(gram, n)),
        ),
        "largest": P(eigenvalue(A_k, 1) <= lam + tail + c * spread) >= likely,
        "smallest": P(eigenvalue(A_k, n) >= lam + tail - c * spread) >= likely,
    },
    data=INDEPENDENT,
    title="The eigenvalues of A_k for independent coordinates",
    source="Tsigler (2024), section 3.3",
)
