from sympy import Eq, Implies, log, oo

from benign_sym import Statement
from benign_sym.notation import ForAll, Tends, eig, i, infinite_spectrum, k, n, p, real
from benign_sym.regression import first_cut, r

b, alpha, beta = real("b"), real("alpha"), real("beta")
few_spikes = Tends(first_cut(r >= b * n) / n, 0)
fast_ranks = Tends(r.subs(k, n) / n, oo)

lemma = Statement(
    "lemma-78",
    given={
        "an infinite sequence": infinite_spectrum,
        "the family": ForAll(Eq(eig[i], i**-alpha * log(i + 1) ** -beta), (i, 1, p)),
        "r increases": r.subs(k, n + 1) >= r.subs(k, n),
    },
    implicit={
        "b is positive": b > 0,
        "summable": (alpha > 1) & (beta >= 0) | Eq(alpha, 1) & (beta > 1),
    },
    claims={"if": Implies(fast_ranks, few_spikes), "only if": Implies(few_spikes, fast_ranks)},
    title="k* is o(n) exactly when r(n) is ω(n)",
    source="Tsigler (2024), appendix A.2",
    note="The lemma is about every sequence. It is checked on the family shown.",
)
