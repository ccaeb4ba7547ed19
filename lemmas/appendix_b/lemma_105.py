from sympy import And, Implies, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import Diamond, Lambda, N
from benign_sym.notation import constant, k, n
from benign_sym.random_data import INDEPENDENT, P, entry, sigma_x, signs
from benign_sym.random_data.classification import A, y
from benign_sym.random_data.classification import mu_vector as mu
from benign_sym.random_data.decomposition import EACH_SIGN, L, barred, c_B, events, t, tail_floor

a, c = (constant(name, depends_on=[sigma_x, c_B, L]) for name in "ac")
c_y = constant("c_y")
epsilon_y, epsilon_q = entry(signs("epsilon_y")), entry(signs("epsilon_q"))
drawn, plain = barred(epsilon_y, epsilon_q), barred(1, 1)
bound = c * (1 + t) * N


def part_1(bounds):
    return Implies(
        And(N >= Diamond / a, events, t > 0, t < sqrt(n)),
        P(And(*bounds), over=y) >= 1 - c_y * exp(-(t**2) / c_y),
    )


negative = P(drawn.S * (mu.T * drawn.w) < 0, over=[y, epsilon_y, epsilon_q])

strict = Statement(
    "lemma-105-as-printed",
    given={"L exceeds 1": L > 1, "few spikes": k < n / c, "heavy tail": Lambda > tail_floor(c)},
    implicit={"c_B is positive": c_B > 0},
    claims={"part 1": part_1(bar.S * (mu.T * bar.w) < bound for bar in EACH_SIGN)},
    data=INDEPENDENT,
)
wrong_inverse = strict.variant(
    "lemma-105-with-B.14-as-printed",
    claims={
        "part 1, at positive signs": part_1([plain.S * (mu.T * plain.X.T * A**-1 * y) <= bound])
    },
)

lemma = strict.variant(
    "lemma-105",
    claims={
        "part 1": part_1(bar.S * (mu.T * bar.w) <= bound for bar in EACH_SIGN),
        "part 2": Implies(
            N < Diamond / a, P(Implies(events, negative >= 1 / c_y)) >= 1 - c * exp(-n / c)
        ),
    },
    errata=[
        Erratum(strict, "Part 1 is strict, and so reads 0 < 0 at μ = 0.", kind="notation"),
        Erratum(
            wrong_inverse,
            "(B.14) defines the barred solution with A⁻¹, which leaves μ out of the Gram matrix. "
            "The left side of part 1 then grows like ‖μ‖⁴. The ridge solution is meant.",
            kind="notation",
        ),
    ],
    title="Upper bounds on the numerator of the margin",
    source="Tsigler (2024), appendix B.8",
    note="N is nM/Λ. The section takes the tail of Q to be symmetric and independent of its head; "
    "the laws tried have independent entries. The event B is read as repaired in Lemma 39. "
    "Part 2 is a weak test: read the c_y that it needs, since the draws cannot tell a chance of "
    "1/c_y from none once c_y is near 10.",
)
