from sympy import And, Implies, Max, exp, sqrt

from benign_sym import Statement
from benign_sym.classification import DeltaV, Diamond, Lambda, N, V, tail_squares
from benign_sym.notation import constant, eig, k, n, real
from benign_sym.random_data import HEAVY_TAILED, P, Sigma, norm
from benign_sym.random_data.classification import S_ridge as S
from benign_sym.random_data.classification import (
    eta,
    event_A,
    event_B,
    margin,
    mu_vector,
    sigma_eta,
    w_ridge,
    y,
    y_hat,
)

c_B, L, t = real("c_B"), real("L"), real("t")
c = constant("c", depends_on=[c_B, L])
spread = (1 + N * sigma_eta) * sqrt(V + t**2 * DeltaV) + Diamond * sqrt(n)


def likely(event):
    return P(event, over=[y, y_hat]) >= 1 - c * exp(-(t**2) / 2)


theorem = Statement(
    "theorem-42",
    given={
        "c_B is positive": c_B > 0,
        "L above 1": L > 1,
        "little noise": eta < 1 / c,
        "few spikes": k < n / c,
        "heavy tail": Lambda > c * Max(n * eig[k + 1], sqrt(n * tail_squares)),
        "t in range": (t > 0) & (t < sqrt(n) / c),
        "event A": event_A(L),
        "event B": event_B(c_B),
    },
    implicit={"sigma_eta exists": eta > 0},
    claims={
        "signal": likely(And(S > 0, S * (mu_vector.T * w_ridge) >= N / c - c * t * Diamond)),
        "norm": likely(S * norm(w_ridge, Sigma) <= c * spread),
        "margin": Implies(N > 2 * c**2 * t * Diamond, likely(margin >= N / spread / (2 * c**2))),
    },
    data=HEAVY_TAILED,
    title="The main lower bound for classification",
    source="Tsigler (2024), section 3.4",
    note="S is the scalar of Lemma 89. Definition 38 is read with μ_k for μ_n.",
)
