from sympy import And, Eq, sqrt

from benign_sym import Statement
from benign_sym.classification import Diamond, Lambda, N, V
from benign_sym.notation import ForAll, constant, eig, i, k, lam, mu, n, p, real
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.classification import event_A
from benign_sym.random_data.regularization import (
    L,
    alpha_at_lam,
    alpha_at_lam_prime,
    delta,
    head_noise,
    head_signal,
    head_whitened,
    lam_prime,
    no_label_noise,
    tail_spread,
)

a, c = (constant(name, depends_on=[L, sigma_x]) for name in "ac")
C = real("C")

lemma = Statement(
    "lemma-55",
    given={
        "L above 1": L > 1,
        "enough data": n > c,
        "few spikes": And(0 < k, k < n / c),
        "C above 1": C > 1,
        "A is likely": P(event_A(L)) >= 1 - delta,
        "heavy tail": Lambda > c * tail_spread,
        "large spikes": n * eig[k] >= Lambda,
        "no signal in the tail": ForAll(Eq(mu[i], 0), (i, k + 1, p)),
        "signal spans unequal spikes": sqrt(head_noise * head_whitened) >= C * head_signal,
        "signal outweighs variance": n * Diamond**2 >= V,
        "strong signal": N >= a * Diamond,
        "regularization hides the spikes": Lambda.body.subs(lam, lam_prime) >= n * eig[1],
    },
    implicit=no_label_noise,
    claims={"regularization harms": alpha_at_lam >= C / c * alpha_at_lam_prime},
    data=INDEPENDENT.looking_at(C > 5),
    title="Regularization can destroy the recovery of the geometry",
    source="Tsigler (2024), section 3.6",
    note="Checked on independent symmetric entries. The proof goes through Theorem 45, so for "
    "other laws it also needs a symmetric tail, which is not printed.",
)
