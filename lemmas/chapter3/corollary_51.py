from benign_sym import Statement
from benign_sym.classification import Diamond, Lambda, N
from benign_sym.notation import constant, k, lam, n
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.classification import event_A
from benign_sym.random_data.regularization import (
    L,
    alpha_at_lam,
    alpha_at_lam_prime,
    delta,
    lam_prime,
    no_label_noise,
    tail_spread,
)

a, c = (constant(name, depends_on=[L, sigma_x]) for name in "ac")

corollary = Statement(
    "corollary-51",
    given={
        "L above 1": L > 1,
        "enough data": n > c,
        "few spikes": k < n / c,
        "A is likely": P(event_A(L)) > 1 - delta,
        "strong signal": N >= a * Diamond,
        "heavy tail": Lambda > c * tail_spread,
        "more regularization": lam_prime >= lam,
    },
    implicit=no_label_noise,
    claims={"little is gained": alpha_at_lam_prime <= c * (1 + alpha_at_lam)},
    data=INDEPENDENT,
    title="Increasing the regularization cannot make the margin large",
    source="Tsigler (2024), section 3.6",
    note="Sub-Gaussian rows whose tail is symmetric and independent of the head are represented "
    "by independent symmetric entries.",
)
