from sympy import And, Ne, Or, Rational

from benign_sym import Erratum, Statement
from benign_sym.notation import p
from benign_sym.random_data import ANY_MATRIX, Sigma, invertible, norm
from benign_sym.random_data.classification import A, Q, Q_tail, Sigma_head, Sigma_tail, mu_tail, y
from benign_sym.random_data.classification import mu_vector as mu
from benign_sym.random_data.decomposition import EACH_SIGN, as_vector, form, head_residual

fit = norm(Q.T * A**-1 * y, Sigma) ** 2
signal = norm(head_residual, Sigma_head) ** 2 + norm(mu_tail, Sigma_tail) ** 2 / 2
leak = norm(Q_tail.T * A**-1 * Q_tail * mu_tail, Sigma_tail) ** 2


def bounded(vector, bar):
    return norm(vector, Sigma) ** 2 >= (
        fit / 2
        + form(y, y) ** 2 / 2 * signal
        - Rational(7, 2) * form(y, y) ** 2 * leak
        - 7 * form(bar.nu, y) ** 2 * fit
    )


printed = Statement(
    "lemma-106-as-printed",
    given={"a number is no vector": p >= 2},
    implicit={
        "A is invertible": invertible(A),
        "the ridge solutions exist": And(*(Ne(bar.S, 0) for bar in EACH_SIGN)),
    },
    claims={
        "denominator": Or(*(bounded(as_vector(bar.S * (mu.T * bar.w)), bar) for bar in EACH_SIGN))
    },
    data=ANY_MATRIX,
)

lemma = printed.variant(
    "lemma-106",
    given={},
    claims={"denominator": Or(*(bounded(bar.S * bar.w, bar) for bar in EACH_SIGN))},
    errata=[
        Erratum(
            printed,
            "A stray μᵀ makes the left side the Σ-norm of a number. The proof has none.",
            kind="notation",
        )
    ],
    title="Factoring the two random signs out of the denominator",
    source="Tsigler (2024), appendix B.8",
    note="A probability of at least 0.25 over two signs means at least one of their four values, "
    "and is stated so. (B.14) is read as repaired in Lemma 105.",
)
