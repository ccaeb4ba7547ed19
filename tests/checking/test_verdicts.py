import pytest
from sympy import And, Eq, Implies, Min, Rational, Sum, exp, floor, log, oo, sqrt

from benign_sym import InputError, Statement, check, compare, load, sharpen
from benign_sym import classification as chapter3
from benign_sym.checking import statements
from benign_sym.notation import (
    ForAll,
    Largest,
    comparable,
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
)
from benign_sym.regression import Lambda, R, r
from benign_sym.testing import assert_holds

trace, c, b, j = Sum(eig[i], (i, 1, p)), constant("c"), real("b"), integer("j")
squares = Sum(eig[i] ** 2, (i, 1, p))


def checked(given, claim, **options):
    return check(Statement("mine", given, claim), **options)["main"]


@pytest.mark.parametrize(
    ("given", "claim", "verdict"),
    [
        ([], trace <= p * eig[1], "proved"),
        ([], trace < p * eig[1], "refuted"),
        ([], eig[k] >= eig[k + 1], "ill-formed"),
        ([], eig[k] > eig[k + 1], "refuted"),
        ([n < 1], trace < 0, "undecided"),
        ([], Implies(trace < 0, n < 0), "undecided"),
        ([], And(n >= 1, Implies(p > 5, trace > 6 * eig[p])), "refuted"),
        ([1 / lam > 0], lam > 0, "proved"),
    ],
    ids=range(8),
)
def test_each_verdict(given, claim, verdict):
    assert checked(given, claim).verdict == verdict


def test_relations_that_print_alike_are_all_kept():
    bare = Lambda.subs(lam, 0)
    assert check(Statement("a", [], [Lambda > 0, bare > 0])).verdict == "refuted"
    assert checked([Lambda > 1, bare > 1], Lambda > 0).verdict == "proved"


def test_sympy_never_decides_a_sum_in_floats():
    hidden_peak = Sum(exp(-((i - 200) ** 2)), (i, 1, 1000))
    assert checked([], hidden_peak <= 1).verdict == "refuted"
    assert checked([], Sum(i, (i, 5, 1)) <= 0).verdict == "ill-formed"


def test_a_pole_shows_only_where_no_constant_enters_it():
    assert checked([b > 0, b <= 10**6], log(1 - c * b) <= 0).verdict != "ill-formed"
    assert checked([], trace / (p - 2) <= c * trace).verdict == "ill-formed"


def test_a_range_cannot_capture_what_a_constant_depends_on():
    with pytest.raises(InputError, match="cannot be an index"):
        Statement("a", [j >= 1], ForAll(constant("c", [j], value=j) < 0, (j, -2, -1)))


def test_a_hint_can_never_add_an_assumption():
    assert check(Statement("a", claims=n <= p, hints=[n <= p])).verdict == "refuted"


def test_an_unproved_claim_reports_its_points_its_margin_and_what_is_open():
    result = checked([], Sum(1 / i**3, (i, 1, p)) <= Rational("1.20206"), effort=0.2)
    assert result.verdict == "tested" and result.points > 1000
    assert 0 < result.margin < 1e-4 and "open obligation" in result.notes[0]


def test_it_says_whether_practitioners_are_affected():
    assert checked([], trace <= n * p * eig[1] / 2).practice.found is False
    practice = checked([], lam + trace >= n * eig[p]).practice
    assert practice.found and int(practice.counterexample.scalars["n"]) >= 100


@pytest.mark.parametrize(
    "claim",
    [
        trace < p * eig[1],
        chapter3.N_star <= 1,
        Sum(sqrt(eig[i] / i), (i, 1, p)) ** 2 <= 16 * trace,
        Sum((Sum(eig[j], (j, 1, i)) / i) ** 2, (i, 1, p)) <= 2 * squares,
        Largest(i * eig[i], (i, 1, p)) <= 10**6 * eig[1],
        ForAll(eig[i] <= 2 * eig[i + 1], (i, 1, p - 1)),
        Sum(1 / (i + n) ** 2, (i, 1, oo)) <= Rational(99, 100) / n,
        Sum(1 / (n + 1) ** i, (i, 1, oo)) <= Rational(99, 100) / n,
        real("mp") + real("total") + real("λ") + floor(real("lambda")) <= log(n),
    ],
    ids=range(9),
)
def test_the_script_reproduces_the_counterexample_alone(claim, run_script):
    script = checked([], claim).counterexample.script
    assert "benign_sym" not in script
    assert run_script(script).stdout.endswith("the claim fails\n")


def test_the_script_of_a_pole_names_it(run_script):
    assert (
        "has no value"
        in run_script(checked([], trace / (p - 2) ** 2 > 0).counterexample.script).stdout
    )


def test_a_failing_claim_costs_the_others_nothing(monkeypatch):
    def fragile(statement, name, *rest):
        return 1 / 0 if name == "bad" else sound(statement, name, *rest)

    sound = statements.check_parts
    monkeypatch.setattr(statements, "check_parts", fragile)
    result = check(Statement("a", claims={"bad": n >= 1, "good": n >= 1}))
    assert [claim.verdict for claim in result.claims] == ["undecided", "proved"]


def test_a_constant_is_measured_and_then_proved():
    result = checked([], Sum(3 * eig[i] ** 2, (i, 1, p)) <= c * trace**2)
    assert (result.verdict, result.constants) == ("proved", {"c": "3"})
    assert result.needed["c"] == pytest.approx(3, rel=1e-3)


def test_a_constant_may_have_to_be_small():
    result = checked([], trace + eig[1] >= c * 8 * eig[p])
    assert (result.verdict, result.constants) == ("proved", {"c": "1/4"})


def test_a_constant_that_is_only_large_is_not_doubted():
    assert checked([], Min(p, 10**9) <= c).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [R <= c * r, trace <= c * Largest(i * eig[i], (i, 1, p)), mu[1] ** 2 * n <= c * mu[p] ** 2],
    ids=["power", "logarithm", "zero"],
)
def test_a_need_that_keeps_growing_is_doubted(claim):
    result = checked([], claim)
    assert result.verdict == "doubted" and result.ladders[0].rungs[-1][1] > 20


def test_no_constant_repairs_a_lost_logarithm():
    assert checked([], Sum(sqrt(eig[i] / i), (i, 1, p)) ** 2 <= c * trace).verdict == "doubted"


def test_a_constant_may_grow_only_with_what_it_depends_on():
    given = [b > 0, eig[1] <= b * eig[p]]
    assert checked(given, p * eig[1] <= constant("c", [b]) * trace).verdict == "proved"
    assert checked(given, p * eig[1] <= c * trace).verdict == "doubted"


def test_claims_share_one_value_of_their_constant():
    result = check(Statement("a", claims={"above": 2 * trace <= c * trace, "below": c <= 1}))
    assert not result.verdict.holds


def test_a_stated_value_must_be_positive():
    negative = constant("c", [b], value=-(b**2) - 1)
    assert checked([], negative * n <= -1).verdict != "proved"


def test_equal_up_to_constants():
    assert checked([], comparable(trace + eig[1], trace)).verdict == "proved"


def test_ablation_finds_the_hypothesis_that_lemma_48_does_not_need():
    result = check("lemma-48", ablate=True)
    assert result.ablation == {"few spikes": "proved", "heavy tail": "refuted"}
    assert "not needed" in repr(result)


def test_compare_gives_a_constant_one_way_and_spectra_the_other():
    comparison = compare(r, R)
    assert comparison.upper.claims[0].constants == {"c": "1"} and not comparison.comparable
    assert comparison.lower.verdict == "doubted" and comparison.lower.claims[0].extreme


def test_sharpen_finds_the_constant_of_proposition_59():
    [claim] = sharpen(load("59")).claims
    assert claim.ratio == pytest.approx(2**-0.5, abs=1e-5)
    assert (claim.closed_form, claim.verdict) == ("√2/4", "proved")


def test_sharpen_finds_an_extreme_that_is_not_at_an_edge():
    claims = {"peak": Sum(eig[i] * lam**2 / (eig[i] + lam) ** 3, (i, 1, p)) <= p, "eq": Eq(n, p)}
    peak, equation = sharpen(Statement("a", [lam > 0], claims)).claims
    assert (peak.closed_form, equation.ratio) == ("4/27", None)


def test_the_pytest_helper_shows_the_counterexample():
    with pytest.raises(AssertionError, match=r"eig = 1 \(×2\)"):
        assert_holds(Statement("a", claims=trace <= eig[1]))


@pytest.mark.parametrize("options", [{"effort": 0}, {"seed": -1}, {"jobs": 0}, {"effort": "x"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        check("13", **options)
