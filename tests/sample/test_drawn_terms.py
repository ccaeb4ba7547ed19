"""The float walk, the certified walk and the reduced draws, against independent answers."""

from fractions import Fraction

import numpy as np
import pytest
from flint import arb, ctx, fmpq
from scipy import stats
from sympy import Eq, Rational

from benign_sym import Statement
from benign_sym.evaluate import Batch, Point, Undefined
from benign_sym.notation import eig, lam, n, p
from benign_sym.random_data import (
    E,
    Sigma,
    Z,
    classification,
    column,
    det,
    eigenvalue,
    frobenius,
    identity,
    norm,
    rank,
    regression,
    trace,
)
from benign_sym.results import Settings
from benign_sym.sample import check_claims
from benign_sym.sample.draws.certified import Exactly, _eigenvalues, key
from benign_sym.sample.draws.estimates import Estimates, clopper_pearson
from benign_sym.sample.draws.floats import World
from benign_sym.sample.draws.layout import Cuts
from benign_sym.sample.draws.terms import subterms_of, term

X = regression.X
LEFT_OUT = identity(p) - X.T * regression.A**-1 * X
QUANTITIES = {
    "variance": regression.variance,
    "bias": regression.bias,
    "mean bias": regression.mean_bias,
    "margin": classification.margin.subs(classification.eta, Rational(1, 8)),
    "least eigenvalue": eigenvalue(regression.A_k, n),
    "trace over p": trace(LEFT_OUT * Sigma),
    "norm over p": frobenius(LEFT_OUT),
    "operator norm": norm(regression.X_tail),
    "one column": norm(regression.A_without(9) ** -1 * column(Z, 9)),
    "determinant": det(regression.A / 100),
}
POINT = Point(
    {"n": Fraction(4), "k": Fraction(2), "lam": Fraction(-1, 4)},
    (1, 14, 12),
    {
        "eig": (Fraction(25), Fraction(1), Fraction(1, 4)),
        "theta": (Fraction(1), Fraction(-1, 2), Fraction(2)),
        "mu": (Fraction(2), Fraction(1, 4), Fraction(-1, 2)),
    },
)


def drawn(quantity, draws, reduced, seed=0):
    """The scope that holds some Gaussian draws at POINT, and the quantity at each."""
    compiled = term(quantity)
    cuts = Cuts([compiled])
    cuts.kept += [] if reduced else [cuts.stretches[p]]
    world = World(Batch.of([POINT]), "gaussian", cuts, (seed,), draws, 0.5)
    sources = frozenset(name for name in compiled.needs if name.startswith("<"))
    with np.errstate(all="ignore"):
        scope = Estimates(world).drawn(sources, draws)
        assert scope.layout.is_reduced == reduced
        return scope, scope(compiled).ravel()


def test_ridge_terms_match_the_textbook_formulas():
    scope, _ = drawn(regression.bias + regression.variance, 1, reduced=False)
    values, signal = (
        np.repeat(np.array(POINT.entries[s], float), POINT.counts) for s in ("eig", "theta")
    )
    data = scope(term(Z))[0, 0] * np.sqrt(values)
    solver = data.T @ np.linalg.inv(data @ data.T - np.eye(4) / 4)
    missed = np.eye(27) - solver @ data
    expected = {
        regression.variance: values @ (solver**2).sum(1),
        regression.bias: values @ (missed @ signal) ** 2,
        regression.mean_bias: values @ missed**2 @ signal**2,
    }
    for quantity, number in expected.items():
        assert scope(term(quantity)).item() == pytest.approx(number, rel=1e-10)


@pytest.mark.parametrize("reduced", [False, True])
@pytest.mark.parametrize("name", QUANTITIES)
def test_floats_agree_with_certified_arithmetic(name, reduced):
    compiled = term(QUANTITIES[name])
    scope, values = drawn(QUANTITIES[name], 1, reduced)
    draw = {key(t.node): scope(t)[0, 0] for t in subterms_of(compiled) if t.op == "source"}
    with ctx.workprec(128):
        exact = Exactly.on(POINT, draw, scope.world.cuts, reduced)(compiled)
        assert float(arb(exact)) == pytest.approx(values[0], rel=1e-9)


@pytest.mark.parametrize("name", QUANTITIES)
def test_reduced_draws_have_the_law_of_dense_ones(name):
    small, full = (drawn(QUANTITIES[name], 1500, reduced, reduced)[1] for reduced in (True, False))
    assert stats.ks_2samp(small, full).pvalue > 1e-3


@pytest.mark.parametrize(
    "quantity", [rank(Z), eigenvalue(Z.T * Z, 2), norm(regression.X_tail[:, :1])]
)
def test_what_a_rotation_would_change_is_drawn_in_full(quantity):
    assert Cuts([term(quantity)]).dense


def test_the_mean_variance_is_known_at_a_billion_coordinates():
    given = [Eq(lam, 0), Eq(eig[1], eig[p]), Eq(p, 10**9), n <= 20]
    claims = {
        "right": Eq(E(regression.variance), n / (p - n - 1)),
        "one percent off": E(regression.variance) <= n / p * Rational(99, 100),
    }
    results = check_claims(Statement("mean", given, claims), claims, Settings(effort=0.3))
    assert [result.verdict for result in results] == ["tested", "doubted"]


@pytest.mark.parametrize("size", [3, 15])
@pytest.mark.parametrize("number", [fmpq, arb])
def test_certified_eigenvalues_enclose_repeated_ones(size, number):
    matrix = np.array([[number(3 + 2 * (a == b)) for a in range(size)] for b in range(size)])
    with ctx.workprec(128):
        found = _eigenvalues(matrix)
        for ball, true in zip(found, [2] * (size - 1) + [3 * size + 2], strict=True):
            assert arb(ball).contains(true) and arb(ball).rad() < 1e-10


def test_a_matrix_that_is_not_symmetric_has_no_certified_eigenvalues():
    with pytest.raises(Undefined):
        _eigenvalues(np.array([[fmpq(1), fmpq(1)], [fmpq(0), fmpq(1)]]))


@pytest.mark.parametrize("hits", [0, 1, 17, 40])
def test_confidence_bounds_are_clopper_pearson(hits):
    low, high = (end[hits] for end in clopper_pearson(40, 1e-4))
    assert (low, high) == pytest.approx(stats.binomtest(hits, 40).proportion_ci(1 - 2e-4), abs=1e-9)
