import json
import os
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from html import unescape
from html.parser import HTMLParser

import pytest
from sympy import Rational, Sum

from benign_sym import Erratum, InputError, Statement, check, compare, evaluate_at, sharpen
from benign_sym.language.load import load_targets
from benign_sym.language.sheet import Sheet, changes
from benign_sym.notation import constant, define, eig, i, n, p, real
from benign_sym.random_data import ANY_MATRIX, matrix, trace
from benign_sym.report import ladders
from benign_sym.report.html import page
from benign_sym.report.mathml import typeset
from benign_sym.results import Ladder, Settings

MARKUP = (
    """<img src=x id=planted></title>"'><script id=planted></script> $x$ }{ \\href{a}{b} &lt;"""
)
TAGS = re.compile(
    r"m[a-z]+|html|head|meta|title|style|script|body|main|section|h[123]|p|b|a|div|span|pre|w?br"
    r"|details|summary|table|col|colgroup|t[rdh]|input|select|option|output|figure|figcaption"
    r"|svg|path|polyline|circle|text"
)
total = define("T", Sum(eig[i], (i, 1, p)))
x = real("x")


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def assert_inert(html, scripts=0):
    parsed = Parsed(html)
    assert all(map(TAGS.fullmatch, parsed.tags)) and parsed.tags.count("script") == scripts
    for name, content in parsed.attributes:
        assert name != "src" and not name.startswith("on") and content != "planted"
        assert name != "href" or re.fullmatch(r"#s\d+", content)
    return parsed.text


@pytest.fixture(scope="module")
def report():
    printed = Statement("printed", claims={MARKUP: total <= eig[1]})
    marked = Statement(
        "marked<b>",
        given={MARKUP + "2": n >= 2},
        implicit={"left to context": p >= 2},
        claims={MARKUP: define(MARKUP, eig[1]) <= define("U", total, latex=MARKUP)},
        title=MARKUP,
        note=MARKUP + "\x1b\ud800",
        source=MARKUP,
        errata=[Erratum(printed, MARKUP)],
    )
    growing = Statement("growing", claims=total <= constant("c") * eig[1], title="Lost factor")
    false = Statement("too-small", claims=total <= p * eig[p], title="Smallest eigenvalue")
    return check([marked, growing, false], ablate=True, effort=0.3)


@pytest.fixture(scope="module")
def saved(report, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "report.html"
    report.to_html(path)
    return path


def test_the_page_has_the_evidence_and_users_text_stays_text(report, saved):
    html = saved.read_text("utf-8")
    text = assert_inert(html, scripts=1)
    assert [each.verdict for each in report] == ["proved", "doubted", "refuted"]
    assert text.count(MARKUP) >= 8 and "\x1b" not in html
    assert report["too-small"].counterexample.script in text
    for words in ("Hence", "implicit", "As printed: refuted", "not needed", "decades searched"):
        assert words in text
    assert "<polyline" in html and "data-differs=" in html and "://" not in html


def test_load_errors_are_on_the_page(report):
    html = page([(report[2].statement, report[2].result)], Settings(7), [MARKUP])
    assert MARKUP in assert_inert(html, scripts=1) and "seed 7" in html


def test_each_result_is_typeset_in_a_notebook(report):
    marked, false = report[0], report["too-small"]
    views = [report, marked, marked[MARKUP], marked.proof, marked[MARKUP].proof]
    views += [false.counterexample, false["main"].counterexample]
    views += [sharpen(marked.statement, effort=0.2), compare(total, 2 * total, effort=0.2)]
    views += [evaluate_at(marked.statement, [2, 1], n=2)]
    for view in views:
        assert "<math" in view._repr_html_()
        assert_inert(view._repr_html_())
    assert "<mi>T</mi>" in false.counterexample._repr_html_()
    assert "∑" not in false.counterexample._repr_html_()


def test_tables_convert_to_pandas(report):
    frame = report.to_pandas()
    assert list(frame.verdict) == ["proved", "refuted", "doubted", "refuted"]
    assert list(frame.form) == ["stated", "printed", "stated", "stated"]
    blocks = report["too-small"].counterexample.to_pandas()
    assert (blocks["count"] * blocks.eig).sum() > blocks["count"].sum() * blocks.eig.min()


def test_a_missing_pandas_names_the_extra(report, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(InputError, match=r"benign-sym\[pandas\]"):
        report.to_pandas()


@pytest.mark.parametrize("kind", ["any", "symmetric", "pd", "orthonormal"])
def test_the_matrix_shown_is_the_one_that_breaks_the_claim(kind):
    small = Statement("s", claims=trace(matrix("M", 2, 2, kind)) <= 0, data=ANY_MATRIX)
    example = check(small, effort=0.2).counterexample
    cells = [Parsed(cell).text for cell in re.findall("<mtd.*?</mtd>", example._repr_html_())]
    first, _, _, last = (Fraction(re.sub("·10", "e", cell.replace("−", "-"))) for cell in cells)
    assert float(first + last) == pytest.approx(float(example.left), rel=1e-3)


@pytest.mark.parametrize(
    "tex",
    [
        r"\href{javascript:void(0)}{x}",
        r"\style{position:fixed}{x}",
        r"\def\a{\a\a}\a",
        r"x$ <b>bold</b> $",
        r"x}\end{array}{",
        r"\left( x",
        "y\\",
    ],
)
def test_latex_that_is_more_than_symbols_gives_way_to_the_name(tex):
    shown = Statement("s", claims=define("W", x, latex=tex) >= 0)._repr_latex_()
    assert tex not in shown and r"W \geq 0" in shown and shown.count("$") == 2


@pytest.mark.parametrize(
    "tex", [r"\text{<script>x</script>}", "a<b>c", r"\href{x}{y}", r"\unicode{3C}b\unicode{3E}"]
)
def test_mathml_holds_no_markup_of_the_latex(tex):
    assert set(Parsed(typeset(tex)).tags) <= {"math", "mrow", "mi", "mo", "wbr"}
    assert_inert(typeset(tex))


def test_every_formula_of_the_catalogue_is_typeset():
    for statement in load_targets(["all"]).statements:
        sheet = Sheet(statement)
        assert all(changes(Sheet(e.printed), sheet) for e in statement.errata), statement.id
        for each in (sheet, *(Sheet(erratum.printed) for erratum in statement.errata)):
            for row in each.rows:
                html = typeset(each.latex(row.phrase))
                assert "<code>" not in html and "\\" not in html, (statement.id, row)
        assert max(map(len, statement._repr_latex_().split("\n"))) < 5120, statement.id
        for named in sheet.notation.definitions:
            assert named.latex in sheet.notation.latex(named), (statement.id, named.latex)


def test_a_change_pairs_the_lines_that_differ():
    printed = Statement("a", {"low": x > 0, "same": x < 9}, {"old name": x**2 >= x})
    claims = {"other": x <= 9, "new name": x**2 >= x / 2}
    repaired = Statement("b", {"low": x > Rational(1, 2), "same": x < 9, "more": n > 1}, claims)
    found = changes(Sheet(printed), Sheet(repaired))
    names = [tuple(row and row.name for row in change) for change in found]
    assert names == [("low", "low"), ("old name", "new name"), (None, "more")]


def test_a_ladder_is_drawn_whatever_its_values():
    steep = ladders.plot(Ladder("n", "c", [(1, 1), (2, 1e3), (3, 1e6), (4, float("inf"))]))
    assert steep.y.logarithmic and steep.y.places == [86, 48, 10]
    assert ladders.plot(Ladder("n", "c", [(1, 0)])).points == [(140, 48)]
    assert ladders.plot(Ladder("n", "c", [(1, 2), (2, 2.02)])).y.places == [10.8, 10]
    assert ladders.plot(Ladder("n", "c", [(1, float("nan"))])) is None


DRIVER = """<script>
const visible = (query) => [...document.querySelectorAll(query)]
  .filter((node) => node.offsetHeight).map((node) => node.dataset.section || node.id);
function choose(id, content) {
  const field = document.getElementById(id);
  field.value = content;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  return [visible("tr[data-section]"), visible("main > section")];
}
const [above, below] = [...document.querySelector("#s1 munderover").children].slice(1).reverse();
const seen = {
  planted: document.querySelectorAll("#planted, img").length,
  heading: document.querySelector("h2").textContent,
  stacked: above.getBoundingClientRect().bottom < below.getBoundingClientRect().top,
  steps: [choose("verdict", "refuted"), choose("verdict", "errata"), choose("verdict", ""),
          choose("text", "LOST fact"), choose("verdict", "proved")],
};
document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
</script></body>"""


def in_chromium(path, profile):
    if not (shutil.which("chromium") or os.environ.get("CI")):
        pytest.skip("chromium is not installed")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync"
    flags += " --disable-background-networking --disable-component-update --dump-dom"
    flags += " --no-sandbox" * (os.geteuid() == 0)
    command = ["chromium", *flags.split(), f"--user-data-dir={profile}", path.as_uri()]
    return subprocess.run(command, capture_output=True, check=True, timeout=180).stdout.decode()


def test_the_script_runs_under_the_pages_own_policy(saved, tmp_path):
    assert "3 of 3 shown</output>" in in_chromium(saved, tmp_path / "profile")


def test_the_filter_works_in_a_browser_and_a_title_stays_text(saved, tmp_path):
    # Without the policy, which would stop the driver and could hide a failure to escape.
    html = re.sub(r"<meta http-equiv.*\n", "", saved.read_text("utf-8"))
    (driven := tmp_path / "driven.html").write_text(html.replace("</body>", DRIVER), "utf-8")
    seen = json.loads(unescape(in_chromium(driven, tmp_path / "profile").split("SEEN")[1]))
    assert seen["planted"] == 0 and seen["heading"].endswith(MARKUP) and seen["stacked"]
    assert seen["steps"] == [[ids] * 2 for ids in (["s3"], ["s1"], ["s1", "s2", "s3"], ["s2"], [])]
