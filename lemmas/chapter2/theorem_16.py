from sympy import And, Or, exp

from benign_sym import Statement
from benign_sym.notation import First, constant, define, k, n, real
from benign_sym.random_data import SUB_GAUSSIAN, P, sigma_x
from benign_sym.random_data.regression import CondNum, NoncritReg, bias, variance
from benign_sym.regression import B, V, kappa, rho

b, gamma, L, delta = map(real, ["b", "gamma", "L", "delta"])
c, c_1, L_1 = (constant(name, depends_on=[sigma_x, b, gamma, L]) for name in ["c", "c_1", "L_1"])

cut = define("cut", First(Or(rho.subs(k, kappa) > b, kappa >= k), (kappa, 0, k)))
likely = 1 - c * exp(-n / c) - delta

# Two claims apart would each spend delta, so the printed event is also claimed whole.
bias_bound, variance_bound = bias / c <= B.subs(k, cut), variance / c <= V.subs(k, cut)

theorem = Statement(
    "theorem-16",
    given={
        "b is positive": b > 0,
        "gamma in [0, 1)": (gamma >= 0) & (gamma < 1),
        "L is positive": L > 0,
        "few spikes": k < n / c,
        "delta is small": delta < 1 - c * exp(-n / c),
        "NoncritReg": NoncritReg(k, gamma),
        "CondNum": CondNum(k, delta, L),
    },
    claims={
        "bias": P(bias_bound) >= likely,
        "variance": P(variance_bound) >= likely,
        "both at once": P(And(bias_bound, variance_bound)) >= likely,
        "effective rank": rho.subs(k, cut) >= 1 / c,
        "NoncritReg at the cut": NoncritReg(cut, gamma),
        "CondNum at the cut": CondNum(cut, delta + c_1 * exp(-n / c_1), L_1),
    },
    data=SUB_GAUSSIAN,
    title="The main upper bound for ridge regression",
    source="Tsigler (2024), section 2.4",
    note="k is the thesis's k-bar, and the cut is its k: the smaller of k-bar and k*. c_1 and L_1 "
    "are its c' and L'.",
)
