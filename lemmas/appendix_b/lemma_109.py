from sympy import Implies, Or, S, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import Diamond, Lambda, V, tail_squares
from benign_sym.notation import constant, eig, k, n
from benign_sym.random_data import INDEPENDENT, P, Sigma, norm, sigma_x
from benign_sym.random_data.classification import mu_vector as mu
from benign_sym.random_data.classification import y
from benign_sym.random_data.decomposition import EACH_SIGN, L, as_vector, c_B, events

c, c_y = constant("c", depends_on=[L, sigma_x]), constant("c_y")
solutions = [bar.S * bar.w for bar in EACH_SIGN]
printed_level = 1 / c_y - c_y * exp(-n / c)


def often_long(vectors, level=printed_level):
    long = Or(*(norm(vector, Sigma) ** 2 >= (V + n * Diamond**2) / c for vector in vectors))
    return P(Implies(events, P(long, over=y) >= level)) >= 1 - c * exp(-n / c)


printed = Statement(
    "lemma-109-as-printed",
    given={
        "L exceeds 1": L > 1,
        "few spikes": k < n / c,
        "heavy tail": Lambda > c * (n * eig[k + 1] + sqrt(n * tail_squares)),
    },
    implicit={"c_B is positive": c_B > 0},
    claims={"denominator": often_long(as_vector(bar.S * (mu.T * bar.w)) for bar in EACH_SIGN)},
    data=INDEPENDENT.looking_at(c_B >= 4),  # where the event B is likely
)

lemma = printed.variant(
    "lemma-109",
    claims={
        "denominator": often_long(solutions),
        "for half of the labels": often_long(solutions, S.Half),
    },
    errata=[
        Erratum(
            printed,
            "As in Lemma 106, a stray μᵀ makes the left side the Σ-norm of a number.",
            kind="notation",
        )
    ],
    title="A lower bound on the denominator of the margin",
    source="Tsigler (2024), appendix B.8",
    note="A probability of at least 0.25 over two signs is stated as one of their four values. "
    "The section takes the tail of Q to be symmetric and independent of its head; the laws tried "
    "have independent entries. The event B and (B.14) are read as repaired in Lemmas 39 and 105. "
    "The second claim is an addition, and is stronger: the draws can hardly show that a chance is "
    "below 1/c_y, so it puts 1/2 there.",
)
