"""The facts that hold of an atom by its nature."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Fact
from benign_sym.prove.base.polynomials import Poly, power
from benign_sym.prove.base.shapes import is_decreasing
from benign_sym.prove.base.steps import axiom
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ZERO, Term, equal, is_natural, make, spend

if TYPE_CHECKING:
    from benign_sym.prove.scopes.scope import Scope


def group(scope: Scope, poly: Poly) -> Term:
    """The atom that stands for a polynomial."""
    node = make("group", scope.atoms.write(poly))
    home, atom = scope.home(node), scope.atoms.number(node)
    if node not in home.defined:
        home.defined[node], meaning = None, Poly.of(power(atom)) - poly

        def proof() -> Theorem:
            return home.restate(home.formula(meaning, "eq"), axiom("definition", node))

        scope.atoms.likes[atom] = [] if node.integer else list(poly)
        home.definitions[atom] = home.add(Fact(meaning, "eq", proof))
    return node


def define(scope: Scope, node: Term) -> None:
    """Take in what holds of a new atom."""
    if node in scope.defined:
        return
    scope.defined[node], atom, op = None, scope.atoms.number(node), node.op
    if op == "entry" and node.args[0] is not ZERO:
        scope.atoms.likes[atom] = list(scope.atoms.poly(make("entry", ZERO, label=node.label)))
    elif op in ("min", "max", "abs", "floor"):
        scope.atoms.likes[atom] = [m for arg in node.args for m in scope.reader.read(arg)]
    if op == "exp" or (op == "entry" and node.label.split(" ")[1] != "any"):
        sign = axiom("sign", node)
        level = Sign.POSITIVE if sign.formula.op == "gt" else Sign.NONNEGATIVE
        scope.signs.setdefault(atom, (level, steps.ready(sign)))
    elif op in ("min", "max", "floor", "pi"):
        meaning = axiom("definition", node)
        scope.bounds[atom] = [_add(scope, steps.part(meaning, place)) for place in (0, 1)]
    elif op in ("first", "largest"):
        scope.learn(axiom("definition", node))
    elif op == "abs":
        _define_abs(scope, node)
    elif op == "pow" and is_natural(-node.args[1]):
        scope.learn(axiom("inverse", node.args[0], -node.args[1]))


def _add(scope: Scope, theorem: Theorem) -> Fact:
    return scope.add(scope.fact(theorem.formula, steps.ready(theorem)))


def _define_abs(scope: Scope, node: Term) -> None:
    meaning, square = axiom("definition", node), node.args[0] ** 2
    larger = meaning.formula.args[1]
    for place, side in enumerate(larger.args):
        bound = steps.part(axiom("definition", larger), place)
        _add(scope, steps.replace(node >= side, bound, meaning))

    def proof() -> Theorem:
        sides = [scope.algebra(equal(side**2, square), ZERO) for side in larger.args]
        either = steps.of_either(equal(larger**2, square), larger, *sides)
        return steps.replace(equal(node**2, square), either, meaning)

    scope.add(scope.fact(equal(node**2, square), proof))


def usable(scope: Scope) -> list[Fact]:
    """The facts that say more than signs do, with the order of the entries among them."""
    for outer in scope.chain():
        _order_entries(outer)
    best: dict[Any, Fact] = {}  # of two that differ by a constant, the stronger
    for fact in scope.all_facts():
        spend(4)
        if not fact.proof.failed and not scope.is_evident(fact.poly, fact.op):
            key = fact.op, tuple(entry for entry in fact.key if entry[0] or fact.op == "eq")
            if key not in best or fact.poly.get(0, 0) < best[key].poly.get(0, 0):
                best[key] = fact
    return list(best.values())


def _order_entries(scope: Scope) -> None:
    entries = list(filter(is_decreasing, scope.entries()))
    done, scope.memo["ordered"] = scope.memo.get("ordered", set()), set(entries)
    for x in entries:
        for y in entries if len(done) < len(entries) else ():
            is_new = x is not y and x.label == y.label and not (x in done and y in done)
            if is_new and (scope.varies(x) or scope.varies(y)):
                _order(scope, x, y)


def _order(scope: Scope, x: Term, y: Term) -> None:
    poly = scope.atoms.poly(x) - scope.atoms.poly(y)

    def proof() -> Theorem:
        ordered = steps.discharge(axiom("order", x, y), scope.quick)
        return scope.restate(scope.formula(poly, "ge"), ordered)

    if not scope.samples.refutes(x.args[0] <= y.args[0]):
        scope.add(Fact(poly, "ge", proof))
