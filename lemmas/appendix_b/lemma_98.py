from sympy import Abs, Implies, Max, Ne, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, k, lam, n
from benign_sym.random_data import ANY_MATRIX, P, Sigma, eigenvalue, invertible, norm, trace
from benign_sym.random_data.classification import A, A_k, Delta_y, Q, eta, nu, sigma_eta, y, y_hat
from benign_sym.random_data.decomposition import W, clean_form_floor, form, t

c = constant("c")
flips = n * eta + c * t * sigma_eta * sqrt(n)
noisy_form_floor = (n - flips - k) / eigenvalue(A_k, 1) - (
    flips + c * t * sqrt(n) + c * t**2
) * norm(A**-1)


def likely(event):
    return P(event, over=[y, y_hat]) >= 1 - c * exp(-(t**2) / c)


def fitted_labels(W):
    level = trace(W) + t**2 * norm(W)
    return {
        "part 6": likely(norm(Q.T * A**-1 * Delta_y, Sigma) ** 2 <= c * sigma_eta**2 * level),
        "part 7": likely(norm(Q.T * A**-1 * y, Sigma) ** 2 <= c * level),
    }


printed = Statement(
    "lemma-98-shapes-as-printed",
    given={"t is positive": t > 0},
    implicit={"A is invertible": invertible(A), "labels may flip": (eta > 0) & (eta <= 1)},
    claims=fitted_labels(A**-1 * Q.T * Sigma * Q.T * A**-1),
    data=ANY_MATRIX,
)
indefinite = printed.variant(
    "lemma-98-part-5-as-printed",
    claims={
        "part 5, lower": Implies(
            Ne(eigenvalue(A_k, 1), 0), likely(form(y, y) >= clean_form_floor(c))
        )
    },
    data=ANY_MATRIX.looking_at(lam < 0, k > n),
)

lemma = printed.variant(
    "lemma-98",
    claims={
        "part 1": likely(Max(Abs(form(nu, y)), Abs(form(nu, y_hat))) <= c * t * norm(A**-1 * nu)),
        "part 2": likely(Abs(form(nu, Delta_y)) <= c * t * sigma_eta * norm(A**-1 * nu)),
        "part 3": likely(
            Abs(form(Delta_y, y)) <= c * norm(A**-1) * (n * eta + t * sigma_eta * (sqrt(n) + t))
        ),
        "part 4": Implies(A_k > 0, likely(form(y, y_hat) >= noisy_form_floor)),
        "part 5, upper": likely(n * norm(A**-1) >= form(y, y)),
        "part 5, lower": Implies(A_k > 0, likely(form(y, y) >= clean_form_floor(c))),
        **fitted_labels(W),
    },
    errata=[
        Erratum(
            printed,
            "Parts 6 and 7 transpose the first Q of A⁻¹QΣQᵀA⁻¹, so the shapes do not fit.",
            kind="notation",
        ),
        Erratum(
            indefinite,
            "The lower bounds of parts 4 and 5 are printed for every Q, but their proof needs "
            "A_k to be PD, which a negative λ can prevent.",
        ),
    ],
    title="Factoring out the randomness in the labels",
    source="Tsigler (2024), appendix B.4",
    note="The case η = 0, where σ_η is only a limit, is left out.",
)
