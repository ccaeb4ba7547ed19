from sympy import exp

from benign_sym import Statement
from benign_sym.notation import constant, eig, k, n, real
from benign_sym.random_data import SUB_GAUSSIAN, P, norm, sigma_x
from benign_sym.random_data.concentration import FIXED_SIGMA
from benign_sym.random_data.regression import X_tail
from benign_sym.regression import tail

c, t = constant("c"), real("t")
bound = c * sigma_x**2 * (eig[k + 1] * (t + n) + tail)

lemma = Statement(
    "lemma-84",
    given={"t is positive": t > 0},
    claims={"norm": P(norm(X_tail * X_tail.T) <= bound) >= 1 - 6 * exp(-t / c)},
    data=SUB_GAUSSIAN,
    title="The norm of the Gram matrix of the tail",
    source="Tsigler (2024), appendix A.4",
    note=FIXED_SIGMA,
)
