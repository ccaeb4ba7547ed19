from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import ForAll, eig, i, k, lam, n, p, real, theta

noise = real("sigma") ** 2 / n
ridge = Sum(
    (noise * eig[i] ** 2 + lam**2 * eig[i] * theta[i] ** 2) / (eig[i] + lam) ** 2, (i, 1, p)
)
pca = noise * k + Sum(eig[i] * theta[i] ** 2, (i, k + 1, p))
lemma = Statement(
    "pca-against-ridge",
    given={"kept": ForAll(eig[i] >= lam, (i, 1, k)), "dropped": eig[k + 1] < lam},
    claims=pca <= 4 * ridge,
    title="Least squares on the components above lam has at most four times the risk of ridge",
    source="Dhillon, Foster, Kakade and Ungar (2013), A risk comparison of ordinary least squares "
    "vs ridge regression",
)

# False when the eigenvalues that matter are close to lam.
twin = lemma.variant("pca-against-ridge-twin", claims=pca <= Rational("3.99") * ridge)
