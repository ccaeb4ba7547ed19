import pickle
import random

import pytest
from sympy import Abs, And, Eq, Implies, Min, Rational, Sum, exp, floor, log, oo, pi, sqrt

from benign_sym import InputError, Statement, load
from benign_sym.asymptotics import check_claims
from benign_sym.language.display import latex, text
from benign_sym.notation import (
    Bounded,
    ForAll,
    Tends,
    big_o,
    constant,
    eig,
    equivalent,
    i,
    infinite_spectrum,
    k,
    lam,
    little_o,
    n,
    p,
    real,
    same_order,
)
from benign_sym.regression import first_cut, r
from benign_sym.results import Settings

a = real("a")
loglog = log(log(n))
squares = [infinite_spectrum, ForAll(Eq(eig[i], i**-2), (i, 1, p))]
dimension = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


def checked(claim, given=(), seed=0):
    return check_claims(Statement("s", given, claim), ["main"], Settings(seed=seed))[0]


@pytest.mark.parametrize(
    "claim, given",
    [
        (Tends(1 / loglog, 0), []),
        (Tends((1 + 1 / n) ** n, exp(1)), []),
        (Tends(n * (log(n + 1) - log(n)), 1), []),
        (Tends(-log(n), -oo), []),
        (little_o(log(n) ** 100, n ** Rational(1, 1000)), []),
        (little_o(log(n), n**a), [a > 0]),
        (big_o(n + sqrt(n), n), []),
        (equivalent(Sum(1 / i, (i, 1, n)), log(n)), []),
        (equivalent(dimension, pi * sqrt(n) / 2), [*squares, Eq(lam, 1 / n)]),
        (same_order(first_cut(r >= n), n), squares),
        (Tends(Sum(i**-2 + n * i / (i**2 + n) ** 2, (i, 1, n)), pi**2 / 6 + Rational(1, 2)), []),
        (Tends(p / n, 3), [Eq(p, 3 * n + 7)]),
        (Sum(eig[i], (i, n + 1, p)) < 2 / n, squares),
        (Implies(Tends(n**a, 0), a < 0), []),
    ],
    ids=str,
)
def test_a_true_limit_is_tested(claim, given):
    assert checked(claim, given).verdict == "tested"


@pytest.mark.parametrize(
    "claim, given",
    [
        (Tends(n / (n + 1), Rational("0.999999")), []),
        (Tends(log(n), 0), []),
        (Tends(1 / log(n), oo), []),
        (Tends(-n, oo), []),
        (Bounded(sqrt(log(n))), []),
        (little_o(log(n), n**a), [a >= 0, a <= 1]),
        (big_o(Sum(1 / i, (i, 1, n)), 1), []),
        (equivalent(dimension, Rational("1.58") * sqrt(n)), [*squares, Eq(lam, 1 / n)]),
        (little_o(first_cut(r >= n), n), squares),
        (Sum(eig[i], (i, n + 1, p)) < 1 / (2 * n), squares),
        (Implies(Bounded(n**a), a < 0), []),
    ],
    ids=str,
)
def test_a_false_limit_is_doubted(claim, given):
    assert checked(claim, given).verdict == "doubted"


@pytest.mark.parametrize(
    "claim",
    [
        Tends(1 / log(loglog), 0),
        Tends(1 / log(log(loglog)), 0),
        Tends(1 / (10**9 + log(loglog)), 0),
        Tends(loglog**100 / log(n), 0),
        Tends(loglog / log(loglog) ** 10, oo),
        Tends(log(n) * exp(-log(n + 1) * log(2) / 10**30), 0),
        Tends(log(n) * exp(-log(n + 1) * log(2) / 10**300), 0),
        Tends(Min(1, 100 / loglog), 0),
        Tends(Min(1, 100 / log(loglog)), 0),
        Tends(floor(1000 / (100 + log(loglog))), 0),
        Tends(Abs(4 - log(loglog)), oo),
        Tends(n ** Rational(1, 1000) * n * (log(n + 1) - log(n)) / log(n), oo),
        Bounded(Min(log(n), 10**30)),
        equivalent(Sum(exp(-(i**2) / n), (i, -n, n)), sqrt(pi * n)),
        equivalent(Sum(1 / (1 + (i - n) ** 2 / n), (i, 1, 3 * n)), pi * sqrt(n)),
        Tends(Sum(i**-2 + exp(-(log(i**3 / n) ** 2)) / i, (i, 1, n)), pi**2 / 6 + sqrt(pi) / 3),
        Tends(Sum((1 / i + sqrt(n * i) / (i**2 + n)) ** 2, (i, 1, n)), pi**2 / 6 + Rational(1, 2)),
        Tends(Sum((-1) ** i / i, (i, 1, n)), -log(2)),
        And(Tends(1 / n, 0), log(loglog) > 5),
    ],
    ids=str,
)
def test_a_slow_limit_is_not_doubted(claim):
    assert checked(claim).verdict in ("tested", "undecided")


def test_random_rates_are_never_misjudged():
    draw = random.Random(0)
    decided = 0
    for _ in range(60):
        powers = [draw.choice([0, 0, 0, 1, -1, 3, Rational(1, 7), Rational(-1, 50)]) for _ in "abc"]
        term = draw.choice([1, 1000]) * n ** powers[0] * log(n) ** powers[1] * loglog ** powers[2]
        vanishes = tuple(powers) < (0, 0, 0)
        verdict = checked(Tends(term + 1 / sqrt(n), 0)).verdict
        assert verdict != ("doubted" if vanishes else "tested"), term
        decided += verdict != "undecided"
    assert decided >= 50


def test_a_term_that_depends_on_parity_has_no_limit():
    assert checked(Tends(n - 2 * floor(n / 2), 0)).verdict == "undecided"
    assert checked(Tends((-1) ** n, 1)).verdict == "undecided"


def test_an_undefined_term_is_ill_formed():
    assert checked(Tends(1 / (a * n), 0), [a >= 0, a <= 1]).verdict == "ill-formed"
    past_the_end = checked(Tends(eig[p + 1], 0), [Eq(p, n), squares[1]])
    assert past_the_end.verdict == "ill-formed" and "outside 1..p" in past_the_end.reason


@pytest.mark.parametrize(
    "claim, given, remedy",
    [
        (Tends(eig[n], 0), [], "formula for each entry of eig"),
        (Tends(eig[n], 0), [ForAll(Eq(eig[i], 1 / i), (i, 2, p))], "from 1 to p"),
        (Tends(eig[n], 0), [ForAll(Eq(eig[i], eig[1] / i), (i, 1, p))], "closed form"),
        (Tends(k / n, 0), [Eq(k, sqrt(n))], "floor"),
        (Tends(constant("c") / n, 0), [], "big_o"),
        (Tends(a / n, 0), [a > 1, a < 0], "no parameters"),
        (Tends(eig[n], oo), [infinite_spectrum, ForAll(Eq(eig[i], i), (i, 1, p))], "no parameters"),
        (Tends(Sum(1 / i, (i, n, oo)), 0), [], "converge"),
        (Tends(Sum(i - 2 * floor(i / 2), (i, 1, n)) / n, 1), [], "smooth"),
        (Tends(1 / exp(exp(exp(exp(n)))), 1), [], "too large"),
    ],
    ids=str,
)
def test_what_a_ladder_cannot_read_is_undecided(claim, given, remedy):
    result = checked(claim, given)
    assert result.verdict == "undecided" and remedy in result.reason


@pytest.mark.parametrize(
    "build", [lambda: Tends(n > 1, 0), lambda: Tends(1 / n, 0.5), lambda: Tends(n, n)]
)
def test_bad_limits_are_refused(build):
    with pytest.raises(InputError):
        build()


def test_limits_pickle_and_print():
    for node in (Tends(k / n, oo), Bounded(lam), infinite_spectrum):
        assert pickle.loads(pickle.dumps(node)) == node
        assert "∞" in text(node) and r"\infty" in latex(node)


def test_the_ladder_of_proposition_65_ends_at_the_true_critical_value():
    printed = load("proposition-65").errata[0].printed
    [result] = check_claims(printed, ["critical"], Settings())
    assert result.verdict == "doubted"
    assert result.ladders[0].rungs[-1][1] == pytest.approx(0.354094, abs=1e-6)


def test_a_seed_gives_one_result():
    claim = little_o(n**a, n)
    assert checked(claim, seed=3) == checked(claim, seed=3)
    assert len({checked(claim, seed=seed).reason for seed in range(6)}) > 1


@pytest.mark.parametrize(
    ("id", "claim", "seed"), [("15", "case 1, only if", 13), ("78", "only if", 41)]
)
def test_narrow_hypotheses_are_met_after_an_unlucky_start(id, claim, seed):
    assert check_claims(load(id), [claim], Settings(seed))[0].verdict == "tested"
