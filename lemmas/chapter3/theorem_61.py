from sympy import And, Eq, Sum, exp

from benign_sym import Statement
from benign_sym.classification import Lambda, mu_norm, mu_sigma_norm
from benign_sym.notation import ForAll, constant, eig, i, k, lam, mu, n, p
from benign_sym.random_data import GAUSSIAN, P
from benign_sym.random_data.classification import eta, margin
from benign_sym.random_data.related_work import A, B, j

a, b, c = constant("a"), constant("b", value=8), constant("c")
signal = mu_norm**2 * (1 - c * n * eig[j] / Lambda) - c * mu_sigma_norm
bound = signal / (A + B + eig[j] + mu_sigma_norm)

theorem = Statement(
    "theorem-61",
    given={
        "j is in the tail": j > 1,
        "signal on one coordinate": And(
            ForAll(Eq(mu[i], 0), (i, 1, j - 1)), ForAll(Eq(mu[i], 0), (i, j + 1, p))
        ),
        "strong signal": mu_norm**2 >= a * (n * mu_sigma_norm**2 / Lambda + mu_sigma_norm),
        "one spike": Eq(k, 1),
        "ridge is not negative": lam >= 0,
        "large spike": b * n * eig[1] > Sum(eig[i], (i, 2, p)),
        "heavy tail": b * n * eig[2] < Sum(eig[i], (i, 3, p)),
        "more points than spikes": k < n,
    },
    implicit={"no label noise": Eq(eta, 0), "j is inside the spectrum": j <= p},
    claims={"margin": P(margin >= bound / c) >= 1 - exp(-n / c)},
    data=GAUSSIAN.looking_at(mu[j] ** 2 > 0),
    title="The earlier bound for bi-level ensembles",
    source="Tsigler (2024), section 3.7, quoting its reference [58]",
    note="Stated repaired: k < n is added. The print allows n = 1, where one point cannot cancel "
    "the spike, so the margin goes to 0 as λ[1] grows while the bound does not. That needs p, the "
    "signal and the spike to grow together, which no ladder does, so no erratum is claimed. A "
    "larger b widens one half of (3.31) and narrows the other, so it is held at 8. The print is "
    "silent on label noise; the thesis compares this with its own bound at η = 0.",
)
