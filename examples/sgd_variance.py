from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, integer, k, p, real

gamma, t = real("gamma"), integer("t")
learned = Sum((1 - (1 - gamma * eig[i]) ** t) ** 2, (i, 1, p))
tail = gamma**2 * t**2 * Sum(eig[i] ** 2, (i, k + 1, p))
lemma = Statement(
    "sgd-variance",
    given={"step size": gamma > 0, "stable": gamma * eig[1] <= 1, "steps": t >= 1},
    claims=learned <= k + tail,
    title="The effective dimension in the variance of averaged SGD",
    source="Zou, Wu, Braverman, Gu and Kakade (2021), Benign overfitting of constant-stepsize SGD "
    "for linear regression",
)

# False at k = 0 when every eigenvalue is far below 1/(gamma t).
twin = lemma.variant("sgd-variance-twin", claims=learned <= k + Rational("0.999") * tail)
