from sympy import Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, n, p, real, theta

sigma = real("sigma")
trace = Sum(eig[i], (i, 1, p))
signal = Sum(theta[i] ** 2, (i, 1, p))
risk = lam * signal + sigma**2 * trace / (n * lam)

bound = Statement(
    "slow-rate",
    given=[lam > 0, sigma >= 0],
    claims=risk >= 2 * sigma * sqrt(signal * trace / n),
    title="No ridge parameter takes the slow-rate bound below its balance point",
    note="Feature: AM-GM.",
)

# False where the two terms balance.
twin = bound.variant(
    "slow-rate-twin", claims=risk >= Rational("2.002") * sigma * sqrt(signal * trace / n)
)
