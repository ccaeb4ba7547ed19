from sympy import And, Eq, Implies, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import ForAll, eig, i, k, mu


def head(weight):
    return Sum(weight * mu[i] ** 2, (i, 1, k))


ratio = sqrt(head(eig[i])) * sqrt(head(1 / eig[i])) / head(1)
largest = (eig[1] + eig[k]) / (2 * sqrt(eig[1] * eig[k]))
both_ends = And(k >= 2, Eq(mu[1], 1), Eq(mu[k], 1), ForAll(Eq(mu[i], 0), (i, 2, k - 1)))

lemma = Statement(
    "lemma-56",
    given={"the head of mu is not zero": head(1) > 0},
    implicit={"there is a spike": k >= 1},
    claims={
        "lower": 1 <= ratio,
        "upper": ratio <= largest,
        "upper is attained": Implies(both_ends, Eq(ratio, largest)),
    },
    title="Kantorovich's inequality for the head of the signal",
    source="Tsigler (2024), section 3.6",
    note="At k = 1 the lower and upper bounds meet, so every signal attains them.",
)
