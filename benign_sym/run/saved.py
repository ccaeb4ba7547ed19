"""Runs as JSON. A saved run is data: nothing in it is ever executed."""

import json
from collections.abc import Iterable
from pathlib import Path

import msgspec

from benign_sym import limits
from benign_sym.checking.verify import Replay, replay
from benign_sym.errors import InputError
from benign_sym.language.load import from_catalogue
from benign_sym.language.statement import Statement
from benign_sym.results import FORMAT, Run, SharpRun


class _Stamp(msgspec.Struct):
    format: int


def to_json(run: Run | SharpRun) -> str:
    """In ASCII, which survives any shell's redirection."""
    return json.dumps(msgspec.to_builtins(run), separators=(",", ":"))


def read_run(path: str | Path) -> Run:
    try:
        if Path(path).stat().st_size > limits.RUN_BYTES:
            raise ValueError(f"it is larger than {limits.RUN_BYTES:,} bytes")
        content = json.loads(Path(path).read_bytes())
        if (found := msgspec.convert(content, _Stamp).format) == FORMAT:
            return msgspec.convert(content, Run)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a whole run saved by `check --json`: {error}") from None
    raise InputError(f"{path} has format {found}, and this version reads format {FORMAT}")


def replay_run(path: str | Path, statements: Iterable[Statement]) -> list[Replay]:
    """Replay a saved run against these statements; other ids are looked up in the catalogue."""
    known = {statement.id: statement for statement in statements}
    replays: list[Replay] = []
    for result in read_run(path).statements:
        if (statement := known.get(result.id) or from_catalogue(result.id)) is None:
            raise InputError(f"no statement has the id {result.id!r}: give its file as a target")
        replays += replay(statement, result)
    return replays
