from sympy import And

from benign_sym import Statement
from benign_sym.classification import Diamond, Lambda, N, V, tail_noise, tail_signal
from benign_sym.notation import constant, eig, k, lam, n, real
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.classification import event_A
from benign_sym.random_data.regularization import (
    L,
    alpha_at_lam,
    alpha_at_lam_prime,
    delta,
    head_whitened,
    lam_prime,
    no_label_noise,
    tail_spread,
)

a, c = (constant(name, depends_on=[sigma_x]) for name in "ac")
C = real("C")

lemma = Statement(
    "lemma-53",
    given={
        "L above 1": L > 1,
        "enough data": n > c,
        "few spikes": And(0 < k, k < n / c),
        "C above 1": C > 1,
        "A is likely": P(event_A(L)) >= 1 - delta,
        "heavy tail": Lambda >= c * tail_spread,
        "large spikes": n * eig[k] >= C * Lambda,
        "tail signal avoids the noise": tail_noise <= Lambda * tail_signal / (C * n),
        "head signal is not too large": n * tail_signal / (C * Lambda) >= head_whitened,
        "head signal is not too small": head_whitened >= n**2 * tail_noise / Lambda**2,
        "signal outweighs variance": n * Diamond**2 >= V,
        "strong signal": N >= a * Diamond,
        "much more regularization": Lambda.body.subs(lam, lam_prime) >= C * Lambda,
    },
    implicit=no_label_noise,
    claims={"regularization harms": alpha_at_lam >= C / c * alpha_at_lam_prime},
    data=INDEPENDENT.looking_at(C > 30),
    title="Regularization can break the balance between head and tail",
    source="Tsigler (2024), section 3.6",
    note="Checked on independent symmetric entries. The proof goes through Theorem 45, so for "
    "other laws it also needs a symmetric tail, and a and c that depend on L. Neither is printed.",
)
