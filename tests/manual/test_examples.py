"""The examples, the corpus and the code in the manual all run as they say."""

import re
from pathlib import Path

import pytest

from benign_sym import check
from benign_sym.language.load import load_targets

ROOT = Path(__file__).parents[2]
OUTSIDE = load_targets([ROOT / "examples", ROOT / "benchmarks" / "corpus"])


def test_each_lemma_has_a_twin():
    ids = {statement.id for statement in OUTSIDE.statements}
    assert not OUTSIDE.errors and len(ids) == 2 * (15 + 40)
    assert all(id.endswith("-twin") or f"{id}-twin" in ids for id in ids)


@pytest.mark.parametrize("statement", OUTSIDE.statements, ids=lambda statement: statement.id)
def test_the_lemma_holds_and_its_twin_is_refuted(statement):
    result = check(statement)
    assert result.verdict == "refuted" if statement.id.endswith("-twin") else result, result


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda x: x.name
)
def test_the_code_and_the_links_of_a_page_work(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!http)([^)#\s]+\.\w+)[^)]*\)", text):
        assert (page.parent / link).exists(), link
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    namespace = {"__name__": "manual"}
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(compile(block, page.name, "exec"), namespace)
