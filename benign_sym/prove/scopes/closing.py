"""Proves what is easy: the side conditions that reading and the tactics keep raising."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from flint import fmpq

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Fact, Multiple
from benign_sym.prove.base.polynomials import Poly
from benign_sym.prove.base.steps import Proof, Stuck, axiom, leaves
from benign_sym.prove.linear.combine import at_once, combine, linearly
from benign_sym.prove.scopes.vanishing import not_zero
from benign_sym.prove.trusted.kernel import Theorem, infer
from benign_sym.prove.trusted.terms import COMPARISONS, FALSE, ZERO, Term, at, equal, negation

if TYPE_CHECKING:
    from benign_sym.prove.scopes.scope import Scope, Segment

Prover = Callable[["Scope", Term], Theorem]
Closer = Callable[["Scope", Poly, str], Theorem]
_QUICK = 36  # candidates in the linear program for an easy question


def attempt(scope: Scope, formula: Term) -> Theorem | None:
    return steps.tried(quick, scope, formula)


def attempt_poly(scope: Scope, poly: Poly, op: str) -> Theorem | None:
    return steps.tried(close, scope, poly, op)


def quick(scope: Scope, formula: Term) -> Theorem:
    """Prove a formula with little effort, or raise."""
    if theorem := scope.lookup(formula):
        return theorem
    if scope.samples.refutes(formula):
        raise Stuck
    return scope.known.setdefault(formula, by_form(scope, formula, quick, close))


def by_form(scope: Scope, formula: Term, prove: Prover, close: Closer) -> Theorem:
    """Take a formula apart, and prove the pieces with `prove` or, as polynomials, `close`."""
    reader = scope.reader
    if absurd := scope.lookup(FALSE):
        return steps.cases(formula, absurd, [])
    if formula.op == "and":
        return infer("both", [], [prove(scope, conjunct) for conjunct in formula.args])
    if formula.op in COMPARISONS:
        return reader.from_written(formula, close(scope, reader.difference(formula), formula.op))
    if formula.op == "all":
        ends = formula.args[1:]
        segment = scope.segment(*(scope.atoms.write(reader.read(end)) for end in ends))
        segment.note_denominators(body := at(formula, segment.index))
        for known in scope.all_universals():
            if known.formula.args[1:] == ends:
                _recall(segment, known, body)
        every = steps.for_all(prove(segment, body), segment.index, segment.after, segment.last)
        return steps.replace(formula, every, *map(reader.equation, ends))
    for option in formula.args if formula.op == "or" else ():
        if theorem := steps.tried(prove, scope, option):
            return infer("part", [formula], [theorem])
    raise Stuck


def _recall(segment: Segment, every: Theorem, goal: Term) -> None:
    """Note the instance at the index, without reading it, as far as the goal repeats it."""
    theorem, wanted = steps.instance(every, segment.index, segment.quick), (goal, *goal.args)
    options = theorem.formula.args if theorem.formula.op == "or" else ()
    if any(option in wanted for option in options):
        others = (attempt(segment, negation(o)) for o in options if o not in wanted)
        theorem = steps.resolve(theorem, *filter(None, others))
    segment.known.update({leaf.formula: leaf for leaf in leaves(theorem)})


def close(scope: Scope, poly: Poly, op: str) -> Theorem:
    """Prove `poly op 0` from the facts at hand with little effort, or raise."""
    if scope.is_evident(poly, op):
        return scope.derive(poly, op)
    formula = scope.formula(poly, op)
    if theorem := scope.lookup(formula):
        return theorem
    state = len(scope.all_facts()), [scope.sign(atom) for atom in poly.atoms()]
    if scope.memo.get(("open", formula)) == state or not scope.is_plausible(poly, op):
        raise Stuck
    scope.memo["open", formula] = state
    if not (theorem := at_once(scope, poly, op, scope.all_facts()) or _close(scope, poly, op)):
        raise Stuck
    return scope.known.setdefault(formula, theorem)


def _close(scope: Scope, poly: Poly, op: str) -> Theorem | None:
    if op == "eq":
        return both_ways(scope, poly, close)
    if scope.atoms.is_integer(poly):
        linear = [fact for fact in scope.all_facts() if scope.atoms.is_integer(fact.poly)]
        if theorem := linearly(scope, poly, op, linear):
            return theorem
    for atom in poly.atoms():
        scope.settle(atom)
    if op == "gt" and scope.is_evident(poly, "ge") and (theorem := not_zero(scope, poly)):
        return theorem

    def search(goal: Poly, kind: str) -> Theorem | None:
        facts = scope.usable()
        return at_once(scope, goal, kind, facts) or combine(scope, goal, kind, facts, _QUICK)

    return with_rounding(scope, poly, op, search)


def both_ways(scope: Scope, poly: Poly, close: Closer) -> Theorem:
    above, below = close(scope, poly, "ge"), close(scope, -poly, "ge")
    written = scope.atoms.write(poly)
    return steps.squeezed(equal(written, 0), above, scope.restate(written <= 0, below))


def by_combining(scope: Scope, poly: Poly, op: str, facts: Sequence[Fact]) -> Theorem:
    """Prove `poly op 0` from a few facts and the meaning of their groups, or raise."""
    atoms = dict.fromkeys(atom for p in (poly, *(f.poly for f in facts)) for atom in p.atoms())
    meanings = [meaning for atom in atoms if (meaning := scope.definition(atom))]
    theorem = at_once(scope, poly, op, facts)
    if not (theorem := theorem or combine(scope, poly, op, [*facts, *meanings], 150)):
        raise Stuck
    return theorem


def fact(scope: Scope, formula: Term, proof: Proof) -> Fact:
    """A comparison as a polynomial, rounded if its terms are integers."""
    reader = scope.reader
    plain = Fact(reader.difference(formula), formula.op, lambda: reader.to_written(proof()))
    whole, scale = _rounded(scope, plain.poly, plain.op)
    if not whole or (plain.op == "ge" and whole.times(0, scale) == plain.poly):
        return plain
    reason = [Multiple(Poly.of(0, 1 / scale), [plain])]
    return Fact(
        whole, "ge", lambda: _down(scope, whole, scope.derive(whole + Poly.of(), "gt", reason))
    )


def with_rounding(
    scope: Scope, poly: Poly, op: str, close: Callable[[Poly, str], Theorem | None]
) -> Theorem | None:
    """A comparison of integers follows from the strict one with a step to spare."""
    whole, scale = _rounded(scope, poly, op)
    if not whole:
        return close(poly, op)
    if not (above := close(whole + Poly.of(), "gt")):
        return None
    rounded = scope.given(_down(scope, whole, above), whole)
    return scope.derive(poly, op, [Multiple(Poly.of(0, scale), [rounded])])


def _rounded(scope: Scope, poly: Poly, op: str) -> tuple[Poly, fmpq]:
    """If the monomials are integers: T with `poly op 0` the same as T >= 0, and the scale."""
    moving = Poly({monomial: factor for monomial, factor in poly.items() if monomial})
    if op == "eq" or not moving or not scope.atoms.is_integer(moving):
        return Poly(), fmpq(1)
    scale = moving.content()
    constant = poly.get(0, fmpq(0)) / scale
    whole = constant.floor() if op == "ge" else constant.ceil() - 1
    return moving.times(0, 1 / scale) + Poly.of(0, whole), scale


def _down(scope: Scope, whole: Poly, above: Theorem) -> Theorem:
    """T >= 0, from T + 1 > 0."""
    stepped = steps.resolve(axiom("discrete", above.formula.args[0], ZERO), above)
    return scope.restate(scope.formula(whole, "ge"), stepped)
