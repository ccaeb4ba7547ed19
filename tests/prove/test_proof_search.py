"""Each method proves a true bound, and leaves its false twin open."""

import pytest
from sympy import (
    Abs,
    And,
    E,
    Eq,
    Implies,
    Max,
    Min,
    Ne,
    Or,
    Rational,
    Sum,
    exp,
    floor,
    log,
    oo,
    pi,
    sqrt,
)

from benign_sym import Statement, load
from benign_sym.notation import (
    First,
    ForAll,
    Largest,
    eig,
    i,
    integer,
    k,
    lam,
    mu,
    n,
    p,
    real,
    theta,
)
from benign_sym.prove import accepts, explain, find_certificate
from benign_sym.prove.base.samples import Samples
from benign_sym.regression import Lambda, R, k_star, tail

x, y, j, t = real("x"), real("y"), integer("j"), integer("t")
e = eig[i]


def total(body, first=1, last=p):
    return Sum(body, (i, first, last))


def part(given, claim):
    (only,) = Statement("test", given, claim).parts("main")
    return only


def is_proved(goal, **options):
    certificate = find_certificate(goal, **options).certificate
    assert certificate is None or accepts(goal, certificate)
    return certificate is not None


freedom = total(e / (e + lam))
# Each claim is true at c = 1, and false at any smaller c.
SHARP = {
    "termwise": ([lam > 0], lambda c: total(e / (e + lam) ** 2) <= c * p / (4 * lam)),
    "head and tail": ([lam > 0], lambda c: freedom <= k + c * tail / lam),
    "Cauchy-Schwarz": ([], lambda c: R <= c * (p - k)),
    "signed": (
        [],
        lambda c: (
            Abs(total(mu[i] * theta[i])) <= c * sqrt(total(mu[i] ** 2) * total(theta[i] ** 2))
        ),
    ),
    "Kantorovich": (
        [],
        lambda c: 4 * eig[1] * eig[p] * total(e) * total(1 / e) <= c * (p * (eig[1] + eig[p])) ** 2,
    ),
    "Chebyshev": ([], lambda c: total(i * e) <= c * (p + 1) * total(e) / 2),
    "Jensen": ([], lambda c: total(e ** Rational(1, 3)) <= c * (p**2 * total(e)) ** Rational(1, 3)),
    "Min": ([lam > 0], lambda c: total(Min(1, e / lam)) <= 2 * c * freedom),
    "Max": (
        [Lambda >= Max(n * eig[k + 1], x)],
        lambda c: n * total(e**2, k + 1) <= c * Lambda * tail,
    ),
    "floor": ([floor(n / 2) < p], lambda c: eig[floor(n / 2) + 1] <= 2 * c * total(e) / (n + 1)),
    "first index": (
        [x > 0, lam > 0, Eq(k, k_star(x)), k >= 1],
        lambda c: Lambda <= c * n * x * eig[k],
    ),
    "two cuts": ([j >= 0, j < p], lambda c: Abs(total(e, j + 1) - tail) <= c * Abs(j - k) * eig[1]),
    "may be zero": (
        [total(mu[i] ** 2) > 0],
        lambda c: total(mu[i] ** 2) / total(e * mu[i] ** 2) <= c / eig[p],
    ),
    "irrational": ([], lambda c: sqrt(total(e, 1, k)) + sqrt(tail) <= c * sqrt(2) * sqrt(total(e))),
    "strict": ([lam > 0], lambda c: freedom < c * p),
    "equation": ([lam > 0], lambda c: Eq(freedom + lam * total(1 / (e + lam)), c * p)),
    "fixed point": ([lam > 0, Eq(freedom, n)], lambda c: n * lam <= c * total(e)),
    "or": ([lam > 0], lambda c: Or(eig[k + 1] <= lam, 2 * c * freedom > k + 1)),
    "for all": ([], lambda c: ForAll(j * eig[j] <= c * total(e), (j, 1, p))),
    "largest": ([], lambda c: total(mu[i] ** 2) <= c * p * Largest(Abs(mu[i]), (i, 1, p)) ** 2),
    "telescope": ([], lambda c: total(e - eig[i + 1], 1, p - 1) <= c * (eig[1] - eig[p])),
    "nested": (
        [],
        lambda c: Sum(e / sqrt(Sum(eig[j], (j, 1, i))), (i, 1, p)) <= 2 * c * sqrt(total(e)),
    ),
    "recurrence": (
        [x > 0, ForAll(mu[i + 1] <= x * mu[i], (i, 1, p - 1)), mu[1] > 0],
        lambda c: mu[p] <= c * x ** (p - 1) * mu[1],
    ),
    "harmonic": ([], lambda c: total(1 / i) <= c + log(p)),
    "power law": (
        [x > 1, k >= 1, ForAll(e <= i**-x, (i, 1, p))],
        lambda c: tail <= c * k ** (1 - x) / (x - 1),
    ),
    "Bernoulli": (
        [x > 0, x * eig[1] <= 1, t >= 1],
        lambda c: total(1 - (1 - x * e) ** t) <= c * t * x * total(e),
    ),
    "exp": ([x > 0], lambda c: total(e * exp(-x * e)) <= c * p / (E * x)),
    "log": ([lam > 0], lambda c: freedom <= c * total(log(1 + e / lam))),
    "exp of a log": ([y > 0, x <= log(1 + 1 / y)], lambda c: y * exp(x) <= c * (y + 1)),
    "constants": ([x >= 0], lambda c: x * (log(2) + pi + E) <= c * x * Rational("6.5531")),
}


@pytest.mark.parametrize("given, claim", SHARP.values(), ids=SHARP)
def test_a_sharp_bound_is_proved_and_explained(given, claim):
    goal = part(given, claim(1))
    certificate = find_certificate(goal).certificate
    assert accepts(goal, certificate)
    steps = explain(goal, certificate)
    assert any(step.text.startswith("Hence") for step in steps)
    assert not any("#" in step.text or "group" in step.text for step in steps)


@pytest.mark.parametrize("given, claim", SHARP.values(), ids=SHARP)
def test_its_twin_is_not(given, claim):
    assert not is_proved(part(given, claim(Rational(999, 1000))), effort=0.1)


UNDEFINED = {
    "a pole": ([], 1 / x**2 >= 0),
    "a root of a negative": ([], sqrt(x) >= 0),
    "a cube root of a negative": ([], x ** Rational(2, 3) >= 0),
    "a log of zero": ([x >= 0], log(x) <= x),
    "zero to a negative power": ([x >= 0], x**y >= 0),
    "an index below 1": ([], eig[k] > 0),
    "an index above p": ([], total(eig[i + 1]) > 0),
    "half an index": ([n >= 2, n <= p], eig[n / 2] > 0),
    "a reversed range": ([], total(e, k + 3) >= 0),
    "a pole in one term": ([], total(mu[i] ** -2) >= 0),
    "no first index": ([], First(e < lam, (i, 1, p)) >= 1),
    "an empty maximum": ([], Largest(e, (i, 1, k)) >= 0),
    "an or with both sides undefined": ([], Or(1 / x**2 < 1, 1 / x**2 > 0)),
    "a ratio of empty sums": ([], total(1 / k, 1, k) >= 1),
}


@pytest.mark.parametrize("given, claim", UNDEFINED.values(), ids=UNDEFINED)
def test_an_undefined_claim_is_not_proved_even_with_no_samples_to_warn(given, claim, monkeypatch):
    monkeypatch.setattr(Samples, "refutes", lambda *_: False)
    assert not is_proved(part(given, claim), effort=0.05)


@pytest.mark.parametrize(
    "given, claim",
    [
        ([], Or(Eq(x, 0), 1 / x**2 > 0)),
        ([], Or(k < 1, eig[k] > 0)),
        ([1 / x > 0], x > 0),
        ([eig[k] > 0], k >= 1),
        ([Ne(x, y)], (x - y) ** 2 > 0),
        ([Eq(k, 0)], Eq(total(1 / mu[i], 1, k), 0)),
        ([Eq(x, 0), Eq(t, 0)], Eq(x**t, 1)),
        ([~ForAll(mu[i] <= 0, (i, 1, p))], total(mu[i] ** 2) > 0),
        ([Implies(x > 0, y > 1), And(x > 1, y < 3)], Abs(y - 2) < 1),
    ],
)
def test_logic_and_definedness(given, claim):
    assert is_proved(part(given, claim))


@pytest.mark.parametrize("id", ["13", "41", "47", "48", "59"])
def test_the_headline_results_need_no_hint(id):
    statement = load(id)
    assert all(is_proved(goal) for claim in statement.claims for goal in statement.parts(claim))


def test_a_denominator_that_vanishes_in_one_case():
    half = Rational(3, 2)
    assert is_proved(part([], Or(1 / mu[1] > 0, half - mu[1] <= half - 2 * mu[1])))


def test_a_false_hint_is_reported_and_adds_nothing():
    false, true = tail <= eig[k + 1], tail >= eig[k + 1]
    attempt = find_certificate(part([], R <= 1), [false, true])
    assert (attempt.certificate, attempt.unproved_hints) == (None, (false,))
    easy = find_certificate(part([], R >= 1), [false, true])
    assert accepts(part([], R >= 1), easy.certificate) and easy.unproved_hints == (false,)


def test_the_open_obligation_is_named():
    assert find_certificate(part([], tail <= eig[1])).open == "Σ(λ[i], i = k + 1..p) ≤ λ[1]"
    assert find_certificate(part([], eig[k] > 0)).open.startswith("0 < k, which the claim needs")
    assert "infinite sum" in find_certificate(part([x > 1], total(i**-x, 1, oo) >= 1)).open


def test_a_proof_reads_in_the_statement_s_notation():
    (goal,) = load("48").parts("N lower")
    text = "\n".join(step.text for step in explain(goal, find_certificate(goal).certificate))
    assert "For i from k + 1 to p: λ[i] ≤ λ[k + 1], by the order of the entries." in text
    assert "n·λ[k + 1] < Λ, by hypothesis." in text
    assert "Hence N_a ≥ N/2" in text
