"""Scores the ways to cancel one term, by the samples and by the shape of what they lead to."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from benign_sym.prove.base.context import Context, Fact
from benign_sym.prove.base.polynomials import UNIT, exponent_of, power, powers
from benign_sym.prove.base.samples import Array, to_float
from benign_sym.prove.trusted.terms import spend

OVERSHOOT = 2000.0  # a move that could take only a smaller part of a term is dropped
_DIMENSION = 32  # monomials are compared through a random projection of their exponents
_ROWS = 260  # samples that score a move
_RAISED = 0xAAAA_AAAA_AAAA_AAAA  # the bits of a support that stand for positive exponents


@cache
def _direction(atom: int) -> Array:
    return np.random.default_rng(atom).choice([-1.0, 1.0], _DIMENSION) / np.sqrt(_DIMENSION)


class Move(NamedTuple):
    fact: Fact
    pivot: int  # the term of the fact that cancels
    excess: float  # by what factor the whole move would overshoot the goal at some sample
    cost: float
    rank: float  # the cost, plus a guess at what is still to come


class Moves:
    """The ways to cancel a term with a multiple of one of some facts, ready for scoring."""

    def __init__(self, context: Context, facts: Sequence[Fact], through: int | None = None) -> None:
        self.moves: list[tuple[Fact, int]] = []
        shifts: list[Array] = []
        ratios, starts, removed = [], [], []
        rows = sample_rows(context)
        for fact in facts:
            value, size = (array[rows] for array in context.evaluate(fact.poly))
            value = size / 2 if fact.op == "eq" else np.maximum(value - 1e-9 * size, 0)
            for pivot, factor in fact.poly.items():
                if through is None or exponent_of(through, pivot):
                    self.moves.append((fact, pivot))
                    ratios.append(value / np.abs(context.value(pivot)[rows] * to_float(factor)))
                    here = place_of(context, pivot)
                    others = [m for m, a in fact.poly.items() if (a > 0) != (factor > 0)]
                    starts.append(len(shifts))
                    removed.append(reduce(or_, (support(pivot - m) for m in others), 0))
                    shifts += [place_of(context, m) - here for m in others] or [0 * here]
                    spend(8 + 2 * len(others))
        self.starts, self.removed = np.array(starts), np.array(removed, np.uint64)
        self.shifts = np.array(shifts).reshape(-1, _DIMENSION)
        self.lengths = (self.shifts**2).sum(axis=1)[:, None]
        self.is_equation = np.array([fact.op == "eq" for fact, _ in self.moves])
        self.kinds = [np.flatnonzero(self.is_equation == kind) for kind in (False, True)]
        table = np.array(ratios, np.float32).reshape(len(ratios), len(context.samples.origin[rows]))
        self.ratios = [table[kind] for kind in self.kinds]
        self.costs = np.array([fact.cost - 0.3 * (fact.op == "eq") for fact, _ in self.moves])
        self.is_positive = np.array([fact.poly[pivot] > 0 for fact, pivot in self.moves])

    def ranked(
        self,
        monomial: int,
        is_positive: bool,
        shares: Sequence[Array],
        offsets: Array,
        denominators: int,
    ) -> Iterator[Move]:
        """The moves that can cancel a term, best first.

        `shares` has its size relative to the goal, for inequalities, and to the goal's terms, for
        equations. `offsets` lead to it from each positive term of the goal.
        """
        spend(60 + len(self.moves) // 2)
        excess = np.ones(len(self.moves))
        for kind, ratios, share in zip(self.kinds, self.ratios, shares, strict=True):
            excess[kind] = np.fmax.reduce(ratios * share.astype(np.float32), axis=1, initial=1)
        before = (offsets**2).sum(axis=1)
        after = (self.lengths + 2 * self.shifts @ offsets.T + before).min(axis=1)
        after = np.maximum.reduceat(after, self.starts).clip(0)
        # A move is unlikely if it neither cancels an atom nor comes nearer, or if it divides by
        # what is neither in the term nor a denominator.
        held = support(monomial)
        is_aimless = ((self.removed & np.uint64(held)) == 0) & (after > before.min() - 0.1)
        foreign = np.bitwise_count(self.removed & np.uint64(_RAISED & ~(held | denominators)))
        costs = 1 + self.costs + 0.5 * np.log(excess) + 2 * is_aimless + 1.2 * foreign
        ranks = np.round(costs + 1.5 * np.sqrt(after), 6)
        fits = (excess < OVERSHOOT) & (self.is_equation | (self.is_positive == is_positive))
        chosen = np.flatnonzero(fits)
        for j in chosen[np.argsort(ranks[chosen], kind="stable")].tolist():
            spend(4)
            fact, pivot = self.moves[j]
            yield Move(fact, pivot, float(excess[j]), float(costs[j]), float(ranks[j]))


@lru_cache(maxsize=1 << 14)
def support(monomial: int) -> int:
    """A set, hashed to 64 bits, of its atoms with the signs of their exponents."""
    return reduce(or_, (1 << (2 * atom + (e > 0)) % 62 for atom, e in powers(monomial)), 0)


def sample_rows(context: Context) -> slice:
    return slice(None, None, 1 + len(context.samples) // _ROWS)


def place_of(context: Context, monomial: int) -> Array:
    if monomial not in context.atoms.positions:
        pairs = powers(monomial)
        spend(4 * len(pairs))
        if len(pairs) != 1 or pairs[0][1] != UNIT:
            parts = (place_of(context, power(atom)) * (exponent / UNIT) for atom, exponent in pairs)
            position = sum(parts, np.zeros(_DIMENSION))
        elif likes := context.atoms.likes.get(pairs[0][0]):
            position = np.mean([place_of(context, like) for like in likes], axis=0)
            position = position + 0.6 * _direction(pairs[0][0])
        else:
            position = _direction(pairs[0][0])
        context.atoms.positions[monomial] = position
    return context.atoms.positions[monomial]
