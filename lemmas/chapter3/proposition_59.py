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
    tail_squares,
)
from benign_sym.notation import eig, k, n, real
from benign_sym.random_data import GAUSSIAN
from benign_sym.random_data.classification import eta, margin

c, t = real("c"), real("t")
bound = (N - c * t * Diamond) / (sqrt(V + t**2 * DeltaV) + sqrt(n) * Diamond)
# At k = 0 the tail is all of the spectrum, so this root is the Frobenius norm.
earlier_bound = n * mu_norm**2 / (n * mu_sigma_norm + sqrt(n) * sqrt(tail_squares) + n * eig[1])

printed = Statement(
    "proposition-59-as-printed",
    given={
        "no spikes": Eq(k, 0),
        "c above 1": c > 1,
        "heavy tail": n * eig[1] < Lambda,
        "strong signal": mu_norm**2 >= 2 * c * mu_sigma_norm,
        "t below root n": t < sqrt(n),
    },
    claims={"beats the earlier bound": bound >= earlier_bound / 4},
)

proposition = printed.variant(
    "proposition-59",
    given={**printed.given, "t is not negative": t >= 0},
    errata=[Erratum(printed, "Negative t is allowed, and the bound fails there. It needs t ≥ 0.")],
    data=GAUSSIAN,
    truth=margin.subs(eta, 0),
    title="The main bound implies the earlier bound for k = 0",
    source="Tsigler (2024), section 3.7",
)
