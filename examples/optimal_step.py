from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, p, theta

step, rate = 2 / (eig[1] + eig[p]), (eig[1] - eig[p]) / (eig[1] + eig[p])
before = Sum(theta[i] ** 2, (i, 1, p))
after = Sum((1 - step * eig[i]) ** 2 * theta[i] ** 2, (i, 1, p))
lemma = Statement(
    "optimal-step",
    claims=after <= rate**2 * before,
    title="One step of gradient descent on a quadratic, at the best constant step size",
    source="Nesterov (2004), Introductory lectures on convex optimization, section 2.1",
)

# False when the error lies along an extreme eigenvector.
twin = lemma.variant("optimal-step-twin", claims=after <= Rational("0.999") * rate**2 * before)
