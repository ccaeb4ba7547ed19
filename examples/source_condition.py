from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p, real, theta

radius = real("R")
bias = Sum(eig[i] * (lam * theta[i] / (eig[i] + lam)) ** 2, (i, 1, p))
lemma = Statement(
    "source-condition",
    given={"ridge": lam > 0, "source": Sum(theta[i] ** 2 / eig[i], (i, 1, p)) <= radius**2},
    claims=bias <= lam**2 * radius**2,
    title="The bias of kernel ridge regression for the smoothest source that it can exploit",
    source="Caponnetto and De Vito (2007), Optimal rates for the regularized least-squares "
    "algorithm",
)

# False when lam is far below the eigenvalues that carry the signal.
twin = lemma.variant("source-condition-twin", claims=bias <= Rational("0.999") * lam**2 * radius**2)
