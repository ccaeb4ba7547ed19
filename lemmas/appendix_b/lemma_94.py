from sympy import exp

from benign_sym import Statement
from benign_sym.notation import constant, n, p, real
from benign_sym.random_data import SUB_GAUSSIAN, P, Z, matrix, norm, sigma_x, trace
from benign_sym.random_data.concentration import CONDITIONING

c, t, M = constant("c"), real("t"), matrix("M", p, p, "psd")
bound = c * sigma_x**2 * (norm(M) * (t + n) + trace(M))

lemma = Statement(
    "lemma-94",
    given={"t is positive": t > 0},
    claims={"norm": P(norm(Z * M * Z.T) <= bound) >= 1 - 6 * exp(-t / c)},
    data=SUB_GAUSSIAN,
    title="The norm of a weighted Gram matrix",
    source="Tsigler (2024), appendix B.2",
    note=CONDITIONING,
)
