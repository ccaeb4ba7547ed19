"""Takes theorems into a scope: as facts, as clauses, or as one term to be read for another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Fact, Multiple
from benign_sym.prove.base.polynomials import UNIT, Poly, power, powers
from benign_sym.prove.base.shapes import (
    closed,
    is_about_indices,
    mentions,
    outside_binders,
    subterms,
)
from benign_sym.prove.base.steps import axiom, leaves
from benign_sym.prove.scopes.reading import Reader
from benign_sym.prove.trusted.algebra import gap
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import (
    COMPARISONS,
    FALSE,
    Term,
    at,
    equal,
    is_natural,
    make,
    negation,
)

if TYPE_CHECKING:
    from benign_sym.prove.scopes.scope import Scope


def learn(scope: Scope, *theorems: Theorem) -> None:
    """Take theorems in, easiest first: reading the hard ones may need the easy ones."""
    parts = (leaf for theorem in theorems for leaf in leaves(theorem))
    fresh = {t.formula: t for t in parts if ("learnt", t.formula) not in scope.memo}
    for formula, theorem in fresh.items():
        scope.memo["learnt", formula] = True
        scope.known.setdefault(formula, theorem)
        if formula.op == "all" and not is_about_indices(formula):
            scope.universals.append(theorem)
    for formula in sorted(fresh, key=_difficulty):
        if formula.op == "some":
            first = axiom("definition", make("first", *formula.args))
            learn(scope, first, *steps.witness(fresh[formula]))
        elif formula.op == "or":
            _narrow(scope, fresh[formula])
        else:
            scope.theorems.append(fresh[formula])
            if formula.op in COMPARISONS:
                fact = scope.add(scope.fact(formula, steps.ready(fresh[formula])))
                _take_apart(scope, fact)
                _use_value(scope, fact)
    for clause in list(scope.clauses) if len(fresh) > 1 else ():
        if clause in scope.clauses:
            scope.clauses.remove(clause)
            scope.theorems.remove(clause)
            _narrow(scope, clause)


def instantiate_at(scope: Scope, every: Theorem, index: Term) -> None:
    key = ("instance", every.formula, scope.reader.read(index).key)
    if key not in scope.memo:
        scope.memo[key] = True
        _, after, last = every.formula.args
        if scope.attempt(index > after) and scope.attempt(index <= last):
            scope.note_denominators(at(every.formula, index))
            learn(scope, steps.instance(every, index, scope.quick))


def _difficulty(formula: Term) -> tuple[int, bool, bool, int]:
    plain = list(outside_binders(formula))
    if all(node.integer for node in plain[1:]):
        return 0, False, False, len(plain)
    nodes = list(subterms(formula))
    bases = [node.args[0] for node in nodes if node.op == "pow" and not is_natural(node.args[1])]
    hard = sum(bool(base.args) and base.op != "entry" for base in bases)
    return 1 + hard, mentions(formula, "sum"), formula.op != "eq", len(nodes)


def _narrow(scope: Scope, clause: Theorem) -> None:
    """Drop the options of a clause that are easily refuted."""
    options, samples = clause.formula.args, scope.samples
    # "The base is not negative, or the exponent is whole" says nothing of a positive base.
    is_idle = options and options[-1].op == "eq" and options[-1].args[1].op == "floor"
    if known := next(filter(None, map(scope.lookup, options)), None):
        learn(scope, known)
    if known or (is_idle and scope.attempt(options[0])):
        return
    doubted = [
        negation(option)
        for option in options
        if scope.lookup(negation(option)) or not (len(samples) and samples.allows(option))
    ]
    proofs = [proof for formula in doubted if (proof := scope.attempt(formula))]
    narrowed = steps.resolve(clause, *proofs)
    if narrowed.formula is FALSE:
        scope.known[FALSE] = narrowed
    if narrowed.formula is FALSE or len(proofs) + 1 < len(options):
        scope.clauses.append(narrowed)
        scope.theorems.append(narrowed)
    else:
        learn(scope, narrowed)


def _take_apart(scope: Scope, fact: Fact) -> None:
    """What exceeds a maximum exceeds each of its arguments, and likewise for a minimum."""
    for monomial, factor in fact.poly.items() if fact.op != "eq" else ():
        for atom, exponent in powers(monomial):
            if exponent == UNIT and scope.atoms[atom].op == ("min" if factor > 0 else "max"):
                rest = Poly.of(monomial - power(atom), abs(factor))
                if all(scope.settle(inner) for inner in rest.atoms()):
                    for bound in scope.bounds.get(atom, ()):
                        _take_apart(scope, scope.add(scope.joined(fact, bound, rest)))
                    fact.cost = 1
                return


def _use_value(scope: Scope, fact: Fact) -> None:
    """An entry that an equation fixes, or a sum that vanishes, is read as its value."""
    for monomial, factor in fact.poly.items() if fact.op == "eq" and len(fact.poly) < 3 else ():
        name, scaled = scope.atoms.write(Poly.of(monomial)), fact.poly.times(0, 1 / factor)
        if name.op == "entry" or (name.op in ("sum", "group") and len(scaled) == 1):
            written = scope.derive(scaled, "eq", [Multiple(Poly.of(0, 1 / factor), [fact])])
            value = scope.atoms.write(Poly.of(monomial) - scaled)
            if _alias(scope, scope.restate(equal(name, value), written), name.op):
                scope.reader, scope.segments = Reader(scope), {}
                return


def choose_aliases(scope: Scope, theorems: Sequence[Theorem]) -> None:
    """Replace each variable that an equation fixes, or that has no convenient sign."""
    known = [leaf for theorem in theorems for leaf in leaves(theorem)]
    for theorem in known:
        _alias(scope, theorem, "real", "int")
    for variable in closed("real", *scope.subject):
        if variable not in scope.aliases:
            is_bounded = any(variable in theorem.formula.args for theorem in known)
            _make_positive(scope, variable, is_bounded)


def _make_positive(scope: Scope, variable: Term, is_bounded: bool) -> None:
    """Work with lam + tail, or else with -lam, if that is positive where lam need not be."""
    value = scope.samples.value
    is_signed = bool((value(variable) < 0).any())
    if variable not in scope.pivots and (is_signed or not is_bounded):
        totals = [
            total
            for total in closed("add", *scope.subject)
            if [arg for arg in total.args if variable.label in arg.free] == [variable]
            if mentions(total, "sum", "entry") and not (value(total) <= 0).any()
        ]
        if totals:
            scope.pivots[variable] = min(totals, key=lambda t: np.nansum(np.log(value(t))))
        elif is_signed and not (value(variable) > 0).any():
            scope.pivots[variable] = -variable
    if total := scope.pivots.get(variable):
        group, rest = make("group", total), [arg for arg in total.args if arg is not variable]
        if not any(n.op == "real" and n in scope.pivots | scope.aliases for n in subterms(*rest)):
            meaning = axiom("definition", group)
            target = group - make("add", *rest) if total.op == "add" else -group
            witness = -gap(meaning.formula) if total.op == "add" else gap(meaning.formula)
            scope.aliases[variable] = scope.algebra(equal(variable, target), witness, [meaning])
            scope.defined[group] = None


def _alias(scope: Scope, theorem: Theorem, *kinds: str) -> bool:
    """Read one side of an equation as the other from now on."""
    sides = theorem.formula.args
    for name, value in (sides, sides[::-1]) if theorem.formula.op == "eq" else ():
        fits = name.op in kinds and name not in scope.aliases and scope.varies(name)
        if fits and (value.integer or not name.integer) and not _leads_to(scope, value, name):
            if name is not sides[0]:
                theorem = scope.algebra(equal(name, value), -gap(theorem.formula), [theorem])
            scope.aliases[name] = theorem
            return True
    return False


def _leads_to(scope: Scope, value: Term, name: Term) -> bool:
    """Whether reading the value may come back to the name."""
    nodes = list(subterms(value))
    if name in nodes or (name.op == "entry" and any(n.label == name.label for n in nodes)):
        return True
    further = (scope.aliases[n] for n in nodes if n in scope.aliases and n not in scope.pivots)
    return any(_leads_to(scope, alias.formula.args[1], name) for alias in further)
