from sympy import Abs, Max, exp, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, n, real
from benign_sym.random_data import INDEPENDENT, P, frobenius, matrix, norm, trace
from benign_sym.random_data.concentration import CONDITIONING, epsilon, positive_scale, sigma, v

c, s, M = constant("c"), real("s"), matrix("M", n, n)
deviation = Abs(epsilon.T * M * epsilon - v**2 * trace(M))
bound = sigma**2 * Max(sqrt(s) * frobenius(M), s * norm(M))

lemma = Statement(
    "lemma-92",
    given={"s is positive": s > 0},
    implicit=positive_scale,
    claims={"quadratic form": P(deviation > bound) <= 2 * exp(-s / c)},
    data=INDEPENDENT,
    title="The Hanson-Wright inequality",
    source="Tsigler (2024), appendix B.2",
    note=f"{CONDITIONING} The components of ε share one law.",
)
