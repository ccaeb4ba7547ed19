from benign_sym import Erratum, Statement
from benign_sym.notation import eig, k, n, real
from benign_sym.regression import k_star, rho

b, c = real("b"), real("c")
level = eig[k + 1] * rho
level_star = level.subs(k, k_star(b))

printed = Statement(
    "lemma-27-as-printed",
    given={"c above 1": c > 1, "few spikes": k < n / c, "k is past k*": k_star(b) < k},
    implicit={"b is positive": b > 0},
    claims={"lower": level <= level_star, "upper": level_star <= level / (1 - 1 / (b * c))},
)

lemma = printed.variant(
    "lemma-27",
    given={**printed.given, "bc above 1": b * c > 1},
    errata=[Erratum(printed, "The proof divides by 1 - 1/(bc), so it needs bc > 1.")],
    title="Cutting past k* changes the effective regularization by a constant factor",
    source="Tsigler (2024), section 2.7",
    note="b and k* are those of Lemma 26.",
)
