from sympy import And, Implies, exp

from benign_sym import Statement
from benign_sym.notation import constant, k, n, p, real
from benign_sym.random_data import SUB_GAUSSIAN, sigma_x
from benign_sym.random_data.regression import CondNum, NoncritReg, StableLowEig

gamma, delta, L = real("gamma"), real("delta"), real("L")
c = constant("c", depends_on=[sigma_x, gamma])


def stable_at(cut):
    return Implies(
        And(cut >= 1, CondNum(cut, delta, L), NoncritReg(cut, gamma)),
        StableLowEig(cut, delta + 2 * exp(-n / c), c * L),
    )


lemma = Statement(
    "lemma-24",
    given={"gamma below 1": gamma < 1, "L at least 1": L >= 1},
    claims={"k below p": stable_at(k), "k is p": stable_at(p)},
    data=SUB_GAUSSIAN,
    title="With exchangeable coordinates, CondNum implies StableLowEig",
    source="Tsigler (2024), section 2.6",
    note="Every law tried meets ExchCoord, so StableLowEig is stated for j = 1, the hardest case.",
)
