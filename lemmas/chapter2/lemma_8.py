from sympy import Eq, exp

from benign_sym import Statement
from benign_sym.notation import constant, eig, integer, k, lam, n
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.regression import variance
from benign_sym.regression import r, tail_squares

b, c = constant("b", depends_on=[sigma_x]), constant("c", depends_on=[sigma_x])
l = integer("l")
bound = l / n + n * tail_squares.subs(k, l) / (eig[k + 1] * r) ** 2

lemma = Statement(
    "lemma-8",
    given={"few spikes": k <= n / c, "high effective rank": r >= b * n, "l up to k": l <= k},
    implicit={"no ridge": Eq(lam, 0), "l from 0": l >= 0},
    claims={"variance": P(variance <= c * bound) >= 1 - 8 * exp(-n / c)},
    data=INDEPENDENT,
    title="Upper bound on the variance without ridge",
    source="Tsigler (2024), section 2.3",
)
