from sympy import And, exp

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, k, n, real
from benign_sym.random_data import SUB_GAUSSIAN, P, norm, sigma_x
from benign_sym.random_data.regression import (
    CondNum,
    NoncritReg,
    Sigma_head,
    Sigma_tail,
    bias,
    theta_head,
    theta_tail,
    variance,
)
from benign_sym.regression import B, Lambda, V, rho

gamma, delta, L = real("gamma"), real("delta"), real("L")
c = constant("c", depends_on=[sigma_x, gamma, L])
likely = 1 - delta - c * exp(-n / c)
B_printed = (
    norm(theta_tail, Sigma_tail) ** 2 + norm(theta_head, Sigma_head) ** 2 * (Lambda / n) ** 2
)

printed = Statement(
    "corollary-21-as-printed",
    given={
        "gamma from 0": gamma >= 0,
        "gamma below 1": gamma < 1,
        "L is positive": L > 0,
        "few spikes": k < n / c,
        "delta is not near 1": delta < 1 - c * exp(-n / c),
        "NoncritReg": NoncritReg(k, gamma),
        "CondNum": CondNum(k, delta, L),
    },
    claims={"bias": P(bias / c <= B_printed) >= likely},
    data=SUB_GAUSSIAN,
)

# Two claims apart would each spend delta, so the printed event is also claimed whole.
bias_bound, variance_bound = bias / c <= B, variance / c <= V

corollary = printed.variant(
    "corollary-21",
    claims={
        "effective rank": rho > 1 / c,
        "bias": P(bias_bound) >= likely,
        "variance": P(variance_bound) >= likely,
        "both at once": P(And(bias_bound, variance_bound)) >= likely,
    },
    errata=[
        Erratum(
            printed,
            "Both printings weigh the head of theta by Sigma, where (2.7) has its inverse. The "
            "two sides then scale differently when Sigma and lam shrink together.",
            kind="notation",
        )
    ],
    title="Upper bounds when A_k is well conditioned",
    source="Tsigler (2024), section 2.6",
)
