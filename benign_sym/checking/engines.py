"""Which engine a claim belongs to, by the kinds of term that it and its hypotheses hold."""

from typing import Literal

from benign_sym.language.statement import Statement
from benign_sym.language.terms import Constant, DataTerm, LimitTerm, subterms

Engine = Literal["limits", "sampler", "constants", "plain"]
_MARKS: dict[Engine, type] = {"limits": LimitTerm, "sampler": DataTerm, "constants": Constant}


def engine_of(statement: Statement, claim: str) -> Engine:
    nodes = list(subterms(*statement.assumptions, statement.claims[claim]))
    marked = (engine for engine, kind in _MARKS.items() if any(isinstance(x, kind) for x in nodes))
    return next(marked, "plain")
