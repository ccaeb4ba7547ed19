from sympy import And, exp, log

from benign_sym import Statement
from benign_sym.classification import mu_norm
from benign_sym.notation import constant, eig, n, p, real
from benign_sym.random_data import GAUSSIAN, P, Sigma, norm, normal_cdf
from benign_sym.random_data.classification import eta, mu_vector, w_MNI
from benign_sym.random_data.related_work import max_margin_interpolates, total

kappa, delta = real("kappa"), real("delta")
b, c = constant("b"), constant("c", depends_on=[kappa])

# The error on a new point, whose label is flipped with probability eta, less eta.
excess_error = (1 - 2 * eta) * normal_cdf(-(mu_vector.T * w_MNI) / norm(w_MNI, Sigma))
small_error = excess_error <= exp(-b * mu_norm**4 / p)

theorem = Statement(
    "theorem-63",
    given={
        "kappa": And(0 < kappa, kappa < 1),
        "bounded spectrum": eig[1] <= 1,
        "large trace": total >= kappa * p,
        "delta": And(exp(-n / c) < delta, delta < 1 / c),
        "high dimension": p >= c * n**2 * log(n / delta),
        "signal is not too large": p / (c * n) >= mu_norm**2,
        "signal is not too small": mu_norm**2 >= c * log(n / delta),
        "bounded noise": eta <= 1 / c,
    },
    implicit={"eta is a probability": And(eta >= 0, eta <= 1)},
    claims={"error": P(And(max_margin_interpolates, small_error)) >= 1 - delta},
    data=GAUSSIAN,
    title="The earlier bound under label noise",
    source="Tsigler (2024), section 3.7, quoting its reference [10]",
    note="The theorem is about w_MM. The claim here says more: that w_MM = w_MNI, as the thesis "
    "argues for this regime, and that w_MNI meets (3.33), with η taken from both sides.",
)
