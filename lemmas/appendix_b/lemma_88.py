from sympy import Eq

from benign_sym import Statement
from benign_sym.notation import lam, n
from benign_sym.random_data import ANY_MATRIX, norm, rank, ridge
from benign_sym.random_data.classification import A, Delta_y, Q, eta, nu, w_MNI, y, y_hat
from benign_sym.random_data.classification import mu_vector as mu
from benign_sym.random_data.decomposition import form

# ridge(Q, Qμ, 0) is the projection of μ on the rows of Q.
mu_perp = (mu - ridge(Q, nu, 0)).named("μ⊥", latex=r"\mu_\perp")
signal, lift = norm(mu_perp) ** 2, 1 + form(nu, y)
S = lift**2 + signal * form(y, y)
solution = (
    (lift**2 + signal * form(y, y)) * Q.T * A**-1 * Delta_y
    + (lift * (1 - form(nu, Delta_y)) - signal * form(Delta_y, y)) * Q.T * A**-1 * y
    + (form(y, y) + lift * form(Delta_y, y) - form(y, y) * form(nu, Delta_y)) * mu_perp
)
clean = form(y, y) * signal + lift * form(nu, y)
noise = form(nu, Delta_y) * lift + form(y, Delta_y) * signal

lemma = Statement(
    "lemma-88",
    given={"no ridge": Eq(lam, 0)},
    implicit={"A is invertible": Eq(rank(Q), n), "eta is a probability": (eta >= 0) & (eta <= 1)},
    claims={
        "solution": Eq(S * w_MNI, solution),
        "signal": Eq(S * (mu.T * w_MNI), form(y, y_hat) * signal + lift * form(nu, y_hat)),
        "signal, with the noise apart": Eq(S * (mu.T * w_MNI), clean + noise),
        "solution without noise": Eq(
            S * w_MNI.subs(eta, 0), lift * Q.T * A**-1 * y + form(y, y) * mu_perp
        ),
        "signal without noise": Eq(S * (mu.T * w_MNI.subs(eta, 0)), clean),
    },
    data=ANY_MATRIX,
    title="Explicit formulas for the minimum norm interpolator",
    source="Tsigler (2024), appendix B.1",
)
