from sympy import And, Eq, Implies

from benign_sym import Statement
from benign_sym.notation import eig, integer, k, n, real
from benign_sym.regression import R, first_cut, r, tail_squares

b, l = real("b"), integer("l")


def objective(cut):
    return cut / (b * n) + b * n * tail_squares.subs(k, cut) / (eig[k + 1] * r) ** 2


lemma = Statement(
    "lemma-10",
    given={"b at least 1": b >= 1, "k is k*": Eq(k, first_cut(r >= b * n))},
    claims={
        "the minimum is at k*": Implies(And(l >= 0, l <= k), objective(l) >= objective(k)),
        "its value through R": Eq(objective(k), k / (b * n) + b * n / R),
    },
    title="The variance bound is least at k*",
    source="Tsigler (2024), section 2.3",
    note="k stands for k*, so k* is finite.",
)
