from sympy import Abs, And, Implies, Max, S

from benign_sym import Statement
from benign_sym.notation import Largest, integer, n, real
from benign_sym.random_data import ANY_MATRIX, column, diag, entry, matrix, norm, rows

epsilon, s, m, j = real("epsilon"), real("s"), integer("m"), integer("j")
factor = (1 - epsilon) ** -2


def form(A, u):
    """|u'Au|, with u scaled to length 1."""
    return Abs(u.T * A * u) / norm(u) ** 2


# Every symmetric matrix, by its eigenvectors and eigenvalues, and every point near the first.
W, d = matrix("W", n, n, "orthonormal"), matrix("d", n)
A, v = (W * diag(d) * W.T).named("A"), column(W, 1).named("v")
u = (v + s * matrix("w", n)).named("u")
v_is_top = Abs(entry(d, 1)) >= norm(diag(d))
u_is_near = norm(u / norm(u) - v) <= epsilon

# The directions of ±(m, j) and ±(j, m), for |j| <= m, are a 1/(2m)-net of the circle.
B = matrix("B", 2, 2, "symmetric")
on_the_net = Largest(Max(form(B, rows([m], [j])), form(B, rows([j], [m]))), (j, -m, m))

lemma = Statement(
    "lemma-73",
    given={"epsilon is below 1/2": epsilon < S.Half},
    claims={
        "any net": Implies(And(v_is_top, u_is_near), norm(A) <= factor * form(A, u)),
        "nets of the circle": Implies(
            And(m >= 2, m <= 4, epsilon >= 1 / (2 * m)), norm(B) <= factor * on_the_net
        ),
    },
    data=ANY_MATRIX,
    title="The ε-net argument",
    source="Tsigler (2024), appendix A.2",
    note="A net lies on the sphere, and has a point u within ε of the top eigenvector v. The first "
    "claim is the bound at every such u, which implies it for the maximum over any net. The second "
    "takes that maximum over whole nets, for n = 2.",
)
