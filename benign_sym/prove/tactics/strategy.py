"""The order in which tactics are tried."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from benign_sym.prove.base import steps
from benign_sym.prove.base.polynomials import Poly
from benign_sym.prove.base.shapes import has_inner_sum, mentions
from benign_sym.prove.base.steps import Proof, Stuck
from benign_sym.prove.facts.offer import Offer, instantiate
from benign_sym.prove.linear.combine import at_once
from benign_sym.prove.scopes.closing import both_ways, by_form, with_rounding
from benign_sym.prove.scopes.scope import Scope
from benign_sym.prove.tactics import algebra, cases
from benign_sym.prove.tactics.forms import Form, forms, sharings, termwise
from benign_sym.prove.tactics.induction import by_induction, inductions
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import COMPARISONS, Term


class Strategy(NamedTuple):
    level: int  # of the facts on offer
    size: int  # of a linear program
    depth: float  # of further case distinctions and reductions

    @property
    def deeper(self) -> Strategy:
        return self._replace(depth=self.depth - 1)

    def prove(self, scope: Scope, goal: Term) -> Theorem:
        """Prove a formula, or raise."""
        if theorem := scope.lookup(goal):
            return theorem
        if scope.samples.refutes(goal):
            raise Stuck
        return scope.known.setdefault(goal, _first(self._on_formula(scope, goal)))

    def close(self, scope: Scope, goal: Poly, op: str) -> Theorem:
        """Prove `goal op 0`, or raise."""
        if scope.is_evident(goal, op):
            return scope.derive(goal, op)
        formula = scope.formula(goal, op)
        if theorem := scope.lookup(formula):
            return theorem
        if ("tried", formula, self) in scope.memo or not scope.is_plausible(goal, op):
            raise Stuck
        scope.memo["tried", formula, self] = True
        instantiate(scope, goal)
        scope.settle_all()
        return scope.known.setdefault(formula, _first(self._on_polynomial(scope, goal, op)))

    def _on_formula(self, scope: Scope, goal: Term) -> Iterator[Proof]:
        def induct(every: Term, is_upward: bool) -> Theorem:
            # A step is about single terms, which have few facts, so its program can be longer.
            close, is_bold = self._replace(size=4 * self.size).close, self.level > 1
            return by_induction(scope, every, is_upward, self.deeper.prove, close, is_bold)

        def induct_on(variable: Term, every: Term, is_upward: bool) -> Theorem:
            return steps.instance(induct(every, is_upward), variable, scope.quick)

        yield partial(cases.by_example, scope, goal, self.prove)
        ways = [True, False] if goal.op == "all" and self.depth > 0 else []
        if ways and has_inner_sum(goal) and not mentions(goal.args[2], "first"):
            yield partial(induct, goal, ways.pop(0))
        if goal.op in COMPARISONS and self.depth > 0:
            yield from (partial(induct_on, *plan) for plan in inductions(scope, goal))
        yield partial(by_form, scope, goal, self.prove, self.close)
        yield from (partial(induct, goal, is_upward) for is_upward in ways)
        if goal.op == "or" and len(goal.args) > 1 and self.depth > 0:
            yield partial(cases.by_elimination, scope, goal, self.deeper.prove)

    def _on_polynomial(self, scope: Scope, goal: Poly, op: str) -> Iterator[Proof]:
        def through(form: Form, tactic: Callable[..., Theorem], *more: Any) -> Proof:
            return lambda: form.back(scope, goal, tactic(scope, form.poly, op, *more))

        def split(options: Theorem) -> Theorem:
            return cases.by_cases(scope, formula, options, deeper.prove)

        formula, deeper = scope.formula(goal, op), self.deeper
        every, main = forms(scope, goal)
        yield from (through(f, Scope.close) for f in main[1:] if scope.is_evident(f.poly, op))
        if op != "ge" or scope.atoms.is_integer(goal):
            yield partial(scope.close, goal, op)
        elif theorem := at_once(scope, goal, op, scope.usable()):
            yield steps.ready(theorem)
        if op == "eq":
            yield partial(both_ways, scope, goal, self.close)
            return
        under = (scope.atoms[atom] for atom in algebra.square_roots(goal) if len(goal) == 2)
        if radicands := {node.op for node in under if node.free} & {"group", "sum"}:
            yield partial(algebra.by_squaring, scope, goal, op, self.close)
            if "group" in radicands:
                return
        if self.depth > -1 and (options := cases.obstacle(scope, goal)):
            yield partial(
                cases.by_cases, scope, formula, options, self._replace(depth=self.depth - 0.5).prove
            )
        shared = list(islice(sharings(scope, every), 1 + self.level // 2))
        yield from (through(form, termwise, shares, self.close) for form, shares in shared)
        if shared and not self.level:
            return  # it is the terms that need more effort, rather than the sums
        yield from (through(form, algebra.by_factors, self.close) for form in main)
        yield partial(algebra.by_transitivity, scope, goal, op, self._replace(depth=0).close)
        if len(goal) <= 4:
            yield partial(algebra.by_squaring, scope, goal, op, _by_unfolding)
        short = [form for form in main if form is main[0] or len(form.poly) <= self.size // 3]
        yield from (through(form, self._by_program) for form in short)
        if self.depth <= 0:
            return
        needed, others = cases.distinctions(scope, goal)
        yield from (partial(split, options) for options in needed)
        yield partial(cases.by_further_cuts, scope, formula, deeper.prove, self.level > 1)
        for form in main[::-1]:
            if len(form.poly) > 5:
                yield through(form, algebra.by_weakening, self.close, scope.usable(), ("real",))
            yield through(form, algebra.by_squaring, deeper.close)
            yield through(form, algebra.by_discriminant, deeper.close)
            if self.level > 1 and len(form.poly) <= 60:
                facts = Offer(scope, form.poly, 1, _FOR_FACTS.prove).facts
                close = _FOR_FACTS._replace(depth=deeper.depth).close
                yield through(form, algebra.by_weakening, close, facts, ())
        yield from (partial(split, options) for options in others)

    def _by_program(self, scope: Scope, goal: Poly, op: str) -> Theorem:
        def search(poly: Poly, kind: str) -> Theorem | None:
            return Offer(scope, poly, self.level, _FOR_FACTS.prove).search(kind, self.size)

        key = "program", goal.key, op
        if scope.memo.get(key, -1) >= self.level:
            raise Stuck
        scope.memo[key] = self.level
        if not (theorem := with_rounding(scope, goal, op, search)):
            raise Stuck
        return theorem


ROUNDS = [Strategy(0, 60, 0), Strategy(1, 150, 2), Strategy(2, 400, 3), Strategy(3, 1200, 4)]
_FOR_FACTS = ROUNDS[1]  # for a fact that a linear program has come to use


def _by_unfolding(scope: Scope, goal: Poly, op: str) -> Theorem:
    """For a goal that is evident as it is, or once its groups are written out."""
    for form in forms(scope, goal)[1]:
        if scope.is_evident(form.poly, op):
            return form.back(scope, goal, scope.derive(form.poly, op))
    raise Stuck


def _first(attempts: Iterator[Proof]) -> Theorem:
    for attempt in attempts:
        if theorem := steps.tried(attempt):
            return theorem
    raise Stuck
