"""Finds statements: in a user's files and folders, and in the catalogue, through one loader."""

import difflib
import re
import runpy
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from benign_sym import limits
from benign_sym.errors import InputError
from benign_sym.language.statement import Statement

Target = Statement | str | int | Path
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the catalogue inside the package; a checkout has it beside the package.
CATALOGUE = _PACKAGE / "lemmas" if (_PACKAGE / "lemmas").is_dir() else _PACKAGE.parent / "lemmas"


@dataclass
class Loaded:
    """The statements that loaded, and one message for each target that did not."""

    statements: list[Statement] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def load_targets(targets: Iterable[str | Path]) -> Loaded:
    """Load each of `all`, an id, a file or a folder. One bad file does not cost the others."""
    loaded, files = Loaded(), {}
    for target in targets:
        try:
            files.update({path.resolve(): path for path in _files(str(target))})
        except InputError as error:
            loaded.errors.append(str(error))
    by_id: dict[str, Statement] = {}
    for path in files.values():
        try:
            statements = load_file(path)
        except InputError as error:
            loaded.errors.append(str(error))
            continue
        for statement in statements:
            first = by_id.setdefault(statement.id, statement)
            if first is not statement:
                here, there = ("{}:{}".format(*s.origin) for s in (statement, first))
                loaded.errors.append(f"{here}: the id {statement.id!r} is already used at {there}")
    loaded.statements = list(by_id.values())
    return loaded


def statements_in(*targets: str | Path) -> list[Statement]:
    """The statements of some targets. Raises InputError if any of them does not load."""
    loaded = load_targets(targets)
    if loaded.errors:
        raise InputError("\n".join(loaded.errors))
    return loaded.statements


def named_by(target: Target) -> list[Statement]:
    if not isinstance(target, Target):
        raise InputError(f"expected a Statement, an id or a path, not a {type(target).__name__}")
    return [target] if isinstance(target, Statement) else statements_in(str(target))


def load(target: Target) -> Statement:
    """The one statement that an id or a file names."""
    statements = named_by(target)
    if len(statements) > 1:
        raise InputError(f"{target} names {len(statements)} statements, not one")
    return statements[0]


def from_catalogue(id: str) -> Statement | None:
    """By exact id alone, so that a name from a data file can never lead to another file."""
    path = catalogue_files().get(id)
    return load_file(path)[0] if path else None


def load_file(path: Path) -> list[Statement]:
    """Run a statement file, and return the statements that it defines at module level."""
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"the file is larger than {limits.FILE_BYTES:,} bytes")
        # What the file prints must not mix with JSON on stdout.
        with redirect_stdout(sys.stderr), _importing_from(path.parent):
            namespace = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise InputError(f"{path}:{_line_of(error, path)}: {_cause(error)}") from None
    found = {id(s): s for s in _among(namespace.values()) if s.origin.file == str(path)}
    printed = {id(erratum.printed) for s in found.values() for erratum in s.errata}
    statements = [statement for key, statement in found.items() if key not in printed]
    if not statements:
        raise InputError(f"{path}:1: no statement here; assign one, as in `lemma = Statement(...)`")
    return statements


@cache
def catalogue_files() -> dict[str, Path]:
    """The catalogue by id, in the thesis's order. A file is named after the result it holds."""
    files = {path.stem.replace("_", "-"): path for path in _python_files(CATALOGUE)}
    return dict(sorted(files.items(), key=lambda item: int(item[0].rpartition("-")[2])))


def _files(target: str) -> list[Path]:
    path, catalogue = Path(target), catalogue_files()
    if target.lower() == "all":
        return list(catalogue.values())
    wanted = re.sub(r"[\s_.-]+", "-", target.strip().lower())
    for id, file in catalogue.items():
        if wanted in (id, id.replace("-", ""), id.rpartition("-")[2]):
            return [file]
    if target and path.is_dir():
        if not (files := _python_files(path)):
            raise InputError(f"{target}: this folder has no .py file")
        return files
    if path.suffix.lower() == ".py":
        if not path.is_file():
            raise InputError(f"{target}: no such file")
        return [path]
    if path.is_file():
        raise InputError(f"{target}: statements are read from .py files")
    same_number = [id for id in catalogue if re.findall(r"\d+", id) == re.findall(r"\d+", wanted)]
    near = same_number or difflib.get_close_matches(wanted, catalogue, cutoff=0.5)
    advice = f"did you mean {' or '.join(near)}?" if near else "`list` shows the catalogue"
    raise InputError(f"{target!r} is no result, file or folder; {advice}")


def _python_files(folder: Path) -> list[Path]:
    """Names that start with `_` or `.` are helpers and tool folders, not statements."""
    return sorted(
        path
        for path in folder.rglob("*.py")
        if not any(name.startswith(("_", ".")) for name in path.relative_to(folder).parts)
    )


def _among(values: Iterable[object]) -> Iterator[Statement]:
    for value in values:
        group = list(value.values()) if isinstance(value, dict) else value
        members = group if isinstance(group, (list, tuple)) else [value]
        yield from (member for member in members if isinstance(member, Statement))


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a file import its neighbours, and forget them: the next folder may reuse their names."""
    home, before = str(folder.resolve()), set(sys.modules)
    sys.path.insert(0, home)
    try:
        yield
    finally:
        sys.path.remove(home)
        for name in set(sys.modules) - before:
            if getattr(sys.modules[name], "__file__", None) == str(Path(home, f"{name}.py")):
                del sys.modules[name]


def _line_of(error: BaseException, path: Path) -> int:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return error.lineno or 1
    frames = traceback.extract_tb(error.__traceback__)
    return next((f.lineno or 1 for f in reversed(frames) if f.filename == str(path)), 1)


def _cause(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, TypeError) and "truth value" in str(error):
        return (
            "Python cannot decide a relation: write And(a <= b, b <= c) for a chain or for `and`, "
            "Or for `or`, and Min and Max for min and max"
        )
    if isinstance(error, RecursionError):
        return f"the expression is nested more than {limits.EXPRESSION_DEPTH} deep"
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
