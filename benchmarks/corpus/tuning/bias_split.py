from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, k, lam, p, theta

bias = Sum(lam**2 * eig[i] * theta[i] ** 2 / (eig[i] + lam) ** 2, (i, 1, p))
head_signal = Sum(theta[i] ** 2, (i, 1, k))
tail_signal = Sum(theta[i] ** 2, (i, k + 1, p))

bound = Statement(
    "bias-split",
    given=[lam > 0],
    claims=bias <= lam * head_signal / 4 + eig[k + 1] * tail_signal,
    title="The bias of ridge, split at k",
    note="Feature: head and tail.",
)

# False when the signal lies on an eigenvalue equal to lam.
twin = bound.variant(
    "bias-split-twin",
    claims=bias <= lam * head_signal / Rational("4.004") + eig[k + 1] * tail_signal,
)
