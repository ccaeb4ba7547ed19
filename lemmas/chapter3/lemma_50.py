from sympy import sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import Diamond, Lambda, N, V, tail_squares
from benign_sym.notation import constant, eig, k, lam, n, real

c, lam_prime = constant("c"), real("lam_prime")
bound = N / (sqrt(V) + sqrt(n) * Diamond)
given = {"few spikes": k < n, "more regularization": lam_prime > lam}
claims = {"the bound stays small": bound.subs(lam, lam_prime) <= c * (1 + bound)}

printed = Statement(
    "lemma-50-as-printed",
    given={**given, "heavy tail": Lambda > n * eig[k]},
    implicit={"there is a spike": k >= 1},
    claims=claims,
)

lemma = Statement(
    "lemma-50",
    given={
        **given,
        "heavy tail": Lambda > n * eig[k + 1],
        "small tail variance": Lambda > sqrt(n * tail_squares),
    },
    claims=claims,
    errata=[
        Erratum(
            printed,
            "The proof takes V < 2 from Lemma 41 without its hypothesis Λ² > n Σ λ[i]² over the "
            "tail. Without it, no constant works for negative λ.",
        )
    ],
    title="Increasing the regularization cannot make the bound large",
    source="Tsigler (2024), section 3.6",
    note="The heavy tail is printed with λ[k]. It is stated with λ[k + 1], which asks less, "
    "exists at k = 0 and is what Corollary 51 uses.",
)
