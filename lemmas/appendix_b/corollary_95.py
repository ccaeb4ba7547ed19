from sympy import exp

from benign_sym import Statement
from benign_sym.classification import tail_squares
from benign_sym.notation import constant, eig, k, n
from benign_sym.random_data import SUB_GAUSSIAN, P, norm, sigma_x
from benign_sym.random_data.classification import Q_tail, Sigma_tail

c = constant("c", depends_on=[sigma_x])
bounded = norm(Q_tail * Sigma_tail * Q_tail.T) <= c * (tail_squares + n * eig[k + 1] ** 2)

corollary = Statement(
    "corollary-95",
    claims={"norm": P(bounded) >= 1 - c * exp(-n / c)},
    data=SUB_GAUSSIAN,
    title="The norm of the tail's Gram matrix, weighted by Sigma",
    source="Tsigler (2024), appendix B.2",
    note='Stated repaired: the probability is printed as c exp(-n/c), without the "1 -". That is '
    "false too. For c above 1.77 it exceeds 1 at n = 1. For smaller c, a flat Gaussian tail of n "
    "coordinates has a norm near 4n against 2cn, so the event is rarer than any exp(-n/c). Draws "
    "cannot resolve chances that small, so no erratum is claimed.",
)
