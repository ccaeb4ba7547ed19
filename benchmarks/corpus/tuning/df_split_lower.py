from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, k, lam, p

tail = Sum(eig[i], (i, k + 1, p))
df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


bound = Statement(
    "df-split-lower",
    given=[k >= 1, eig[k] >= lam, lam >= eig[k + 1]],
    claims=df >= (k + tail / lam) / 2,
    title="Cut at lam, the split loses at most a factor 2",
    note="Feature: head and tail.",
)

# False when the tail is just above lam.
twin = bound.variant(
    "df-split-lower-twin", given=[k >= 1, eig[k] >= lam, lam >= Rational("0.999") * eig[k + 1]]
)
