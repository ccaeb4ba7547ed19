"""Imports run one way, in the order that docs/architecture.md lists."""

import re
from pathlib import Path

import benign_sym

PACKAGE = Path(benign_sym.__file__).parent
TABLE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text("utf-8")
ORDER = [
    name for row in re.findall(r"^\| (`.*?) \|", TABLE, re.M) for name in re.findall(r"\w+", row)
]


def test_no_layer_imports_a_later_one():
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if layer not in ("__init__", "__main__", "lemmas"):
            used = re.findall(r"from benign_sym(?:\.| import )([a-z]\w*)", path.read_text("utf-8"))
            assert [name for name in used if ORDER.index(name) > ORDER.index(layer)] == [], path
