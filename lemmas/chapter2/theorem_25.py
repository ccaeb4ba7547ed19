from sympy import And, Eq, Implies, Max, Min, Sum

from benign_sym import Statement
from benign_sym.notation import constant, define, eig, i, k, n, p, real, theta
from benign_sym.regression import B, V, k_star, rho

a, b = real("a"), real("b")
c = constant("c", depends_on=[a, b], value=Max(1 + b, 1 + 1 / a, 1 + 1 / b) ** 2)

B_lower = define(
    "B_lower",
    Sum(eig[i] * theta[i] ** 2 / (1 + eig[i] / (eig[k + 1] * rho)) ** 2, (i, 1, p)),
    latex=r"\underline{B}",
)
V_lower = define(
    "V_lower",
    Sum(Min(1, eig[i] ** 2 / (eig[k + 1] ** 2 * (rho + 1) ** 2)), (i, 1, p)) / n,
    latex=r"\underline{V}",
)

cases = {"rho between a and b": And(a < rho, rho < b), "k is k*": Eq(k, k_star(b))}
bounds = {
    "B lower": 1 / c <= B_lower / B,
    "B upper": B_lower / B <= 1,
    "V lower": 1 / c <= V_lower / V,
    "V upper": V_lower / V <= 1,
}

theorem = Statement(
    "theorem-25",
    given={"a is positive": a > 0, "b above 1/n": b > 1 / n},
    implicit={"there is a signal": B > 0},
    claims={
        f"{name}, {case}": Implies(condition, bound)
        for case, condition in cases.items()
        for name, bound in bounds.items()
    },
    title="The lower bound is the same as the upper bound",
    source="Tsigler (2024), section 2.6",
)
