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
            samples = Drawing(hypotheses, [conclusion]).draw()
            if samples.refutes(conclusion):
                return Attempt(None, "refuted")
            scope = Scope(Atoms(), samples)
            scope.start([assume(h) for h in hypotheses], [conclusion])
            theorem = _prove(scope, conclusion)[1]
        except (Stuck, Exhausted, Rejected) as e:
            if isinstance(e, Rejected) and DEBUG:
                raise
            return Attempt(None, type(e).__name__)
        finally:
            global used
            used = int(_WORK * effort) - left[0]
    return Attempt(certificate(theorem))


def _prove(scope: Scope, goal: Term) -> tuple[Scope, Theorem]:
    """Conjuncts are proved in order, since each may need the ones before it to be read."""
    theorems = []
    for conjunct in goal.args if goal.op == "and" else [goal]:
        is_last = goal.op != "and" or conjunct is goal.args[-1]
        theorem = None if is_last or conjunct.args[-1].op == "first" else scope.attempt(conjunct)
        if theorem is None:
            theorem = next(filter(None, (t.attempt(scope, conjunct) for t in _ROUNDS)), None)
            if theorem is None:
                raise Stuck(conjunct)
            scope = scope if is_last else scope.case(theorem)
        theorems.append(theorem)
    return scope, infer("both", [], theorems) if goal.op == "and" else theorems[0]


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
