"""Points: scalars, and sequences as blocks of equal entries, so that p = 10^12 is cheap."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from benign_sym import limits
from benign_sym.errors import InputError
from benign_sym.language.terms import SequenceName
from benign_sym.results import SavedPoint


@dataclass(frozen=True)
class Point:
    """An exact point. p is not among the scalars: it is the sum of the counts."""

    scalars: Mapping[str, Any]
    counts: tuple[int, ...] = (1,)
    entries: Mapping[str, tuple[Fraction, ...]] = field(default_factory=dict)

    @cached_property
    def edges(self) -> tuple[int, ...]:
        """0, then the last index of each block."""
        return (0, *accumulate(self.counts))

    @property
    def p(self) -> int:
        return self.edges[-1]

    def with_scalars(self, **scalars: Any) -> "Point":
        return Point({**self.scalars, **scalars}, self.counts, self.entries)

    def with_entries(self, name: str, entries: Iterable[Fraction]) -> "Point":
        return Point(self.scalars, self.counts, {**self.entries, name: tuple(entries)})

    def with_counts(self, counts: Iterable[int]) -> "Point":
        """The same entries with other counts. Empty blocks go, and equal neighbours join."""
        kept: list[int] = []
        joined: list[int] = []
        for block, count in enumerate(counts):
            if count and kept and all(v[block] == v[kept[-1]] for v in self.entries.values()):
                joined[-1] += count
            elif count:
                kept.append(block)
                joined.append(count)
        entries = {name: tuple(v[block] for block in kept) for name, v in self.entries.items()}
        return Point(self.scalars, tuple(joined), entries)

    def respects(self, sequences: Iterable[SequenceName]) -> bool:
        """Whether each sequence is here, with the sign and the order that it was declared with."""
        for label in sequences:
            entries = self.entries.get(label.name, ())
            if not entries or len(entries) != len(self.counts):
                return False
            if {"positive": min(entries) <= 0, "nonnegative": min(entries) < 0}.get(label.sign):
                return False
            if label.decreasing and any(a < b for a, b in pairwise(entries)):
                return False
        return min(self.counts, default=0) >= 1

    def saved(self) -> SavedPoint:
        blocks = [
            {"count": str(count), "eig": "1"} | {s: str(v[block]) for s, v in self.entries.items()}
            for block, count in enumerate(self.counts)
        ]
        return SavedPoint({name: str(x) for name, x in sorted(self.scalars.items())}, blocks)

    @classmethod
    def read(cls, saved: SavedPoint) -> "Point":
        names = saved.blocks[0].keys() if saved.blocks else ()
        if "count" not in names or any(block.keys() != names for block in saved.blocks):
            raise InputError("each block of a point needs a count, and the same sequences")
        entries = {name: tuple(read_exact(block[name]) for block in saved.blocks) for name in names}
        counts = entries.pop("count")
        if any(count.denominator != 1 or count < 1 for count in counts):
            raise InputError("the count of a block is a positive integer")
        scalars = {name: read_exact(text) for name, text in saved.scalars.items()}
        if scalars.pop("p", sum(counts)) != sum(counts):
            raise InputError("p is not the sum of the counts")
        return cls(scalars, tuple(map(int, counts)), entries)


def read_exact(text: str) -> Fraction:
    # No exponents: Fraction would expand 1e999999999.
    if len(text) > limits.SAVED_DIGITS or not re.fullmatch(
        r"-?\d+(\.\d+|/0*[1-9]\d*)?", text, re.A
    ):
        raise InputError(f"{text[:40]!r} is not an exact number such as -3/4")
    return Fraction(text)


@dataclass
class Batch:
    """Many points in floats. The last axis runs over the points, the one before it over blocks."""

    scalars: dict[str, np.ndarray]
    counts: np.ndarray
    entries: dict[str, np.ndarray]

    @property
    def size(self) -> int:
        """The number of points. A table may have one column that serves them all."""
        tables = (self.counts, *self.scalars.values(), *self.entries.values())
        return max([table.shape[-1] if table.ndim else 1 for table in tables])

    @classmethod
    def of(cls, points: Sequence[Point]) -> "Batch":
        width = max(len(point.counts) for point in points)

        def table(rows: Iterable[Sequence[Any]], padding: Any = None) -> np.ndarray:
            filled = (
                [*r, *[r[-1] if padding is None else padding] * (width - len(r))] for r in rows
            )
            return np.array(list(filled), dtype=float).T

        return cls(
            {s: np.array([float(point.scalars[s]) for point in points]) for s in points[0].scalars},
            table((point.counts for point in points), padding=0),
            {s: table(point.entries[s] for point in points) for s in points[0].entries},
        )
