from sympy import S, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import DeltaV, Lambda, tail_noise, tail_signal, tail_squares
from benign_sym.notation import constant, k, n
from benign_sym.random_data import HEAVY_TAILED, Sigma, norm, trace
from benign_sym.random_data.classification import A, mu_perp, mu_vector, nu
from benign_sym.random_data.decomposition import (
    L,
    W,
    c_B,
    events,
    shrinkage,
    shrunk_head,
    tail_floor,
)

c = constant("c", depends_on=[c_B, L])
head, half_shrunk = shrunk_head(Lambda / n, -1), shrunk_head(Lambda / n, -S.Half)


def part_2(head_term):
    middle = Lambda / n * head_term + tail_signal
    return {
        "part 2, left": c * (mu_vector.T * mu_perp) >= middle,
        "part 2, right": middle >= mu_vector.T * mu_perp / c,
    }


printed = Statement(
    "lemma-102-as-printed",
    given={
        "L exceeds 1": L > 1,
        "few spikes": k < n / c,
        "heavy tail": Lambda > tail_floor(c),
        "the events A and B": events,
    },
    implicit={"c_B is positive": c_B > 0},
    claims=part_2(half_shrunk),
    data=HEAVY_TAILED,
)

lemma = printed.variant(
    "lemma-102",
    claims={
        "part 1": norm(A**-1 * nu) <= c * (head / sqrt(n) + sqrt(n) / Lambda * sqrt(tail_noise)),
        **part_2(half_shrunk**2),
        "part 3": norm(mu_perp, Sigma) ** 2 / c <= Lambda**2 / n**2 * head**2 + tail_noise,
        "part 4": trace(W)
        <= c * (trace(shrinkage(Lambda / n) ** -2) / n + n * tail_squares / Lambda**2),
        "part 5": norm(W) <= c * DeltaV,
    },
    errata=[
        Erratum(
            printed,
            "Part 2 lacks the square on the norm of the head. That term is then linear in μ, "
            "between two that are quadratic, so rescaling μ defeats every c.",
            kind="notation",
        )
    ],
    title="The randomness in the covariates",
    source="Tsigler (2024), appendix B.6",
    note="The lemma holds for every Q in the two events; those tried are drawn from the laws "
    "named. The event B is read as repaired in Lemma 39. Part 5 prints ΔV in full.",
)
