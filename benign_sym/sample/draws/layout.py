"""Which columns stand for the p coordinates of a point.

A long Gaussian block becomes the n + 1 columns of `Design`, and one more that is zero in Z. That
last one stands for all the directions that the data miss, and traces count it as often. This is
exact for whatever a rotation inside the block leaves alone; `Cuts` finds what it does not.
"""

from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise

import numpy as np
from sympy import Basic, S

from benign_sym import limits
from benign_sym.language import matrices as m
from benign_sym.language import measures
from benign_sym.language.symbols import n, p
from benign_sym.sample.draws.terms import Misfit, Term, Unreachable, canonical, subterms_of, term


def is_design(source: Basic) -> bool:
    """Whether this is Z."""
    return isinstance(source, m.Random) and (source.name, *source.shape) == ("Z", n, p)


class Cuts:
    """Where some terms cut the p axis, and the stretches whose single coordinates matter."""

    def __init__(self, roots: Iterable[Term]) -> None:
        terms = subterms_of(*roots)
        bound = {name for each in terms if each.op == "unrolled" for name in each.label}
        self.stretches: dict[Basic, tuple[Basic, Basic]] = {p: (S.Zero, p)}
        kept: set[Basic] = set()
        for each in terms:
            kept.update(map(canonical, _seen_in_detail(each)))
            for size, *ends in _slices(each.node):
                stretch = (ends[0], ends[1])
                if size != p or bound & each.needs:
                    kept.add(size)
                elif (length := canonical(ends[1] - ends[0])) in (0, 1, n):
                    self.stretches[S.NegativeOne * len(self.stretches)] = stretch  # only a cut
                elif self.stretches.setdefault(length, stretch) != stretch:
                    kept.add(p)
        for node in (each.node for each in terms if each.op == "beside"):
            left, right = (self.stretches.get(canonical(part.shape[1])) for part in node.args)
            if not (left and right and (left[0], left[1], right[1]) == (0, right[0], p)):
                kept.add(p)  # only a head and then its tail leave the columns in their order
        self.kept = [self.stretches[size] for size in self.stretches if size in kept]
        self.ends = list({term(end) for stretch in self.stretches.values() for end in stretch})
        self.uses_p = any(p in size.free_symbols for each in terms for size in _sizes(each.node))
        self.dense = any(stop == p for _, stop in self.kept)


def _sizes(node: Basic) -> tuple[Basic, ...]:
    return node.shape if isinstance(node, m.Matrix) else ()


def _slices(node: Basic) -> list[tuple[Basic, Basic, Basic]]:
    if not isinstance(node, m.Block):
        return []
    rows, columns = node.args[0].shape
    axes = [(rows, *node.args[1:3]), (columns, *node.args[3:])]
    return [(canonical(size), a, b) for size, a, b in axes if (a, b) != (0, size)]


def _seen_in_detail(each: Term) -> tuple[Basic, ...]:
    node = each.node
    # Sizes may be equal by chance. An axis as short as n is never reduced.
    if any(fit.equal and not {n, 1} & {size.node for size in fit.sizes} for fit in each.fits):
        return (p,)
    if isinstance(node, m.Source) and not is_design(node):
        return node.shape
    if isinstance(node, m.DiagonalMatrix) and not isinstance(node.args[0], m.Vector):
        return node.shape
    if isinstance(node, measures.Eigenvalue) and node.args[1] in (1, node.args[0].shape[0]):
        return ()
    whole = (
        measures.Eigenvalue,
        m.DiagonalEntries,
        measures.LargestEntry,
        measures.Determinant,
        measures.Rank,
    )
    return node.args[0].shape if isinstance(node, whole) else ()


class Layout:
    """For each column: its `block`, how many coordinates it `counts` for, and its `signal`."""

    def __init__(
        self, cuts: Cuts, counts: Iterable[int], whole: Callable[[Term], int], reduce: bool
    ) -> None:
        self.cuts, self.n = cuts, whole(term(n))
        edges = [0, *accumulate(counts)] if cuts.uses_p else [0]
        self.ends: dict[Basic, int] = {}
        for end in cuts.ends:
            try:
                self.ends[end.node] = min(max(whole(end), 0), edges[-1])
            except Misfit:  # it is raised again if the term is needed
                self.ends[end.node] = 0
        kept = [(self.ends[start], self.ends[stop]) for start, stop in cuts.kept]
        places = sorted({*edges, *self.ends.values()})
        self.pieces = [
            (b - a, reduce and b - a > self.n + 2 and not any(x <= a < y for x, y in kept))
            for a, b in pairwise(places)
        ]
        widths = [self.n + 2 if reduced else count for count, reduced in self.pieces]
        if sum(widths) > limits.SAMPLED_COLUMNS:
            raise Unreachable(f"the data have more than {limits.SAMPLED_COLUMNS:,} columns")
        self.column = dict(zip(places, [0, *accumulate(widths)], strict=True))
        self.block = np.repeat(np.searchsorted(edges, places[1:]) - 1, widths).astype(int)
        self.counts, self.signal = np.ones((2, sum(widths)), dtype=np.int64)
        self.is_reduced = any(reduced for _, reduced in self.pieces)
        for place, (count, reduced) in zip(places, self.pieces, strict=False):
            if reduced:
                first = self.column[place]
                self.signal[first : first + self.n + 2] = [count] + [0] * (self.n + 1)
                self.counts[first + self.n + 1] = count - self.n - 1

    def span(self, size: Basic) -> slice | None:
        """The columns of an axis of this size, if some of them may stand for more."""
        if self.is_reduced and (stretch := self.cuts.stretches.get(canonical(size))):
            return slice(*(self.column[self.ends[end]] for end in stretch))
        return None
