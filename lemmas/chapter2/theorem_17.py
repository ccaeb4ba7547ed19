from sympy import And, Implies, Sum, exp

from benign_sym import Erratum, Statement
from benign_sym.notation import ForAll, constant, eig, i, k, lam, n, p, real, theta
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.regression import CondNum, NoncritReg, mean_bias, variance
from benign_sym.regression import B, Lambda, V, rho

a, b, gamma, L, delta = map(real, ["a", "b", "gamma", "L", "delta"])
c = constant("c", depends_on=[sigma_x, a, b, gamma, L])
few_spikes, likely = k < n / c, 1 - c * exp(-n / c)


def variance_claim(bound=V, level=likely):
    return P(variance >= bound / c) >= level


def bias_claim(bound):
    premise = And(k >= 1, L > 0, CondNum(k, delta, L))
    return Implies(premise, P(mean_bias >= bound / c) >= likely - 2 * delta)


given = {
    "b > a > 0": (b > a) & (a > 0),
    "gamma in [0, 1)": (gamma >= 0) & (gamma < 1),
    "k is at most k*": ForAll(rho.subs(k, i) <= b, (i, 0, k - 1)),
    "large effective rank": rho > a,
    "NoncritReg": NoncritReg(k, gamma),
}


def erratum(name, claim, note, kind="mathematics", data=INDEPENDENT):
    printed = Statement(f"theorem-17-as-printed-{name}", given, {name: claim}, data=data)
    return Erratum(printed, note, kind)


from_k = k / n + n * Sum(eig[i] ** 2, (i, k, p)) / (lam + Sum(eig[i], (i, k, p))) ** 2
no_inverse = Sum(eig[i] * theta[i] ** 2, (i, k + 1, p)) + (Lambda / n) ** 2 * Sum(
    eig[i] * theta[i] ** 2, (i, 1, k)
)

theorem = Statement(
    "theorem-17",
    given=given,
    claims={"variance": Implies(few_spikes, variance_claim()), "bias": bias_claim(B)},
    data=INDEPENDENT,
    title="The main lower bounds for ridge regression",
    source="Tsigler (2024), section 2.4",
    note="Part 1 is printed with a δ that it does not define, read here as 0. It also lacks "
    "k < n/c, which is added: without it k/n grows along an exponential spectrum while V does not. "
    "That takes more distinct eigenvalues than a run can draw, so no erratum is claimed for it. "
    "Part 2 needs only exchangeable coordinates, and is checked on independent ones.",
    errata=[
        erratum(
            "probability",
            variance_claim(level=1 - c * exp(-c / n)),
            "The probability has exp(-c/n) for exp(-n/c). At n = 1 that is nearly 1, and a sparse "
            "X is 0 too often.",
            kind="notation",
            data=INDEPENDENT.looking_at(n <= 1, p <= 1),
        ),
        erratum(
            "sums",
            Implies(few_spikes, variance_claim(from_k)),
            "The sums of part 1 run over i ≥ k, for i > k.",
            kind="notation",
        ),
        erratum(
            "inverse",
            bias_claim(no_inverse),
            "In part 2 the head of θ is weighted by Σ, where (2.7) has its inverse.",
            kind="notation",
        ),
    ],
)
