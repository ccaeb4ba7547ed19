from sympy import Eq

from benign_sym import Statement
from benign_sym.notation import eig, k, lam, n, real
from benign_sym.regression import effective_dimension, rho

c, lam_tilde = real("c"), real("lam_tilde")
ratio = lam_tilde / (eig[k + 1] * rho)

lemma = Statement(
    "lemma-30",
    given={"c above 1": c > 1, "few spikes": k < n / c, "heavy tail": rho > c},
    implicit={
        "no ridge": Eq(lam, 0),
        "the level is positive": lam_tilde > 0,
        "the level solves n = d": Eq(n, effective_dimension(lam_tilde)),
    },
    claims={"lower": ratio > 1 - 1 / c, "upper": ratio < 1 / (1 - 1 / c)},
    title="The level at which d equals n is the effective regularization",
    source="Tsigler (2024), section 2.7",
)
