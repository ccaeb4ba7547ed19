from sympy import And, Eq, Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.classification import DeltaV, Diamond, Lambda, N, V, mu_norm, tail_squares
from benign_sym.notation import eig, i, k, lam, n, p, real

c, t, kappa, sigma_eta = real("c"), real("t"), real("kappa"), real("sigma_eta")
spread = (1 + N * sigma_eta) * sqrt(V + t**2 * DeltaV) + Diamond * sqrt(n)
bound = (N - c * t * Diamond) / spread

proposition = Statement(
    "proposition-64",
    given={
        "eigenvalues at most 1": eig[1] <= 1,
        "large trace": Sum(eig[i], (i, 1, p)) >= kappa * p,
        "kappa in (0, 1]": And(kappa > 0, kappa <= 1),
        "no spikes": Eq(k, 0),
        "no ridge": Eq(lam, 0),
        "c above 1": c > 1,
        "signal not too strong": kappa * p / n >= mu_norm**2,
        "signal not too weak": mu_norm**2 >= (2 * c * t) ** 2 / (kappa**2 * n),
        "t is small": t**2 < n * kappa,
    },
    implicit={"label noise": And(sigma_eta >= 0, sigma_eta <= Rational(5, 4))},
    claims={"beats the earlier bound": bound >= mu_norm**2 * sqrt(n * kappa) / (10 * sqrt(p))},
    hints=[
        Lambda >= kappa * p,
        Lambda <= p,
        tail_squares <= Lambda,
        Eq(N, n * mu_norm**2 / Lambda),
        N <= 1,
        Diamond <= sqrt(n) * mu_norm / Lambda,
        (2 * c * t) ** 2 <= n * mu_norm**2,
        2 * c * t <= sqrt(n) * mu_norm,
        N - c * t * Diamond >= N / 2,
        (2 * c * t) ** 2 <= Lambda,
        4 * t**2 <= Lambda,
        t**2 <= n,
        V <= n / Lambda,
        DeltaV <= (2 * n + Lambda) / Lambda**2,
        t**2 * DeltaV <= 3 * n / (2 * Lambda),
        V + t**2 * DeltaV <= 5 * n / (2 * Lambda),
        sqrt(V + t**2 * DeltaV) <= 8 * sqrt(n / Lambda) / 5,
        Diamond * sqrt(n) <= sqrt(n / Lambda),
        spread <= 5 * sqrt(n / Lambda),
        bound >= mu_norm**2 * sqrt(n / Lambda) / 10,
        sqrt(n / Lambda) >= sqrt(n * kappa) / sqrt(p),
    ],
    title="The main bound implies the earlier bound with label noise",
    source="Tsigler (2024), section 3.7",
    note="Stated for any real σ_η in [0, 5/4]. That is stronger than printed and needs no "
    "logarithm: σ_η = 1/√ln((3 + 1/η)/2) is at most 1/√ln 2 < 5/4 for every η in (0, 1].",
)
