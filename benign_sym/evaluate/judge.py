"""What one point says about one part of a claim. Every counterexample and witness passes here."""

from enum import Enum, auto
from functools import lru_cache

from flint import ctx
from sympy import Basic, Symbol

from benign_sym.evaluate.balls import Undefined, Unknown
from benign_sym.evaluate.certified import PRECISIONS, Certified, holds
from benign_sym.evaluate.point import Point
from benign_sym.evaluate.walk import compiled
from benign_sym.language.statement import Part
from benign_sym.language.terms import IntegerVariable, SequenceName, scalars_of, sequences_of


class Finding(Enum):
    INADMISSIBLE = auto()  # or not known to be admissible
    HOLDS = auto()
    FAILS = auto()
    UNDEFINED = auto()
    UNKNOWN = auto()  # admissible, and balls cannot tell more


def judge(part: Part, point: Point, precisions: tuple[int, ...] = PRECISIONS) -> Finding:
    scalars, sequences = _unknowns(part)
    if not (point.respects(sequences) and all(_fits(symbol, point) for symbol in scalars)):
        return Finding.INADMISSIBLE
    shared = Certified.on(point, precisions[0])

    def truth(relation: Basic) -> bool | None:
        try:
            with ctx.workprec(precisions[0]):
                return shared(compiled(relation))
        except Unknown:
            return holds(relation, point, precisions[1:]) if shared.context.work >= 0 else None

    try:
        if not all(truth(hypothesis) is True for hypothesis in part.hypotheses):
            return Finding.INADMISSIBLE
    except Undefined:
        return Finding.INADMISSIBLE
    try:
        return {True: Finding.HOLDS, False: Finding.FAILS, None: Finding.UNKNOWN}[
            truth(part.conclusion)
        ]
    except Undefined:
        return Finding.UNDEFINED


@lru_cache(maxsize=1024)
def _unknowns(part: Part) -> tuple[list[Symbol], list[SequenceName]]:
    return scalars_of(*part.relations), sequences_of(*part.relations)


def _fits(symbol: Symbol, point: Point) -> bool:
    if symbol.name not in point.scalars:
        return symbol.name == "p"
    return not isinstance(symbol, IntegerVariable) or point.scalars[symbol.name] % 1 == 0
