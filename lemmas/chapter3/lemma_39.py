from sympy import exp

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, k, n
from benign_sym.random_data import SUB_GAUSSIAN, P, sigma_x
from benign_sym.random_data.classification import event_B

c_B = constant("c_B", depends_on=[sigma_x])
likely = 1 - c_B * exp(-n / c_B)

printed = Statement(
    "lemma-39-as-printed",
    given={"few spikes": k < n / c_B},
    claims={"the event is likely": P(event_B(c_B, smallest=n)) >= likely},
    data=SUB_GAUSSIAN,
)

lemma = printed.variant(
    "lemma-39",
    claims={"the event is likely": P(event_B(c_B, smallest=k)) >= likely},
    errata=[
        Erratum(
            printed,
            "Definition 38 asks for eigenvalue n of a k × k matrix, with k < n. The smallest "
            "eigenvalue is meant, which is number k.",
            kind="notation",
        )
    ],
    title="The event B is likely for sub-Gaussian data",
    source="Tsigler (2024), section 3.3",
)
