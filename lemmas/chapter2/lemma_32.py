from sympy import Eq, exp, oo

from benign_sym import Statement
from benign_sym.notation import constant, k, lam, n
from benign_sym.random_data import INDEPENDENT, Infimum, P, norm, sigma_x
from benign_sym.random_data.regression import Sigma_head, mean_bias, rho_at_zero, theta_head
from benign_sym.regression import first_cut, tail

b, c = constant("b", depends_on=[sigma_x]), constant("c", depends_on=[sigma_x])
bound = norm(theta_head, Sigma_head**-1) ** 2 * tail**2 / n**2

lemma = Statement(
    "lemma-32",
    given={"k is the first cut": Eq(k, first_cut(rho_at_zero() > b)), "there is a head": k > 0},
    claims={"bias": P(Infimum(mean_bias, (lam, 0, oo)) >= bound / c) >= 1 - c * exp(-n / c)},
    data=INDEPENDENT,
    title="Lower bound on the bias for any non-negative regularization",
    source="Tsigler (2024), section 2.8",
    note="theta is the vector whose signs PriorSigns flips. The infimum over lam > 0 covers "
    "lam = 0 by continuity, and is taken on a grid.",
)
