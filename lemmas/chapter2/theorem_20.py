from sympy import Implies, Max, exp

from benign_sym import Statement
from benign_sym.notation import constant, eig, k, lam, n
from benign_sym.random_data import SUB_GAUSSIAN, P, eigenvalue, norm, sigma_x
from benign_sym.random_data.regression import (
    A_k,
    Sigma_head,
    Sigma_tail,
    bias,
    theta_head,
    theta_tail,
    variance,
)
from benign_sym.regression import tail_squares

c = constant("c", depends_on=[sigma_x])
largest, smallest = eigenvalue(A_k**-1, 1), eigenvalue(A_k**-1, n)
negative = 1 + Max(0, -lam) * largest

bias_bound = norm(theta_tail, Sigma_tail) ** 2 * (
    1 + largest**2 / smallest**2 + n * eig[k + 1] * largest * negative
) + norm(theta_head, Sigma_head**-1) ** 2 * (
    1 / (n**2 * smallest**2) + eig[k + 1] / n * largest / smallest**2 * negative
)
variance_bound = largest**2 / smallest**2 * k / n + n * largest**2 * tail_squares
likely = 1 - c * exp(-n / c)

theorem = Statement(
    "theorem-20",
    given={"few spikes": k < n / c},
    claims={
        "bias": P(Implies(A_k > 0, bias / c <= bias_bound)) >= likely,
        "variance": P(Implies(A_k > 0, variance / c <= variance_bound)) >= likely,
    },
    data=SUB_GAUSSIAN,
    title="Upper bounds through the spectrum of A_k",
    source="Tsigler (2024), section 2.6",
    note="This is the printing in section 2.6. In the transcription of appendix A.9, the head of "
    "theta is weighted by Sigma, without the inverse.",
)
