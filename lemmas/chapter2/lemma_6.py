from sympy import And, Eq, exp

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, lam, n
from benign_sym.random_data import INDEPENDENT, P, eigenvalue, sigma_x
from benign_sym.random_data.regression import A_k
from benign_sym.regression import r, tail

c = constant("c", depends_on=[sigma_x])
lower = tail / c <= eigenvalue(A_k, n)
upper = eigenvalue(A_k, 1) <= c * tail

printed = Statement(
    "lemma-6-as-printed",
    given={"no ridge": Eq(lam, 0), "high effective rank": r > c},
    claims={"eigenvalues": P(And(lower, upper)) >= 1 - 2 * exp(-n)},
    data=INDEPENDENT,
)

lemma = printed.variant(
    "lemma-6",
    given={**printed.given, "high effective rank": r > c * n},
    errata=[
        Erratum(
            printed,
            "The hypothesis is printed as r_k > c, and the proof uses r_k > cn. A flat tail of "
            "fewer than n coordinates meets the first, and leaves A_k singular.",
        )
    ],
    title="At high effective rank, the eigenvalues of A_k are the tail's energy up to a constant",
    source="Tsigler (2024), section 2.3",
    note='"With probability" is read as "with probability at least".',
)
