from sympy import Eq

from benign_sym import Statement
from benign_sym.notation import n, p
from benign_sym.random_data import ANY_MATRIX, diag, invertible, matrix, norm, ones, ridge, signs

X, y_hat = matrix("X", n, p), signs("y_hat", n)
points = X.T * diag(y_hat)
gram = (points.T * points).named("G")

alpha = (gram**-1 * ones(n) / (ones(n).T * gram**-1 * ones(n))).named("alpha")
w_tilde = (points * alpha).named("w̃", latex=r"\tilde{w}")
w_MNI = ridge(X, y_hat, 0).named("w_MNI")

# As u ranges over all vectors, this ranges over all weights that sum to 1.
u = matrix("u", n)
weights = u + ones(n) * ((1 - u.T * ones(n)) / n)

proposition = Statement(
    "proposition-35",
    implicit={"the labels can be interpolated": invertible(X * X.T)},
    claims={
        "w from its projection": Eq(w_MNI, w_tilde / norm(w_tilde) ** 2),
        "the projection from w": Eq(w_tilde, w_MNI / norm(w_MNI) ** 2),
        "alpha sums to 1": Eq(alpha.T * ones(n), 1),
        "alpha is the minimiser": norm(w_tilde) ** 2 <= norm(points * weights) ** 2,
    },
    data=ANY_MATRIX,
    title="The interpolator and the projection of zero on the affine span",
    source="Tsigler (2024), section 3.2",
    note="The thesis defines α as a minimiser. Here it is in closed form, and the last two claims "
    "check that this is the minimiser. The dotted w in the transcription of (3.4) is read as w̃.",
)
