"""Statements as tests of a paper's own repository."""

from typing import Any, Literal

from benign_sym.api import Targets, check
from benign_sym.errors import InputError
from benign_sym.language.load import statements_in
from benign_sym.report.views import Checked
from benign_sym.results import Verdict

__all__ = ["assert_holds", "statements_in"]


def assert_holds(
    target: Targets, require: Literal["tested", "proved"] = "tested", **options: Any
) -> None:
    """Fail, with the report and its counterexample, where `check --require` would exit 1."""
    __tracebackhide__ = True  # pytest then points at the caller
    if require not in ("tested", "proved"):
        raise InputError(f'require is "tested" or "proved", not {require!r}')
    result = check(target, **options)
    checked = [result] if isinstance(result, Checked) else result
    if failed := [x for x in checked if not x.result.meets(Verdict(require))]:
        raise AssertionError("\n".join([f"not {require}:", *map(repr, failed)]))
