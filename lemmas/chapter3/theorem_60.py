from sympy import Eq, Max, exp, sqrt

from benign_sym import Statement
from benign_sym.classification import Lambda, mu_norm, mu_sigma_norm
from benign_sym.notation import constant, eig, k, lam, n
from benign_sym.random_data import GAUSSIAN, P
from benign_sym.random_data.classification import eta, margin
from benign_sym.random_data.related_work import squares, total

a, b, c = map(constant, "abc")
threshold = a * (n * mu_sigma_norm**2 / Lambda + mu_sigma_norm)
bound = (mu_norm**2 - threshold) / (
    Max(1, n * mu_sigma_norm / Lambda) * sqrt(squares) + mu_sigma_norm
)

theorem = Statement(
    "theorem-60",
    given={
        "no spikes": Eq(k, 0),
        "balanced": b * n * eig[1] < total,
        "ridge is not negative": lam >= 0,
        "strong signal": mu_norm**2 >= threshold,
    },
    implicit={"no label noise": Eq(eta, 0)},
    claims={"margin": P(margin >= bound / c) >= 1 - exp(-n / c)},
    data=GAUSSIAN,
    title="The earlier bound for balanced ensembles",
    source="Tsigler (2024), section 3.7, quoting its reference [58]",
    note="Two things differ from the print. The probability is printed as 1 - exp(-n²/c), which "
    "is false: for Σ = I, ‖μ‖ = 2a and λ → ∞ the margin is negative with probability Φ(-2a√n), "
    "which is more than exp(-n²/c) for large n. No feasible run draws so rare an event, so no "
    "erratum is claimed. And (3.29) is printed as n λ[1] < b Σ λ[i], which asks for a high "
    "effective rank only if b is small: the large b stands on the other side here, as in (3.31). "
    "The print is silent on label noise; the thesis compares this with its own bound at η = 0.",
)
