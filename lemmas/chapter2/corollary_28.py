from sympy import Sum, exp, floor

from benign_sym import Erratum, Statement
from benign_sym.data.entries import Sparse
from benign_sym.notation import constant, eig, i, lam, n, p, theta
from benign_sym.random_data import SUB_GAUSSIAN, Data, P, sigma_x
from benign_sym.random_data.regression import bias, variance

c = constant("c", depends_on=[sigma_x])
cut, level = floor(n / c), lam / n
bounds = {
    "bias": bias / c <= Sum(eig[i] * theta[i] ** 2 * level**2 / (level + eig[i]) ** 2, (i, 1, p)),
    "variance": variance / c <= Sum(eig[i] ** 2 / (level + eig[i]) ** 2, (i, 1, p)) / n,
}

printed = Statement(
    "corollary-28-as-printed",
    given={"large ridge": lam > c * n * eig[cut] + 2 * Sum(eig[i], (i, cut + 1, p))},
    implicit={"the index is from 1": n >= c, "the index is up to p": cut <= p},
    claims={"bias": bounds["bias"]},
    data=Data("sparse entries, of which 7 in 8 are zero", (Sparse(1 / 8),)).looking_at(
        n * eig[1] > 100 * lam,
        eig[1] * theta[1] ** 2 > 100 * Sum(eig[i] * theta[i] ** 2, (i, 2, p)),
    ),
)

corollary = printed.variant(
    "corollary-28",
    claims={name: P(bound) >= 1 - c * exp(-n / c) for name, bound in bounds.items()},
    data=SUB_GAUSSIAN,
    errata=[
        Erratum(
            printed,
            "The bounds are printed with no probability, and the proof gives them only with "
            "probability 1 - c exp(-n/c). On a draw whose first column is zero, nothing is "
            "learnt of theta[1], however large eig[1] is.",
        )
    ],
    title="Upper bounds when the ridge dominates the tail",
    source="Tsigler (2024), section 2.7",
)
