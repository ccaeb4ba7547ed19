"""Looks for a certificate. Nothing here is trusted: the kernel checks what it finds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from benign_sym.language.display import Notation
from benign_sym.language.statement import Part
from benign_sym.prove.base.drawing import Drawing
from benign_sym.prove.base.polynomials import Atoms
from benign_sym.prove.base.samples import Samples
from benign_sym.prove.base.shapes import conjuncts, subterms
from benign_sym.prove.base.steps import Stuck, assume, tried
from benign_sym.prove.expressions import Expressions
from benign_sym.prove.scopes.scope import Scope
from benign_sym.prove.tactics.strategy import ROUNDS
from benign_sym.prove.trusted.kernel import Theorem, formulas, infer
from benign_sym.prove.trusted.terms import Exhausted, Meaning, Rejected, Term, allowance

_WORK = 750_000  # at effort 1: between one and two seconds
_DEAD_ENDS = (Stuck, Exhausted, Rejected, RecursionError, ArithmeticError)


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
    # A hint about a variable of another claim would only add cases.
    mentioned = conclusion.free.union(*(hypothesis.free for hypothesis in hypotheses))
    lemmas = {hint: theorem for hint, theorem in lemmas.items() if hint.free <= mentioned}
    search = _Search(hypotheses, [conclusion, *lemmas])
    if theorem := search.run(conclusion, list(lemmas.values()), effort):
        return Attempt(_certificate(theorem), "", unproved)
    is_claim = search.working_on is conjuncts(conclusion)[-1]
    shown = part.conclusion if is_claim else Expressions(part).of(search.working_on)
    text = Notation([*part.relations, shown]).text(shown)
    need = "" if is_claim else ", which the claim needs to be defined"
    return Attempt(None, text + need, unproved)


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
    search = _Search(hypotheses, hints)
    proved: dict[Term, Theorem] = {}
    for hint in hints:
        if theorem := search.run(hint, list(proved.values()), effort):
            proved[hint] = theorem
    return proved


class _Search:
    """Proves goals from the same hypotheses, on the same samples."""

    scope: Scope
    working_on: Term  # after a failure, the part of the goal that stayed open

    def __init__(self, hypotheses: Sequence[Term], goals: Sequence[Term]) -> None:
        self.hypotheses, self.drawing = hypotheses, Drawing(hypotheses, goals)

    @cached_property
    def samples(self) -> Samples:
        return self.drawing.draw()

    def run(self, goal: Term, lemmas: Sequence[Theorem], effort: float) -> Theorem | None:
        """Lemmas add cuts and atoms, which some goals are better off without."""
        brief = [(lemmas, effort / 4), ([], effort / 4)] if lemmas else []
        for used, share in [*brief, (lemmas, effort)]:
            self.working_on = conjuncts(goal)[-1]
            with suppress(*_DEAD_ENDS), np.errstate(all="ignore"), allowance(int(_WORK * share)):
                return self._prove(goal, [*map(assume, self.hypotheses), *used])
        return None

    def _prove(self, goal: Term, known: Sequence[Theorem]) -> Theorem:
        """Conjuncts are proved in order, since each may need the ones before it to be read."""
        *conditions, claim = goal.args if goal.op == "and" and goal.args else [goal]
        for conjunct in filter(self.samples.refutes, (*conditions, claim)):
            self.working_on = conjunct
            raise Stuck
        self.scope = Scope(Atoms(), self.samples)
        self.scope.start(known, [goal])
        theorems = [*map(self._condition, conditions), self._in_rounds(claim)]
        return infer("both", [], theorems) if conditions else theorems[0]

    def _condition(self, goal: Term) -> Theorem:
        """One that is not easy may change how terms are read, so the scope is built again."""
        is_existence = goal.op == "ge" and goal.args[1].op == "first"
        if is_existence or not (theorem := self.scope.attempt(goal)):
            theorem = self._in_rounds(goal)
            self.scope = self.scope.case(theorem)
        return theorem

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


def _certificate(theorem: Theorem) -> dict[str, Any]:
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
