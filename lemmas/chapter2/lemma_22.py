from sympy import Min, Sum, exp

from benign_sym import Statement
from benign_sym.notation import constant, eig, i, k, n, p, real
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.regression import NoncritReg, variance
from benign_sym.regression import rho

gamma = real("gamma")
c = constant("c", depends_on=[sigma_x, gamma])
total = Sum(Min(1, eig[i] ** 2 / (eig[k + 1] ** 2 * (rho + 1) ** 2)), (i, 1, p))

lemma = Statement(
    "lemma-22",
    given={
        "gamma from 0": gamma >= 0,
        "gamma below 1": gamma < 1,
        "few spikes": k < n / c,
        "NoncritReg": NoncritReg(k, gamma),
    },
    claims={"variance": P(variance >= total / (c * n)) >= 1 - c * exp(-n / c)},
    data=INDEPENDENT,
    title="Lower bound for the variance term",
    source="Tsigler (2024), section 2.6",
    note="The sum is printed with no upper limit, and is read as running to p.",
)
