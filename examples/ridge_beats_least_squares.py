from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p, real, theta

sigma, signal = real("sigma"), Sum(theta[i] ** 2, (i, 1, p))
ridge = Sum((sigma**2 * eig[i] + lam**2 * theta[i] ** 2) / (eig[i] + lam) ** 2, (i, 1, p))
lemma = Statement(
    "ridge-beats-least-squares",
    given={"noise": sigma > 0, "ridge": lam > 0, "small ridge": lam * signal <= 2 * sigma**2},
    claims=ridge < sigma**2 * Sum(1 / eig[i], (i, 1, p)),
    title="A small ridge lowers the mean squared error of the coefficients",
    source="Theobald (1974), Generalizations of mean square error applied to ridge regression",
)

# False when the eigenvalues are far above lam.
twin = lemma.variant(
    "ridge-beats-least-squares-twin",
    given={**lemma.given, "small ridge": lam * signal <= Rational("2.01") * sigma**2},
)
