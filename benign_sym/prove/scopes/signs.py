"""Finds the signs of atoms. What may be divided by, or put under a root, depends on them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from benign_sym.prove.base import steps
from benign_sym.prove.base.polynomials import Poly, power
from benign_sym.prove.base.steps import Lazy, Proof, axiom
from benign_sym.prove.scopes.closing import attempt_poly
from benign_sym.prove.scopes.vanishing import not_zero
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ONE, ZERO, Term, make

if TYPE_CHECKING:
    from benign_sym.prove.scopes.scope import Scope


def settle_all(scope: Scope) -> None:
    for outer in list(scope.chain())[::-1]:
        for node in list(outer.defined):
            settle(outer, scope.atoms.number(node))


def settle(scope: Scope, atom: int, needed: Sign | None = None) -> Sign:
    """The best sign that is easily proved for an atom. It is sought again only for a reason."""
    home = scope.home(scope.atoms[atom])
    if home.sign(atom) >= (needed or Sign.POSITIVE) or ("settling", atom) in home.memo:
        return scope.sign(atom)
    tries = home.memo.setdefault(("settled", atom), set())
    if (state := (len(home.all_facts()), needed)) not in tries and (needed or len(tries) < 3):
        tries.add(state)
        home.memo["settling", atom] = True
        for level, op in ((Sign.NONNEGATIVE, "ge"), (Sign.POSITIVE, "gt")):
            if level > home.sign(atom):
                is_plausible = home.is_plausible(Poly.of(power(atom)), op)
                if not (proof := is_plausible and _sign_proof(home, atom, op, bool(needed))):
                    break
                home.signs[atom] = level, proof
        del home.memo["settling", atom]
    return scope.sign(atom)


def _sign_proof(scope: Scope, atom: int, op: str, is_needed: bool) -> Proof | None:
    node, poly = scope.atoms[atom], Poly.of(power(atom))
    goal = make(op, node, ZERO)
    if atom in scope.sums:
        segment, monomial = scope.sums[atom]
        body = Poly.of(monomial)
        for inner in body.atoms() + segment.count.atoms():
            settle(segment, inner)
        if segment.is_evident(body, op) and scope.is_evident(segment.count, op):
            return Lazy(lambda: segment.sum_up(segment.derive(body, op), body).proof())
        if not any(atom in fact.poly.atoms() for fact in scope.all_facts()):
            theorem = not_zero(scope, poly) if op == "gt" and is_needed else None
            return steps.ready(theorem) if theorem else None
    if meaning := scope.definitions.get(atom):
        inside = poly - meaning.poly
        for inner in inside.atoms():
            settle(scope, inner)
        if known := attempt_poly(scope, inside, op):
            return steps.ready(steps.replace(goal, known, axiom("definition", node)))
    theorem = _by_operation(scope, goal) or attempt_poly(scope, poly, op)
    return steps.ready(theorem) if theorem else None


def _by_operation(scope: Scope, goal: Term) -> Theorem | None:
    node, op = goal.args[0], goal.op
    if node.op in ("min", "max"):
        first, second = (scope.attempt(make(op, arg, ZERO)) for arg in node.args)
        return first and second and steps.of_either(goal, node, first, second)
    if node.op == "log" and (above := scope.attempt(make(op, node.args[0], ONE))):
        ordered = steps.part(axiom("log_order", node.args[0], ONE), op == "gt")
        zero = steps.part(steps.discharge(axiom("logarithm", ONE), scope.quick), 1)
        return steps.replace(goal, steps.resolve(ordered, above, scope.quick(ONE > 0)), zero)
    if node.op == "pow" and (base := scope.attempt(make(op, node.args[0], ZERO))):
        return steps.resolve(steps.part(axiom("power_sign", *node.args), op == "gt"), base)
    return None
