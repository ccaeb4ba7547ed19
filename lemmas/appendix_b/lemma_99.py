from sympy import Eq, Implies, Min, Ne, S, sqrt

from benign_sym import Erratum, Statement
from benign_sym.notation import eig, k, n, p
from benign_sym.random_data import ANY_MATRIX, Sigma, eigenvalue, norm, rank, trace
from benign_sym.random_data.classification import (
    A,
    A_k,
    Q_head,
    Q_tail,
    Sigma_tail,
    Z_head,
    mu_perp,
    mu_tail,
    mu_vector,
    nu,
)
from benign_sym.random_data.decomposition import W, shrinkage, shrunk_head

gram = Z_head.T * Z_head
a_1, a_n = eigenvalue(A_k, 1), eigenvalue(A_k, n)
z_1, z_k = eigenvalue(gram, 1), eigenvalue(gram, k)
leak, tail_gram = Q_tail * mu_tail, Q_tail * Sigma_tail * Q_tail.T
head, distortion = shrunk_head(a_n / z_1, -1), a_1**2 * z_1 / (z_k**2 * a_n**2)


def part_2(leak):
    return mu_vector.T * mu_perp >= (
        a_n / (2 * z_1) * shrunk_head(a_n / z_1, -S.Half) ** 2
        + norm(mu_tail) ** 2
        - 9 / a_n * norm(leak) ** 2
    )


def part_4(outer=Z_head * Z_head.T, smallest=z_k):
    return norm(mu_perp, Sigma) ** 2 <= (
        2 * a_1**2 / z_k**2 * head**2
        + 2 * a_1**2 * eigenvalue(outer, 1) / (smallest**2 * a_n**2) * norm(leak) ** 2
        + 3 * norm(mu_tail, Sigma_tail) ** 2
        + 3 * norm(tail_gram) / a_n**2 * norm(leak) ** 2
        + 3 * norm(tail_gram) * distortion * head**2
    )


def stated(id, claims, **more):
    return Statement(
        id,
        given={"few spikes": k < n, "A_k is PD": A_k > 0},
        implicit={"there is a head": k >= 1, "the head has full rank": Eq(rank(Z_head), k)},
        claims=claims,
        data=ANY_MATRIX,
        **more,
    )


lemma = stated(
    "lemma-99",
    {
        "part 1": norm(A**-1 * nu) <= a_1 / a_n * sqrt(z_1) / z_k * head + norm(leak) / a_n,
        "part 2": part_2(leak),
        "part 3": mu_vector.T * mu_perp
        <= 3 * a_1 / z_k * shrunk_head(a_1 / z_k, -S.Half) ** 2
        + norm(mu_tail) ** 2
        + 2 * norm(A_k**-S.Half * leak) ** 2,
        "part 4": part_4(),
        "part 5": trace(W)
        <= distortion * trace(shrinkage(a_n / z_1) ** -2) + trace(tail_gram) / a_n**2,
        "part 6": norm(W) <= Min(distortion, eig[1] ** 2 * z_1 / a_n**2) + norm(tail_gram) / a_n**2,
    },
    errata=[
        Erratum(
            stated(
                "lemma-99-leak-as-printed",
                {"part 2": Implies(Ne(p - k, n), part_2(Q_head.T * mu_tail))},
            ),
            "Part 2 multiplies the tail of μ by the transposed head of Q, which fits only if "
            "p - k happens to be n. The tail of Q is meant.",
            kind="notation",
        ),
        Erratum(
            stated("lemma-99-index-as-printed", {"part 4": part_4(smallest=eigenvalue(gram, n))}),
            "Part 4 asks for eigenvalue n of a k × k matrix. Number k, the smallest, is meant.",
            kind="notation",
        ),
        Erratum(
            stated("lemma-99-product-as-printed", {"part 4": part_4(outer=Z_head * Z_head)}),
            "Part 4 multiplies the n × k head of Z by itself. The proof has the transpose.",
            kind="notation",
        ),
    ],
    title="Algebraic decompositions",
    source="Tsigler (2024), appendix B.5",
    note="In part 6, a ∧ b + c is read as (a ∧ b) + c, which the proof gives. The print also "
    "allows k = 0 and a head of lower rank, where μ_k(Z[:, 0:k]ᵀZ[:, 0:k]) is missing or zero.",
)
