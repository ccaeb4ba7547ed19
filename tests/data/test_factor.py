"""The float solvers against exact rationals, on the same matrix."""

from fractions import Fraction

import numpy as np
import pytest

from benign_sym import InputError, solve_ridge
from benign_sym.data.design import Design
from benign_sym.data.entries import NAMED, Rademacher, ScaledRows
from benign_sym.data.factor import factor
from benign_sym.data.wishart import Wisharts

exactly = np.frompyfunc(Fraction, 1, 1)


def hat(X, lam):
    return np.array([solve_ridge(X, y, lam, exact=True).coef for y in np.eye(len(X))]).T


def assert_accurate(X, eig, lams, rng):
    n, p = X.shape
    y, solver = rng.normal(size=n), factor(X, np.array(lams, dtype=float))
    signals = [np.eye(p)[0], rng.normal(size=p), np.eye(p)[-1]]
    variances, coefs = solver.variance(eig), solver.coef(y)
    missed = [solver.missed(theta) for theta in signals]
    for row, lam in enumerate(lams):
        try:
            H = hat(X, lam)
        except InputError:
            assert np.isnan([variances[row], *coefs[row]]).all()
            continue
        assert variances[row] == pytest.approx(float((exactly(eig) @ H**2).sum()), rel=1e-7, abs=0)
        pairs = [(coefs[row], H @ exactly(y))] + [
            (ours[row], exactly(theta) - H @ (exactly(X) @ exactly(theta)))
            for ours, theta in zip(missed, signals, strict=True)
        ]
        for ours, truth in pairs:
            truth = truth.astype(float)
            assert eig @ (ours - truth) ** 2 <= (1e-14 * (eig @ truth**2) or 1e-25 * eig.max())


@pytest.mark.parametrize("shape", [(6, 15), (6, 6), (9, 5), (1, 4), (3, 1)])
@pytest.mark.parametrize("spike", [1, 1e4, 1e7, 1e9, 1e20, 1e100])
@pytest.mark.parametrize("lams", [[0], [2.5], [-0.75], [0, -30, 1e-9, 1e3, 1e30]], ids=str)
def test_gaussian_data_beside_spikes(shape, spike, lams):
    rng = np.random.default_rng(0)
    spike = min(spike, 1e30) if shape[0] == 1 else spike
    eig = np.array([spike, spike**0.5] + [1.0] * 13)[: shape[1]]
    assert_accurate(rng.normal(size=shape) * np.sqrt(eig), eig, lams, rng)


def test_columns_in_any_order_and_on_every_scale():
    rng = np.random.default_rng(1)
    eig = rng.permutation(1e-7 ** np.arange(12.0))
    assert_accurate(rng.normal(size=(7, 12)) * np.sqrt(eig), eig, [0, 1e-30, -1e-20], rng)


@pytest.mark.parametrize("entries", [Rademacher(), NAMED["sparse"], ScaledRows(low=0)], ids=str)
@pytest.mark.parametrize("spike", [1, 2.0**20, 2.0**66, 2.0**200])
@pytest.mark.parametrize("shape", [(3, 4), (4, 3)])
def test_singular_draws(entries, spike, shape):
    rng = np.random.default_rng(2)
    eig = np.array([spike, spike, 1, 1])[: shape[1]]
    for _ in range(15):
        assert_accurate(entries.draw(rng, shape) * np.sqrt(eig), eig, [0, 0.5], rng)


def test_a_pole_is_nan():
    assert_accurate(np.ones((1, 4)), np.ones(4), [-4, 1], np.random.default_rng(0))


@pytest.mark.parametrize("n", [1, 5])
@pytest.mark.parametrize("lam", [0, 7, -3])
def test_wishart_factors_give_the_variance_of_their_matrix(n, lam):
    values, counts = np.array([1e6, 9, 4, 1, 0.5]), np.array([2, 30, 50, 1000, 1])
    design = Design(counts, n)
    wisharts = Wisharts(design, values, counts)
    eig, factors = design.spread(values)[wisharts.columns], wisharts.draw(np.random.default_rng(0))
    truth = float((exactly(eig) @ hat(factors.matrix(), lam) ** 2).sum())
    assert factors.variance(eig, lam) == pytest.approx(truth, rel=1e-9)
