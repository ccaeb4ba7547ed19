"""Statements as tests of a paper's own repository."""

from pathlib import Path
from typing import Any, Literal

from benign_sym.api import Targets, check
from benign_sym.errors import InputError
from benign_sym.language.load import load_targets
from benign_sym.language.statement import Statement
from benign_sym.report.views import Checked
from benign_sym.results import Verdict


def statements_in(*targets: str | Path) -> list[Statement]:
    """The statements of some files or folders, to parametrize a test with."""
    loaded = load_targets(targets)
    if loaded.errors:
        raise InputError("\n".join(loaded.errors))
    return loaded.statements


def assert_holds(
    target: Targets, require: Literal["tested", "proved"] = "tested", **options: Any
) -> None:
    """Fail, with the report and its counterexample, where `check --require` would exit 1."""
    __tracebackhide__ = True  # pytest then points at the caller
    if require not in ("tested", "proved"):
        raise InputError(f'require is "tested" or "proved", not {require!r}')
    result = check(target, **options)
    checked = [result] if isinstance(result, Checked) else result
    if failed := [x for x in checked if not (x and x.verdict.rank >= Verdict(require).rank)]:
        raise AssertionError("\n".join([f"not {require}:", *map(repr, failed)]))
