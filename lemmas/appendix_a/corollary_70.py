from sympy import Abs, Max, Sum, exp, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, eig, i, p, real
from benign_sym.random_data import P, vector
from benign_sym.random_data.concentration import SUB_EXPONENTIAL, positive_scale, sigma, xi

c, x = constant("c"), real("x")
bound = c * sigma * Max(x * eig[1], sqrt(x * Sum(eig[i] ** 2, (i, 1, p))))

corollary = Statement(
    "corollary-70",
    given={"x is positive": x > 0},
    implicit=positive_scale,
    claims={"weighted sum": P(Abs(vector(eig).T * xi) <= bound) >= 1 - 2 * exp(-x)},
    data=SUB_EXPONENTIAL,
    title="A weighted sum of sub-exponential variables",
    source="Tsigler (2024), appendix A.2",
    note="The sequence has p positive terms, and zeros after them. The variables share one law "
    "and one scale v.",
)
