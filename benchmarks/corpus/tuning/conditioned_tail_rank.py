from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, k, p

tail = Sum(eig[i], (i, k + 1, p))
tail_squares = Sum(eig[i] ** 2, (i, k + 1, p))
R = tail**2 / tail_squares


bound = Statement(
    "conditioned-tail-rank",
    given=[eig[k + 1] <= 4 * eig[p]],
    claims=R >= 16 * (p - k) / 25,
    title="A well-conditioned tail has nearly full effective rank",
    note="Feature: Kantorovich.",
)

# False with a fifth of the tail at the top and the rest at the bottom.
twin = bound.variant("conditioned-tail-rank-twin", given=[eig[k + 1] <= Rational("4.01") * eig[p]])
