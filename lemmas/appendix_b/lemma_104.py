from sympy import Implies, exp

from benign_sym import Statement
from benign_sym.classification import Lambda, tail_noise
from benign_sym.notation import constant, k, n
from benign_sym.random_data import INDEPENDENT, P, norm, sigma_x
from benign_sym.random_data.classification import A, Q_head, Q_tail, mu_head, mu_tail
from benign_sym.random_data.decomposition import L, c_B, events, shrunk_head

c = constant("c", depends_on=[L, sigma_x, c_B])


def likely(bound):
    return P(Implies(events, bound)) >= 1 - c * exp(-n / c)


lemma = Statement(
    "lemma-104",
    given={"L is at least 1": L >= 1, "few spikes": k < n / c},
    implicit={"c_B is positive": c_B > 0, "Lambda is positive": Lambda > 0},
    claims={
        "head": likely(
            norm(A**-1 * Q_head * mu_head) ** 2 >= shrunk_head(Lambda / n, -1) ** 2 / (c * n)
        ),
        "tail": likely(norm(A**-1 * Q_tail * mu_tail) ** 2 >= n * tail_noise / (c * Lambda**2)),
    },
    data=INDEPENDENT,
    title="Lower bounds on the two parts of A⁻¹ν",
    source="Tsigler (2024), appendix B.8",
    note="The lemma asks only that the head of Q be independent of its tail; the laws tried have "
    "independent entries. The event B is read as repaired in Lemma 39.",
)
