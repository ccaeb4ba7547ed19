from sympy import And, Eq, Sum, exp, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, eig, i, lam, n, p
from benign_sym.random_data import (
    INDEPENDENT,
    P,
    Sigma,
    eigenvalue,
    frobenius,
    norm,
    sigma_x,
    trace,
)
from benign_sym.random_data.regression import A

c = constant("c", depends_on=[sigma_x])
total = Sum(eig[i], (i, 1, p))
spread = n * eig[1] + sqrt(n * Sum(eig[i] ** 2, (i, 1, p)))
lower = eigenvalue(A, n) >= total - c * spread
upper = eigenvalue(A, 1) <= total + c * spread

lemma = Statement(
    "lemma-4",
    given={"no ridge": Eq(lam, 0)},
    claims={
        "eigenvalues": P(And(lower, upper)) >= 1 - 2 * exp(-n),
        "in terms of Sigma": And(
            Eq(total, trace(Sigma)), Eq(spread, n * norm(Sigma) + sqrt(n) * frobenius(Sigma))
        ),
    },
    data=INDEPENDENT,
    title="The eigenvalues of A lie around the trace of Sigma",
    source="Tsigler (2024), section 2.3",
    note='"With probability" is read as "with probability at least".',
)
