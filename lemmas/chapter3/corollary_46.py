from sympy import And, Eq, Max, Rational, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import Diamond, N, V, tail, tail_squares
from benign_sym.notation import constant, eig, k, lam, n, p, real
from benign_sym.random_data import GAUSSIAN, P
from benign_sym.random_data.classification import eta, margin

c, C = constant("c"), real("C")

printed = Statement(
    "corollary-46-as-printed",
    given={
        "no ridge": Eq(lam, 0),
        "C above 1": C > 1,
        "bounded noise": eta < 1 / c,
        "few spikes": k < n / (c * C**2),
        "high effective rank": tail > Max(c * n * eig[k + 1], c * C * sqrt(n) * tail_squares),
        "strong signal": N >= 1 + c * C * (sqrt(V) + Diamond * sqrt(n)),
    },
    implicit={"eta is a probability": And(eta >= 0, eta <= 1)},
    claims={"large margin": P(margin >= C) >= 1 - c * exp(-n / (c * C) ** 2)},
    # Label noise caps the margin near sqrt(p / (eta n)), so look at a C well above that.
    data=GAUSSIAN.looking_at(eta > Rational(1, 20), eta * n * C**2 > 100 * p),
)

corollary = printed.variant(
    "corollary-46",
    given={
        **printed.given,
        "high effective rank": tail > Max(c * n * eig[k + 1], c * C * sqrt(n * tail_squares)),
    },
    data=GAUSSIAN,
    errata=[
        Erratum(
            printed,
            "In (3.18) the root covers n alone, so shrinking Σ meets the condition for every C, "
            "while label noise caps the margin. The root must cover the sum of squares too.",
        )
    ],
    title="Benign overfitting under label noise",
    source="Tsigler (2024), section 3.4",
)
