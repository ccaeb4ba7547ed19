from sympy import Eq, exp

from benign_sym import Statement
from benign_sym.notation import constant, eig, integer, k, lam, n, p
from benign_sym.random_data import INDEPENDENT, P, Z, column, norm, sigma_x
from benign_sym.random_data.regression import A_without
from benign_sym.regression import tail

c, j = constant("c", depends_on=[sigma_x]), integer("j")
z = column(Z, j).named("z", j)
solved = A_without(j) ** -1 * z

term = eig[j] ** 2 * norm(solved) ** 2 / (1 + eig[j] * (z.T * solved)) ** 2
bound = (1 + (tail + n * eig[k + 1]) / (n * eig[j])) ** -2 / (c * n)

lemma = Statement(
    "lemma-76",
    given={"j is at least 1": j >= 1, "j is at most p": j <= p, "few spikes": k <= n / c},
    implicit={"no ridge": Eq(lam, 0), "A without a column can be inverted": p > n},
    claims={"one term of the variance": P(term >= bound) >= 1 - 6 * exp(-n / c)},
    data=INDEPENDENT,
    title="Lower bound on each term of the variance",
    source="Tsigler (2024), appendix A.2",
    note="The thesis's i is j here. Independent entries, and a constant that depends on sigma_x, "
    "are the setting of the section. A draw at which the inverse does not exist counts as a "
    "failure.",
)
