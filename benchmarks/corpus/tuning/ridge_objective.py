from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, mu, p, theta

objective = Sum(eig[i] * (mu[i] - theta[i]) ** 2, (i, 1, p)) + lam * Sum(mu[i] ** 2, (i, 1, p))
least = lam * Sum(eig[i] * theta[i] ** 2 / (eig[i] + lam), (i, 1, p))

bound = Statement(
    "ridge-objective",
    given=[lam > 0],
    claims=objective >= least,
    title="The least value of the population ridge objective",
    note="Feature: equalities, signs and strict goals.",
)

# False at the ridge solution.
twin = bound.variant("ridge-objective-twin", claims=objective >= Rational("1.001") * least)
