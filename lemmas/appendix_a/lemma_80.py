from sympy import Sum, exp

from benign_sym import Statement
from benign_sym.notation import constant, eig, i, p, real
from benign_sym.random_data import SUB_GAUSSIAN, P, Sigma, Z, norm
from benign_sym.random_data.concentration import positive_scale, sigma, v

c, t = constant("c"), real("t")
z = (v * Z[:1, :].T).named("z")
bound = c * sigma**2 * (t * eig[1] + Sum(eig[i], (i, 1, p)))

lemma = Statement(
    "lemma-80",
    given={"t is positive": t > 0},
    implicit=positive_scale,
    claims={"upper tail": P(norm(z, Sigma) ** 2 > bound) <= 2 * exp(-t / c)},
    data=SUB_GAUSSIAN,
    title="Mahalanobis norms of sub-Gaussian vectors",
    source="Tsigler (2024), appendix A.3",
    note="z is a row of Z at any scale v. The thesis also allows vectors that are not isotropic.",
)
