from sympy import And, Eq, Implies, exp, floor, log, sqrt

from benign_sym import Erratum, Statement
from benign_sym.notation import ForAll, Tends, eig, i, infinite_spectrum, little_o, n, p, real
from benign_sym.regression import benign_terms

a, b, d, alpha, beta, tau = map(real, ["a", "b", "d", "alpha", "beta", "tau"])
alpha_n, epsilon_n = real("alpha_n"), real("epsilon_n")
benign = And(*(Tends(term, 0) for term in benign_terms(b)))
implicit = {"b of Theorem 11": b > 1}


def spectrum(formula, *conditions):
    return And(ForAll(Eq(eig[i], formula), (i, 1, p)), *conditions)


def benign_iff(case, families, condition):
    return {
        f"{case}, if": And(*(Implies(family & condition, benign) for family in families)),
        f"{case}, only if": And(*(Implies(family & benign, condition) for family in families)),
    }


polynomial = And(Eq(p, floor(n**a * log(n) ** d)), a >= 1)
stretched = And(Eq(p, floor(exp(n**a))), a > 0)
summable = (alpha > 1) | (Eq(alpha, 1) & (beta > 1))

log_power = [spectrum(i**-alpha * log(i + 1) ** -beta, infinite_spectrum, beta >= 0, summable)]
near_harmonic = [spectrum(i ** -(1 + alpha_n), infinite_spectrum, Eq(alpha_n, n**-a), a >= 0)]
power = spectrum(i**-alpha, polynomial)
harmonic = [spectrum(1 / i, growth) for growth in (polynomial, stretched)]
raised = [
    spectrum(exp(-i / tau) + epsilon_n, tau > 0, *growth)
    for growth in (
        (Eq(p, floor(n**a)), a >= 1, Eq(epsilon_n, n**-d)),
        (Eq(p, floor(exp(n))), d <= 1, Eq(epsilon_n, exp(-(n**d)) / p)),
    )
]

printed = Statement(
    "theorem-15-as-printed",
    implicit=implicit,
    claims={"case 3, alpha = 1, only if": Implies(harmonic[0] & benign, little_o(sqrt(n), log(p)))},
)

theorem = Statement(
    "theorem-15",
    implicit=implicit,
    claims={
        **benign_iff("case 1", log_power, Eq(alpha, 1) & (beta > 1)),
        **benign_iff("case 2", near_harmonic, little_o(1 / n, alpha_n) & Tends(alpha_n, 0)),
        **benign_iff(
            "case 3, alpha < 1",
            [And(power, alpha > 0, alpha < 1)],
            little_o(n, p) & little_o(p, n ** (1 / (1 - alpha))),
        ),
        **benign_iff("case 3, alpha = 1", harmonic, little_o(n, p) & little_o(log(p), n)),
        "case 3, no other alpha": Implies(
            And(power, alpha >= 0, benign), And(alpha > 0, alpha <= 1)
        ),
        **benign_iff(
            "case 4",
            raised,
            And(little_o(n, p), little_o(log(n / (epsilon_n * p)), n), little_o(epsilon_n * p, n)),
        ),
    },
    errata=[
        Erratum(
            printed,
            "For α = 1, case 3 asks for p = exp(ω(√n)), and p = ω(n) is enough. The proof drops "
            "a factor k from R(k) = Θ(k ln²(p/k)).",
        )
    ],
    title="Examples of benign spectra",
    source="Tsigler (2024), section 2.3",
    note="The theorem is about any sequences p, α and ε of n, and any γ of order exp(-i/τ). It is "
    "checked on the families shown. Exponents are not negative, so that the spectra do not rise. "
    "In case 1 a spectrum that is not summable has no effective rank, and is left out.",
)
