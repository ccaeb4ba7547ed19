from sympy import Max, Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p, theta

bias = Sum(lam**2 * eig[i] * theta[i] ** 2 / (eig[i] + lam) ** 2, (i, 1, p))
floored = Sum(lam**2 * eig[i] * theta[i] ** 2 / Max(eig[i], lam) ** 2, (i, 1, p))

bound = Statement(
    "bias-against-floored",
    given=[lam > 0],
    claims=floored <= 4 * bias,
    title="Flooring the spectrum at lam changes the bias by at most a factor 4",
    note="Feature: Max.",
)

# False when the signal lies on an eigenvalue equal to lam.
twin = bound.variant("bias-against-floored-twin", claims=floored <= Rational("3.99") * bias)
