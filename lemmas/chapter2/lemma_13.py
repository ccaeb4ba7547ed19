from sympy import Eq

from benign_sym import Statement
from benign_sym.notation import define, eig, k
from benign_sym.regression import R, r, tail_squares

r_of_squares = define("r[Σ²]", tail_squares / eig[k + 1] ** 2, k, latex=r"r(\Sigma^2)")

lemma = Statement(
    "lemma-13",
    claims={
        "r is at least 1": r >= 1,
        "r and R": Eq(r**2, r_of_squares * R),
        "squaring lowers r": r_of_squares <= r,
        "r is at most R": r <= R,
        "R is at most r squared": R <= r**2,
    },
    title="The two effective ranks are closely related",
    source="Tsigler (2024), section 2.3",
)
