from sympy import And, Implies, exp, sqrt

from benign_sym import Statement
from benign_sym.classification import DeltaV, Diamond, Lambda, N, V
from benign_sym.notation import constant, k, n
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
from benign_sym.random_data.decomposition import L, c_B, t, tail_floor

c = constant("c", depends_on=[c_B, L])
spread = (1 + N * sigma_eta) * sqrt(V + t**2 * DeltaV) + Diamond * sqrt(n)


def likely(event):
    return P(event, over=[y, y_hat]) >= 1 - c * exp(-(t**2) / 2)


bounds = {
    "signal": likely(And(S > 0, S * (mu_vector.T * w_ridge) >= N / c - c * t * Diamond)),
    "norm": likely(S * norm(w_ridge, Sigma) <= c * spread),
    "margin": Implies(N > 2 * c**2 * t * Diamond, likely(margin >= N / spread / (2 * c**2))),
}
clean_bounds = {
    f"{name}, without noise": bound.subs(sigma_eta, 0).subs(eta, 0)
    for name, bound in bounds.items()
}

theorem = Statement(
    "theorem-42",
    given={
        "c_B is positive": c_B > 0,
        "L above 1": L > 1,
        "little noise": eta < 1 / c,
        "few spikes": k < n / c,
        "heavy tail": Lambda > tail_floor(c),
        "t in range": (t > 0) & (t < sqrt(n) / c),
        "event A": event_A(L),
        "event B": event_B(c_B),
    },
    implicit={"sigma_eta exists": eta > 0},
    claims=bounds | clean_bounds,
    data=HEAVY_TAILED,
    title="The main lower bound for classification",
    source="Tsigler (2024), section 3.4",
    note="S is the scalar of Lemma 89. Definition 38 is read with μ_k for μ_n. The last three "
    "claims are the case η = 0, where the thesis takes σ_η = 0. The theorem holds for every Q in "
    "the two events; those tried are drawn from the laws named.",
)
