from sympy import And, Eq, Implies, log, oo

from benign_sym import Statement
from benign_sym.notation import ForAll, Tends, eig, i, infinite_spectrum, k, little_o, n, p, real
from benign_sym.regression import R, first_cut, r

b, beta = real("b"), real("beta")
r_n = r.subs(k, n)


def condition(rank):
    return little_o(rank**-2, 1 / rank - 1 / rank.subs(n, n + 1))


family = And(
    infinite_spectrum,
    Eq(eig[1], 1 / log(2) ** beta),
    ForAll(Eq(eig[i], 1 / (i * log(i) ** beta)), (i, 2, p)),
    beta > 1,
)

lemma = Statement(
    "lemma-79",
    implicit={"b is positive": b > 0},
    claims={
        "the condition suffices": Implies(
            And(family, r_n.subs(n, n + 1) >= r_n, Tends(r_n / n, oo), condition(r_n)),
            Tends(n / R.subs(k, first_cut(r >= b * n)), 0),
        ),
        "n log n meets it": condition(n * log(n)),
    },
    title="A sufficient condition for R(k*) to be ω(n)",
    source="Tsigler (2024), appendix A.2",
    note="The lemma is about every sequence. It is checked on the family shown. In the condition, "
    "n stands for the printed k.",
)
