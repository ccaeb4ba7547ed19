"""Looks for a certificate. Nothing here is trusted: the kernel checks what it finds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from benign_sym.language.display import Notation
from benign_sym.language.statement import Part
from benign_sym.prove.base.drawing import Drawing
from benign_sym.prove.base.polynomials import Atoms
from benign_sym.prove.base.shapes import subterms
from benign_sym.prove.base.steps import Stuck, assume, tried
from benign_sym.prove.expressions import Expressions
from benign_sym.prove.scopes.scope import Scope
from benign_sym.prove.tactics.strategy import ROUNDS
from benign_sym.prove.trusted.kernel import Theorem, formulas, infer
from benign_sym.prove.trusted.terms import Exhausted, Meaning, Rejected, Term, allowance

_WORK = 750_000  # at effort 1: between one and two seconds


@dataclass(frozen=True)
class Attempt:
    certificate: Any  # JSON data, or None if no proof was found
    open: str = ""  # the obligation that stayed open
    unproved_hints: tuple[Any, ...] = ()


def find_certificate(part: Part, hints: Iterable[Any] = (), effort: float = 1.0) -> Attempt:
    """Search for a proof. Hints are intermediate claims, each used only once it is proved."""
    meaning = Meaning()
    try:
        hypotheses, conclusion = formulas(part, meaning)
    except Rejected:
        return Attempt(
            None, "the claim has an infinite sum, or a term that the prover does not know"
        )
    stated = {hint: _truth(meaning, hint) for hint in hints}
    lemmas = _lemmas(tuple(hypotheses), tuple(filter(None, stated.values())), effort)
    unproved = tuple(hint for hint, formula in stated.items() if formula not in lemmas)
    outcome = _with_lemmas(hypotheses, list(lemmas.values()), conclusion, effort)
    if isinstance(outcome, Theorem):
        return Attempt(certificate(outcome), "", unproved)
    is_claim = outcome is (
        conclusion.args[-1] if conclusion.op == "and" and conclusion.args else conclusion
    )
    shown = part.conclusion if is_claim else Expressions(part).of(outcome)
    text = Notation([*part.relations, shown]).text(shown)
    return Attempt(
        None, text if is_claim else f"{text}, which the claim needs to be defined", unproved
    )


def _truth(meaning: Meaning, relation: Any) -> Term | None:
    try:
        return meaning.truth(relation)
    except Rejected:
        return None


@lru_cache(maxsize=32)
def _lemmas(
    hypotheses: tuple[Term, ...], hints: tuple[Term, ...], effort: float
) -> dict[Term, Theorem]:
    """The hints that can be proved, each from the hypotheses and those before it."""
    proved: dict[Term, Theorem] = {}
    for hint in hints:
        outcome = _with_lemmas(hypotheses, list(proved.values()), hint, effort)
        if isinstance(outcome, Theorem):
            proved[hint] = outcome
    return proved


def _with_lemmas(
    hypotheses: Sequence[Term], lemmas: Sequence[Theorem], goal: Term, effort: float
) -> Theorem | Term:
    """Lemmas add cuts and atoms, which some goals are better off without."""
    for used in (lemmas, []) if lemmas else ():
        if isinstance(outcome := _search(hypotheses, used, goal, effort / 5), Theorem):
            return outcome
    return _search(hypotheses, lemmas, goal, effort)


def _search(
    hypotheses: Sequence[Term], lemmas: Sequence[Theorem], goal: Term, effort: float
) -> Theorem | Term:
    """A proof of the goal, or the part of it that stayed open."""
    search = _Search(hypotheses, goal)
    with np.errstate(all="ignore"), allowance(int(_WORK * effort)):
        try:
            return search.prove([*map(assume, hypotheses), *lemmas])
        except (Stuck, Exhausted, Rejected, RecursionError, OverflowError):
            return search.working_on


class _Search:
    def __init__(self, hypotheses: Sequence[Term], goal: Term) -> None:
        self.hypotheses, self.goal = hypotheses, goal
        self.conjuncts = goal.args if goal.op == "and" and goal.args else (goal,)
        self.working_on = self.conjuncts[-1]

    def prove(self, known: Sequence[Theorem]) -> Theorem:
        """Conjuncts are proved in order, since each may need the ones before it to be read."""
        self.drawing = Drawing(
            self.hypotheses, [self.goal, *(theorem.formula for theorem in known)]
        )
        self.scope = Scope(Atoms(), self.drawing.draw())
        for conjunct in self.conjuncts:
            if self.scope.samples.refutes(conjunct):
                self.working_on = conjunct
                raise Stuck
        self.scope.start(known, [self.goal])
        *conditions, last = self.conjuncts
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
        self.working_on = goal
        for strategy in ROUNDS:
            if theorem := tried(strategy.prove, self.scope, goal):
                return theorem
            if strategy is ROUNDS[0]:
                # Points where the goal is nearly tight rule out most useless steps, or the goal.
                samples = self.drawing.tighten(goal)
                if samples.refutes(goal):
                    break
                self.scope = self.scope.case(samples=samples)
        raise Stuck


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
