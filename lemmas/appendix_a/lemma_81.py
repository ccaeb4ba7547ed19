from sympy import And, exp, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, n, real
from benign_sym.random_data import SUB_GAUSSIAN, P, frobenius, sigma_x
from benign_sym.random_data.concentration import FIXED_SIGMA
from benign_sym.random_data.regression import X_tail
from benign_sym.regression import tail

c, t = constant("c"), real("t")
squared_norms = frobenius(X_tail) ** 2
lower = (n - sqrt(n * t) * sigma_x**2) * tail <= squared_norms
upper = squared_norms <= (n + sqrt(n * t) * sigma_x**2) * tail

lemma = Statement(
    "lemma-81",
    given={"t is positive": t > 0, "t is below n": t < n},
    claims={"both sides": P(And(lower, upper)) >= 1 - 2 * exp(-c * t)},
    data=SUB_GAUSSIAN,
    title="Concentration of the sum of squared norms",
    source="Tsigler (2024), appendix A.3",
    note=f"The sum over the rows is the squared Frobenius norm of the tail of X. {FIXED_SIGMA}",
)
