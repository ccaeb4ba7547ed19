from sympy import Abs

from benign_sym import Statement
from benign_sym.notation import constant, n
from benign_sym.random_data import P, matrix, norm, signs

c, v, y = constant("c"), matrix("v", n), signs("y", n)

lemma = Statement(
    "lemma-96",
    claims={"linear form": P(Abs(v.T * y) >= norm(v) / c) >= 1 / c},
    title="A sum with random signs is not small, with constant probability",
    source="Tsigler (2024), appendix B.2",
    note="v is any fixed vector; a random one that is independent follows by conditioning.",
)
