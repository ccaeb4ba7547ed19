from sympy import Sum, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import (
    Diamond,
    Diamond_star,
    Lambda,
    Lambda_star,
    N,
    N_star,
    V,
    V_star,
    k_star,
    tail_noise,
    tail_signal,
)
from benign_sym.notation import define, eig, i, k, mu, n

given = {"few spikes": k <= n / 2, "heavy tail": Lambda > n * eig[k + 1]}


def signal_bounds(N_star, Diamond_star):
    return {
        "N upper": 2 * N_star >= N,
        "N lower": N >= N_star / 2,
        "diamond upper": 2 * Diamond_star >= Diamond,
        "diamond lower": Diamond >= Diamond_star / 2,
    }


printed_head = Sum(eig[i] * mu[i] ** 2, (i, 1, k_star))
printed = Statement(
    "lemma-47-as-printed",
    given=given,
    claims=signal_bounds(
        define("N*", printed_head + n * tail_signal.subs(k, k_star) / Lambda_star, latex="N_*"),
        define(
            "◇*",
            sqrt(printed_head / n + n * tail_noise.subs(k, k_star) / Lambda_star**2),
            latex=r"\Diamond_*",
        ),
    ),
)

lemma = Statement(
    "lemma-47",
    given=given,
    claims={
        **signal_bounds(N_star, Diamond_star),
        "V upper": 4 * V_star >= V,
        "V lower": V >= V_star / 4,
        "Lambda upper": Lambda_star >= Lambda,
        "Lambda lower": Lambda >= Lambda_star / 2,
    },
    errata=[
        Erratum(
            printed,
            "In N* and ◇* the head of μ is weighted by Σ, where the proof uses its inverse.",
            kind="notation",
        )
    ],
    title="Bounds via k*",
    source="Tsigler (2024), section 3.6",
    note="The tail norm in ◇* is printed with Σ cut at k and μ cut at k*. Both are cut at k* here.",
)
