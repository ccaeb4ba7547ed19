from sympy import Abs, Eq, Sum, exp

from benign_sym import Statement
from benign_sym.notation import constant, define, i, integer, p, real, sequence

c, sigma, x, j = constant("c"), real("sigma"), sequence("x"), integer("j")

# xi takes each of the values x[1], ..., x[p], standardised, with probability 1/p.
mean = define("mean", Sum(x[j], (j, 1, p)) / p)
variance = define("variance", Sum((x[i] - mean) ** 2, (i, 1, p)) / p)
xi_squared = (x[i] - mean) ** 2 / variance


def E(term):
    return Sum(term, (i, 1, p)) / p


lemma = Statement(
    "lemma-68",
    given={"sub-Gaussian": E(exp(xi_squared / sigma**2)) <= 2},
    implicit={"sigma is positive": sigma > 0, "xi can be standardised": variance > 0},
    claims={
        "centred": Eq(E(xi_squared), 1),
        "sub-exponential": E(exp(Abs(xi_squared - 1) / (c * sigma**2))) <= 2,
    },
    title="The centred square of a sub-Gaussian variable is sub-exponential",
    source="Tsigler (2024), appendix A.2",
    note="ξ ranges over the centred laws of variance 1 on finitely many points, with rational "
    "probabilities. The norms of Definitions 1 and 67 are written out as expectations.",
)
