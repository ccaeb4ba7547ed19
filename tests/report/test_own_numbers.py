"""`evaluate_at`, `sweep`, and the variants of a statement."""

from fractions import Fraction

import numpy as np
import pytest
from flint import arb
from sympy import Abs, And, Eq, Implies, Max, Min, Ne, Or, Rational, Sum, exp, floor, log, sqrt

from benign_sym import InputError, Spectrum, Statement, check, evaluate_at, load, sweep
from benign_sym.evaluate import Undefined, value
from benign_sym.evaluate.long import Long
from benign_sym.exploration.values import point_for
from benign_sym.notation import (
    First,
    ForAll,
    Largest,
    constant,
    eig,
    i,
    integer,
    k,
    lam,
    mu,
    n,
    p,
    real,
    sequence,
)
from benign_sym.regression import k_star

x, j = real("x"), integer("j")
tail = Sum(eig[i], (i, k + 1, p))
heavy = Statement("heavy", {"tail": tail > n * eig[k + 1]}, {"long": p - k > n})


def test_each_line_has_its_sides_and_margin():
    found = evaluate_at(heavy, [1, 8, 1, 1, 1], n=3, k=1)
    assert found and found["tail"][3:] == ("holds", 4, 3, 0.25)
    assert list(found.to_pandas().relation) == ["Σ(λ[i], i = k + 1..p) > n·λ[k + 1]", "-k + p > n"]
    outside = evaluate_at(heavy, [1, 8, 1, 1, 1], n=3, k=0)
    assert not outside and outside["tail"].margin == -0.5 and "says nothing" in outside.summary


def test_ties_are_settled_on_the_numbers_as_typed():
    tie = Statement("tie", claims=Eq(Sum(eig[i], (i, 1, p)), x))
    assert evaluate_at(tie, [0.1, 0.2], x=0.3)
    assert evaluate_at(tie, [Fraction(1, 3), Rational(2, 3)], x=1)
    assert evaluate_at(tie, [2**60 + 1], x=2**60 + 1)
    assert evaluate_at(tie, np.arange(1, 501) / 10, x=12525)
    assert evaluate_at(tie, [0.1, 0.2], x=0.1 + 0.2)["main"].status == "fails"


def test_premises_poles_and_random_data_have_their_own_status():
    claims = {"idle": Implies(x > 5, x > 4), "pole": 1 / (x - 1) > 0, "both": And(x > 0, x > 2)}
    found = evaluate_at(Statement("s", claims=claims), x=1)
    assert [found[name].status for name in claims] == ["does not apply", "undefined", "fails"]
    random = evaluate_at("lemma-6", Spectrum.flat(1000), n=10, k=0, lam=0, c=1)
    assert not random and [line.status for line in random.lines][-1] == "not evaluated"


def test_a_sequence_follows_its_eigenvalues_and_needs_none():
    first = Statement("first", claims=eig[1] * mu[1] >= 0)
    assert evaluate_at(first, [1, 3], mu=[-1, 2])["main"].left == 6
    mean = Statement("mean", claims=Sum(mu[i], (i, 1, p)) <= p * mu[2])
    assert evaluate_at(mean, mu=[1, 5, 3])["main"][4:6] == (9, 15)


@pytest.mark.parametrize(
    "spectrum, values, message",
    [
        ([2, 1], {}, "needs k=, n="),
        ([2, 1], {"n": 1, "k": 0, "lamda": 1}, "takes no lamda"),
        ([2, 1], {"n": 1.5, "k": 0}, "whole number"),
        ([2, 1], {"n": 0, "k": 0}, "n is 0"),
        ([2, 1], {"n": "many", "k": 0}, "n must hold real numbers"),
        ([2, 1], {"n": 1, "k": 2}, "from 0 to p - 1"),
        ([2, 1], {"n": 1, "k": 0, "p": 3}, "has 2 eigenvalues"),
        ([2, -1], {"n": 1, "k": 0}, "negative"),
        ([1, 1 + Fraction(1, 10**30)], {"n": 1, "k": 0}, "less than float64"),
        (None, {"n": 1, "k": 0}, "needs a spectrum"),
    ],
)
def test_bad_values_are_refused(spectrum, values, message):
    with pytest.raises(InputError, match=message):
        evaluate_at(heavy, spectrum, **values)


def test_constants_and_declared_orders_are_enforced():
    a = sequence("a", decreasing=True)
    statement = Statement("s", claims=a[1] <= constant("c"))
    with pytest.raises(InputError, match="such as c=1"):
        evaluate_at(statement, a=[2, 1])
    with pytest.raises(InputError, match="a must be non-increasing"):
        evaluate_at(statement, a=[1, 2], c=1)
    assert "at these values of the constants" in evaluate_at(statement, a=[2, 1], c=1).summary


TERMS = [
    Sum(eig[i] * mu[i] ** 3 / (eig[i] + lam), (i, k + 1, p)),
    Sum(sqrt(eig[i]) * log(eig[i]) + exp(-Abs(mu[i])) - Max(mu[i], 0) ** 2, (i, 2, p - 7)),
    Sum(i * (eig[i] - eig[i + 1]) + Min(mu[i], 1 / i) + floor(mu[i]), (i, 1, p - 1)),
    Sum(Sum(eig[i] * eig[j], (i, j, p)), (j, 1, 3)),
    Sum(mu[i] ** -2 + (-1) ** i, (i, 1, p)),
    Sum(1 / (eig[i] - eig[200]), (i, 1, p)),
    Sum(sqrt(mu[i]), (i, 1, p)),
    Sum(eig[i + 1], (i, 1, p)),
    Largest(i * eig[i] * mu[i], (i, 1, p)),
    First(And(mu[i] > 2, Ne(eig[i], 1)), (i, 1, p)),
    First(eig[i] <= eig[300], (i, 1, p)),
    First(mu[i] > 100, (i, 1, p)),
    k_star(1),
    ForAll(eig[i] >= eig[p], (i, 1, p)),
    ForAll(eig[i] > eig[p], (i, 1, p)),
    ForAll(Or(mu[i] < 0, log(mu[i]) < 1), (i, 1, p)),
]


@pytest.mark.parametrize("term", TERMS, ids=str)
def test_float_intervals_enclose_the_exact_value(term):
    rng, size = np.random.default_rng(0), 1100
    spectrum = Spectrum(np.arange(1, size + 1) ** -0.8, rng.integers(1, 3, size))
    relation = term if isinstance(term, ForAll) else term >= 0
    given = {"n": 30, "k": 5, "lam": 0.1, "mu": rng.normal(size=size)}
    point = point_for(Statement("s", claims=relation), [relation], spectrum, given)
    long = Long(point, {name: entries.nearest for name, entries in point.entries.items()})
    try:
        exact = value(term, point)
    except Undefined:
        with pytest.raises(Undefined):
            long.value(term)
        return
    found = long.value(term)
    if isinstance(exact, bool):
        assert found is exact
    else:
        assert arb(found).overlaps(arb(exact)) and arb(found).rad() <= 1e-8 * abs(arb(exact))


def test_a_million_eigenvalues():
    spectrum, signal = Spectrum.power_law(10**6, 0.7), np.random.default_rng(0).normal(size=10**6)
    found = evaluate_at("lemma-47", spectrum, n=100, k=30, lam=0, mu=signal)
    assert found and found["heavy tail"].left == pytest.approx(spectrum.values[30:].sum(), 1e-11)


def test_a_sweep_draws_both_sides_and_where_it_fails():
    path = sweep(heavy.scaled("long", right=2), Spectrum.flat(10), "n", [2, 4.2, 6, 12], k=0)
    (axes,) = path.plot().axes
    left, right, fails = (list(line.get_ydata()) for line in axes.lines)
    assert (left, right, fails) == ([10] * 4, [4, 8, 12, 24], [10])
    assert list(axes.lines[2].get_xdata()) == [6] and len(axes.collections) == 1
    assert list(path.to_pandas().query("role == 'claim'").n) == [2, 4, 6, 12]


def test_the_spectrum_may_move_and_a_title_stays_text():
    marked = Statement("$\\frac$", claims={"$\\x$": tail >= n})
    path = sweep(marked, Spectrum.flat, "p", [4, 40], n=lambda p: p // 2, k=0)
    assert path[40]["$\\x$"][4:6] == (40, 20) and path._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="as a function"):
        sweep(heavy, [2, 1], "p", [4, 40], n=1, k=0)
    with pytest.raises(InputError, match="no two sides"):
        path.plot("short")


def test_one_number_changes_and_definitions_keep_theirs():
    lemma = load("lemma-41")
    tighter = lemma.changed("V is bounded", 2, Rational(1, 2))
    V = lemma.claims["V is bounded"].lhs
    assert tighter.claims == lemma.claims | {"V is bounded": V <= Rational(1, 2)}
    only = tighter.variant(claims=tighter.claims["V is bounded"])
    assert check(only, effort=0.3).verdict == "refuted"
    signed = Statement("s", [x > 2], x**2 - 2 * x >= 0)
    assert signed.changed("main", 2, 3).claims["main"].lhs.expand() == x**2 - 3 * x
    assert signed.changed("x > 2", 2, 3).given == {"x > 3": x > 3}


def test_a_side_or_a_constant_changes():
    c = constant("c")
    every = Statement("s", claims=ForAll(eig[i] <= c * eig[1], (i, 1, p)))
    assert not evaluate_at(every.scaled("main", left=2), [1], c=1)
    assert check(every.with_constants(c=Rational(1, 2)), effort=0.2).verdict == "refuted"
    pole = Statement("s", claims=1 / x <= 2).scaled("main", left=x)
    assert evaluate_at(pole, x=0)["main"].status == "undefined"


@pytest.mark.parametrize(
    "edit, message",
    [
        (lambda s: s.changed("main", 2, 3), "occurs 2 times"),
        (lambda s: s.changed("main", 5, 3), "its numbers are: 2, 2"),
        (lambda s: s.changed("mine", 2, 3), "'main'"),
        (lambda s: s.scaled("main", right=0.5), "Rational"),
        (lambda s: s.scaled("main", right="2"), "no number"),
        (lambda s: s.with_constants(c=1), "no constant c"),
    ],
)
def test_an_unclear_edit_is_refused(edit, message):
    with pytest.raises(InputError, match=message):
        edit(Statement("s", claims=2 * x <= x**2 + 2))
