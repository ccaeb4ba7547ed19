"""Looks for a certificate. Nothing here is trusted: the kernel checks what it finds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from benign_sym.language.statement import Part
from benign_sym.prove.drawing import Drawing
from benign_sym.prove.polynomials import Atoms, subterms
from benign_sym.prove.samples import Samples
from benign_sym.prove.scope import Scope
from benign_sym.prove.steps import Stuck, assume
from benign_sym.prove.tactics import Tactics
from benign_sym.prove.trusted.kernel import Theorem, formulas, infer
from benign_sym.prove.trusted.terms import Exhausted, Meaning, Rejected, Term, allowance

DEBUG = False
_WORK = 1_000_000  # at effort 1
_ROUNDS = [Tactics(0, 60, 0), Tactics(1, 150, 2), Tactics(2, 400, 3), Tactics(3, 1200, 4)]


@dataclass(frozen=True)
class Attempt:
    certificate: Any  # JSON data, or None if no proof was found
    open: str = ""  # the obligation that stayed open
    unproved_hints: tuple[Any, ...] = ()


def find_certificate(part: Part, hints: Iterable[Any] = (), effort: float = 1.0) -> Attempt:
    try:
        hypotheses, conclusion = formulas(part)
    except Rejected:
        return Attempt(None, "the claim is outside the prover's language")
    with np.errstate(all="ignore"), allowance(int(_WORK * effort)) as left:
        try:
            theorem = _Search(hypotheses, [conclusion]).prove(conclusion)
        except (Stuck, Exhausted, Rejected) as e:
            if (isinstance(e, Rejected) and DEBUG) or DEBUG == 2:
                raise
            return Attempt(None, type(e).__name__)
        finally:
            global used
            used = int(_WORK * effort) - left[0]
    return Attempt(certificate(theorem))


class _Search:
    def __init__(self, hypotheses: list[Term], goals: list[Term]) -> None:
        self.drawing = Drawing(hypotheses, goals)
        self.scope = Scope(Atoms(), self.drawing.draw())
        if self.scope.samples.refutes(goals[0]):
            raise Stuck(goals[0])
        self.scope.start([assume(hypothesis) for hypothesis in hypotheses], goals)

    def prove(self, goal: Term) -> Theorem:
        """Conjuncts are proved in order, since each may need the ones before it to be read."""
        *conditions, last = goal.args if goal.op == "and" and goal.args else [goal]
        theorems = []
        for condition in conditions:
            is_search = condition.op == "ge" and condition.args[1].op == "first"
            theorem = None if is_search else self.scope.attempt(condition)
            if theorem is None:
                theorem = self._in_rounds(condition)
                self.scope = self.scope.case(theorem)
            theorems.append(theorem)
        theorems.append(self._in_rounds(last))
        return infer("both", [], theorems) if conditions else theorems[0]

    def _in_rounds(self, goal: Term) -> Theorem:
        for tactics in _ROUNDS:
            if theorem := tactics.attempt(self.scope, goal):
                return theorem
            if tactics is _ROUNDS[0]:
                # Points where the goal is nearly tight rule out most useless steps, or the goal.
                samples = self.drawing.tighten(goal)
                if samples.refutes(goal):
                    break
                self.scope = self.scope.case(samples=samples)
        raise Stuck(goal)


def certificate(theorem: Theorem) -> dict[str, Any]:
    """The steps that a theorem rests on, each once, as JSON data."""
    places: dict[Theorem, int] = {}
    listed: dict[tuple[Any, ...], int] = {}
    stack = [theorem]
    while stack:
        if waiting := [premise for premise in stack[-1].premises if premise not in places]:
            stack += waiting[::-1]
            continue
        step = stack.pop()
        key = (step.rule, tuple(step.terms), tuple(places[premise] for premise in step.premises))
        places[step] = listed.setdefault(key, len(listed))
    terms = {
        node: place for place, node in enumerate(subterms(*(t for key in listed for t in key[1])))
    }
    return {
        "terms": [[node.op, node.label, [terms[arg] for arg in node.args]] for node in terms],
        "steps": [
            [rule, [terms[t] for t in used], list(premises)] for rule, used, premises in listed
        ],
    }
