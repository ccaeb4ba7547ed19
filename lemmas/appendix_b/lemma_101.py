from sympy import And

from benign_sym import Statement
from benign_sym.notation import k, real
from benign_sym.random_data import ANY_MATRIX, identity, matrix, norm, trace
from benign_sym.random_data.classification import Sigma_head

alpha, beta = real("alpha"), real("beta")
M, u = matrix("M", k, k, "pd"), matrix("u", k)
exact = Sigma_head**-1 + M


def scalar(level):
    return Sigma_head**-1 / level + identity(k)


lemma = Statement(
    "lemma-101",
    given={
        "0 < alpha < beta": And(alpha > 0, alpha < beta),
        "M is at least alpha": M >= alpha,
        "M is at most beta": M <= beta,
    },
    implicit={"M is not empty": k >= 1},
    claims={
        "B.8": norm(exact**-1 * u) >= norm(scalar(alpha) ** -1 * u) / beta,
        "B.9": norm(exact**-1 * u) <= norm(scalar(beta) ** -1 * u) / alpha,
        "B.10, lower": trace(scalar(alpha) ** -2) / beta**2 <= trace(exact**-2),
        "B.10, upper": trace(exact**-2) <= trace(scalar(beta) ** -2) / alpha**2,
    },
    data=ANY_MATRIX,
    title="A well-conditioned matrix inside a resolvent can be replaced by a scalar",
    source="Tsigler (2024), appendix B.5",
)
