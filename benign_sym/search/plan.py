"""The order in which unknowns get values, and the hypotheses that each one is solved from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from sympy import Add, Basic, Expr, Indexed, Sum, Symbol
from sympy.core.relational import Relational

from benign_sym.evaluate.walk import RANGES, Step, compiled, shape
from benign_sym.language.symbols import p
from benign_sym.language.terms import (
    Binder,
    IntegerVariable,
    RealVariable,
    SequenceName,
    is_integer,
    ranged,
    sequences_of,
    subterms,
    variables,
)
from benign_sym.search.bounds import Atom, Bound, atoms, solve, unknowns

_MOST_CUTS = 5


@dataclass(frozen=True)
class Problem:
    """Meet the hypotheses, and make `objective` small: a number, or the margin of a relation."""

    hypotheses: tuple[Basic, ...]
    objective: Basic | None = None
    also: tuple[Basic, ...] = ()  # whatever else needs values for its unknowns
    highest: Symbol | None = None  # a scalar that always takes its upper bound

    @property
    def goals(self) -> tuple[Basic, ...]:
        return () if self.objective is None else (self.objective,)

    @property
    def expressions(self) -> tuple[Basic, ...]:
        return (*self.hypotheses, *self.also, *self.goals)


class Stage(NamedTuple):
    unknown: Symbol
    bounds: list[Bound]
    equations: list[Expr]  # gaps that must vanish, and have no closed solution


@dataclass(frozen=True)
class Plan:
    """In `problem`, a shifted scalar stands for itself plus its offset, as Lambda does for lam."""

    problem: Problem
    stages: list[Stage]
    cuts: list[Expr]  # where a block must end
    shift: tuple[Symbol, Expr] | None

    @cached_property
    def nesting(self) -> float:
        nodes = subterms(*self.problem.hypotheses, *self.problem.goals)
        return max(
            _nesting(compiled(node)) if isinstance(node, (Sum, Binder)) else 0 for node in nodes
        )

    @property
    def sequences(self) -> list[SequenceName]:
        return [stage.unknown for stage in self.stages if isinstance(stage.unknown, SequenceName)]


def make_plan(problem: Problem, rng: Random, shifted: bool = True) -> Plan:
    shift = _shift(problem) if shifted else None
    if shift:
        moved = [_moved(expression, *shift) for expression in problem.expressions]
        count, objective = len(problem.hypotheses), None if problem.objective is None else moved[-1]
        problem = Problem(
            tuple(moved[:count]), objective, (*moved[count:], *shift), problem.highest
        )
    left = sorted({p}.union(*map(unknowns, problem.expressions)), key=lambda symbol: symbol.name)
    cuts = _cuts(problem.expressions, frozenset(left))
    before_blocks = {p}.union(*map(variables, cuts))
    pending: dict[Symbol, list[Atom]] = {unknown: [] for unknown in left}
    for atom in (atom for relation in problem.hypotheses for atom in atoms(relation, rng)):
        for unknown in _needs(atom) & pending.keys():
            pending[unknown].append(atom)
    difficulty = {unknown: _difficulty(unknown, mine) for unknown, mine in pending.items()}
    stages: list[Stage] = []
    # From the last stage to the first: each takes the hypotheses that still mention its unknown.
    while pending:
        late = any(isinstance(unknown, SequenceName) for unknown in pending)
        options = (u for u in pending if not (late and u in before_blocks))
        scores = {u: difficulty[u] + 1.5 * rng.random() for u in options}
        unknown = (
            problem.highest if problem.highest in scores else min(scores, key=scores.__getitem__)
        )
        taken = pending.pop(unknown)
        solved = [(atom, solve(atom, unknown)) for atom in taken]
        unsolved = [a.gap for a, bound in solved if not bound and a.sign == "==" and not a.span]
        equations = [gap for gap in unsolved if not is_integer(gap)]
        stages.insert(0, Stage(unknown, [bound for _, bound in solved if bound], equations))
        for other in frozenset().union(*map(_needs, taken)) & pending.keys():
            pending[other] = [atom for atom in pending[other] if unknown not in _needs(atom)]
            difficulty[other] = _difficulty(other, pending[other])
    return Plan(problem, stages, cuts, shift)


@lru_cache(maxsize=65536)
def _nesting(step: Step, index: Symbol | None = None) -> float:
    """About the power of ten by which nested ranges multiply the size of an array."""
    if index is not None and index not in step.free:
        return 0
    if step.op not in RANGES:
        return max((_nesting(operand, index) for operand in step.operands), default=0)
    body = step.operands[0]
    inner = max(_nesting(body, each) for each in (step.label, index or step.label))
    return 2 + (shape(body, step.label).degree != 0) / 2 + inner


@lru_cache(maxsize=4096)
def _needs(atom: Atom) -> frozenset[Symbol]:
    if not atom.span:
        return unknowns(atom.gap)
    index, first, last = atom.span
    return (unknowns(atom.gap) - {index}) | unknowns(first) | unknowns(last)


def _difficulty(unknown: Symbol, mine: list[Atom]) -> float:
    whole = isinstance(unknown, IntegerVariable)
    total = float(whole) + 0.5 * isinstance(unknown, SequenceName)
    for atom in mine:
        bound = solve(atom, unknown)
        if atom.sign != "==":
            total += 3 if bound is None else 0.4 * (len(_needs(atom)) > 1)
        elif bound is None and is_integer(atom.gap):
            continue  # evolution alone can meet it
        elif bound is None or (whole and not is_integer(bound.rest)):
            total += 20 if whole else 10
        elif bound.power != 1 or (whole and bound.slope not in (1, -1)):
            total += 5
        else:
            total += len(mine) - 1  # an equation leaves no room to meet the others
    return total


@lru_cache(maxsize=4096)
def _moved(expression: Basic, scalar: Symbol, offset: Expr) -> Basic:
    return expression.xreplace({scalar: scalar - offset})


def _shift(problem: Problem) -> tuple[Symbol, Expr] | None:
    """A scalar of either sign that is added to a sum: the two can cancel, so search their total."""
    free = frozenset().union(*map(variables, problem.expressions))
    alone = [h for h in problem.hypotheses if isinstance(h, Relational) and len(unknowns(h)) == 1]
    signed = free.difference(*map(unknowns, alone))
    for node in subterms(*problem.expressions):
        if isinstance(node, Add) and len(node.args) == 2 and variables(node) <= free:
            for scalar, offset in (node.args, node.args[::-1]):
                real = isinstance(scalar, RealVariable) and scalar in signed
                if real and isinstance(offset, Sum) and scalar not in variables(offset):
                    return scalar, offset
    return None


def _cuts(expressions: Sequence[Basic], free: frozenset[Symbol]) -> list[Expr]:
    def usable(positions: Iterator[Expr]) -> Iterator[Expr]:
        return (
            x
            for x in positions
            if variables(x) <= free and not sequences_of(x) and x.is_finite is not False
        )

    nodes = list(subterms(*expressions))
    ranges = [
        ranged(node) for node in nodes if isinstance(node, (Sum, Binder)) and sequences_of(node)
    ]
    cuts = [0, p]
    for end in usable(end for _, _, first, last in ranges for end in (first - 1, last)):
        if all(end - cut not in (0, -1) for cut in cuts):
            cuts.append(end)
    for position in usable(node.args[1] for node in nodes if isinstance(node, Indexed)):
        if all(position - cut not in (0, 1) for cut in cuts):
            cuts.append(position)
    return cuts[2 : 2 + _MOST_CUTS]
