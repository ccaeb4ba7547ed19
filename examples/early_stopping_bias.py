from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, integer, p, real, theta

gamma, t = real("gamma"), integer("t")
descent = Sum(eig[i] * theta[i] ** 2 * (1 - gamma * eig[i]) ** (2 * t), (i, 1, p))
ridge = Sum(eig[i] * theta[i] ** 2 / (1 + gamma * t * eig[i]) ** 2, (i, 1, p))
lemma = Statement(
    "early-stopping-bias",
    given={"step size": gamma > 0, "stable": gamma * eig[1] <= 1, "steps": t >= 1},
    claims=descent <= ridge,
    title="After t steps, gradient descent has no more bias than ridge at 1/(γt)",
    source="The discrete form of a bound in Ali, Kolter and Tibshirani (2019), A continuous-time "
    "view of early stopping for least squares regression",
)

# False along eigenvalues far below 1/(gamma t).
twin = lemma.variant(
    "early-stopping-bias-twin", claims=descent <= ridge.subs(t, Rational("1.001") * t)
)
