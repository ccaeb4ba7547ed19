"""The arithmetics agree with one another, with sums written out, and with known values."""

import random
from fractions import Fraction as F

import mpmath
import pytest
from flint import arb, ctx, fmpq
from sympy import Abs, And, Eq, Max, Min, Ne, Or, Rational, Sum, exp, floor, log, oo, sqrt

from benign_sym import classification as c
from benign_sym.evaluate import Batch, Point, Undefined, float_value, holds, mpmath_value, value
from benign_sym.evaluate.balls import fraction
from benign_sym.notation import First, ForAll, Largest, eig, i, integer, k, lam, mu, n, p

j = integer("j")
NUMBERS = [
    *(c.V, c.DeltaV, c.N, c.Diamond**2, c.V_star, c.Diamond_star),
    Sum(i * eig[i], (i, 1, p)),
    Sum(i**3 * mu[i] + i, (i, k + 1, p)),
    Sum(eig[i] - eig[i + 1], (i, 1, p - 1)),
    Sum(eig[i] * mu[p + 1 - i], (i, 1, p)),
    Sum(eig[2 * i], (i, 1, floor(p / 2))),
    Sum(sqrt(eig[i] / i), (i, 1, p)),
    Sum((Sum(eig[j], (j, 1, i)) / i) ** 2, (i, 1, p)),
    Sum(mu[i] * Sum(j * eig[j], (j, i + 1, p)), (i, 1, p)),
    Sum(Sum((eig[i] - eig[j]) * (mu[i] - mu[j]), (j, 1, k)), (i, 1, p)),
    Sum(eig[i], (i, n, k)),
    Sum(Min(eig[i] * i, 7 * n), (i, 1, p)),
    Sum(Abs(i - 30 * lam) * log(i + 1), (i, 1, p)),
    Sum((1 - eig[i] / 20) ** n + exp(-i / n), (i, 1, p)),
    Sum(1 / (eig[i] + lam), (i, 0, k)),
    Sum(1 / mu[i], (i, 1, k)),
    Largest(i * eig[i], (i, 1, p)),
    Largest(mu[i], (i, 1, k)),
    First(i * i * eig[i] > 40 * n, (i, 1, p)),
    First(Sum(eig[j], (j, i + 1, p)) < 9 * n, (i, 0, p)),
    eig[k] + Max(lam, 0),
]
RELATIONS = [
    ForAll(eig[i] <= 400 / sqrt(i), (i, 1, p)),
    ForAll(Ne(i * eig[i], 60 * n), (i, 1, p)),
    ForAll(Or(mu[i] > 0, i * (p - i) < 200 * n), (i, 1, p)),
    ForAll(Eq(Sum(eig[j], (j, 1, i)), i * eig[1]), (i, 1, k)),
    ForAll(eig[i + 1] / mu[i] < 5, (i, 1, k + 1)),
    And(eig[k] > 3, n > 2),
    Or(eig[k] > 3, n > 2),
]


def points(count, longest):
    rng = random.Random(0)
    for _ in range(count):
        counts = tuple(
            rng.choice([1, 2, rng.randint(1, longest)]) for _ in range(rng.randint(1, 3))
        )
        eigs = sorted((F(rng.randint(1, 40), 4) for _ in counts), reverse=True)
        scalars = {"n": F(rng.randint(1, 5)), "k": F(rng.choice([0, rng.randrange(sum(counts))]))}
        entries = {"eig": tuple(eigs), "mu": tuple(F(rng.randint(-2, 3), 2) for _ in counts)}
        yield Point(scalars | {"lam": F(rng.randint(-9, 40), 7)}, counts, entries)


def attempt(evaluate, *arguments):
    try:
        return evaluate(*arguments)
    except Undefined:
        return "undefined"


@pytest.mark.parametrize("expression", NUMBERS, ids=range(len(NUMBERS)))
def test_numbers_agree_with_sums_written_out(expression):
    sample = list(points(25, 70))
    floats = float_value(expression, Batch.of(sample))
    for point, rough in zip(sample, floats, strict=True):
        written = attempt(mpmath_value, expression, point)
        if written == "undefined":
            assert attempt(value, expression, point) == "undefined"
            assert rough != rough
            continue
        assert rough == pytest.approx(float(written), rel=2e-2, abs=1e-9)
        with ctx.workprec(200):
            expected = arb(mpmath.nstr(written, 45), 1e-35)
            assert arb(value(expression, point)).overlaps(expected)
        assert float(fraction(value(expression, point))) == pytest.approx(float(written), rel=1e-6)


@pytest.mark.parametrize("relation", RELATIONS, ids=range(len(RELATIONS)))
def test_relations_agree_with_ranges_written_out(relation):
    for point in points(60, 70):
        assert attempt(holds, relation, point) == attempt(mpmath_value, relation, point)


def test_balls_alone_enclose_the_rational_value():
    for point in points(20, 10**9):
        assert arb(value(c.N, point, rationals=False)).overlaps(arb(value(c.N, point)))


HUGE = Point({"n": F(3)}, (10**12,), {"eig": (F(1),)})


def test_a_polynomial_sum_is_exact_at_any_length():
    assert value(Sum(i**2 * eig[i], (i, 1, p)), HUGE) == fmpq(
        10**12 * (10**12 + 1) * (2 * 10**12 + 1), 6
    )


@pytest.mark.parametrize(
    ("expression", "known"),
    [
        (Sum(eig[i] / i, (i, 1, p)), mpmath.harmonic(10**12)),
        (Sum(i**-2, (i, 1, oo)), mpmath.zeta(2)),
        (Sum(i ** Rational(-11, 10), (i, 1, oo)), mpmath.zeta(1.1)),
        (Sum(1 / (1 + i**2), (i, 0, oo)), (1 + mpmath.pi * mpmath.coth(mpmath.pi)) / 2),
        (Sum(i / n**i, (i, 1, oo)), 0.75),
        (Sum(log(i) / i**2, (i, 1, oo)), -mpmath.zeta(2, derivative=1)),
    ],
)
def test_long_sums_are_enclosed_tightly(expression, known):
    ball = value(expression, HUGE)
    assert ball.overlaps(arb(float(known), 1e-12)) and ball.rad() < 1e-4
    assert float_value(expression, Batch.of([HUGE]))[0] == pytest.approx(float(known), rel=1e-4)


def test_a_divergent_sum_is_undefined():
    with pytest.raises(Undefined, match="diverges"):
        value(Sum(1 / (i + n), (i, 1, oo)), HUGE)


def test_a_quantifier_finds_one_index_among_many():
    assert holds(ForAll(Ne(7 * i, 7 * 10**11 + 7), (i, 1, p)), HUGE) is False
    assert holds(ForAll(Ne(7 * i, 7 * 10**11 + 1), (i, 1, p)), HUGE) is True
    assert value(First(i**2 > 10**20, (i, 1, p)), HUGE) == 10**10 + 1


def test_equal_irrationals_are_left_undecided():
    assert holds(sqrt(n) + sqrt(4 * n + p - 10**12) > sqrt(8 * n + 3), HUGE) is None
