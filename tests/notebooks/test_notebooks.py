"""The notebooks run, and show what their prose says."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[2] / "notebooks"
# The number of figures; what the outputs say, in order; and what holds after the last cell.
EXPECTED = {
    "1-tour": (1, ["lemma-41  proved", "Hence V ≤ 2", "Every claim holds", "is benign"], "result"),
    "2-your-own-lemma": (
        1,
        [
            "tail-share  refuted",
            "lam = -",
            "repaired  proved",
            ", sharp",
            "Counterexample",
            "proved",
        ],
        "set(result.ablation.values()) == {'refuted'}",
    ),
    "3-bounds-against-ridge": (
        3,
        [],
        "lams[(runs.bias + 16 * runs.variance).mean(0).argmin()] < 0 < lams[risk.argmin()]",
    ),
    "4-classification": (
        1,
        ["proved  left ≤", "doubted  right ≤"],
        "all(path[size] for size in sizes) and sides.left.iloc[-1] > 16 * sides.right.iloc[-1]",
    ),
    "5-errata": (
        0,
        ["printed: refuted", "mpmath", "False or undefined", "claim holds", "printed: doubted"],
        "result",
    ),
}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_what_it_says(path, tmp_path, monkeypatch):
    figures, phrases, fact = EXPECTED[path.stem]
    monkeypatch.delenv("MPLBACKEND", raising=False)
    book = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in book.cells)
    book.cells.append(nbformat.v4.new_code_cell(f"assert {fact}"))
    NotebookClient(book, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if "Warning" in output.get("text", "")]
    bundles = [output.data for output in outputs if "data" in output]
    assert all(bundle.keys() - {"text/plain"} for bundle in bundles)
    assert sum("image/png" in bundle for bundle in bundles) == figures
    text = "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)
    assert re.search(".*".join(map(re.escape, phrases)), text, re.DOTALL), text
