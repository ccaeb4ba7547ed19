from sympy import And, Eq, Max, log, sqrt

from benign_sym import Statement
from benign_sym.classification import mu_norm, mu_sigma_norm
from benign_sym.notation import constant, eig, n
from benign_sym.random_data import INDEPENDENT, P, Sigma, norm, sigma_x
from benign_sym.random_data.classification import eta, mu_vector, w_MNI
from benign_sym.random_data.related_work import max_margin_interpolates, squares, total

C, C_prime = (constant(name, depends_on=[sigma_x]) for name in ("C", "C_prime"))
needed_trace = Max(n * sqrt(n) * eig[1], n * sqrt(squares), n * sqrt(log(n)) * mu_sigma_norm)
squared_margin = (mu_vector.T * w_MNI) ** 2 / norm(w_MNI, Sigma) ** 2
bound = n * mu_norm**4 / (n * mu_sigma_norm**2 + squares + n * eig[1] ** 2)

theorem = Statement(
    "theorem-58",
    given={
        "no label noise": Eq(eta, 0),
        "large trace": total >= C * needed_trace,
        "strong signal": mu_norm**2 >= C * mu_sigma_norm,
    },
    claims={
        "max margin and its size": P(
            And(max_margin_interpolates, squared_margin >= C_prime * bound)
        )
        >= 1 - 1 / n
    },
    data=INDEPENDENT,
    title="The earlier bound for sub-Gaussian mixtures",
    source="Tsigler (2024), section 3.7, quoting its reference [8]",
    note="w_MM = w_MNI is written as its optimality condition: no dual coefficient of the "
    "interpolator is negative.",
)
