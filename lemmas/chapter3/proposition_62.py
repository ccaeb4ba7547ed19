from sympy import Eq, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import (
    DeltaV,
    Diamond,
    Lambda,
    N,
    V,
    mu_norm,
    mu_sigma_norm,
    tail,
    tail_squares,
)
from benign_sym.notation import eig, k, lam, mu, n, p, real
from benign_sym.random_data.related_work import A, B, j, other_squares

c, t = real("c"), real("t")
bound = (N - c * t * Diamond) / (sqrt(V + t**2 * DeltaV) + sqrt(n) * Diamond)
earlier_bound = mu_norm**2 / (A + B + eig[j] + mu_sigma_norm)

printed = Statement(
    "proposition-62-as-printed",
    given={
        "one spike": Eq(k, 1),
        "c above 1": c > 1,
        "positive ridge": lam > 0,
        "heavy tail": n * eig[k + 1] <= tail,
        "no signal in the spike": Eq(mu[1], 0),
        "strong signal": mu_norm**2 >= 2 * c * mu_sigma_norm,
        "j is in the tail": j > 1,
        "t at most root n": t <= sqrt(n),
    },
    implicit={"j is inside the spectrum": j <= p},
    claims={"beats the earlier bound": bound >= earlier_bound / 6},
)

least_A = eig[1] * Lambda / (n * eig[1] + Lambda)
hints = [
    Lambda > 0,
    Eq(N, n * mu_norm**2 / Lambda),
    Eq(sqrt(n) * Diamond, n * mu_sigma_norm / Lambda),
    N - c * t * Diamond >= N / 2,
    V <= n * (least_A**2 + tail_squares) / Lambda**2,
    DeltaV <= (8 * n * least_A**2 + tail_squares) / Lambda**2,
    V + t**2 * DeltaV <= n**2 * (9 * least_A**2 + 2 * tail_squares) / Lambda**2,
    sqrt(V + t**2 * DeltaV) <= 3 * n * (least_A + sqrt(tail_squares)) / Lambda,
    least_A <= A,
    Eq(tail_squares, other_squares + eig[j] ** 2),
    sqrt(tail_squares) <= sqrt(other_squares) + eig[j],
    sqrt(other_squares) <= B,
    sqrt(V + t**2 * DeltaV) <= 3 * n * (A + B + eig[j]) / Lambda,
    sqrt(V + t**2 * DeltaV) + sqrt(n) * Diamond
    <= 3 * n * (A + B + eig[j] + mu_sigma_norm) / Lambda,
]

proposition = printed.variant(
    "proposition-62",
    given={**printed.given, "t is not negative": t >= 0},
    hints=hints,
    errata=[Erratum(printed, "Negative t is allowed, and the bound fails there. It needs t ≥ 0.")],
    title="The main bound implies the earlier bound for bi-level ensembles",
    source="Tsigler (2024), section 3.7",
)
