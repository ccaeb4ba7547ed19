from sympy import And, Eq, Implies, Sum

from benign_sym import Statement
from benign_sym.classification import Diamond, Lambda, N, tail_noise
from benign_sym.notation import ForAll, constant, eig, i, integer, k, lam, mu, n, p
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
j = integer("j")
squares = Sum(eig[i] ** 2, (i, 1, p))

along_one_spike = And(
    1 <= j,
    j <= k,
    ForAll(Eq(mu[i], 0), (i, 1, j - 1)),
    ForAll(Eq(mu[i], 0), (i, j + 1, p)),
    n * eig[j] * mu[j] ** 2 / (1 + n * eig[j] / Lambda) ** 2 >= squares,
)
in_the_tail = And(ForAll(Eq(mu[i], 0), (i, 1, k)), squares <= n * tail_noise)
no_change = And(alpha_at_lam_prime / c <= alpha_at_lam, alpha_at_lam <= c * alpha_at_lam_prime)

corollary = Statement(
    "corollary-52",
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
    claims={
        "signal along one spike": Implies(along_one_spike, no_change),
        "signal in the tail": Implies(in_the_tail, no_change),
    },
    data=INDEPENDENT,
    title="Regularization does not matter for certain signals",
    source="Tsigler (2024), section 3.6",
    note="The chapter has j < k and the appendix j ≤ k, which covers more and is stated here. "
    "Sub-Gaussian rows whose tail is symmetric and independent of the head are represented by "
    "independent symmetric entries.",
)
