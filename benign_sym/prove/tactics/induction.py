"""Induction over the range of a "for all", or on an end of a sum."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Multiple
from benign_sym.prove.base.polynomials import Poly
from benign_sym.prove.base.shapes import (
    closed,
    conjuncts,
    has_inner_sum,
    is_blockwise,
    is_stated,
    mentions,
    subterms,
)
from benign_sym.prove.base.steps import Stuck, assume, axiom
from benign_sym.prove.scopes.closing import Closer, Prover
from benign_sym.prove.scopes.scope import Scope, Segment
from benign_sym.prove.trusted.algebra import gap
from benign_sym.prove.trusted.kernel import Theorem, infer
from benign_sym.prove.trusted.terms import COMPARISONS, ZERO, Term, at, bind, equal, make, negation


def inductions(scope: Scope, goal: Term) -> Iterator[tuple[Term, Term, bool]]:
    """Where the index does more than pick an entry: a variable, the goal for its range, the way."""
    sums = closed("sum", goal)
    stated = (t.formula.args[0] for t in scope.universals if is_stated(t.formula))
    bodies = [c for body in stated for c in conjuncts(body) if mentions(c, "entry")]
    if scope.samples.depth or all(map(is_blockwise, [*(n.args[0] for n in sums), *bodies])):
        return
    ranges = [node.args[1:] for node in sums] or [(ZERO, n.args[0]) for n in closed("entry", goal)]
    for is_upward in (True, False):
        for variable in closed("int", *(ends[is_upward] for ends in ranges)):
            others = dict.fromkeys(ends[not is_upward] for ends in ranges)
            for end, step in product(
                (e for e in others if variable.label not in e.free), (2, 1, 0)
            ):
                after, last = (
                    (end + (step - 1), variable) if is_upward else (variable - 1, end - step)
                )
                every = bind("all", variable, goal, after, last)
                is_inside = scope.attempt(variable > after) and scope.attempt(variable <= last)
                if is_inside and not scope.samples.refutes(every):
                    yield variable, every, is_upward
                    break


def by_induction(
    scope: Scope, every: Term, is_upward: bool, prove: Prover, close: Closer, is_bold: bool
) -> Theorem:
    """Unless bold, sums are tried only where the slack of the goal seems to grow at each step."""
    body, after, last = every.args
    if not any(node.op in ("sum", "pow", "entry") and node.loose for node in subterms(body)):
        raise Stuck
    segment = Segment(scope, after, last)
    index, goal = segment.index, at(every, segment.index)
    segment.theorems += [assume(index > after), assume(index <= last)]
    segment.subject = [formula for formula in scope.subject if not mentions(formula, "sum")]
    end, neighbour = (after + 1, index - 1) if is_upward else (last, index + 1)
    earlier = make("all", body, *((after, index - 1) if is_upward else (index, last)))
    is_later, previous = index > end if is_upward else index < end, at(every, neighbour)
    now, before = conjuncts(goal)[-1], conjuncts(previous)[-1]
    is_steady = now.op in COMPARISONS
    is_steady = is_steady and not segment.samples.where(is_later).refutes(gap(now) >= gap(before))
    if not (is_steady or is_bold) and has_inner_sum(every):
        raise Stuck
    step = segment.case(assume(is_later), about=[goal, previous])
    step.learn(steps.instance(assume(earlier), neighbour, step.quick))
    if is_steady:
        steps.tried(_by_difference, step, now, step.quick(before), close)
    later, start = prove(step, goal), segment.case(assume(equal(index, end)), about=[goal])
    is_end = segment.case(assume(negation(is_later))).quick(equal(index, end))
    first = steps.cut(prove(start, goal), is_end)
    both = steps.cases(goal, axiom("either", is_later), [later, first])
    return infer("generalise", [every, index], [both])


def _by_difference(scope: Scope, goal: Term, before: Theorem, close: Closer) -> Theorem:
    fact, poly = scope.fact(before.formula, steps.ready(before)), scope.reader.difference(goal)
    growth = poly - fact.poly
    grows = scope.given(close(scope, growth, "eq" if goal.op == "eq" else "ge"), growth)
    if goal.op == "gt" != fact.op:
        raise Stuck
    written = scope.derive(poly, goal.op, [Multiple(Poly.of(), [one]) for one in (fact, grows)])
    return scope.known.setdefault(goal, scope.reader.from_written(goal, written))
