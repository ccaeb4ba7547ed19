"""Eigenvalues and signals from the files that people keep them in. Nothing in a file is run."""

import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benign_sym import limits
from benign_sym.data.arguments import floats
from benign_sym.data.table import (
    Table,
    is_count_name,
    is_numbering,
    is_numeric,
    is_value_name,
    read_table,
)
from benign_sym.errors import InputError

_INDEX_NAME = re.compile(r"|#|[ijk]|id|idx|index|unnamed: 0|no\.?|rank|component|pc")
_NAME_THEM = "Add a header that names the columns, such as `eig,count` or `index,eig`."


class Column(NamedTuple):
    """Finite values with their counts. `place(r)` names the file and line of row r."""

    values: np.ndarray
    counts: np.ndarray | None
    place: Callable[[int], str]
    notes: tuple[str, ...] = ()


def read_column(path: str | Path) -> Column:
    try:
        with open(path, "rb") as file:
            data = file.read(6)
            if data == b"\x93NUMPY":
                return _from_array(str(path), read_array(path))
            data += file.read(limits.TABLE_BYTES)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limits.TABLE_BYTES:
        raise InputError(f"{path} is larger than {limits.TABLE_BYTES:,} bytes: save it as .npy.")
    return _from_table(read_table(str(path), data))


def read_array(path: str | Path) -> np.ndarray:
    try:
        with warnings.catch_warnings(action="ignore"):
            array = np.lib.format.open_memmap(path, mode="r")
    except Exception as error:  # a damaged header fails in many ways
        raise InputError(f"cannot read {path} as a .npy file of numbers: {error}") from None
    if array.size > limits.DESIGN_ENTRIES:
        raise InputError(f"{path} has over {limits.DESIGN_ENTRIES:,} entries, which is the limit.")
    return array


def _from_array(path: str, array: np.ndarray) -> Column:
    def place(row: int) -> str:
        return f"{path}, entry {row}"

    if (
        array.dtype.kind == "c"
        and not (np.abs(array.imag) > 1e-10 * np.abs(array.real).max(initial=0)).any()
    ):
        array = array.real  # numpy.linalg.eig returns complex numbers
    array = floats(array if array.shape[1:] == (2,) else array.squeeze(), path, dimensions=2)
    if array.ndim < 2:
        return Column(np.atleast_1d(array), None, place)
    square = len(array) == array.shape[1] <= limits.FEATURES_SIDE
    covariance = square and np.abs(array - array.T).max() <= 1e-6 * np.abs(array).max()
    pairs = array.shape[1] == 2 and _are_counts(array[:, 1]).all()
    if covariance and not pairs:
        note = "Read the symmetric matrix as the covariance."
        return Column(np.linalg.eigvalsh(array), None, lambda _: path, (note,))
    if pairs and not covariance and not is_numbering(array[:, 0]):
        return Column(array[:, 0], array[:, 1], place, ("Read the columns as eig, count.",))
    raise InputError(
        f"{path} has shape {array.shape}, which is ambiguous: save a list of eigenvalues. If its "
        "rows are observations, use --features or Spectrum.from_features."
    )


def _from_table(table: Table) -> Column:
    if len(table.lines) == 1 and len(table.columns) > 2 and not table.names:
        table.lines *= len(table.columns)
        table.columns = [[column[0] for column in table.columns]]
    used, ignored = _roles(table)
    values, *rest = table.numbers(*used)
    counts = rest[0] if rest else None
    if not (finite := np.isfinite(values)).all():
        row = int(finite.argmin())
        raise table.error(row, f"{values[row]} is not finite. Correct it, or remove the line.")
    if counts is not None and not (whole := _are_counts(counts)).all():
        row = int(whole.argmin())
        advice = "" if table.names else f" {_NAME_THEM}"
        raise table.error(row, f"the count {counts[row]:g} is not a whole number above 0.{advice}")
    notes = table.notes + [f"Ignored the column {table.names[c][:40]!r}." for c in ignored]
    if counts is not None and not table.names:
        notes.append("Read the columns as eig, count.")
    return Column(values, counts, lambda row: f"{table.path}:{table.lines[row]}", tuple(notes))


def _roles(table: Table) -> tuple[list[int], list[int]]:
    """The column of values, then that of counts if any; and the columns of other numbers."""
    columns = list(range(len(table.columns)))
    names: list[str | None] = [*table.names] or [None] * len(columns)
    while len(columns) > 1 and _is_index(table, columns, names[columns[0]]):
        for row, label in enumerate(table.columns[columns.pop(0)]):
            if label.lower().startswith(("total", "sum", "mean", "trace")):
                raise table.error(row, f"{label[:40]!r} is no eigenvalue: remove the line.")
    counts = [c for c in columns if is_count_name(names[c] or "")]
    others = [c for c in columns if c not in counts]
    values = [c for c in others if is_value_name(names[c] or "")] or others
    if len(values) == 1 and len(counts) <= 1:
        ignored = [c for c in others if c not in values]
        doubtful = [c for c in ignored if not _INDEX_NAME.fullmatch(names[c] or "")]
        if counts or not any(all(map(str.isdigit, table.columns[c])) for c in doubtful):
            return values + counts, ignored
    if len(columns) == 2 and names[columns[1]] in (None, "1", "n", "m", "size", "num", "number"):
        return columns, []
    raise table.error(0, f"the layout of these {len(names)} columns is ambiguous. {_NAME_THEM}")


def _is_index(table: Table, columns: list[int], name: str | None) -> bool:
    """Whether the first of these columns numbers or labels the rows."""
    cells = table.columns[columns[0]]
    if name is not None and (is_value_name(name) or is_count_name(name)):
        return False
    if (name is not None and _INDEX_NAME.fullmatch(name)) or not any(map(is_numeric, cells)):
        return True
    if not all(map(is_numeric, cells)) or not is_numbering(first := table.numbers(columns[0])[0]):
        return False
    if table.names and is_count_name(table.names[columns[1]]) and len(columns) == 2:
        return False
    if table.names and is_value_name(table.names[columns[1]]):
        return True
    if len(columns) == 2 and first.min() == 1 and _are_counts(table.numbers(columns[1])).all():
        raise table.error(0, f"the first column is ambiguous: row numbers, or values? {_NAME_THEM}")
    return True


def _are_counts(column: np.ndarray) -> np.ndarray:
    return (column >= 1) & (column == np.floor(column)) & np.isfinite(column)
