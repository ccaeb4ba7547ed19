"""Writes a polynomial as a sum of multiples of facts, of squares and of evident terms.

Candidates are generated backwards: an awkward term asks for the multiples that cancel it, and
their own awkward terms ask in turn. A multiple in a true decomposition is never larger than the
goal, so one that is far larger at some sample is dropped. Of the rest, those that lead towards the
goal's positive terms come first.
"""

import heapq
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import NamedTuple

import numpy as np
from flint import fmpq

from benign_sym.prove.base.context import Context, Fact, Multiple
from benign_sym.prove.base.polynomials import Poly, Selection, numerator, power, powers
from benign_sym.prove.base.samples import to_float
from benign_sym.prove.base.steps import Stuck
from benign_sym.prove.linear.moves import OVERSHOOT, Moves, place_of, sample_rows, support
from benign_sym.prove.linear.program import Column, rational, solve
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import spend

_BRANCHES = 16


def at_once(context: Context, goal: Poly, op: str, facts: Sequence[Fact]) -> Theorem | None:
    """A proof from at most one fact, with a constant weight."""
    if context.is_evident(goal, op):
        return context.derive(goal, op)
    awkward = [m for m, a in goal.items() if a < 0 or not context.monomial_sign(m)]
    spend(len(facts))
    for fact in facts:
        pivot = next((m for m in awkward or goal if m in fact.poly), None)
        if pivot is None or fact.proof.failed or (op == "eq" and fact.op != "eq"):
            continue
        weight = goal[pivot] / fact.poly[pivot]
        if weight > 0 or fact.op == "eq":
            rest = goal - fact.poly.times(0, weight)
            if context.is_evident(rest, "ge" if op == fact.op == "gt" else op):
                try:
                    return context.derive(goal, op, [Multiple(Poly.of(0, weight), [fact])])
                except Stuck:
                    continue
    return None


def linearly(context: Context, goal: Poly, op: str, facts: Sequence[Fact]) -> Theorem | None:
    """A proof from the facts with constant weights."""
    kinds = {"ge": Sign.NONNEGATIVE, "gt": Sign.POSITIVE, "eq": Sign.ZERO}
    live = [fact for fact in facts if not fact.proof.failed]
    columns = [Column(fact.poly, kinds[fact.op], Multiple(Poly.of(), [fact])) for fact in live]
    monomials = (
        monomial for poly in (Poly.of(), goal, *(f.poly for f in live)) for monomial in poly
    )
    signs = {monomial: context.monomial_sign(monomial) or Sign.UNKNOWN for monomial in monomials}
    weights = solve(goal, op == "gt", columns, signs).weights
    return None if weights is None else _derive(context, goal, op, weights)


def _derive(context: Context, goal: Poly, op: str, weights: list[tuple[Column, fmpq]]) -> Theorem:
    reasons = [(column.reason, weight) for column, weight in weights if column.reason]
    return context.derive(goal, op, [reason.times(0, weight) for reason, weight in reasons])


def combine(
    context: Context,
    goal: Poly,
    op: str,
    facts: Sequence[Fact],
    size: int,
    about: Callable[[int], Moves | None] = lambda _: None,
    squares: bool = False,
) -> Theorem | None:
    """A proof from at most `size` candidates. It starts again if a fact has no proof after all."""
    for _ in range(4):
        live = [fact for fact in facts if not fact.proof.failed]
        with suppress(Stuck):
            return _Combination(context, goal, op, live, about, squares).run(size)
    return None


class _Candidate(NamedTuple):
    rank: float
    ticket: int
    cost: float  # of the moves that lead to it
    weight: float  # a guess
    what: Fact | Column
    by: int  # the monomial that multiplies a fact
    cancels: int | None


class _Combination:
    """One search. `about` gives further moves for an atom that the search itself has brought in."""

    def __init__(
        self,
        context: Context,
        goal: Poly,
        op: str,
        facts: Sequence[Fact],
        about: Callable[[int], Moves | None],
        squares: bool,
    ) -> None:
        self.context, self.goal, self.op, self.facts = context, goal, op, facts
        self.about, self.squares = about, squares
        self.rows = sample_rows(context)
        value, self.size = (array[self.rows] for array in context.evaluate(goal))
        self.room = np.maximum(value, 0) + 1e-7 * self.size
        self.signs: dict[int, Sign] = {}
        self.doubtful = Selection(context.atoms, lambda atom: context.sign(atom) != Sign.POSITIVE)
        self.in_sums = Selection(context.atoms, lambda atom: context.atoms[atom].op == "sum")
        self.sign_of_part = cache(context.monomial_sign)
        self.columns: dict[object, Column] = {}
        self.asked: set[tuple[int, bool]] = set()
        self.queue: list[_Candidate] = []
        self.prices: dict[int, float] = {}
        self.ticket = count()
        self.supply = [m for m, a in goal.items() if a > 0 or not self._sign(m)]
        self.targets = np.array([place_of(context, m) for m in self.supply or goal or [0]])
        self.moves = Moves(context, facts)
        atoms = {atom for fact in facts for atom in fact.poly.atoms()}
        groups = (
            a
            for a in atoms
            if context.atoms[a].op in ("group", "exp", "pow") and not context.atoms[a].integer
        )
        divisors = [
            *map(power, groups),
            *(other - one for one in goal for other in goal if goal[one] > 0 > goal[other]),
        ]
        self.denominators = reduce(or_, map(support, divisors[:400]), 0)
        for monomial, factor in goal.items():
            self._ask(monomial, to_float(factor), 0)
        for fact in facts:
            if all(self.context.atoms.is_integer(p) for p in (fact.poly, goal)) or not goal:
                self._push(1, 1, 1, fact, 0)
            if op == "gt":  # strictness may come from under a term that is not awkward
                for pivot in fact.poly if fact.op == "eq" else fact.poly.side(1):
                    for monomial in self.supply if fact.op != "ge" or len(goal) == 1 else ():
                        self._push(2 + len(powers(monomial - pivot)), 1, 1, fact, monomial - pivot)

    def _evident_sign(self, monomial: int) -> Sign | None:
        return self.sign_of_part(self.doubtful(monomial))

    def _sign(self, monomial: int) -> Sign:
        if monomial not in self.signs:
            self.signs[monomial] = self._evident_sign(monomial) or Sign.UNKNOWN
        return self.signs[monomial]

    def run(self, size: int) -> Theorem | None:
        """Go on until there are `size` candidates."""
        while True:
            before, idle = len(self.columns), []
            while self.queue and len(self.columns) < min(size, 2 * before + 14):
                candidate = heapq.heappop(self.queue)
                # A term that the last program could pay for already needs nothing more, for now.
                if abs(self.prices.get(candidate.cancels, 1)) < 1e-10:  # type: ignore[arg-type]
                    idle.append(candidate)
                else:
                    self._take(candidate)
            spend(len(idle))
            self.queue += idle
            heapq.heapify(self.queue)
            if len(self.columns) == before and (before or not self.squares):
                return None
            if theorem := self._solve(len(self.columns) >= size or not self.queue):
                return theorem
            if not self.columns:
                return None

    def _solve(self, is_last: bool) -> Theorem | None:
        rounds = (5 if is_last else 1) if self.squares else 0
        while True:
            weights, prices = solve(
                self.goal, self.op == "gt", [*self.columns.values()], self.signs
            )
            self.prices = prices
            if weights is not None:
                return _derive(self.context, self.goal, self.op, weights)
            if (rounds := rounds - 1) < 0 or not self._price_squares(prices):
                return None

    def _push(
        self,
        rank: float,
        cost: float,
        weight: float,
        what: Fact | Column,
        by: int,
        cancels: int | None = None,
    ) -> None:
        heapq.heappush(
            self.queue, _Candidate(rank, next(self.ticket), cost, weight, what, by, cancels)
        )

    def _take(self, candidate: _Candidate) -> None:
        _, _, cost, weight, what, by, _ = candidate
        spend(4)
        if isinstance(what, Column):
            key, column = what.poly.key, what
        else:
            sign, key = self._evident_sign(by), (what, by)  # type: ignore[assignment]
            if sign is None or not (sign or what.op == "eq"):
                return
            sign = {"eq": Sign.ZERO, "gt": sign, "ge": Sign.NONNEGATIVE}[what.op]
            column = Column(what.poly.times(by), sign, Multiple(Poly.of(by), [what]))
        self.columns.setdefault(key, column)
        for monomial, factor in column.poly.items():
            self._ask(monomial, -weight * to_float(factor), cost)

    def _ask(self, monomial: int, amount: float, cost: float) -> None:
        """Queue the ways to cancel `amount * monomial`, if it is awkward."""
        is_positive = amount > 0
        if (self._sign(monomial) and is_positive) or (monomial, is_positive) in self.asked:
            return
        self.asked.add((monomial, is_positive))
        further = (self.about(atom) for atom, exponent in powers(monomial) if exponent > 0)
        for moves in (self.moves, *further):
            if moves and moves.moves:
                self._rank(moves, monomial, amount, cost)
        if self.squares and cost < 5:
            self._offer_squares(monomial, amount, cost)

    def _rank(self, moves: Moves, monomial: int, amount: float, cost: float) -> None:
        value = np.abs(amount * self.context.value(monomial)[self.rows])
        offsets = place_of(self.context, monomial) - self.targets
        shares, taken = (value / self.room, value / self.size), 0
        for move in moves.ranked(monomial, amount > 0, shares, offsets, self.denominators):
            fact, by = move.fact, monomial - move.pivot
            sign = self._evident_sign(by)
            if (sign or (sign is not None and fact.op == "eq")) and not fact.proof.failed:
                weight = amount / to_float(fact.poly[move.pivot])
                weight /= 1 if fact.op == "eq" else move.excess
                sums = self.in_sums(by)  # dividing by a sum seldom helps
                start = cost + 2 * (sums != numerator(sums))
                self._push(start + move.rank, start + move.cost, weight, fact, by, monomial)
                if (taken := taken + 1) == _BRANCHES:
                    break

    def _square(self, middle: int, left: int, ratio: fmpq) -> Column | None:
        """left - 2 * ratio * middle + ratio**2 * middle**2 / left, if that is a square."""
        right = 2 * middle - left
        if left == middle or not (self._evident_sign(left)):
            return None
        if not self._evident_sign(right):
            return None
        common = numerator(left - middle)
        factor = left - 2 * common
        root = Poly.of(common) - Poly.of(common + middle - left, ratio)
        if not self._evident_sign(factor):
            return None
        if any(self._evident_sign(monomial) is None for monomial in root):
            return None
        reason = Multiple(Poly.of(factor), (), root)
        return Column((root * root).times(factor), Sign.NONNEGATIVE, reason)

    def _offer_squares(self, middle: int, amount: float, cost: float) -> None:
        """AM-GM between a positive term of the goal and whatever completes the square."""
        for left in self.supply[:12]:
            spend(6)
            right, have = 2 * middle - left, abs(to_float(self.goal[left]))
            offsets = place_of(self.context, right) - self.targets
            distance = float(np.sqrt((offsets**2).sum(axis=1).min()))
            if distance > 2.5 or not 1e-9 < abs(amount) / have < 1e9:
                continue
            ratios = [-amount / (2 * have)]
            if self.goal.get(right, 0) > 0:
                ratios.append(-2 * to_float(self.goal[right]) / amount)
            for ratio in ratios:
                if column := self._square(middle, left, rational(ratio, 1e-6)):
                    weight = -amount / (2 * ratio)
                    value, size = (a[self.rows] for a in self.context.evaluate(column.poly))
                    excess = np.fmax.reduce(weight * (value - 1e-9 * size) / self.room, initial=1)
                    if excess < OVERSHOOT:
                        step = cost + 1.5 + 0.5 * float(np.log(excess))
                        self._push(step + 1.5 * distance, step, weight / excess, column, 0, middle)

    def _price_squares(self, prices: dict[int, float]) -> bool:
        """Add the squares, among the monomials at hand, that the prices make negative."""
        found = []
        middles = sorted(
            (m for m in prices if abs(prices[m]) > 1e-9), key=lambda m: -abs(prices[m])
        )
        ends = [m for m in prices if self.signs[m]]
        spend(len(middles[:60]) * len(ends) // 8)
        for middle in middles[:60]:
            price, twice = prices[middle], 2 * middle
            for left in [m for m in ends if m < middle and twice - m in prices]:
                low, high = max(prices[left], 0), max(prices[twice - left], 0)
                if low * high < price**2 * (1 - 1e-7):
                    best = (
                        price / high if high > 1e-9 else max(low / abs(price), 1) * np.sign(price)
                    )
                    best = np.sign(price) * np.sqrt(low / high) if min(low, high) > 1e-9 else best
                    found.append((low * high / price**2, middle, left, float(best)))
        before = len(self.columns)
        for slack, middle, left, best in sorted(found)[:20]:
            if column := self._square(middle, left, rational(best, (1 - slack) ** 0.5 / 4)):
                self.columns.setdefault(column.poly.key, column)
        return len(self.columns) > before
