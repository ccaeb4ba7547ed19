"""What the theorems quoted in section 3.7 have in common."""

from sympy import Sum, sqrt

from benign_sym.classification import Lambda, mu_sigma_norm
from benign_sym.language.symbols import define, eig, integer, n, p
from benign_sym.language.symbols import private_index as i
from benign_sym.random_data import diag, largest_entry
from benign_sym.random_data.classification import X, y_hat

total = Sum(eig[i], (i, 1, p))
squares = Sum(eig[i] ** 2, (i, 1, p))

# Theorem 61, whose signal lies on coordinate j. This B is not the bias of section 3.4.
j = integer("j")
other_squares = Sum(eig[i] ** 2, (i, 2, j - 1)) + Sum(eig[i] ** 2, (i, j + 1, p))
A = define("A", eig[1] * (Lambda + n * mu_sigma_norm) / (n * eig[1] + Lambda))
B = define("B", (1 + n * mu_sigma_norm / Lambda) * sqrt(other_squares))

# w_MM = w_MNI exactly if none of the interpolator's dual coefficients is negative.
_dual = (diag(y_hat) * (X * X.T) ** -1 * y_hat).named("dual")
max_margin_interpolates = largest_entry(-_dual) <= 0
