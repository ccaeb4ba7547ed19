from sympy import And, Eq, Rational, Sum, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, eig, i, k, lam, n, p, real, theta
from benign_sym.random_data import GAUSSIAN, INDEPENDENT, P, Supremum, norm, sigma_x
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

given = {"high effective rank": rho_at_zero() > c, "few spikes": k < n / c}

# The constant needed grows only like n, which shows only where nothing else needs a large one.
printed = Statement(
    "lemma-33-as-printed",
    given={
        **given,
        "small noise": v**2 <= head**2 * tail**2 / (c * n**3 * tail_squares**2),
        "special case: k is 1": Eq(k, 1),
        "special case: nearly flat": eig[1] <= 2 * eig[p],
        "special case: small scale": eig[1] < Rational(1, 10**6),
        "special case: loud noise": Eq(v, n * sqrt(Sum(eig[i] * theta[i] ** 2, (i, 1, p)))),
    },
    implicit={"v is a standard deviation": v >= 0},
    claims={"risk": Supremum(bounded, (lam, -tail, 0)) >= 1 - c * exp(-n / c)},
    data=GAUSSIAN.looking_at(n >= 12, p <= 20 * n),
)

lemma = printed.variant(
    "lemma-33",
    given={**given, "small noise": v**2 <= head**2 * tail**4 / (c * n**3 * tail_squares)},
    data=INDEPENDENT,
    errata=[
        Erratum(
            printed,
            "(2.18) has the wrong powers of the two tail sums; the proof and Theorem 34 use the "
            "repaired ones. As printed, it allows any noise once Sigma is scaled down. The "
            "printed form is checked on a special case, whose hypotheses are marked.",
        )
    ],
    title="Upper bound on the excess risk for some negative regularization",
    source="Tsigler (2024), section 2.8",
    note="theta is the vector whose signs PriorSigns flips, and v is the noise's v_eps. Ridge is "
    "defined where A is positive definite. lam is sought on a grid above minus the tail's energy, "
    "where the proof takes it; the smallest eigenvalue of XX' stays near or below that energy.",
)
