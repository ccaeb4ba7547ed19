from sympy import Implies

from benign_sym import Statement
from benign_sym.classification import Diamond, Lambda, N
from benign_sym.notation import constant, k, n
from benign_sym.random_data import INDEPENDENT, P, sigma_x
from benign_sym.random_data.classification import event_A
from benign_sym.random_data.regularization import L, alpha_at_lam, delta, tail_spread, tight_bound

a, c = (constant(name, depends_on=[sigma_x, L]) for name in "ac")

theorem = Statement(
    "theorem-45",
    given={
        "L above 1": L > 1,
        "large n": n > c,
        "few spikes": k < n / c,
        "heavy tail": Lambda > c * tail_spread,
        "event A is likely": P(event_A(L)) >= 1 - delta,
    },
    claims={
        "upper": alpha_at_lam <= c * tight_bound,
        "lower": Implies(N >= a * Diamond, alpha_at_lam >= tight_bound / c),
    },
    data=INDEPENDENT,
    title="The bounds on the margin are tight",
    source="Tsigler (2024), section 3.4",
    note="Sub-Gaussian rows whose tail is symmetric and independent of the head are represented "
    "by independent symmetric entries. The absolute constant ε is taken to be 1/4.",
)
