from sympy import And, Implies, Sum, exp

from benign_sym import Statement
from benign_sym.notation import constant, eig, i, k, lam, n, p, real, theta
from benign_sym.random_data import SUB_GAUSSIAN, P, sigma_x
from benign_sym.random_data.regression import StableLowEig, mean_bias
from benign_sym.regression import rho

delta, L = real("delta"), real("L")
c = constant("c", depends_on=[sigma_x, L])


def bounded_below(level):
    total = Sum(eig[i] * theta[i] ** 2 / (1 + eig[i] / level) ** 2, (i, 1, p))
    return P(mean_bias >= total / c) >= 1 - 2 * delta - c * exp(-n / c)


lemma = Statement(
    "lemma-23",
    given={"L is positive": L > 0},
    claims={
        "k below p": Implies(
            And(k >= 1, StableLowEig(k, delta, L)), bounded_below(eig[k + 1] * rho)
        ),
        "k is p": Implies(StableLowEig(p, delta, L), bounded_below(lam / n)),
    },
    data=SUB_GAUSSIAN,
    title="Lower bound for the bias term",
    source="Tsigler (2024), section 2.6",
    note="theta is the vector whose signs PriorSigns flips. At k = p there is no eig[k + 1], and "
    "its product with rho_k is read as lam / n. The laws tried have exchangeable coordinates, so "
    "StableLowEig is stated for j = 1, the hardest case.",
)
