from sympy import exp

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, n, real
from benign_sym.random_data import INDEPENDENT, P, matrix, trace
from benign_sym.random_data.concentration import CONDITIONING, epsilon, positive_scale, sigma

c, C, t = constant("c"), constant("C"), real("t")


def bounded(M):
    return P(epsilon.T * M * epsilon <= C * t * sigma**2 * trace(M)) >= 1 - 2 * exp(-t / c)


printed = Statement(
    "lemma-82-as-printed",
    given={"t is above 1": t > 1},
    implicit=positive_scale,
    claims={"quadratic form": bounded((epsilon * epsilon.T).named("M"))},
    data=INDEPENDENT,
)

lemma = printed.variant(
    "lemma-82",
    claims={"quadratic form": bounded(matrix("M", n, n, "psd"))},
    errata=[
        Erratum(
            printed,
            "M may be random, and is not asked to be independent of ε, as it is in Lemma 71. For "
            "M = εεᵀ the quadratic form is about n times the trace.",
        )
    ],
    title="Weakened Hanson-Wright inequality",
    source="Tsigler (2024), appendix A.3",
    note=f"{CONDITIONING} The components of ε share one law and one scale v.",
)
