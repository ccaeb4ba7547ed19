import json
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

from benign_sym.cli import commands

FALSE = "s = Statement('mine', claims=Sum(eig[i], (i, 1, p)) <= 2 * eig[1], title=%r)"


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def test_help_loads_no_mathematics(run_script):
    code = "import sys, benign_sym.cli; print({'sympy', 'numpy'} & sys.modules.keys())"
    assert run_script(code).stdout == "set()\n"


def test_a_long_run_that_passes_prints_only_its_summary(write):
    text = """
    def repaired(j):
        printed = Statement(f"printed-{j}", claims=n > 1)
        return Statement(f"lemma-{j}", claims=n >= 1, errata=[printed])
    many = [repaired(j) for j in range(12)]
    """
    result = run("check", write("many.py", text), "--jobs", 1)
    numbers = ", ".join(map(str, range(12)))
    assert result.exit_code == 0 and len(result.stdout.splitlines()) < 8
    assert f"proved: lemma {numbers}" in result.stdout
    assert f"refuted: lemma {numbers}" in result.stdout


def test_an_erratum_is_shown_beside_its_repair():
    result = run("check", "Lemma 27")
    assert result.exit_code == 0
    assert "lemma-27  proved" in result.stdout and "as printed: refuted" in result.stdout


def test_a_false_bound_exits_1_with_its_counterexample_as_json(write):
    result = run("check", write("mine.py", "print('noise')\n" + FALSE % ""), "--json", "--seed", 3)
    saved = json.loads(result.stdout)
    [claim] = saved["statements"][0]["claims"]
    assert (result.exit_code, saved["format"], saved["seed"]) == (1, 1, 3)
    assert sum(Fraction(block["count"]) for block in claim["counterexample"]["blocks"]) == 3


def test_an_erratum_that_is_not_shown_exits_1(write):
    source = "s = Statement('a', claims=n >= 1, errata=[Statement('b', claims=n >= 0)])"
    result = run("check", write("mine.py", source))
    assert result.exit_code == 1 and "NOT shown" in result.stdout


def test_require_proved():
    assert run("check", "13", "--require", "proved").exit_code == 0
    assert run("check", "89", "--require", "proved").exit_code == 1


def test_a_bad_file_exits_2_and_the_others_are_checked(write):
    result = run("check", write("bad.py", "s = Statement('a', claims=lam <= 0.5)"), "13")
    assert result.exit_code == 2 and "lemma-13  proved" in result.stdout
    assert "bad.py:4" in result.stderr and 'Rational("0.5")' in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["check"],
        ["check", "lemma-999"],
        ["check", "13", "--effort", "nan"],
        ["check", "13", "--html", "no/such/folder/report.html"],
        ["check", "13", "--resume", "."],
        ["verify", "missing.json"],
        ["show", "nothing"],
    ],
)
def test_bad_usage_exits_2_before_any_work(arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout.strip()) == (2, "") and result.stderr


@pytest.mark.parametrize("command", ["check", "show", "list"])
def test_a_title_stays_text(write, command):
    result = run(command, write("mine.py", FALSE % "[bold]x[/] \x1b[2J"))
    assert "[bold]x[/] \\x1b[2J" in result.stdout


def test_show_prints_hypotheses_definitions_and_a_proof():
    assert "Λ = λ + Σ(λ[i], i = k + 1..p)" in run("show", "41").stdout
    assert json.loads(run("show", "41", "--json").stdout)["statements"][0]["given"]["few spikes"]
    assert run("show", "13", "--proof").stdout.count("The hypotheses are met at") == 5


def test_sharpen_json(write):
    saved = json.loads(
        run("sharpen", write("m.py", "s = Statement('a', [], n <= 4 * n**2)"), "--json").stdout
    )
    assert saved["statements"][0]["claims"][0]["ratio"] == pytest.approx(0.25)


def test_verify_exits_by_what_it_finds(tmp_path):
    saved = tmp_path / "run.json"
    saved.write_text(run("check", "27", "--json").stdout, encoding="utf-8")
    assert run("verify", saved).exit_code == 0
    saved.write_text(saved.read_text("utf-8").replace('"refuted"', '"proved"'), encoding="utf-8")
    assert run("verify", saved).exit_code == 1


def test_a_folder_named_lemmas_is_never_imported(tmp_path, write):
    write("lemmas/__init__.py", "raise SystemExit('imported')")
    command = [sys.executable, "-m", "benign_sym", "check", "13"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
