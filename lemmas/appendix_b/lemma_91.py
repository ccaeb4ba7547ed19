from sympy import Rational, exp, log, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, n, real
from benign_sym.random_data import P, norm, random_matrix
from benign_sym.random_data.concentration import positive_scale, v

c, t = constant("c"), real("t")


def bounded(law, norm_at_variance_one):
    eta, sigma = v * random_matrix(law, n, 1, law), v * norm_at_variance_one
    return P(norm(eta) <= sigma * (sqrt(n) + t)) >= 1 - 2 * exp(-(t**2) / c)


lemma = Statement(
    "lemma-91",
    given={"t is positive": t > 0},
    implicit=positive_scale,
    claims={
        "Gaussian": bounded("gaussian", sqrt(Rational(8, 3))),
        "sparse": bounded("sparse", 2 / sqrt(log(5))),
    },
    title="The norm of a vector of independent sub-Gaussian variables",
    source="Tsigler (2024), appendix B.2",
    note="The thesis allows any centred law. It is checked on two, at any scale v and each with "
    "its exact sub-Gaussian norm: the Gaussian, and ±2 with probability 1/8 each and otherwise 0.",
)
