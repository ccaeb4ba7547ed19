from sympy import And, exp, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, k, n, real
from benign_sym.random_data import INDEPENDENT, P, matrix, norm, random_matrix, sigma_x
from benign_sym.random_data.concentration import FIXED_SIGMA

c, t = constant("c"), real("t")
z, U = random_matrix("z", n), matrix("U", n, k, "orthonormal")
projected = (z - U * (U.T * z)).named("Πz", latex=r"\Pi_{\mathscr{L}} z")

upper = norm(z) ** 2 <= n + c * sigma_x**2 * (t + sqrt(n * t))
lower = norm(projected) ** 2 >= n - c * sigma_x**2 * (k + t + sqrt(n * t))

corollary = Statement(
    "corollary-72",
    given={"t is positive": t > 0},
    implicit={"k is a codimension": k <= n},
    claims={"both norms": P(And(upper, lower)) >= 1 - 4 * exp(-t)},
    data=INDEPENDENT,
    title="The norm of a sub-Gaussian vector, and of its projection",
    source="Tsigler (2024), appendix A.2",
    note="The subspace is the orthogonal complement of the columns of U. It is any fixed one; a "
    f"random one that is independent follows by conditioning. {FIXED_SIGMA}",
)
