import pytest
from hypothesis import find, given
from sympy import Eq, Sum

from benign_sym import InputError, Statement, load
from benign_sym.evaluate import holds
from benign_sym.notation import eig, i, n, p
from benign_sym.strategies import points, spectra

TIGHT = Statement("a", [Eq(Sum(eig[i], (i, 1, p)), n), Eq(p, 3 * n + 1)], eig[p] < 1)


@given(spectra(max_p=1000))
def test_spectra_are_sorted_and_within_their_size(spectrum):
    assert spectrum.p <= 1000 and list(spectrum.values) == sorted(spectrum.values, reverse=True)


@given(points(TIGHT))
def test_points_meet_equations_exactly(point):
    assert all(holds(hypothesis, point) for hypothesis in TIGHT.assumptions)


def test_points_reach_large_dimensions_and_negative_ridge():
    assert find(points(load("41")), lambda point: point.p > 1000 and point.scalars["lam"] < 0)


def test_contradictory_hypotheses_get_a_clear_error():
    with pytest.raises(InputError, match="found no point"):
        points(Statement("a", [eig[1] < eig[p]], n >= 1))
