from sympy import Sum

from benign_sym import Erratum, Statement
from benign_sym.classification import B, Lambda, V, tail_noise, tail_squares
from benign_sym.notation import eig, i, k, mu, n

implicit = {"Lambda is positive": Lambda > 0}


def bias_bound(weight):
    return B <= Lambda**2 / n**2 * Sum(weight * mu[i] ** 2, (i, 1, k)) + tail_noise


printed = Statement(
    "proposition-40-as-printed", implicit=implicit, claims={"bias": bias_bound(eig[i])}
)

proposition = Statement(
    "proposition-40",
    implicit=implicit,
    claims={
        "variance": V <= k / n + n * tail_squares / Lambda**2,
        "bias": bias_bound(1 / eig[i]),
    },
    errata=[
        Erratum(
            printed,
            "The head of μ is weighted by Σ, where the proof uses its inverse.",
            kind="notation",
        )
    ],
    title="V and B are below the bounds of chapter 2",
    source="Tsigler (2024), section 3.4",
    note="No hypothesis is printed. The bounds fail for some Λ < 0, which the chapter's standing "
    "assumption (3.10) rules out.",
)
