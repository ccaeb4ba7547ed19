from sympy import Eq, Min, Sum, exp, oo

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, eig, i, k, lam, n, p, real, theta
from benign_sym.random_data import INDEPENDENT, Infimum, P, eigenvalue, sigma_x
from benign_sym.random_data.regression import X, mean_bias, rho_at_zero, variance
from benign_sym.regression import first_cut, tail, tail_squares

b, c = (constant(name, depends_on=[sigma_x]) for name in "bc")
v = real("v_epsilon")
head_signal = Sum(theta[i] ** 2 / eig[i], (i, 1, k))
tail_signal = Sum(eig[i] * theta[i] ** 2, (i, k + 1, p))


def best_is_negative(risk):
    negative = Infimum(risk, (lam, -eigenvalue(X * X.T, n), 0))
    return P(negative < Infimum(risk, (lam, 0, oo))) >= 1 - c * exp(-n / c)


given = {
    "k is k*": Eq(k, first_cut(rho_at_zero() > b)),
    "few spikes": k < n / c,
    "small noise": v**2
    <= head_signal / c * Min(tail**2 / (n * k), tail**4 / (n**3 * tail_squares)),
    "jump in effective rank": rho_at_zero() > c,
    "small signal in the tail": tail_signal <= head_signal / c * (tail / n) ** 2,
}
special_case = {"here, one spike": Eq(k, 1), "here, a flat tail": eig[2] <= eig[p]}

printed = Statement(
    "theorem-34-as-printed",
    given=given | special_case,
    implicit={"signal in the head": head_signal > 0, "v is a standard deviation": v >= 0},
    claims={"negative λ is best": best_is_negative(mean_bias + v * variance)},
    data=INDEPENDENT.looking_at(v > 10 * n * head_signal * eig[1] ** 2),
)

theorem = printed.variant(
    "theorem-34",
    given=given,
    claims={"negative λ is best": best_is_negative(mean_bias + v**2 * variance)},
    errata=[
        Erratum(
            printed,
            "The risk is printed with v·V, where the noise gives v²·V. It is shown to fail in a "
            "special case, which the last two hypotheses pick out.",
            kind="notation",
        )
    ],
    title="When negative regularization is optimal",
    source="Tsigler (2024), section 2.8",
    note="θ is the vector whose signs PriorSigns flips. Its head is taken to be non-zero, which "
    "is not printed: otherwise the hypotheses leave no signal and no noise, and every λ is best. "
    "λ ranges over a grid of the values at which XXᵀ + λI is positive definite.",
)
