"""Reduces an inequality to simpler ones. Each tactic proves it, or raises."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from benign_sym.prove.base.context import Fact, Multiple
from benign_sym.prove.base.polynomials import UNIT, Poly, exponent_of, factorised, power
from benign_sym.prove.base.steps import Stuck
from benign_sym.prove.scopes.closing import Closer
from benign_sym.prove.scopes.scope import Scope
from benign_sym.prove.tactics.forms import Form
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import spend


def square_roots(goal: Poly) -> list[int]:
    """The atoms whose square roots some terms hold and others do not."""
    return [a for a in goal.atoms() if {exponent_of(a, m) % UNIT for m in goal} == {0, UNIT // 2}]


def by_squaring(scope: Scope, goal: Poly, op: str, close: Closer) -> Theorem:
    """Put the terms that hold one square root on one side, and compare the squares."""
    tried = []
    for atom in sorted(square_roots(goal), key=lambda atom: not scope.definition(atom))[:3]:
        odd = Poly({m: a for m, a in goal.items() if exponent_of(atom, m) % UNIT})
        for large, small in ((goal - odd, -odd), (odd, odd - goal)):
            if (
                large not in tried
                and scope.is_plausible(large)
                and scope.is_plausible(large + small)
            ):
                tried.append(large)
                with suppress(Stuck):
                    sign, squares = close(scope, large, "ge"), large * large - small * small
                    return scope.from_squares(large, small, sign, close(scope, squares, op))
                break
    raise Stuck


def by_factors(scope: Scope, goal: Poly, op: str, close: Closer) -> Theorem:
    """Prove the sign of each factor that occurs an odd number of times."""
    outside, factors = factorised(goal)
    square, signed = Poly.of(), []
    for factor, times in factors:
        square = square * factor ** (0 if op == "gt" else times // 2)
        for _ in range(times if op == "gt" else times % 2):
            if not scope.is_plausible(factor, op):
                factor, outside = -factor, -outside
            signed.append(factor)
    is_product = sum(times for _, times in factors) > 1
    if not (is_product and all(scope.is_plausible(poly, op) for poly in (outside, *signed))):
        raise Stuck
    facts = [scope.given(close(scope, poly, op), poly) for poly in (outside, *signed)]
    return scope.derive(goal, op, [Multiple(Poly.of(), facts, None if square.constant else square)])


def by_discriminant(scope: Scope, goal: Poly, op: str, close: Closer) -> Theorem:
    """a x**2 + b x + c is not negative if a > 0 and 4 a c >= b**2."""
    for atom in sorted(goal.atoms(), key=scope.sign):
        exponents = sorted({exponent_of(atom, monomial) for monomial in goal})
        if len(exponents) != 3 or exponents[0] + exponents[2] != 2 * exponents[1]:
            continue
        c, b, a = (
            Poly({m - power(atom, e): f for m, f in goal.items() if exponent_of(atom, m) == e})
            for e in exponents
        )
        rest, scale = (a * c).times(0, 4) - b * b, Poly.of(power(atom, exponents[0]))
        if (
            scope.is_evident(scale, op)
            and scope.is_plausible(a, "gt")
            and scope.is_plausible(rest, op)
        ):
            lead = scope.given(close(scope, a, "gt"), a)
            terms = [
                Multiple(Poly.of(0, 4), [lead, scope.denial(goal, op)]),
                Multiple(scale, (), a.times(power(atom, exponents[1] - exponents[0]), 2) + b),
                Multiple(scale, [scope.given(close(scope, rest, op), rest)]),
            ]
            return scope.refuting(goal, op, terms)
    raise Stuck


def by_transitivity(scope: Scope, goal: Poly, op: str, close: Closer) -> Theorem:
    """Subtract the fact that accounts for the most terms of the goal."""
    found = []
    for fact in scope.usable():
        for monomial in [m for m in fact.poly if m in goal][: fact.op != "eq"]:
            weight = goal[monomial] / fact.poly[monomial]
            rest = goal - fact.poly.times(0, weight)
            if weight > 0 and len(rest) < len(goal) and scope.is_plausible(rest, op):
                found.append(Form(rest, 0, (Multiple(Poly.of(0, weight), [fact]),)))
    if not found:
        raise Stuck
    form = min(found[::-1], key=lambda form: len(form.poly))
    return form.back(scope, goal, close(scope, form.poly, op))


def by_weakening(
    scope: Scope, goal: Poly, op: str, close: Closer, facts: Sequence[Fact], kinds: Sequence[str]
) -> Theorem:
    """Replace an atom by a bound on it, where the goal seems to survive that.

    If some `kinds` are given, the atom is one of them, and no other takes its place.
    """
    found, atoms, (room, size) = [], goal.atoms(), scope.evaluate(goal)
    for fact in facts:
        if fact.op != "eq" and all(a in atoms or a not in scope.sums for a in fact.poly.atoms()):
            for form in _eliminations(scope, goal, fact):
                gone = {scope.atoms[a].op for a in atoms if a not in form.poly.atoms()}
                is_simpler = gone.intersection(kinds) and set(form.poly.atoms()) < set(atoms)
                if (is_simpler or not kinds) and scope.is_plausible(form.poly, op):
                    loss = np.nansum((room - scope.evaluate(form.poly)[0]) / size)
                    found.append(((len(form.poly.atoms()), round(float(loss), 6)), form))
    for _, form in sorted(found, key=lambda pair: pair[0])[: 1 if kinds else 2]:
        with suppress(Stuck):
            return form.back(scope, goal, close(scope, form.poly, op))
    raise Stuck


def _eliminations(scope: Scope, goal: Poly, fact: Fact) -> Iterator[Form]:
    for atom in fact.poly.atoms():
        pivots = [monomial for monomial in fact.poly if exponent_of(atom, monomial)]
        holding = Poly({m: a for m, a in goal.items() if exponent_of(atom, m)})
        spend(len(goal))
        if len(pivots) == 1 and holding:
            cofactor = holding.times(-pivots[0], 1 / fact.poly[pivots[0]])
            if atom not in cofactor.atoms() and scope.is_evident(cofactor, "ge"):
                yield Form(goal - cofactor * fact.poly, 0, (Multiple(cofactor, [fact]),))
