"""What the theorems quoted in section 3.7 have in common."""

from sympy import Sum

from benign_sym.language.symbols import eig, p
from benign_sym.language.symbols import private_index as i
from benign_sym.random_data import diag, largest_entry
from benign_sym.random_data.classification import X, y_hat

total = Sum(eig[i], (i, 1, p))
squares = Sum(eig[i] ** 2, (i, 1, p))

# w_MM = w_MNI exactly if none of the interpolator's dual coefficients is negative.
_dual = (diag(y_hat) * (X * X.T) ** -1 * y_hat).named("dual")
max_margin_interpolates = largest_entry(-_dual) <= 0
