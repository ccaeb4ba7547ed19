from sympy import Eq, Ne

from benign_sym import Statement
from benign_sym.random_data import ANY_MATRIX
from benign_sym.random_data.classification import A, Delta_y, Q, eta, mu_perp, nu, w_ridge, y, y_hat
from benign_sym.random_data.classification import S_ridge as S
from benign_sym.random_data.classification import mu_vector as mu
from benign_sym.random_data.decomposition import form

signal, lift = mu.T * mu_perp, 1 + form(nu, y)
solution = (
    (lift**2 + form(y, y) * signal) * Q.T * A**-1 * Delta_y
    + (lift * (1 - form(nu, Delta_y)) - form(Delta_y, y) * signal) * Q.T * A**-1 * y
    + (form(y, y) + lift * form(Delta_y, y) - form(y, y) * form(nu, Delta_y)) * mu_perp
)
clean = form(y, y) * signal + lift * form(nu, y)
noise = form(nu, Delta_y) * lift + form(y, Delta_y) * signal

lemma = Statement(
    "lemma-89",
    given={"A is PD": A > 0},
    implicit={"w_ridge exists": Ne(S, 0), "eta is a probability": (eta >= 0) & (eta <= 1)},
    claims={
        "solution": Eq(S * w_ridge, solution),
        "signal": Eq(S * (mu.T * w_ridge), form(y, y_hat) * signal + lift * form(nu, y_hat)),
        "signal, with the noise apart": Eq(S * (mu.T * w_ridge), clean + noise),
        "solution without noise": Eq(
            S * w_ridge.subs(eta, 0), lift * Q.T * A**-1 * y + form(y, y) * mu_perp
        ),
        "signal without noise": Eq(S * (mu.T * w_ridge.subs(eta, 0)), clean),
    },
    data=ANY_MATRIX,
    title="Explicit formulas for the ridge solution",
    source="Tsigler (2024), appendix B.1",
    note="det(XXᵀ + λI) = S det A, so for negative λ a PD matrix A does not ensure a solution.",
)
