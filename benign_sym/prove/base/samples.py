"""Values of terms at a batch of points, in floating point.

They only steer the search: what is false at a sample is not attempted. A value that cannot be had
cheaply is nan, and counts neither way.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from benign_sym.prove.base.shapes import is_blockwise
from benign_sym.prove.trusted.terms import BINDERS, Term, at, make, spend

Array = np.ndarray[Any, Any]
BLOCKS = 8  # of equal entries; a range no longer than this is walked index by index
CLEARLY = 1e-6  # a relative margin that rounding cannot explain
_FUNCTIONS: dict[str, Callable[..., Array]] = {
    "min": np.minimum,
    "max": np.maximum,
    "abs": np.abs,
    "exp": np.exp,
    "floor": lambda x: np.floor(x + 1e-12 * np.abs(x)),
    "log": lambda x: np.log(np.where(x <= 0, 1, x)),
    "group": lambda x: x,
}


class Samples:
    """Points. Those of a range pair each point of a parent with each piece of the range."""

    def __init__(self, scalars: dict[str, Array], ends: Array, entries: dict[str, Array]) -> None:
        self.scalars, self.ends, self.entries = scalars, ends, entries  # blocks run along axis 0
        self.origin: Array = np.arange(ends.shape[1])  # the column of `entries` for each point
        self.parent: Samples | None = None
        self.rows: Array = self.origin  # the parent's point
        self.weights: Array = np.ones(len(self))  # how many indices each piece stands for
        self.depth = 0  # the number of ranges around
        self._values: dict[Term, Array] = {}
        self._ranges: dict[tuple[Term, Term], Samples] = {}

    def __len__(self) -> int:
        return len(self.origin)

    @property
    def index(self) -> Term:
        """The variable of the innermost range."""
        return make("int", label=f"#{self.depth}")

    def _child(self, rows: Array) -> "Samples":
        child = Samples({}, self.ends, self.entries)
        child.parent, child.rows, child.origin = self, rows, self.origin[rows]
        child.depth = self.depth
        return child

    def where(self, *formulas: Term) -> "Samples":
        keep = np.ones(len(self), bool)
        for formula in formulas:
            keep &= self.value(formula) >= 0
        return self._child(np.flatnonzero(keep))

    def over(self, after: Term, last: Term) -> "Samples":
        """One more variable, which takes the first index of each piece of the range."""
        if (after, last) not in self._ranges:
            low, high = self.value(after), self.value(last)
            steps = low + np.arange(1, BLOCKS + 1)[:, None]
            ends = np.clip(
                np.where(high - low <= BLOCKS, steps, self.ends[:, self.origin]), low, high
            )
            widths = np.diff(ends, axis=0, prepend=low[None])
            rows, pieces = np.nonzero((widths.T > 0) & (high > low)[:, None])
            child = self._ranges[after, last] = self._child(rows)
            child.depth = self.depth + 1
            child.weights = widths[pieces, rows]
            child.scalars[child.index.label] = ends[pieces, rows] - child.weights + 1
            spend(60 + len(self) // 4)
        return self._ranges[after, last]

    def remember(self, total: Term, pieces: "Samples", terms: Array) -> None:
        """Give a sum its value, from that of its body on the pieces of its range."""
        if not is_blockwise(total.args[0]):
            terms = np.where(pieces.weights > 1, np.nan, terms)
        terms = terms * pieces.weights
        sums = _snapped(*(np.bincount(pieces.rows, t, len(self)) for t in (terms, np.abs(terms))))
        is_valid = self.value(total.args[2]) >= self.value(total.args[1])
        self._values[total] = np.where(is_valid, sums, np.nan)

    def refutes(self, formula: Term) -> bool:
        return bool((self.value(formula) < -CLEARLY).any())

    def allows(self, formula: Term) -> bool:
        """Whether the formula may be true somewhere."""
        margin = self.value(formula)
        return bool((margin >= 0).any() or not (margin < 0).any())

    def value(self, node: Term) -> Array:
        """The value of a term, or the margin of a formula: it is >= 0 where that is true."""
        if node not in self._values:
            if self.parent is not None and node.free.isdisjoint(self.scalars):
                self._values[node] = self.parent.value(node)[self.rows]
            else:
                spend(4 + len(self) // 200)
                self._values[node] = self._evaluate(node)
        return self._values[node]

    def _evaluate(self, node: Term) -> Array:
        op = node.op
        if op in ("num", "pi"):
            return np.full(len(self), np.pi if op == "pi" else to_float(node.value))
        if op in ("real", "int"):
            return self.scalars[node.label]
        if op in BINDERS:
            return self._bound(node)
        args = [self.value(arg) for arg in node.args]
        if op == "add" and args:
            return _snapped(reduce(np.add, args), reduce(np.add, map(np.abs, args)))
        if op in _FOLDS:
            fold, empty = _FOLDS[op]
            return reduce(fold, args) if args else np.full(len(self), empty)
        if op == "entry":
            blocks = (args[0] > self.ends[:-1, self.origin]).sum(axis=0)
            return self.entries[node.label][blocks, self.origin] + 0 * args[0]
        if op == "pow":
            base, exponent = args
            undefined = ((base == 0) & (exponent < 0)) | ((base < 0) & (exponent % 1 != 0))
            return np.where(undefined, 0, base**exponent)
        if op in _FUNCTIONS:
            return _FUNCTIONS[op](*args)
        gap = args[0] - args[1]
        if node.args[0].integer and node.args[1].integer:
            gap = -np.abs(gap) if op == "eq" else gap - (op == "gt")
            return gap / (1 + np.abs(gap))
        size = self._size(node.args[0]) + self._size(node.args[1])
        gap = np.where(size == 0, -float(op == "gt"), gap / size)
        return 1e-10 - np.abs(gap) if op == "eq" else gap + (1e-13 if op == "ge" else -1e-9)

    def _size(self, node: Term) -> Array:
        """What rounding errors in the value are relative to."""
        if node.op in ("add", "mul") and node.args:
            return reduce(np.add if node.op == "add" else np.multiply, map(self._size, node.args))
        return np.abs(self.value(node))

    def _bound(self, node: Term) -> Array:
        body, after, last = node.args
        low, high, pieces = self.value(after), self.value(last), self.over(after, last)
        values = pieces.value(at(node, pieces.index))
        if node.op == "sum":
            self.remember(node, pieces, values)
            return self._values[node]
        unsure = (pieces.weights > 1) & (not is_blockwise(body))
        if node.op == "first":
            stops = ~(values < 0) | unsure
            rows, firsts = np.unique(pieces.rows[stops], return_index=True)
            found = np.maximum(high, low) + 1
            starts = np.where(values >= 0, pieces.value(pieces.index), np.nan)
            found[rows] = starts[stops][firsts]
            return found
        sign = -1 if node.op == "all" else 1
        best = np.full(len(self), -np.inf if node.op == "largest" else -1.0)
        settled = (node.op != "largest") & (sign * values > 0)
        np.maximum.at(best, pieces.rows, np.where(unsure & ~settled, np.nan, sign * values))
        return np.where(best == -np.inf, 0, sign * best) + 0 * (high - low)


def _snapped(total: Array, size: Array) -> Array:
    """What is left after a complete cancellation is rounding error."""
    return np.where(np.abs(total) < 1e-14 * size, 0, total)


def _both(left: Array, right: Array) -> Array:
    least = np.fmin(left, right)
    return np.where(least < 0, least, np.minimum(left, right))


def _either(left: Array, right: Array) -> Array:
    most = np.fmax(left, right)
    return np.where(most >= 0, most, np.maximum(left, right))


_FOLDS: dict[str, tuple[Callable[[Array, Array], Array], float]] = {
    "add": (np.add, 0.0),
    "mul": (np.multiply, 1.0),
    "and": (_both, 1.0),
    "or": (_either, -1.0),
}


def to_float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return np.inf if number > 0 else -np.inf
