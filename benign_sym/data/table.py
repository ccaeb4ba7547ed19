"""A text file as a table of cells, however numpy, pandas, R or a spreadsheet saved it."""

import csv
import json
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from benign_sym import limits
from benign_sym.errors import InputError

_NUMERIC = re.compile(r"[-+]?([.,]?\d[\d.,' ]*([ed][-+]?\d+)?|nan|inf(inity)?)", re.I | re.A)
_MISSING = re.compile(r"n/?a|null|none|missing|#n/a|#[A-Z/0]+[!?]", re.I)
_ROUGH = re.compile(r"[-+.,<>~=']*\d[\d.,' ]*+\S*|[-+]?(nan|inf|infinity)|", re.I)
_NAME = re.compile(r"eig\w*|lambda\w*|λ|values?|variances?|explained.variance|theta|mu", re.I)
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}([,' ]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}([.' ]\d{3})+(,\d*)?"),
}
_PLAIN = str.maketrans({"\u2212": "-", "\xa0": " ", "\u202f": " ", "\u2019": "'", "\ufeff": ""})
_PREAMBLE = 100  # lines of titles above the header


@dataclass
class Table:
    """`names` is the header in lower case, if there is one. `lines[r]` is the line of row r."""

    path: str
    names: list[str]
    columns: list[list[str]]
    lines: list[int]
    delimiter: str
    notes: list[str]

    def error(self, row: int, cause: str) -> InputError:
        return InputError(f"{self.path}:{self.lines[row]}: {cause}")

    def numbers(self, *wanted: int) -> np.ndarray:
        """These columns, read with the one decimal mark that suits them all."""
        cells = [cell for column in wanted for cell in self.columns[column]]
        marks = ".," if self.delimiter == ";" or any("," in cell for cell in cells) else "."
        readings = [_floats(cells, mark) for mark in marks]
        whole = [reading for reading in readings if len(reading) == len(cells)]
        if not whole:
            at = max(map(len, readings))
            cause = f"{cells[at][:40]!r} is not a number" if cells[at] else "a value is missing"
            if is_numeric(cells[at]):
                cause += " in the style of the others"
            raise self.error(at % len(self.lines), f"{cause}. Correct it, or remove the line.")
        if len(whole) == 2 and not np.array_equal(whole[0], whole[1], equal_nan=True):
            at = int(np.nanargmax(np.abs(np.subtract(whole[0], whole[1]))))
            raise self.error(
                at % len(self.lines),
                f"{cells[at]} is ambiguous: it may be {whole[0][at]:g} or {whole[1][at]:g}. Save "
                "the file without thousands separators, or with more than three decimals.",
            )
        return np.reshape(whole[0], (len(wanted), -1))


def is_numeric(cell: str) -> bool:
    return _NUMERIC.fullmatch(cell) is not None


def read_table(path: str, data: bytes) -> Table:
    text = data.decode(json.detect_encoding(data), errors="replace")
    text = text if text.isascii() else text.translate(_PLAIN)
    if "\0" in text:
        raise InputError(f"{path} is not text: save the numbers as .csv or .npy.")
    if sum(map(text.count, "\n\r,;\t ")) > limits.TABLE_CELLS:
        raise InputError(f"{path} has over {limits.TABLE_CELLS:,} cells: save it as .npy.")
    numbers, lines, comment = _content(text)
    if not lines:
        raise InputError(f"{path}:1: the file holds no numbers.")
    delimiter = _delimiter(lines[-_PREAMBLE:])
    top = _split(path, lines[:_PREAMBLE], numbers, delimiter)
    start = next((r for r, row in enumerate(top) if _is_data(top[r - 1] if r else [], row)), None)
    if start is None:
        raise InputError(f"{path}:{numbers[0]}: no line of numbers follows {lines[0][:40]!r}.")
    header = top[start - 1] if start else _split(path, [comment], numbers, delimiter)[0]
    names = [name.lower() for name in header]
    if len(names) > 1 and not any(names[1:]) and not _NAME.fullmatch(names[0]):
        names = []  # a title, padded with empty cells
    # A title that holds a number might be a damaged first value, so the user is told.
    doubtful = [r for r in range(start) if re.search(r"\d", lines[r]) and not _is_unnamed(top[r])]
    notes = [f"Took line {numbers[r]} as a title: {lines[r][:40]!r}." for r in doubtful]
    numbers, lines = numbers[start:], lines[start:]
    if delimiter == "," and _has_decimal_commas(path, numbers, lines, names):
        return Table(path, [], [[line.strip() for line in lines]], numbers, ",", notes)

    rows = _split(path, lines, numbers, delimiter)
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if len(names) > width and any(map(is_count_name, names)) and delimiter != " ":
        width = len(names)
    table = Table(path, [], [], numbers, delimiter, notes)
    for r, row in enumerate(rows):
        if any(row[width:]):
            raise table.error(r, f"{lines[r][:40]!r} has more cells than the other lines.")
        row += [""] * (width - len(row))
    named = (
        any(names) and len(names) <= width and (len(names) == width or not any(r[-1] for r in rows))
    )
    for c, name in enumerate((names if named else []) + [""] * (width - named * len(names))):
        if any(column := [row[c] for row in rows]) or name or c == 0:
            table.columns.append(column)
            table.names += [name] * named
    return table


def _content(text: str) -> tuple[list[int], list[str], str]:
    """The lines that hold something, their numbers, and the last comment above them."""
    lines: list[str] = []
    numbers, comment = [], ""
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not (bare := line.strip(" \t,;\x1a")) or bare.isspace():
            continue
        if bare[0] in "#%" and not _MISSING.fullmatch(re.split("[,;\t]", bare)[0]):
            comment = comment if lines else bare.lstrip("#% ")
        else:
            numbers.append(number)
            lines.append(line.partition(" #")[0].strip(" []"))
    return numbers, lines, comment


def _delimiter(lines: list[str]) -> str:
    """The one that most lines with a digit use. A blank stands for any run of blanks."""

    def used(line: str) -> str:
        line = re.sub('"[^"]*"', "0", line)
        if ";" in line or "\t" in line.strip():
            return ";" if ";" in line else "\t"
        if re.fullmatch(r"[\d+-][\d,eE+-]*(?<!,)( +[\d+-][\d,eE+-]*(?<!,))+", line):
            return " "
        return "," if "," in line else " "

    votes = Counter(used(line) for line in reversed(lines) if re.search(r"\d", line))
    return votes.most_common(1)[0][0] if votes else " "


def _split(path: str, lines: list[str], numbers: list[int], delimiter: str) -> list[list[str]]:
    rows = []
    for number, line in zip(numbers, lines, strict=False):
        if '"' in line:
            try:
                row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise InputError(f"{path}:{number}: {error}.") from None
        else:
            row = line.split(None if delimiter == " " else delimiter)
        rows.append([cell.strip() for cell in row])
    return rows


def _is_data(above: list[str], row: list[str]) -> bool:
    """Whether the titles and the header have ended. A damaged first value is still data."""
    if _is_unnamed(row):
        return False
    is_header = len(above) in (1, len(row)) and any(map(_NAME.fullmatch, above))
    if is_header and not any(map(_NAME.fullmatch, row)) and re.search(r"\d|^$", "".join(row)):
        return True
    return any(row) and all(_MISSING.fullmatch(c) or _ROUGH.fullmatch(c) for c in row)


def _is_unnamed(row: list[str]) -> bool:
    """The header that pandas gives to an index and columns that have no names."""
    return len(row) > 1 and row == ["", *map(str, range(len(row) - 1))]


def _has_decimal_commas(path: str, numbers: list[int], lines: list[str], names: list[str]) -> bool:
    """Whether lines such as 2,5 are single numbers."""
    if not all(re.fullmatch(r"[-+]?\d+(,\d+)?([eE][-+]?\d+)?", line.strip()) for line in lines):
        return False
    if len(names) == 2 and (
        not names[0] or any(map(is_count_name, names)) or is_value_name(names[1])
    ):
        return False
    pairs = [line.strip().partition(",")[::2] for line in lines]
    if len(names) == 1 and is_value_name(names[0]):
        return True
    firsts, seconds = zip(*pairs, strict=True)
    numbered = is_numbering(np.array(firsts, dtype=float)) and all(seconds) and len(lines) > 1
    counted = all(x and x[0] != "0" and float(x).is_integer() for x in seconds)
    if not numbered and (not counted or firsts.count("0") > 1):
        return True
    if (
        all(map(str.isdigit, seconds))
        and len(set(map(len, seconds))) > 1
        and any(x[-1] == "0" for x in seconds)
    ):
        return False  # decimals are either padded to one length or free of final zeros
    first, second = pairs[0]
    raise InputError(
        f"{path}:{numbers[0]}: {lines[0][:40]} is ambiguous: it may be the number "
        f"{first[:20]}.{second[:20]}, or two columns. Start the file with `eig` or `eig,count`."
    )


def is_numbering(column: np.ndarray) -> bool:
    """1, 2, 3, ... in order, or 0, 1, 2, ... in any order, as after pandas has sorted."""
    steps = np.arange(len(column))
    from_one = len(column) > 1 and np.array_equal(column, steps + 1)
    return from_one or np.array_equal(np.sort(column), steps)


def is_value_name(name: str) -> bool:
    known = r"(eig|lam|λ|spectrum|e_?vals?\b|val|var|explained.var|theta|mu\b|signal)"
    derived = r"ratio|cum|percent|prop|%|log|ind|idx|rank|num"
    return bool(re.match(known, name)) and not (re.search(derived, name) or is_count_name(name))


def is_count_name(name: str) -> bool:
    return bool(re.search(r"count|multipl|^mult|^freq|^repeat", name))


def _floats(cells: list[str], mark: str) -> list[float]:
    """The cells as numbers with this decimal mark, up to the first that is not one."""
    values = []
    for cell in cells:
        if _GROUPED[mark].fullmatch(cell):
            cell = re.sub(rf"[^-\d{mark}]", "", cell)
        elif mark == "," and "." in cell:
            break
        try:
            values.append(float(cell.replace(mark, ".").replace("D", "e")))
        except ValueError:
            break
    return values
