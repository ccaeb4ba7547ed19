from sympy import And, Eq, Implies, Rational, floor, log, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import Diamond, Lambda, N, tail
from benign_sym.notation import ForAll, big_o, eig, i, k, lam, mu, n, p, real
from benign_sym.random_data.regularization import lam_prime, tail_spread, tight_bound

b, c, r, s, u = map(real, "bcrsu")
m = b * log(k) / k**5 * (k / n + n / p)

example = {
    "head": ForAll(Eq(eig[i], k ** (-4 * i / k)), (i, 1, k)),
    "tail": ForAll(Eq(eig[i], c * n / (p * k**4)), (i, k + 1, p)),
    "head signal": ForAll(Eq(mu[i], sqrt(m)), (i, 1, k)),
    "no tail signal": ForAll(Eq(mu[i], 0), (i, k + 1, p)),
    "a negative ridge": And(Eq(lam, -(1 - 1 / c) * tail), c > 1),
    "a rival that is not negative": And(Eq(lam_prime, (k**u - 1) * tail), u >= 0),
}

# Two ways to meet b > c, p > bn and b <= k < n/b for all large n.
growing = And(
    Eq(c, log(n)),
    Eq(b, c**4),
    Eq(k, floor(n**r)),
    Eq(p, floor(2 * b * n**s)),
    And(0 < r, r < 1, s >= 1),
)
fixed = And(b > c, Eq(k, floor(n ** Rational(1, 12))), Eq(p, floor(2 * b * n)))

rival = tight_bound.subs(lam, lam_prime)
wins = big_o(sqrt(c) / log(1 + c) * rival, tight_bound)
keeps_up = {
    "it keeps up as k grows": Implies(And(fixed, u >= 1), big_o(rival, tight_bound)),
}

printed = Statement(
    "corollary-57-as-printed",
    given={**example, "head signal": ForAll(Eq(mu[i], m), (i, 1, k))},
    claims=keeps_up,
)

corollary = Statement(
    "corollary-57",
    given=example,
    claims={
        "it beats no ridge": Implies(And(growing, Eq(u, 0)), wins),
        "it beats a positive ridge": Implies(And(growing, u > 0), wins),
        **keeps_up,
        "its tail is heavy": Implies(growing, big_o(c * tail_spread, Lambda)),
        "its signal is strong": Implies(growing, big_o(b * Diamond, N)),
    },
    errata=[
        Erratum(
            printed,
            "The proof finds the size that μ[i]² needs and gives it to μ[i], so a square root is "
            "missing. With so weak a signal the bound rises with λ, and a positive λ beats the "
            "negative ones by a factor that grows like ln k. The run compares it with the proof's "
            "negative λ; one so negative that Theorem 45 no longer applies is not covered.",
        )
    ],
    title="Negative regularization is optimal: unequal spikes",
    source="Tsigler (2024), section 3.6",
    note="The sizes are beyond any feasible draw, so this is checked on the thesis's deterministic "
    "bound, which Theorem 45 ties to the quantile α up to a constant factor, and along the "
    "families shown. The proof's negative λ, which divides Λ by c, beats each λ' ≥ 0 by a factor "
    "that grows with c, and so outgrows that constant. The last two claims show that Theorem 45 "
    "applies there for large b and c.",
)
