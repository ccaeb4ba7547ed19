from sympy import Abs, And, Implies, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, n
from benign_sym.random_data import ANY_MATRIX, P, Sigma, invertible, norm, trace
from benign_sym.random_data.classification import A, A_k, Q, y
from benign_sym.random_data.decomposition import W, as_vector, barred, clean_form_floor, form, t

c_y = constant("c_y")
fit, ceiling = norm(Q.T * A**-1 * y, Sigma) ** 2, c_y * (trace(W) + t**2 * norm(W))
each_nu = [barred(1, epsilon_q).nu for epsilon_q in (1, -1)]
lines = {
    "line 1": fit >= trace(W) / c_y,
    "line 2": form(y, y) >= clean_form_floor(c_y),
    "line 3": form(y, y) <= n * norm(A**-1),
    "line 4": fit <= ceiling,
    "line 5": And(*(Abs(form(nu, y)) <= c_y * t * norm(A**-1 * nu) for nu in each_nu)),
}


def often(*bounds):
    return P(And(*bounds), over=y) >= 1 / c_y - c_y * exp(-(t**2) / c_y)


printed = Statement(
    "lemma-107-as-printed",
    given={"t is in range": (t > 0) & (t < sqrt(n) / c_y)},
    implicit={"A is invertible": invertible(A)},
    claims={
        "line 5": often(*(norm(as_vector(form(nu, y)), Sigma) ** 2 <= ceiling for nu in each_nu))
    },
    data=ANY_MATRIX,
)

lemma = printed.variant(
    "lemma-107",
    claims={name: often(line) for name, line in lines.items()}
    | {
        "line 2": Implies(A_k > 0, often(lines["line 2"])),
        "all at once": Implies(A_k > 0, often(*lines.values())),
    },
    errata=[
        Erratum(
            printed,
            "Line 5 takes the Σ-norm of a number, and repeats the right side of line 4. It is "
            "restored from part 1 of Lemma 98, as the proof of Lemma 109 uses it.",
            kind="notation",
        )
    ],
    title="Factoring the labels out of the denominator",
    source="Tsigler (2024), appendix B.8",
    note="Stated repaired: line 2 is printed for any Q, but needs A_k to be PD, as in Lemma 98. At "
    "k = 0 and A = diag(1, -1, ..., -1) its left side is 2 - n and its right side is near n. The "
    "draws do not show that here, so no erratum is claimed for it.",
)
