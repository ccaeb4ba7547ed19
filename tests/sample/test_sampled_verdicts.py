"""Claims that a user might bring, true and false, and the verdict that each must get."""

import pytest
from sympy import Abs, And, Eq, Implies, Max, Rational, Sum, exp, floor, log, oo, sqrt

from benign_sym import Statement
from benign_sym.notation import ForAll, constant, eig, i, integer, k, lam, n, p, real
from benign_sym.random_data import (
    ANY_MATRIX,
    INDEPENDENT,
    Data,
    E,
    Infimum,
    P,
    Z,
    beside,
    column,
    det,
    eigenvalue,
    entry,
    frobenius,
    identity,
    invertible,
    matrix,
    norm,
    normal_cdf,
    quantile,
    random_matrix,
    trace,
)
from benign_sym.random_data.regression import A, A_k, A_without, X, bias, variance
from benign_sym.regression import B, Lambda, V, k_star, tail, tail_squares
from benign_sym.results import Settings
from benign_sym.sample import check_claims

c, t, j = constant("c"), real("t"), integer("j")
M, N = matrix("M", n, n), matrix("N", n, n)
G, H = matrix("G", n, n, "psd"), matrix("H", n, n, "psd")
U, z = matrix("U", n, k, "orthonormal"), random_matrix("z", n)
xi = entry(random_matrix("xi", 1))
likely = 1 - c * exp(-n / c)
benign = [Eq(lam, 0), k < n / c, tail > c * n * eig[k + 1]]
at_k_star = [Eq(lam, 0), Eq(k, k_star(constant("b"))), k < n / c]
isotropic = [Eq(lam, 0), Eq(eig[1], eig[p]), p >= n + 12]
mean_square = norm(z) ** 2 / n
spread = n * eig[k + 1] + sqrt(n * tail_squares)


def case(name, verdict, claim, given=(), data=None):
    return pytest.param(Statement(name, given, claim, data=data), verdict, id=name)


CASES = [
    # At every draw.
    case("trace is cyclic", "tested", Eq(trace(M * N), trace(N * M))),
    case("matrices commute", "refuted", Eq(M * N, N * M)),
    case("nearly an identity", "refuted", Eq(M * N * (1 + Rational(1, 10**30)), M * N)),
    case("det is multiplicative", "tested", Eq(det(M * N), det(M) * det(N))),
    case("norms in order", "tested", norm(M) <= frobenius(M)),
    case("norms out of order", "refuted", frobenius(M) <= norm(M)),
    case("strict at zero", "refuted", G > 0),
    case("square is monotone", "refuted", G**2 <= (G + H) ** 2),
    case("inverse is monotone", "tested", (G + H) ** -1 <= G**-1, [G > 0]),
    case("singular inverse", "ill-formed", Eq(M * M**-1, identity(n))),
    case("guarded inverse", "tested", Eq(M * M**-1, identity(n)), [invertible(M)]),
    case("misfit product", "ill-formed", frobenius(X * X) >= 0),
    case("square by hypothesis", "tested", Eq(trace(Z * Z), trace(Z.T * Z.T)), [Eq(p, n)]),
    case("misfit hypothesis", "ill-formed", norm(M) >= 0, [trace(X * X) > 0, p > n]),
    case("not symmetric", "ill-formed", eigenvalue(M, 1) <= norm(M)),
    case("index past the end", "ill-formed", eigenvalue(G, n + 1) >= 0),
    case("Gaussian rank", "tested", invertible(A), [Eq(lam, 0), p >= n]),
    case("discrete rank", "refuted", invertible(A), [Eq(lam, 0), p >= n], INDEPENDENT),
    case(
        "leave one out",
        "tested",
        Eq(A, A_without(j) + column(X, j) * column(X, j).T),
        [j >= 1, j <= p],
        ANY_MATRIX,
    ),
    case("sum over data", "tested", Eq(Sum(entry(z, i) ** 2, (i, 1, n)), norm(z) ** 2)),
    case("for all over data", "refuted", ForAll(entry(z, i) <= 2, (i, 1, n))),
    case("on a sphere", "tested", Eq(norm(z) ** 2, n), data=Data("signs", ("rademacher",))),
    case(
        "blocks swapped",
        "tested",
        Eq(frobenius(beside(Z[:, k:], Z[:, :k])), frobenius(Z)),
        [p > 150],
    ),
    case("only when wide", "doubted", frobenius(Z) ** 2 <= n * p, [p > 10**6]),
    case("a frame", "tested", Eq(U.T * U, identity(k))),
    case("half of n", "tested", j * frobenius(Z[:j, :]) >= frobenius(Z[:j, :]), [Eq(j, n / 2)]),
    case("no point", "undecided", norm(M) >= 0, [n < 0]),
    case("too large to draw", "undecided", norm(M) >= 0, [n > 10**6]),
    case("no draw", "undecided", norm(M) >= 0, [norm(M) < 0]),
    # Stated probabilities, means and quantiles.
    case("Gaussian tail", "tested", P(xi > t) <= exp(-(t**2) / 2), [t > 0]),
    case("exact tail", "tested", Eq(P(xi <= t), normal_cdf(t))),
    case("tail too light", "doubted", P(Abs(xi) > t) <= exp(-(t**2)), [t > 0]),
    case("95 is not 99", "doubted", P(Abs(xi) < Rational(196, 100)) >= Rational(99, 100)),
    case("mean variance", "tested", Eq(E(variance), n / (p - n - 1)), isotropic),
    case("wrong mean variance", "doubted", E(variance) <= n / p, isotropic),
    case("median", "tested", quantile(mean_square, Rational(1, 2)) <= 1),
    case("wrong quantile", "doubted", quantile(mean_square, Rational(9, 10)) <= 1),
    case("vacuous", "undecided", P(norm(z) < 0) >= 1 - 10**6 * exp(-n / 10**6)),
    case("chance without a law", "undecided", P(norm(Z) > 0) >= 1, data=ANY_MATRIX),
    case("undefined event", "ill-formed", P(norm(z) >= 1 / k) >= Rational(1, 100), [k <= 0]),
    case(
        "a guarded pole",
        "doubted",
        P(And(Implies(k >= 1, norm(z) >= 1 / k), trace((z * z.T) ** -1) > 0)) >= Rational(1, 2),
        [k <= 0, n >= 2],
    ),
    case(
        "ridge lowers variance", "tested", Infimum(variance, (lam, 1, oo)) <= variance.subs(lam, 1)
    ),
    # Unnamed constants.
    case("variance bound", "tested", P(variance <= c * V) >= likely, benign, INDEPENDENT),
    case("dropped term", "doubted", P(variance <= c * k / n) >= likely, [*benign, k >= 1]),
    case("wrong power of n", "doubted", P(variance <= c * V / sqrt(n)) >= likely, benign),
    case("wrong scale", "doubted", P(bias <= c * B * eig[1]) >= likely, benign),
    case("a lost logarithm", "doubted", P(variance <= c * V / log(1 + p)) >= likely, benign),
    case("a spare logarithm", "tested", P(variance <= c * V * log(1 + p)) >= likely, benign),
    case("log of the scale", "doubted", P(variance <= c * V / log(2 + eig[1])) >= likely, benign),
    case("b picks the cut", "tested", P(variance <= c * V) >= likely, at_k_star, INDEPENDENT),
    case("must be small", "tested", P(mean_square * floor(c * n) <= n / 2) >= Rational(1, 2)),
    case("huge constant", "tested", P(variance <= c * V / 10**12) >= likely, benign),
    case("Loewner bound", "tested", P(A_k <= Lambda + c * spread) >= likely),
    case("no fluctuation", "doubted", P(A_k <= c * tail) >= likely, [Eq(lam, 0)]),
    case("large gate", "tested", P(A_k >= Lambda * Rational(9, 10)) >= likely, benign),
    case(
        "Bernstein",
        "tested",
        P(Abs(mean_square - 1) > t) <= 2 * exp(-n * t**2 / (c * Max(1, t))),
        [t > 0],
    ),
    case("slow to set in", "tested", P(Abs(mean_square - 1) < Rational(1, 100)) >= likely),
    case("never sets in", "doubted", P(mean_square < Rational(1, 2)) >= likely),
    case(
        "small constant", "tested", P(And(mean_square >= c, c * mean_square <= 1)) >= Rational(1, 2)
    ),
    case("both ways", "tested", P(mean_square <= c) >= c * exp(-n / c)),
    case("sure constant", "tested", frobenius(G) <= c * trace(G)),
    case("sure constant in n", "doubted", trace(G) <= c * norm(G)),
    case("constant of n", "tested", trace(G) <= constant("c", depends_on=[n]) * norm(G)),
    case("never seen", "undecided", P(norm(z) < 0) >= 1 / c),
    case("never seen inside", "undecided", P(P(norm(z) < -norm(Z), over=z) >= 1 / c) >= likely),
    case("own premise", "tested", Implies(p > c * n, P(eigenvalue(Z * Z.T, n) >= p / c) >= likely)),
]


@pytest.mark.parametrize(("statement", "verdict"), CASES)
def test_verdict(statement, verdict):
    (result,) = check_claims(statement, ["main"], Settings())
    assert result.verdict == verdict, result.reason
