"""The search refutes what is barely false, and never what is true."""

import pytest
from sympy import Abs, Eq, Max, Ne, Or, Rational, Sum, floor, sqrt

from benign_sym import Statement, load
from benign_sym.evaluate import Finding, judge
from benign_sym.language.statement import Part
from benign_sym.notation import ForAll, eig, i, k, lam, mu, n, p, real
from benign_sym.regression import Lambda, tail
from benign_sym.search import Hunt, admissible_points

trace, x = Sum(eig[i], (i, 1, p)), real("x")
freedom = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


def hunted(part, seed=0, rounds=6):
    hunt = Hunt(part, seed)
    hunt.sample()
    hunt.evolve(rounds)
    hunt.seek_ties()
    return hunt


def part_of(given, claim):
    return Statement("a", given, claim).parts("main")[0]


SHARP = [
    pytest.param(part, id=f"{number} {name}")
    for number in ("13", "41", "47", "48")
    for statement in [load(number)]
    for name in statement.claims
    for part in statement.parts(name)
    if not isinstance(part.conclusion, Eq)
]


@pytest.mark.parametrize("part", SHARP)
def test_a_sharp_constant_tightened_by_a_thousandth_is_refuted(part):
    claim = part.conclusion
    tighter = Part(part.hypotheses, claim.lts <= claim.gts * Rational(999, 1000))
    for seed in range(3):
        point = hunted(tighter, seed).violation
        assert judge(tighter, point) is Finding.FAILS and len(point.counts) <= 3


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        ([], trace <= 10**11 * eig[1]),
        ([], n <= p),
        ([k >= 1], k < p - 1),
        ([k >= 1], eig[k] > eig[k + 1]),
        ([], Sum(mu[i] ** 2, (i, 1, p)) > 0),
        ([], trace >= (1 + Rational(1, 10**30)) * eig[1]),
        ([lam > 0], freedom <= (1 - Rational(1, 10**30)) * p),
        ([], Ne(Lambda, 7 * n * eig[k + 1])),
        ([Eq(trace, 1)], Sum(eig[i] ** 2, (i, 1, p)) >= Rational(1001, 1000) / p),
        ([Eq(Sum(mu[i] ** 2, (i, 1, p)), 1), p >= 2], mu[1] * mu[2] <= Rational(499, 1000)),
        ([lam > 0, Eq(freedom, n), eig[1] > eig[p]], lam <= trace / n / Rational(1001, 1000)),
        ([Eq(p, n**2), n > 30], trace < n**2 * eig[1]),
        ([Eq(k, floor(n / 2)), n > 1000], eig[k] <= 5 * eig[k + 1]),
        ([Or(lam < -5, lam > 10**6), Abs(x) <= 1], lam + x >= -1000),
        ([ForAll(2 * eig[i + 1] <= eig[i], (i, 1, p - 1))], trace <= Rational("1.999") * eig[1]),
        ([x > 0], x >= Rational(1, 10**150)),
        ([ForAll(eig[i] <= 1 / i, (i, 1, p))], trace <= 20),
        ([], Sum(sqrt(eig[i] / i), (i, 1, p)) ** 2 <= 16 * trace),
        ([], ForAll(i * eig[i] < trace + (p - 1) * Max(0, p - 777), (i, 1, p))),
        ([], Sum(i * eig[i], (i, 1, p)) <= Rational(4999, 10000) * (p + 1) * trace),
    ],
    ids=range(20),
)
def test_a_violation_is_found_at_each_kind_of_edge(given, claim):
    part = part_of(given, claim)
    assert judge(part, hunted(part).violation) is Finding.FAILS


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        ([], Eq(Sum(eig[i], (i, 1, k)) + tail, trace)),
        ([], Eq((trace + 10**20) ** 2 - 10**40 - trace**2, 2 * 10**20 * trace)),
        ([], sqrt(trace + 10**20) - 10**10 > 0),
        ([], sqrt(2 * trace) * sqrt(2) <= sqrt(Sum(4 * eig[i], (i, 1, p)))),
        ([p >= 2], Eq(Sum(eig[i] - eig[i + 1], (i, 1, p - 1)), eig[1] - eig[p])),
    ],
    ids=range(5),
)
def test_equalities_and_cancellations_are_never_refuted(given, claim):
    hunt = hunted(part_of(given, claim), rounds=1)
    assert hunt.witness and not (hunt.violation or hunt.undefined or hunt.uncertified)


@pytest.mark.parametrize(
    "claim",
    [
        1 / (Lambda - 3 * n * eig[1]) ** 2 > 0,
        Sum(1 / (eig[i] + lam) ** 2, (i, 1, p)) > 0,
        1 / (n - 12345) ** 2 > 0,
        sqrt(10**9 - p) >= 0,
        eig[k] > 0,
        Sum(eig[i], (i, 3, p)) >= 0,
    ],
    ids=range(6),
)
def test_poles_are_solved_for(claim):
    hunt = Hunt(part_of([], claim), 0)
    hunt.seek_poles(10)
    assert judge(hunt.part, hunt.undefined) is Finding.UNDEFINED


def test_a_counterexample_is_shrunk():
    point = hunted(part_of([], trace <= 2 * eig[1])).violation
    assert (point.counts, point.entries) == ((3,), {"eig": (1,)})


def test_contradictory_hypotheses_have_no_point():
    assert admissible_points([trace < eig[1]]) == []
