from sympy import And, Eq, Implies, exp, floor

from benign_sym import Statement
from benign_sym.notation import Largest, constant, eig, integer, k, lam, n, real
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.regression import variance
from benign_sym.regression import r, tail_squares

b, c, l = real("b"), constant("c", depends_on=[sigma_x]), integer("l")
objective = l / n + b**2 * n * tail_squares.subs(k, l) / (eig[k + 1] * r) ** 2
least = -Largest(-objective, (l, 0, k))
likely = 1 - 10 * exp(-n / c)

lemma = Statement(
    "lemma-9",
    given={"few spikes": k <= n / c, "b above 1": b > 1},
    implicit={"no ridge": Eq(lam, 0)},
    claims={
        "part 1": Implies(r < b * n, P(variance >= (k + 1) / (c * b**2 * n)) >= likely),
        "part 2": Implies(r >= b * n, P(variance >= least / (c * b**2)) >= likely),
        "in particular": Implies(
            And(Eq(k, floor(n / c)), r < b * n),
            P(variance >= (c * b) ** -2) >= 1 - 12 * exp(-n / c),
        ),
    },
    data=INDEPENDENT,
    title="Lower bound on the variance without ridge",
    source="Tsigler (2024), section 2.3",
    note="The index n/c is rounded down. Where A is singular, V is that of the least-squares "
    "solution of minimum norm.",
)
