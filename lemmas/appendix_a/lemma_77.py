from sympy import And, Sum

from benign_sym import Erratum, Statement
from benign_sym.notation import define, i, n, p, real, sequence
from benign_sym.random_data import P, diag, entry, ones, signs, vector

delta, t = real("delta"), sequence("t", nonnegative=True)
total = Sum(t[i], (i, 1, p))

# eta[i] is t[i] + h, unless it drops to zero: alone with chance a, or with all the others with
# chance b.
h, a, b = real("h"), real("a"), real("b")
alone, together = (ones(p) + signs("s", p, a)) / 2, (1 + entry(signs("r", 1, b))) / 2
eta = (together * (diag(alone) * (vector(t) + h * ones(p)))).named("eta")
exceeds = define("P(η_i > t_i)", (1 - a) * (1 - b), latex=r"\mathbb{P}(\eta_i > t_i)")


def sum_is_large(last):
    return P(ones(last).T * eta[:last] >= total / 2) >= 1 - 2 * delta


given = {
    "some t is positive": total > 0,
    "delta is in (0, 1)": And(delta > 0, delta < 1),
    "each eta is likely to exceed its t": exceeds >= 1 - delta,
}
family = {"h is positive": h > 0, "a and b are chances": And(a >= 0, a <= 1, b >= 0, b <= 1)}

printed = Statement(
    "lemma-77-as-printed",
    given=given,
    implicit={**family, "the sum exists": n <= p},
    claims={"sum": sum_is_large(n)},
)

lemma = printed.variant(
    "lemma-77",
    implicit=family,
    claims={"sum": sum_is_large(p)},
    errata=[
        Erratum(
            printed,
            "In both printings the sum of the η_i stops at n, and that of the t_i at p. The terms "
            "left out may carry nearly all the weight. The proof sums both to p.",
            kind="notation",
        )
    ],
    title="From lower bounds on the terms to a lower bound on their sum",
    source="Tsigler (2024), appendix A.2",
    note="The thesis allows any joint law. It is checked on a family that runs from independent "
    "failures to one failure of all the terms at once: each sign in s is -1 with chance a, and the "
    "sign r with chance b.",
)
