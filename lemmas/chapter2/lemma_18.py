from sympy import And, Implies, exp

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, k, lam, n, p, real
from benign_sym.random_data import SUB_GAUSSIAN, Data, P, eigenvalue, sigma_x
from benign_sym.random_data.regression import A_k, NoncritReg
from benign_sym.random_data.tail_rows import RareZeroRows, shortest_row
from benign_sym.regression import Lambda, rho

gamma, delta, L = real("gamma"), real("delta"), real("L")
c = constant("c", depends_on=[sigma_x, gamma])
small = c * exp(-n / c)
conditioned = P(eigenvalue(A_k, n) >= eigenvalue(A_k, 1) / L)
holed = Data("Rademacher rows, each zero with chance 1/(n + 1)", (RareZeroRows(),))


def long_rows(fraction):
    return P(lam + shortest_row >= fraction * Lambda)


printed = Statement(
    "lemma-18-as-printed",
    given={
        "gamma from 0": gamma >= 0,
        "gamma below 1": gamma < 1,
        "NoncritReg": NoncritReg(k, gamma),
        "L at least 1": L >= 1,
    },
    claims={"necessary norm": Implies(conditioned >= small, long_rows(1 / (c * L)) >= 1 - small)},
    data=holed.looking_at(n >= 24, p <= 200, rho > 2, L >= 8, lam <= 0),
)

lemma = printed.variant(
    "lemma-18",
    claims={
        "sufficient": Implies(
            And(rho >= L**2, long_rows(c / L) >= 1 - delta), conditioned >= 1 - delta - small
        ),
        "necessary rank": Implies(conditioned >= small, rho >= 1 / (c * L)),
        "necessary norm": Implies(
            conditioned >= 1 - delta, long_rows(1 / (c * L)) >= 1 - delta - small
        ),
    },
    data=Data(f"{SUB_GAUSSIAN.words}; and {holed.words}", SUB_GAUSSIAN.laws + holed.laws),
    errata=[
        Erratum(
            printed,
            "The rows are long on the event that A_k is well conditioned, so they are known to "
            "be long only about as often as that event holds. The second bullet assumes a small "
            "chance of it, and concludes a chance near 1.",
        )
    ],
    title="Conditions for A_k to be well conditioned, for sub-Gaussian data",
    source="Tsigler (2024), section 2.5",
    note="The rows are independent, so a bound that one row meets with probability q^(1/n) is "
    "written as one that the shortest of the n rows meets with probability q.",
)
