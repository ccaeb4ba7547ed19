from sympy import Sum, sqrt

from benign_sym import Statement
from benign_sym.classification import Diamond, Lambda, N, V
from benign_sym.notation import define, eig, i, k, mu, n, p

shifted = eig[i] + Lambda / n
N_a = define("N_a", Sum(mu[i] ** 2 / shifted, (i, 1, p)))
V_a = define("V_a", Sum(eig[i] ** 2 / n / shifted**2, (i, 1, p)))
Diamond_a = define(
    "Diamond_a", sqrt(Sum(eig[i] * mu[i] ** 2 / n / shifted**2, (i, 1, p))), latex=r"\Diamond_a"
)

lemma = Statement(
    "lemma-48",
    given={"few spikes": k < n, "heavy tail": Lambda > n * eig[k + 1]},
    claims={
        "N upper": N >= N_a,
        "N lower": N_a >= N / 2,
        "V upper": V >= V_a,
        "V lower": V_a >= V / 4,
        "diamond upper": Diamond**2 >= Diamond_a**2,
        "diamond lower": Diamond_a**2 >= Diamond**2 / 4,
    },
    title="Alternative form of the bounds",
    source="Tsigler (2024), section 3.6",
)
