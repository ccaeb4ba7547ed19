from sympy import exp, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, eig, k, n
from benign_sym.random_data import INDEPENDENT, P, eigenvalue, sigma_x
from benign_sym.random_data.regression import X_tail
from benign_sym.regression import tail, tail_squares

c = constant("c", depends_on=[sigma_x])
gram = X_tail * X_tail.T
spread = n * eig[k + 1] + sqrt(n * tail_squares)
likely = 1 - c * exp(-n / c)

lemma = Statement(
    "lemma-31",
    claims={
        "largest": P(eigenvalue(gram, 1) <= tail + c * spread) >= likely,
        "smallest": P(eigenvalue(gram, n) >= tail - c * spread) >= likely,
    },
    data=INDEPENDENT,
    title="The eigenvalues of the tail's Gram matrix lie around its energy",
    source="Tsigler (2024), section 2.8",
)
