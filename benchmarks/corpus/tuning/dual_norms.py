from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, mu, p, theta

inner = Sum(mu[i] * theta[i], (i, 1, p))
dual = Sum(mu[i] ** 2 / (eig[i] + lam), (i, 1, p))

bound = Statement(
    "dual-norms",
    given=[lam > -eig[p]],
    claims=inner**2 <= dual * Sum((eig[i] + lam) * theta[i] ** 2, (i, 1, p)),
    title="An inner product against the regularized norm and its dual",
    note="Feature: Cauchy-Schwarz.",
)

# False for aligned vectors and lam > 0.
twin = bound.variant(
    "dual-norms-twin",
    claims=inner**2 <= dual * Sum((eig[i] + Rational("0.999") * lam) * theta[i] ** 2, (i, 1, p)),
)
