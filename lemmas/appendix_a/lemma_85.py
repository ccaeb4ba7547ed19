from sympy import And, Implies, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, k, n, real
from benign_sym.random_data import SUB_GAUSSIAN, P, eigenvalue, sigma_x
from benign_sym.random_data.concentration import FIXED_SIGMA
from benign_sym.random_data.regression import A_k, CondNum, NoncritReg
from benign_sym.regression import Lambda, rho

c = constant("c")
gamma, delta, L, t = real("gamma"), real("delta"), real("L"), real("t")
deviation = sqrt(t) * sigma_x**2 / (sqrt(n) * (1 - gamma))


def eigenvalues_within(upper):
    event = And((1 - deviation) * Lambda / L <= eigenvalue(A_k, n), eigenvalue(A_k, 1) <= upper)
    return P(event) >= 1 - delta - 2 * exp(-c * t)


printed = Statement(
    "lemma-85-as-printed",
    given={
        "NoncritReg": NoncritReg(k, gamma),
        "CondNum": CondNum(k, delta, L),
        "gamma is below 1": gamma < 1,
        "t is in (0, n)": And(t > 0, t < n),
    },
    implicit={"L bounds a condition number": L >= 1},
    claims={"eigenvalues": eigenvalues_within(L * (1 - deviation) * Lambda)},
    data=SUB_GAUSSIAN.looking_at(t > n / 2),
)

lemma = printed.variant(
    "lemma-85",
    claims={
        "eigenvalues": eigenvalues_within(L * (1 + deviation) * Lambda),
        "effective rank": Implies(
            delta < 1 - 4 * exp(-c * t),
            rho >= (1 - sigma_x**2 * sqrt(t / n)) / (L + gamma / (1 - gamma) + deviation * L),
        ),
    },
    data=SUB_GAUSSIAN.looking_at(sigma_x**4 * t < n),
    errata=[
        Erratum(
            printed,
            "The upper bound is printed with a minus, where the proof derives a plus. Once t is a "
            "large enough share of n, it says that a positive definite matrix has no positive "
            "eigenvalue.",
        )
    ],
    title="A bounded condition number fixes the eigenvalues of A_k, and bounds rho_k from below",
    source="Tsigler (2024), appendix A.4",
    note=FIXED_SIGMA,
)
