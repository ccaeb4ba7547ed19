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
        if len(whole) == 2 and not np.array_equal(*whole, equal_nan=True):
            at = int(np.nanargmax(np.abs(np.subtract(*whole))))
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
    start = next((r for r, row in enumerate(top) if _is_data(row, delimiter)), None)
    if start is None:
        raise InputError(f"{path}:{numbers[0]}: no line of numbers follows {lines[0][:40]!r}.")
    header = top[start - 1] if start else _split(path, [comment], numbers, delimiter)[0]
    numbers, lines = numbers[start:], lines[start:]
    names = [name.lower() for name in header]
    if delimiter == "," and _has_decimal_commas(path, numbers, lines, names):
        return Table(path, [], [[line.strip() for line in lines]], numbers, ",")

    rows = _split(path, lines, numbers, delimiter)
    width = Counter(map(len, rows)).most_common(1)[0][0]
    table = Table(path, names if len(names) == width else [], [], numbers, delimiter)
    for r, row in enumerate(rows):
        if len(row) != width:
            cause = f"{lines[r][:40]!r} has {len(row)} values, where other lines have {width}."
            raise table.error(r, f"{cause} Correct it, or remove the line.")
    table.columns = [[row[c] for row in rows] for c in range(width)]
    return table


def _content(text: str) -> tuple[list[int], list[str], str]:
    """The lines that hold something, their numbers, and the last comment above them."""
    numbers, lines, comment = [], [], ""
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        # pandas writes a missing value that is alone on its line as "".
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
        row = [cell.strip() for cell in row]
        while len(row) > 1 and not row[-1]:
            row.pop()
        rows.append(row)
    return rows


def _is_data(row: list[str], delimiter: str) -> bool:
    """Whether the titles and the header have ended. A damaged first value is still data."""
    if len(row) > 1 and row == ["", *map(str, range(len(row) - 1))]:
        return False  # how pandas names unnamed columns
    if row and all(_MISSING.fullmatch(c) or re.fullmatch(r"([-+.<>~=']*\d\S*)?", c) for c in row):
        return True
    # The first cell may be a label such as PC1; among blanks, it is more likely a title.
    values = row[1:] if len(row) > 1 and delimiter != " " else row
    return bool(values) and all(map(is_numeric, filter(None, values)))


def _has_decimal_commas(path: str, numbers: list[int], lines: list[str], names: list[str]) -> bool:
    """Whether lines such as 2,5 are single numbers."""
    if not all(re.fullmatch(r"[-+]?\d+(,\d+)?([eE][-+]?\d+)?", line.strip()) for line in lines):
        return False
    if len(names) == 2 and (not names[0] or any(map(is_count_name, names))):
        return False
    if len(names) == 2 and is_value_name(names[1]):
        return False
    pairs = [line.strip().partition(",")[::2] for line in lines]
    if len(names) == 1 and is_value_name(names[0]):
        return True
    if not all(second.isdigit() and second[0] != "0" for _, second in pairs):
        return True
    if len({len(second) for _, second in pairs}) > 1 and any(b[-1] == "0" for _, b in pairs):
        return False  # decimals are either padded to one length or free of final zeros
    if sum(first in ("0", "-0") for first, _ in pairs) > 1:
        return True
    first, second = pairs[0]
    raise InputError(
        f"{path}:{numbers[0]}: {lines[0][:40]} is ambiguous: it may be the number "
        f"{first[:20]}.{second[:20]}, or two columns. Add a first line that says `eig` or `eig,count`."
    )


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
