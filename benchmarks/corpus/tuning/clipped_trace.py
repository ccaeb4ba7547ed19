from sympy import Min, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, k, lam, p

tail = Sum(eig[i], (i, k + 1, p))
clipped = Sum(Min(eig[i], lam), (i, 1, p))

bound = Statement(
    "clipped-trace",
    given=[lam > 0],
    claims=clipped <= k * lam + tail,
    title="The clipped trace, split at any k",
    note="Feature: Min.",
)

# False when lam separates head from tail: the last eigenvalue is left out.
twin = bound.variant(
    "clipped-trace-twin", claims=clipped <= k * lam + Sum(eig[i], (i, k + 1, p - 1))
)
