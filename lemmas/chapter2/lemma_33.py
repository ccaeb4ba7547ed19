from sympy import And, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, eig, k, lam, n, real
from benign_sym.random_data import INDEPENDENT, P, Supremum, norm, sigma_x
from benign_sym.random_data.regression import (
    A,
    Sigma_head,
    Sigma_tail,
    mean_bias,
    rho_at_zero,
    theta_head,
    theta_tail,
    variance,
)
from benign_sym.regression import tail, tail_squares

c, v = constant("c", depends_on=[sigma_x]), real("v")
head = norm(theta_head, Sigma_head**-1)
bound = (
    v**2 * k / n
    + v * head * sqrt(tail_squares / n)
    + head**2 * eig[k + 1] * tail / n
    + norm(theta_tail, Sigma_tail) ** 2
)
bounded = P(And(A > 0, mean_bias + v**2 * variance <= c * bound))

printed = Statement(
    "lemma-33-as-printed",
    given={
        "high effective rank": rho_at_zero() > c,
        "few spikes": k < n / c,
        "small noise": v**2 <= head**2 * tail**2 / (c * n**3 * tail_squares**2),
    },
    implicit={"v is a standard deviation": v >= 0},
    claims={"risk": Supremum(bounded, (lam, -tail, 0)) >= 1 - c * exp(-n / c)},
    data=INDEPENDENT,
)

lemma = printed.variant(
    "lemma-33",
    given={**printed.given, "small noise": v**2 <= head**2 * tail**4 / (c * n**3 * tail_squares)},
    errata=[
        Erratum(
            printed,
            "(2.18) has the wrong powers of the two tail sums; the proof and Theorem 34 use the "
            "repaired ones. As printed, it allows any noise once Sigma is scaled down.",
        )
    ],
    title="Upper bound on the excess risk for some negative regularization",
    source="Tsigler (2024), section 2.8",
    note="theta is the vector whose signs PriorSigns flips, and v is the noise's v_eps. Ridge is "
    "defined where A is positive definite. lam is sought on a grid above minus the tail's energy, "
    "where the proof takes it; the smallest eigenvalue of XX' stays near or below that energy.",
)
