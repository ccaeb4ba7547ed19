from sympy import Abs

from benign_sym import Statement
from benign_sym.notation import constant, n
from benign_sym.random_data import P, matrix, signs, trace
from benign_sym.random_data.concentration import CONDITIONING

c, M, y = constant("c"), matrix("M", n, n, "psd"), signs("y", n)

lemma = Statement(
    "lemma-97",
    claims={"quadratic form": P(Abs(y.T * M * y) >= trace(M) / c) >= 1 / c},
    title="A quadratic form in random signs is not small, with constant probability",
    source="Tsigler (2024), appendix B.2",
    note=CONDITIONING,
)
