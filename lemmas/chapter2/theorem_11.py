from sympy import And, Eq, Implies, Min, ceiling, exp

from benign_sym import Statement
from benign_sym.notation import ForAll, constant, i, k, lam, n, p
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.regression import variance
from benign_sym.regression import R, first_cut, r

a, b, c = (constant(name, depends_on=[sigma_x]) for name in "abc")
likely = 1 - 20 * exp(-n / c)

late = ForAll(r.subs(k, i) < b * n, (i, 0, Min(ceiling(n / c), p) - 1))  # k* ≥ n/c, or k* = ∞
early = And(Eq(k, first_cut(r >= b * n)), k < n / c)

theorem = Statement(
    "theorem-11",
    given={"no ridge": Eq(lam, 0)},
    implicit={"overparameterized": n < p},
    claims={
        "late k*": Implies(late, P(variance >= 1 / a) >= likely),
        "upper": Implies(early, P(variance / c <= k / n + n / R) >= likely),
        "lower": Implies(early, P(k / n + n / R <= c * variance) >= likely),
    },
    data=INDEPENDENT,
    title="The variance of the minimum-norm interpolator",
    source="Tsigler (2024), section 2.3",
)
