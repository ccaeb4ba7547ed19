from sympy import exp

from benign_sym import Erratum, Statement
from benign_sym.classification import tail_squares
from benign_sym.notation import constant, eig, k, n
from benign_sym.random_data import SUB_GAUSSIAN, P, norm, sigma_x
from benign_sym.random_data.classification import Q_tail, Sigma_tail

c = constant("c", depends_on=[sigma_x])
bounded = norm(Q_tail * Sigma_tail * Q_tail.T) <= c * (tail_squares + n * eig[k + 1] ** 2)

printed = Statement(
    "corollary-95-as-printed", claims={"norm": P(bounded) >= c * exp(-n / c)}, data=SUB_GAUSSIAN
)

corollary = printed.variant(
    "corollary-95",
    claims={"norm": P(bounded) >= 1 - c * exp(-n / c)},
    errata=[
        Erratum(
            printed,
            'The probability lacks its "1 -". For c above 1.77 it then exceeds 1 at n = 1, which '
            "is what a run shows. For smaller c, a flat Gaussian tail of n coordinates has a norm "
            "near 4n against 2cn, and the event is rarer than any exp(-n/c); draws cannot "
            "show that.",
            kind="notation",
        )
    ],
    title="The norm of the tail's Gram matrix, weighted by Sigma",
    source="Tsigler (2024), appendix B.2",
)
