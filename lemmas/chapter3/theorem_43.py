from sympy import And, Eq, Implies, Max, exp, sqrt

from benign_sym import Statement
from benign_sym.classification import Diamond, Lambda, N, V, tail_squares
from benign_sym.notation import constant, eig, k, n, real
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.classification import eta, event_A, margin, mu_vector, w_ridge

L, t = real("L"), real("t")
a, c = (constant(name, depends_on=[sigma_x, L]) for name in "ac")
c_y = constant("c_y")
good_data = Max(P(event_A(L)) - c * exp(-n / c), 0)
good_labels = Max(1 / c_y - c_y * exp(-(t**2) / c_y) - c_y * exp(-n / c), 0)

theorem = Statement(
    "theorem-43",
    given={
        "no label noise": Eq(eta, 0),
        "L above 1": L > 1,
        "few spikes": k < n / c,
        "heavy tail": Lambda > c * (n * eig[k + 1] + sqrt(n * tail_squares)),
    },
    claims={
        "weak signal": Implies(N < Diamond / a, P(mu_vector.T * w_ridge < 0) >= good_data / c_y),
        "strong signal": Implies(
            And(N >= Diamond / a, t > 0, t < sqrt(n) / c_y),
            P(margin <= c * (1 + t) * N / sqrt(V + n * Diamond**2)) >= good_labels * good_data,
        ),
    },
    data=INDEPENDENT,
    title="The main upper bound for classification",
    source="Tsigler (2024), section 3.4",
    note="Sub-Gaussian rows whose tail is symmetric and independent of the head are represented "
    "by independent symmetric entries.",
)
