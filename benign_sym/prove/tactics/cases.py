"""Case distinctions, and goals that are no plain comparison."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Multiple
from benign_sym.prove.base.polynomials import UNIT, Poly, exponent_of, power
from benign_sym.prove.base.shapes import (
    closed,
    is_decreasing,
    is_symbolic_power,
    mentions,
    outside_binders,
)
from benign_sym.prove.base.steps import Stuck, assume, axiom
from benign_sym.prove.facts.offer import reach
from benign_sym.prove.scopes.closing import Prover
from benign_sym.prove.scopes.scope import Scope
from benign_sym.prove.tactics.algebra import square_roots
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem, infer
from benign_sym.prove.trusted.terms import ONE, Term, at, equal, make, negation


def by_cases(scope: Scope, goal: Term, options: Theorem, prove: Prover) -> Theorem:
    branches = []
    for option in options.formula.args:
        # An equation is met by no sample, whether or not it is possible.
        is_likely = option.op == "eq" or (len(scope.samples) and scope.samples.allows(option))
        if not is_likely and (impossible := steps.tried(prove, scope, negation(option))):
            branches.append(steps.resolve(assume(option), impossible))
        else:
            branches.append(prove(scope.case(assume(option), about=[goal]), goal))
    return steps.cases(goal, options, branches)


def obstacle(scope: Scope, goal: Poly) -> Theorem | None:
    """A distinction without which the goal cannot be read in a useful way."""
    atoms = reach(scope, goal)
    for node in filter(is_symbolic_power, (scope.atoms[atom] for atom in atoms)):
        for atom in scope.reader.read(node.args[0]).atoms():
            if scope.sign(atom) == Sign.NONNEGATIVE:
                return _zero_or_positive(scope, atom)
    sums = [scope.atoms[atom] for atom in atoms if scope.summand(atom)]
    for either in _orders(scope, [end for node in sums for end in node.args[1:]]):
        return either
    for node in (*closed("min", *sums), *closed("max", *sums)):
        return axiom("either", node.args[0] >= node.args[1])
    for atom, directions in atoms.items():
        if (
            (node := scope.atoms[atom]).op == "abs"
            and False in directions
            and mentions(node, "sum")
        ):
            return axiom("either", node.args[0] >= 0)
        if (
            node.op in ("min", "max")
            and (node.op == "min") in directions
            and not _is_bounded(scope, atom)
        ):
            return axiom("either", node.args[0] >= node.args[1])
    return None


def _is_bounded(scope: Scope, atom: int) -> bool:
    """Whether some fact, beside its definition, speaks of a min or a max."""
    own = [fact for outer in scope.chain() for pair in outer.bounds.values() for fact in pair]
    others = (fact for fact in scope.usable() if fact not in own and fact.op != "eq")
    return any(atom in fact.poly.atoms() for fact in others)


def _orders(scope: Scope, indices: Sequence[Term]) -> Iterator[Theorem]:
    for a, b in combinations(dict.fromkeys(indices), 2):
        if scope.samples.refutes(a >= b) and scope.samples.refutes(a <= b):
            yield axiom("either", a >= b)


def distinctions(scope: Scope, goal: Poly) -> tuple[list[Theorem], list[Theorem]]:
    """One that is likely to be needed, if there is any, and some others."""
    bounds = [fact for outer in scope.chain() for pair in outer.bounds.values() for fact in pair]
    near = reach(scope, goal)
    far = reach(scope, *(-fact.poly for fact in scope.usable() if fact not in bounds))
    needed: list[Theorem] = []
    last: list[Theorem] = []
    for atom, directions in [*near.items(), *far.items()]:
        if (node := scope.atoms[atom]).op in ("min", "max", "abs"):
            either = axiom("either", node.args[0] >= (0 if node.op == "abs" else node.args[1]))
            # A max that is better large has its two lower bounds, and needs no cases.
            (needed if (node.op == "min") in directions else last).append(either)
    entries = filter(is_decreasing, (scope.atoms[atom] for atom in near))
    needed += _orders(scope, [entry.args[0] for entry in entries])
    clauses = (clause for outer in scope.chain() for clause in outer.clauses)
    needed += [clause for clause in clauses if not any(map(scope.attempt, clause.formula.args))]
    for atom in square_roots(goal):  # where the other side is negative, a root exceeds it anyway
        root = Poly({m: a for m, a in goal.items() if exponent_of(atom, m) % UNIT})
        if scope.is_evident(root, "ge") and not scope.is_plausible(root + root - goal):
            needed.append(axiom("either", scope.formula(root - goal, "ge")))
    places = filter(None, map(scope.summand, near | far))
    counts = [atom for segment, _ in places for atom in segment.count.atoms()]
    firsts = [scope.atoms.number(node) for node in scope.defined if node.op == "first"]
    weak = [
        atom
        for atom in dict.fromkeys([*firsts, *counts, *near])
        if scope.sign(atom) == Sign.NONNEGATIVE and goal != Poly.of(power(atom))
        if atom not in scope.sums or scope.is_evident(scope.sums[atom][0].count, "gt")
    ]
    return needed[:1], [_zero_or_positive(scope, atom) for atom in weak[:2]] + last[:1]


def _zero_or_positive(scope: Scope, atom: int) -> Theorem:
    node, write = scope.atoms[atom], scope.atoms.write
    zero = steps.squeezed(equal(node, 0), scope.quick(node >= 0), assume(node <= 0))
    if node.op == "group" and node.integer and (meaning := scope.definition(atom)):
        # A range is empty: say which ends meet, so that one is read as the other.
        inside = Poly.of(power(atom)) - meaning.poly
        names = [m for m, a in inside.items() if abs(a) == 1 and write(Poly.of(m)).op == "int"]
        for name in sorted(names)[-1:]:
            scale, vanishes = Poly.of(0, inside[name]), scope.given(zero, Poly.of(power(atom)))
            terms = [Multiple(scale, [vanishes]), Multiple(-scale, [meaning])]
            solved = equal(write(Poly.of(name)), write(Poly.of(name) - inside * scale))
            zero = scope.restate(solved, scope.derive(inside * scale, "eq", terms))
    options = make("or", node > 0, zero.formula)
    branches = [infer("part", [options], [theorem]) for theorem in (assume(node > 0), zero)]
    return steps.cases(options, axiom("either", node > 0), branches)


def by_further_cuts(scope: Scope, goal: Term, prove: Prover, peels: bool) -> Theorem:
    """Cut the sums also at the statement's entries; if it `peels`, even at a range's first."""
    read, marks, near = scope.reader.read, [], (0,) if peels else (0, 1)
    for index in dict.fromkeys(node.args[0] for node in closed("entry", *scope.subject)):
        is_plain = all(node.op != "sum" for node in outside_binders(index))
        if is_plain and all((read(index) - read(c)).constant not in near for c in scope.cuts):
            marks.append(make("sum", ONE, index, index))
    if not (marks and scope.cuts) or scope.samples.depth:
        raise Stuck
    return prove(scope.case(about=[goal, *marks]), goal)


def by_example(scope: Scope, goal: Term, prove: Prover) -> Theorem:
    """That some index qualifies, or that the first which does is within a bound."""
    is_first = goal.op == "ge" and goal.args[1].op == "first" and goal.args[0].integer
    if not (is_first or goal.op == "some"):
        raise Stuck
    binder, last = goal.args[::-1] if is_first else (goal, goal.args[2])
    for index in (last, binder.args[1] + 1, *scope.cuts):
        checks = [index > binder.args[1], index <= last, at(binder, index)]
        if any(map(scope.samples.refutes, checks)):
            continue
        if all(steps.tried(prove, scope, check) for check in checks):
            _, within, example = map(scope.quick, checks)
            if is_first:
                return steps.linear(goal, steps.found(binder, example, index, scope.quick), within)
            none = steps.instance(assume(negation(goal)), index, scope.quick)
            return steps.by_contradiction(goal, steps.resolve(none, example))
    raise Stuck


def by_elimination(scope: Scope, goal: Term, prove: Prover) -> Theorem:
    """An `or` holds if its other options do wherever the first fails."""
    for clause in scope.clauses[:1]:
        if theorem := steps.tried(by_cases, scope, goal, clause, prove):
            return theorem
    first, *others = goal.args
    rest = others[0] if len(others) == 1 else make("or", *others)
    theorem = prove(scope.case(assume(negation(first)), about=[goal]), rest)
    widened = [infer("part", [goal], [assume(option)]) for option in goal.args]
    if len(others) == 1:
        second = infer("part", [goal], [theorem])
    else:
        second = steps.cases(goal, theorem, widened[1:])
    return steps.cases(goal, axiom("either", first), [widened[0], second])
