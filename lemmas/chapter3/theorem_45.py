from sympy import Implies, Max, Rational, sqrt

from benign_sym import Statement
from benign_sym.classification import Diamond, Lambda, N, V, tail_squares
from benign_sym.notation import constant, eig, k, n, real
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.classification import alpha, event_A

L = real("L")
a, c = (constant(name, depends_on=[sigma_x, L]) for name in "ac")
epsilon, delta = constant("epsilon", value=Rational(1, 4)), constant("delta")
bound = N / (sqrt(V) + sqrt(n) * Diamond)

theorem = Statement(
    "theorem-45",
    given={
        "L above 1": L > 1,
        "large n": n > c,
        "few spikes": k < n / c,
        "heavy tail": Lambda > c * Max(n * eig[k + 1], sqrt(n * tail_squares)),
        "event A is likely": P(event_A(L)) >= 1 - delta,
    },
    claims={
        "upper": alpha(epsilon) <= c * bound,
        "lower": Implies(N >= a * Diamond, alpha(epsilon) >= bound / c),
    },
    data=INDEPENDENT,
    title="The bounds on the margin are tight",
    source="Tsigler (2024), section 3.4",
    note="The tail of Q must be symmetric and independent of its head, as it is in each law here.",
)
