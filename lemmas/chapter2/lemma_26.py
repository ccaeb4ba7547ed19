from sympy import exp

from benign_sym import Erratum, Statement
from benign_sym.notation import constant, eig, k, n, real
from benign_sym.random_data import SUB_GAUSSIAN, sigma_x
from benign_sym.random_data.regression import CondNum, NoncritReg
from benign_sym.regression import Lambda, k_star, rho

gamma, delta, b, L = real("gamma"), real("delta"), real("b"), real("L")
c = constant("c", depends_on=[sigma_x, gamma, b, L])
L_prime = constant("L_prime", depends_on=[sigma_x, gamma, b, L])

printed = Statement(
    "lemma-26-as-printed",
    given={
        "gamma from 0": gamma >= 0,
        "gamma below 1": gamma < 1,
        "b is large enough": b > 0,
        "L is positive": L > 0,
        "k from k*": k >= k_star(b),
        "k up to n": k <= n,
        "NoncritReg": NoncritReg(k, gamma),
        "CondNum": CondNum(k, delta, L),
    },
    claims={"CondNum at k*": CondNum(k_star(b), delta + c * exp(-n / c), L_prime)},
    data=SUB_GAUSSIAN.looking_at(b < 1, k > n / 2, eig[k] > Lambda, rho > 2, L >= 4),
)

lemma = printed.variant(
    "lemma-26",
    given={**printed.given, "b is large enough": b > 1},
    claims={"NoncritReg at k*": NoncritReg(k_star(b), gamma), **printed.claims},
    data=SUB_GAUSSIAN,
    errata=[
        Erratum(
            printed,
            "The lemma is printed for b > 0, and its proof divides by 1 - 1/b. For b below 1, "
            "fewer than n large eigenvalues over a tiny tail give k* = 0, and A_0 is as badly "
            "conditioned as one likes.",
        )
    ],
    title="k can be taken to be k*",
    source="Tsigler (2024), section 2.6",
)
