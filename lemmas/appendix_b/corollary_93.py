from sympy import exp

from benign_sym import Statement
from benign_sym.notation import constant, n, real
from benign_sym.random_data import INDEPENDENT, P, matrix, norm, trace
from benign_sym.random_data.concentration import CONDITIONING, epsilon, positive_scale, sigma

c, s, M = constant("c"), real("s"), matrix("M", n, n, "psd")
bound = c * sigma**2 * (trace(M) + s * norm(M))

corollary = Statement(
    "corollary-93",
    given={"s is positive": s > 0},
    implicit=positive_scale,
    claims={"quadratic form": P(epsilon.T * M * epsilon > bound) <= 2 * exp(-s / c)},
    data=INDEPENDENT,
    title="Weakened Hanson-Wright inequality for positive semidefinite matrices",
    source="Tsigler (2024), appendix B.2",
    note=f"{CONDITIONING} The components of ε share one law.",
)
