from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from benign_sym import InputError, limits, solve_ridge
from benign_sym.ridge.inputs import exact_number
from benign_sym.ridge.inverse import verified_inverse
from benign_sym.ridge.refine import refine
from benign_sym.ridge.slices import cut, from_digits, to_digits

rng = np.random.default_rng(0)


def rational(value):
    return sympy.Rational(*Fraction(value).as_integer_ratio())


def fraction(value):
    return Fraction(*mpmath.libmp.to_rational(value._mpf_))


def sympy_matrix(X):
    return sympy.Matrix([[rational(value) for value in row] for row in np.array(X, dtype=object)])


def by_sympy(X, y, lam):
    """Always from the p by p system, or from sympy's rank decomposition."""
    X, y = sympy_matrix(X), sympy_matrix([y]).T
    if lam == 0:
        C, F = X.rank_decomposition()
        coef = F.T * (C.T * X * F.T).inv() * C.T * y if F.rows else sympy.zeros(X.cols, 1)
    else:
        coef = (X.T * X + rational(lam) * sympy.eye(X.cols)).inv() * X.T * y
    return [Fraction(value.p, value.q) for value in coef]


def assert_certified(fit, truth, digits):
    coef, error = [fraction(value) for value in fit.coef], fraction(fit.error)
    assert max(abs(a - b) for a, b in zip(coef, truth, strict=True)) <= error
    assert error <= max(map(abs, coef)) / 10**digits


def hilbert(n, p):
    return [[Fraction(1, i + j + 1) for j in range(p)] for i in range(n)]


def low_rank(n, p, rank):
    return rng.integers(-5, 6, (n, rank)) @ rng.integers(-5, 6, (rank, p))


MATRICES = {
    "wide": rng.normal(size=(3, 6)),
    "tall": rng.normal(size=(7, 3)),
    "square": rng.normal(size=(4, 4)),
    "one entry": [[3]],
    "wide, rank 2": low_rank(4, 7, 2),
    "tall, rank 2": low_rank(7, 4, 2),
    "zero": np.zeros((2, 3)),
    "zero first row": [[0, 0, 0], [1, 2, 3]],
    "Hilbert": hilbert(9, 9),
    "Hilbert in floats": np.array(hilbert(8, 9), dtype=float),
    "huge": rng.normal(size=(2, 3)) * 1e300,
    "subnormal": rng.normal(size=(3, 2)) * 1e-320,
    "mixed scales": [[1e300, 0.0], [0.0, 1e-300]],
    "integers past 2^53": [[2**53 + 1, 2**53, 0.5], [1, 1, 0]],
    "int64 past 2^53": np.array([[2**60 + 1, 2**60], [1, 1]]),
    "float32": rng.normal(size=(2, 4)).astype(np.float32),
}


@pytest.mark.parametrize("lam", [0, 0.1, Fraction(-7, 3), 1e300, 1e-300])
@pytest.mark.parametrize("name", MATRICES)
def test_agrees_with_sympy(name, lam):
    X = MATRICES[name]
    y = [Fraction(i * i - 2, 7) for i in range(len(X))]
    exact = solve_ridge(X, y, lam, exact=True)
    if len(X[0]) < 9 or lam in (0, Fraction(-7, 3)):
        assert exact.coef == by_sympy(X, y, lam)
    assert_certified(solve_ridge(X, y, lam, digits=40), exact.coef, 40)


@pytest.mark.parametrize("name", MATRICES)
def test_rank_and_condition(name):
    X = MATRICES[name]
    fit, exact = solve_ridge(X, [1] * len(X), 1), sympy_matrix(X)
    assert fit.rank == exact.to_DM().rank()
    with mpmath.workdps(700):
        values = sorted(mpmath.svd_r(mpmath.matrix(exact.evalf(700)), compute_uv=False))[::-1]
        if fit.rank:
            assert abs(fit.condition * values[fit.rank - 1] / values[0] - 1) < 1e-6
        else:
            assert fit.condition == mpmath.inf


@pytest.mark.parametrize("shape", [(20, 90), (90, 20), (2, 20_000)])
@pytest.mark.parametrize("lam", [0, -60.5, Fraction(1, 3)])
@pytest.mark.parametrize("digits", [1, 300])
def test_the_fast_path_certifies_ordinary_data(shape, lam, digits):
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    assert refine(X, y, Fraction(lam), 4 * digits + 6).has(digits)
    if shape[1] < 1000:
        truth = solve_ridge(X, y, lam, exact=True).coef
        assert_certified(solve_ridge(X, y, lam, digits=digits), truth, digits)


@pytest.mark.parametrize("power", range(2, 18))
def test_the_bound_holds_across_the_edge_of_float64(power):
    X, y = rng.normal(size=(4, 6)), rng.normal(size=4)
    X[3] = X[2] + 10.0**-power * X[3]
    assert_certified(solve_ridge(X, y, digits=5), solve_ridge(X, y, exact=True).coef, 5)
    pole = -np.linalg.eigvalsh(X @ X.T)[2] * (1 + 10.0**-power)
    assert_certified(solve_ridge(X, y, pole, digits=5), solve_ridge(X, y, pole, exact=True).coef, 5)


@pytest.mark.parametrize("spike", [1e12, 1e20])
@pytest.mark.parametrize("lam", [0, 3, -0.5])
@pytest.mark.parametrize("wide", [True, False])
def test_the_fast_path_reaches_large_spikes(spike, lam, wide):
    X = rng.normal(size=(12, 40)) * np.sqrt([spike] * 2 + [1] * 38)
    X = X if wide else X.T
    for y in (rng.normal(size=len(X)), X[:, 0]):
        assert refine(X, y, Fraction(lam), 173).has(50)
        assert_certified(solve_ridge(X, y, lam), solve_ridge(X, y, lam, exact=True).coef, 50)


@pytest.mark.parametrize("power", range(0, 60, 3))
def test_the_bound_on_the_inverse_is_one(power):
    S = rng.uniform(-0.3, 0.3, size=(3, 5))
    S[2] = S[0] + S[1] + 2.0**-power * S[2]
    gram = sympy_matrix(S) * sympy_matrix(S).T
    with mpmath.workdps(80):
        values = mpmath.eigsy(mpmath.matrix(gram.evalf(80)), eigvals_only=True)
        for ridge in (0.0, -float(values[0]), -float(values[0]) * (1 + 1e-6), 4.0**-power):
            found = verified_inverse(S, ridge)
            assert found or power > 36 or ridge < 0
            assert not found or min(abs(value + ridge) for value in values) * 2**found.bits >= 1


finite = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-2, 2).map(float)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data(), st.integers(1, 3), st.integers(1, 3), finite)
def test_any_floats(data, n, p, lam):
    X = data.draw(arrays(float, (n, p), elements=finite))
    y = data.draw(arrays(float, n, elements=finite))
    try:
        truth = solve_ridge(X, y, lam, exact=True).coef
    except InputError:
        with pytest.raises(InputError, match="singular"):
            solve_ridge(X, y, lam)
    else:
        assert_certified(solve_ridge(X, y, lam, digits=20), truth, 20)


@pytest.mark.parametrize("columns", [3, 2**14 - 1, 2**14])
@pytest.mark.parametrize("sign", [1, -1])
def test_sliced_products_are_exact_at_the_largest_entries(columns, sign):
    entry = sign * (1 - 2.0**-53)
    N, exponent = cut(np.full((1, columns), entry))
    for value in (2**63 - 1, -(2**63) + 1):
        [product] = from_digits(N.times(to_digits([value] * columns)))
        assert product * Fraction(2) ** exponent == Fraction(entry) * value * columns


@pytest.mark.parametrize("y", [[0, 0], [1, -1]])
@pytest.mark.parametrize("lam", [0, 0.3])
def test_a_zero_solution_is_exact(y, lam):
    fit = solve_ridge([[0.1, 2, 3], [0.1, 2, 3]], y, lam)
    assert fit.coef == [0, 0, 0]
    assert fit.error == 0


def test_a_solution_that_nearly_cancels_keeps_its_digits():
    X, y = [[0.1, 2, 3], [0.1, 2, 3]], [1, -1 + Fraction(1, 10**80)]
    assert_certified(solve_ridge(X, y, 0.3), by_sympy(X, y, 0.3), 50)


def test_global_precision_is_neither_used_nor_changed():
    with mpmath.workdps(3):
        fit = solve_ridge([[3]], [1], digits=60)
        assert mpmath.mp.dps == 3
    assert_certified(fit, [Fraction(1, 3)], 60)


def test_other_exact_types_are_taken_at_their_value():
    X = sympy.Matrix([[sympy.Rational(1, 3)]])
    assert solve_ridge(X, [[Decimal("0.1")]], mpmath.mpf(0), exact=True).coef == [Fraction(3, 10)]


def test_rank_is_that_of_the_matrix_as_it_was_given():
    X = np.eye(2)
    fit = solve_ridge(X, [1, 1])
    X[:] = 0
    assert fit.rank == 2


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        ([[1.0, np.nan]], [1], {}, r"X\[0, 1\] is nan"),
        ([[1]], [np.inf], {}, r"y\[0\] is inf"),
        ([[1]], [1], {"lam": mpmath.nan}, "lam is nan"),
        ([[1]], [1], {"lam": "1"}, "lam is a str"),
        ([[1j]], [1], {}, "complex"),
        ([[1, 2], [3]], [1, 2], {}, "differ in length"),
        ([1, 2], [1, 2], {}, "give a matrix"),
        ([[]], [1], {}, "at least one"),
        ([[1], [2]], [1], {}, "2 rows"),
        (np.ma.array([[1.0]], mask=True), [1], {}, "masked"),
        ([[3, 4]], [1], {"lam": -25}, "singular"),
        ([[3, 4]], [0], {"lam": -25}, "singular"),
        ([[3], [4]], [1, 1], {"lam": -25, "exact": True}, "singular"),
        ([[1]], [1], {"digits": 0}, "digits"),
        ([[1]], [1], {"digits": limits.RIDGE_DIGITS + 1}, "digits"),
        (np.broadcast_to(1.0, (10**6, 10**6)), [1], {}, "limit"),
        (np.ones((301, 301)), np.ones(301), {"exact": True}, "Ask for digits"),
    ],
)
def test_bad_input(X, y, options, message):
    with pytest.raises(InputError, match=message):
        solve_ridge(X, y, **options)


@pytest.mark.parametrize("tall", [False, True])
def test_dependent_floats_need_no_balls(tall, monkeypatch):
    draw = np.random.default_rng(5)
    X = draw.standard_normal((12, 20))
    X[7], X[2], X[11] = X[3], 4 * X[5], 0
    X = X.T if tall else X
    y = draw.standard_normal(len(X))
    exact = solve_ridge(X, y, exact=True).coef
    monkeypatch.delattr("benign_sym.ridge.system.System.enclose")
    fit = solve_ridge(X, y, digits=40)
    errors = [abs(exact_number(a, "coef") - b) for a, b in zip(fit.coef, exact, strict=True)]
    assert max(errors) <= exact_number(fit.error, "error") <= max(map(abs, exact)) / 10**40
