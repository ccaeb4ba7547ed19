"""Every result holds, shows its errata, replays, can be fuzzed, and fails when it is broken."""

import runpy
from contextlib import suppress
from pathlib import Path

import pytest
from flint import arb
from hypothesis import given, settings

from benign_sym import InputError, check, load, verify
from benign_sym.checking.engines import engine_of
from benign_sym.checking.values import constants_in
from benign_sym.evaluate import Batch, Finding, Unknown, float_value, judge, mpmath_value, value
from benign_sym.language.load import catalogue_files
from benign_sym.language.statement import Part
from benign_sym.strategies import points

FILES = catalogue_files()
MUTATIONS = {
    id: change
    for path in sorted(Path(__file__).with_name("mutations").glob("*.py"))
    for id, change in runpy.run_path(path)["MUTATIONS"].items()
}
IRRATIONAL = "proposition-65"  # its signal is a root of 2 eig / pi
SPECTRAL = [10, 13, 25, 27, 29, 30, 40, 41, 47, 48, 56, 59, 62, 64, 90]


def test_the_catalogue_is_whole():
    assert len(FILES) == 101 and MUTATIONS.keys() == FILES.keys()


@pytest.mark.parametrize("id", FILES)
def test_the_result_holds_and_its_run_replays(id, tmp_path):
    result = check(id)
    assert result.id == id and result.statement.title and result.statement.source
    assert result, result
    assert result.verdict == "proved" or int(id.split("-")[1]) not in SPECTRAL, result
    (tmp_path / "run.json").write_text(result.to_json(), encoding="utf-8")
    assert verify(tmp_path / "run.json")


@pytest.mark.parametrize("id", MUTATIONS)
def test_the_check_fails_when_the_result_is_broken(id, tmp_path):
    source, (old, new) = FILES[id].read_text("utf-8"), MUTATIONS[id]
    assert source.count(old) == 1
    (tmp_path / "broken.py").write_text(source.replace(old, new), encoding="utf-8")
    result = check(load(tmp_path / "broken.py").variant(id))
    assert result.verdict.fails, result


def test_hypotheses_with_no_rational_point_get_a_clear_error():
    with pytest.raises(InputError, match="rational"):
        points(IRRATIONAL)


@pytest.mark.parametrize("id", [id for id in FILES if id != IRRATIONAL])
def test_drawn_points_meet_the_hypotheses_and_the_claims(id):
    statement = load(id)
    names = [
        name for name in statement.claims if engine_of(statement, name) in ("plain", "constants")
    ]
    parts = [part for name in names for part in statement.parts(name)]

    @settings(max_examples=15 if parts else 3)
    @given(points(statement))
    def fuzz(point):
        assert judge(Part(statement.standing, statement.standing[0]), point) is Finding.HOLDS
        for part in parts:
            if not constants_in(part):
                assert judge(part, point) not in (Finding.FAILS, Finding.UNDEFINED)
            if judge(part, point) is Finding.HOLDS and part.conclusion.is_Relational:
                agree(part.conclusion.lhs, point)

    fuzz()


def agree(expression, point):
    exact = arb(value(expression, point, 512))
    with suppress(Unknown):  # balls alone cannot take the floor of an integer
        assert exact.overlaps(arb(value(expression, point, 512, rationals=False)))
    if point.p <= 30 and abs(exact) < 1e300:
        expected = float(mpmath_value(expression, point, 80))
        assert float(exact) == pytest.approx(expected, rel=1e-9, abs=1e-60)
        assert float_value(expression, Batch.of([point]))[0] == pytest.approx(expected, rel=1e-2)
