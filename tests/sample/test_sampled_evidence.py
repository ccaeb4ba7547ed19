"""What the sampler saves, what it accepts back, and what it refuses to read."""

import pickle
from fractions import Fraction

import msgspec
import pytest
from sympy import Eq, Rational, Sum, srepr

from benign_sym import InputError, Statement, check, load, verify
from benign_sym.data.entries import NAMED, Sparse
from benign_sym.language.chance import LAWS
from benign_sym.language.display import latex, text
from benign_sym.notation import ForAll, constant, define, i, integer, k, mu, n, p
from benign_sym.random_data import (
    GAUSSIAN,
    Data,
    Infimum,
    P,
    Z,
    entry,
    frobenius,
    matrix,
    norm,
    random_matrix,
    rows,
    signs,
    trace,
    vector,
)
from benign_sym.results import Settings
from benign_sym.sample import beside_truth, check_claims, replay

M, N, z = matrix("M", n, n), matrix("N", n, n), random_matrix("z", n)
COMMUTE = Statement("commute", claims=Eq(M * N, N * M))


def checked(statement, seed=0):
    return check_claims(statement, ["main"], Settings(seed))[0]


def with_matrices(example, **matrices):
    return msgspec.structs.replace(example, data={"matrices": example.data["matrices"] | matrices})


@pytest.fixture(scope="module")
def example():
    return checked(COMMUTE).counterexample


def test_a_counterexample_is_small_and_true(example):
    left, right = (
        [[*map(Fraction, row)] for row in example.data["matrices"][name]] for name in "MN"
    )

    def times(a, b):
        return [
            [sum(x * y for x, y in zip(r, c, strict=True)) for c in zip(*b, strict=True)] for r in a
        ]

    assert len(left) <= 4 and times(left, right) != times(right, left)


def test_replay_accepts_it_after_json(example):
    again = msgspec.json.decode(msgspec.json.encode(example), type=type(example))
    assert replay(COMMUTE, "main", again) == "refuted"


def test_replay_rejects_other_matrices(example):
    assert replay(COMMUTE, "main", with_matrices(example, N=example.data["matrices"]["M"])) is None
    assert replay(COMMUTE, "main", with_matrices(example, N=[["1"] * 9])) is None


def test_replay_checks_the_hypotheses(example):
    assert replay(COMMUTE.variant(given=[Eq(M, 0)]), "main", example) is None
    assert replay(COMMUTE.variant(given=[n > 50]), "main", example) is None


def test_replay_rejects_a_draw_that_the_law_cannot_give():
    short = Statement("short", claims=norm(z) ** 2 <= n)
    example = checked(short).counterexample
    assert replay(short, "main", example) == "refuted"
    assert replay(short.variant(data=Data("signs", ("rademacher",))), "main", example) is None


@pytest.mark.parametrize("entries", [[["1e9"]], [["1"], ["1", "2"]], "1", [[1]]])
def test_replay_refuses_unreadable_matrices(example, entries):
    with pytest.raises(InputError):
        replay(COMMUTE, "main", with_matrices(example, N=entries))


def test_rounded_points_of_a_sphere_refute_nothing():
    sphere = Statement("sphere", claims=Eq(norm(z) ** 2, n), data=Data("a sphere", ("sphere",)))
    assert checked(sphere).verdict == "tested"


def test_one_value_of_a_constant_refutes_nothing():
    c = constant("c", value=3)
    assert checked(Statement("held", claims=Eq(trace(M * c), 2 * trace(M)))).verdict != "refuted"


def test_the_needed_constant_is_reported():
    G = matrix("G", n, n, "psd")
    result = checked(Statement("seven", claims=7 * frobenius(G) <= constant("c") * trace(G)))
    assert result.verdict == "tested" and 7 <= result.needed["c"] <= 8.5


def test_a_doubt_comes_with_its_ladder():
    result = checked(Statement("degree", claims=norm(M * M) <= constant("c") * norm(M)))
    needs = [need for _, need in result.ladders[0].rungs]
    assert result.verdict == "doubted" and needs == sorted(needs) and needs[-1] > 1000 * needs[0]


@pytest.mark.parametrize("law", ["gaussian", Sparse(1 / 8)])
def test_a_doubt_rebuilds_the_draws_that_it_counted(law, tmp_path):
    flipped = entry(random_matrix("xi", 1)) * entry(signs("s", 1, Rational(1, 5)))
    statement = Statement("s", claims=P(flipped > 1) >= Rational(1, 3), data=Data("own", (law,)))
    result = check(statement)
    xi, s = (result.counterexample.draws()[name] for name in ("xi", "s(1/5)"))
    assert f"held in {(xi * s > 1).sum():,} of {len(xi):,} fresh draws" in result["main"].reason
    (tmp_path / "run.json").write_text(result.to_json(), encoding="utf-8")
    assert verify(tmp_path / "run.json", statement)


def test_a_doubt_rebuilds_a_reduced_design():
    example = check(Statement("s", [p > 10**6], frobenius(Z) ** 2 <= n * p)).counterexample
    size = int(example.scalars["n"]) * sum(int(block["count"]) for block in example.blocks)
    squares = (example.draws()["Z"] ** 2).sum((1, 2))
    assert float(example.left) > size and pytest.approx(float(example.left), 1e-10) in list(squares)


def test_a_refutation_gives_its_one_draw():
    (left,), (right,) = map(check(COMMUTE).counterexample.draws().get, "MN")
    assert (left @ right != right @ left).any()


def test_a_signal_on_one_coordinate_is_drawn():
    j = integer("j")
    elsewhere = [ForAll(Eq(mu[i], 0), span) for span in ((i, 1, j - 1), (i, j + 1, p))]
    claim = P(norm(Z * vector(mu)) ** 2 <= constant("c") * n * mu[j] ** 2) >= Rational(1, 2)
    result = checked(Statement("one", [1 < j, j < p, p > 100, *elsewhere], claim))
    assert result.verdict == "tested" and 0.5 < result.needed["c"] < 3


def test_a_signal_that_must_be_zero_is_pointed_out():
    silent = Statement("none", [Sum(mu[i] ** 2, (i, 1, p)) <= 0], norm(Z * vector(mu)) <= 1)
    assert "the signal was zero" in checked(silent).notes[-1]


def test_every_named_law_can_be_claimed():
    assert set(NAMED) <= set(LAWS)


def test_a_claim_does_not_depend_on_those_checked_with_it():
    statement = load("theorem-20")
    together = check_claims(statement, ["bias", "variance"], Settings(3, 0.3))
    assert together[1] == check_claims(statement, ["variance"], Settings(3, 0.3))[0]


def test_more_effort_draws_more():
    statement = Statement("norms", claims=norm(M) <= frobenius(M))
    light, heavy = (check_claims(statement, ["main"], Settings(0, e))[0] for e in (0.5, 2))
    assert heavy.points > 2 * light.points


def test_proposition_59_stands_beside_the_true_margin():
    left, right = beside_truth(load("59"), "beats the earlier bound", Settings())
    assert left.startswith("true margin / left side") and "right side" in right
    assert 0.5 < float(left.split("median ")[1].split(",")[0]) < 2


@pytest.mark.parametrize("id", ["lemma-89", "theorem-34", "theorem-45"])
def test_statements_pickle_and_print(id):
    statement = load(id)
    again = pickle.loads(pickle.dumps(statement))
    assert srepr(again.relations) == srepr(statement.relations) and again.data == statement.data
    assert all(text(each) and latex(each) for each in statement.relations)


def test_terms_read_like_the_mathematics():
    assert text(P(z.T * M * z > trace(M[:k, :k]), over=z)) == "P[z]((zᵀ·M·z) > tr(M[0:k, 0:k]))"


@pytest.mark.parametrize(
    ("build", "remedy"),
    [
        (lambda: M + 1, "identity"),
        (lambda: M[1, 2], "entry"),
        (lambda: M**0.5, "Rational"),
        (lambda: matrix("M", n, n, "nice"), "psd"),
        (lambda: rows([1, 2], [3]), "one length"),
        (lambda: trace(n), "matrix is needed"),
        (lambda: P(entry(z) == 0), "Eq"),
        (lambda: P(norm(z) > 1, over=M), "not random"),
        (lambda: Data("signs", "rademacher"), "tuple"),
        (lambda: GAUSSIAN.looking_at(norm(z) > 1), "do not depend"),
        (lambda: Statement("s", claims=norm(0.5 * M) >= 0), "Rational"),
        (lambda: Statement("s", claims=M), "relation"),
        (lambda: Statement("s", claims=Eq(M, 1)), "matrix or 0"),
        (lambda: Statement("s", claims=define("W", M) >= 0), "named"),
        (lambda: Statement("s", claims=P(norm(z)) >= 0), "relation"),
        (lambda: Statement("s", claims=norm(M) >= norm(matrix("M", k))), "rename"),
        (lambda: Statement("s", claims=Infimum(norm(M), (k, 0, 1)) >= 0), "real variable"),
        (lambda: Statement("s", claims=norm(Z) >= 0, data="gaussian"), "GAUSSIAN"),
        (
            lambda: Data("?", ("cauchy",)),
            "sparse",
        ),
    ],
)
def test_bad_input_names_its_remedy(build, remedy):
    with pytest.raises(InputError, match=remedy):
        build()
