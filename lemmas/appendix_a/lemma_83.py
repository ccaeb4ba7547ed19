from sympy import exp, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, eig, k, n, real
from benign_sym.random_data import SUB_GAUSSIAN, P, diag, norm, sigma_x
from benign_sym.random_data.concentration import FIXED_SIGMA
from benign_sym.random_data.regression import A_k
from benign_sym.regression import tail_squares

c, t = constant("c"), real("t")
off_diagonal = (A_k - diag(diag(A_k))).named("Å", k, latex=r"\mathring{A}")
bound = c * sigma_x**2 * sqrt((t + n) * (eig[k + 1] ** 2 * (t + n) + tail_squares))

lemma = Statement(
    "lemma-83",
    given={"t is positive": t > 0},
    claims={"norm": P(norm(off_diagonal) <= bound) >= 1 - 4 * exp(-t / c)},
    data=SUB_GAUSSIAN,
    title="The norm of the off-diagonal part of a Gram matrix",
    source="Tsigler (2024), appendix A.4",
    note="The copy checked loses the ring on Å where it is defined, and has it in the bound. "
    + FIXED_SIGMA,
)
