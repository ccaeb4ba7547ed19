from sympy import Max, sqrt

from benign_sym import Statement
from benign_sym.classification import DeltaV, Diamond, Lambda, N, V, tail_squares
from benign_sym.notation import eig, k, n

lemma = Statement(
    "lemma-41",
    given={
        "few spikes": k <= n,
        "heavy tail": Lambda > Max(n * eig[k + 1], sqrt(n * tail_squares)),
    },
    claims={
        "diamond against N": n * Diamond**2 <= N,
        "diamond against N and delta V": n * Diamond**2 <= N * sqrt(n * DeltaV),
        "V is bounded": V <= 2,
        "delta V against n": DeltaV <= 3 / n,
        "delta V against V": DeltaV <= 4 * V,
    },
    title="Relations between the main quantities",
    source="Tsigler (2024), section 3.4",
)
