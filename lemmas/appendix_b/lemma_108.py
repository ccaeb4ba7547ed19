from sympy import Implies, exp

from benign_sym import Statement
from benign_sym.classification import Lambda, V
from benign_sym.notation import constant, k, n
from benign_sym.random_data import INDEPENDENT, P, norm, sigma_x, trace
from benign_sym.random_data.classification import Sigma_head
from benign_sym.random_data.decomposition import L, W, c_B, events, head_residual, shrunk_head

c = constant("c", depends_on=[L, c_B, sigma_x])


def likely(bound):
    return P(Implies(events, bound)) >= 1 - c * exp(-n / c)


lemma = Statement(
    "lemma-108",
    given={"L is at least 1": L >= 1, "few spikes": k < n / c},
    implicit={"c_B is positive": c_B > 0, "Lambda is positive": Lambda > 0},
    claims={
        "variance": likely(trace(W) >= V / c),
        "head": likely(
            norm(head_residual, Sigma_head) ** 2
            >= Lambda**2 / (c * n**2) * shrunk_head(Lambda / n, -1) ** 2
        ),
    },
    data=INDEPENDENT,
    title="Lower bounds on the terms of the denominator that hold no label",
    source="Tsigler (2024), appendix B.8",
    note="The lemma asks only that the head of Q be independent of its tail; the laws tried have "
    "independent entries. The event B is read as repaired in Lemma 39.",
)
