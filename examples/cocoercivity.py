from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, p, theta

distance, inner, gradient = (Sum(eig[i] ** m * theta[i] ** 2, (i, 1, p)) for m in range(3))
smooth, convex = eig[1], eig[p]
lemma = Statement(
    "cocoercivity",
    claims=(smooth + convex) * inner >= smooth * convex * distance + gradient,
    title="The gradient of a strongly convex quadratic is co-coercive",
    source="Nesterov (2004), Introductory lectures on convex optimization, section 2.1",
)

# False along an extreme eigenvector.
twin = lemma.variant(
    "cocoercivity-twin",
    claims=(smooth + convex) * inner >= Rational("1.001") * smooth * convex * distance + gradient,
)
