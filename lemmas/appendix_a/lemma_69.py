from sympy import Abs, And, Implies, Max, Min, Sum, exp, log

from benign_sym import Erratum, Statement
from benign_sym.notation import Largest, constant, define, i, p, real, sequence
from benign_sym.random_data import P, vector
from benign_sym.random_data.concentration import SUB_EXPONENTIAL, positive_scale, sigma, xi

c, t, a = constant("c"), real("t"), sequence("a")
squares, largest = Sum(a[i] ** 2, (i, 1, p)), Largest(Abs(a[i]), (i, 1, p))


def exponent(sigma, squares, largest):
    return -c * Min(t**2 / (sigma**2 * squares), t / (sigma * largest))


# Draws cannot see the far tail. For two Laplace variables of density exp(-|x|)/2, whose
# sub-exponential norm is 2, and the weights (-1, b), its logarithm is known exactly.
b = real("b")
log_tail = define(
    "log P(|bξ₂ - ξ₁| > t)",
    -t + log((1 - b**2 * exp(t - t / b)) / (1 - b**2)),
    latex=r"\log \mathbb{P}(|b\xi_2 - \xi_1| > t)",
)


def for_laplace(largest):
    return Implies(And(b > 0, b < 1), log_tail <= log(2) + exponent(2, 1 + b**2, largest))


printed = Statement(
    "lemma-69-as-printed",
    given={"t is not negative": t >= 0},
    claims={"two Laplace variables": for_laplace(Max(-1, b))},
)

lemma = printed.variant(
    "lemma-69",
    claims={
        "tail": Implies(
            And(squares > 0, *positive_scale.values()),
            P(Abs(vector(a).T * xi) > t) <= 2 * exp(exponent(sigma, squares, largest)),
        ),
        "two Laplace variables": for_laplace(Max(1, Abs(b))),
    },
    data=SUB_EXPONENTIAL,
    errata=[
        Erratum(
            printed,
            "The maximum of the weights is printed without absolute values. For the weights "
            "(-1, 1/t) the bound then falls like exp(-ct²), and a Laplace tail only like exp(-t).",
        )
    ],
    title="Bernstein's inequality",
    source="Tsigler (2024), appendix A.2",
    note="The number of variables, printed both as N and as n, is p here. The bound is defined "
    "only if a is not zero. The variables share one law and one scale v.",
)
