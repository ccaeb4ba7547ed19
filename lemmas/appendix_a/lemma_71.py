from sympy import Abs, exp, sqrt

from benign_sym import Statement
from benign_sym.notation import constant, n, real
from benign_sym.random_data import (
    INDEPENDENT,
    P,
    frobenius,
    matrix,
    norm,
    random_matrix,
    sigma_x,
    trace,
)
from benign_sym.random_data.concentration import CONDITIONING, FIXED_SIGMA

c, t = constant("c"), real("t")
M, z = matrix("M", n, n), random_matrix("z", n)
bound = c * sigma_x**2 * (sqrt(t) * frobenius(M) + t * norm(M))

lemma = Statement(
    "lemma-71",
    given={"t is positive": t > 0},
    claims={"quadratic form": P(Abs(z.T * M * z - trace(M)) <= bound) >= 1 - 2 * exp(-t)},
    data=INDEPENDENT,
    title="A version of the Hanson-Wright inequality",
    source="Tsigler (2024), appendix A.2",
    note=f'{CONDITIONING} z is centred, as Definition 1 requires. "With probability" is read as '
    f'"with probability at least". {FIXED_SIGMA}',
)
