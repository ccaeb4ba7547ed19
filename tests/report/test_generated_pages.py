import runpy
from pathlib import Path

GENERATOR = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "generate.py"))


def test_the_generated_pages_are_current():
    for path, text in GENERATOR["pages"]().items():
        assert path.read_text("utf-8") == text, "run `python docs/generate.py`"


def test_long_formulas_are_cut_to_where_they_differ():
    same = " + ".join("abcdefgh")
    printed, repaired = GENERATOR["excerpts"](f"{same} + 1 + {same}", f"{same} + 2 + {same}")
    assert (printed, repaired) == tuple(f"… + g + h + {x} + a + b + …" for x in (1, 2))
