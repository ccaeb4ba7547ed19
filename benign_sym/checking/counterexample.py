"""A certified point, as it is shown and saved."""

from fractions import Fraction

import mpmath
from flint import fmpq
from sympy.core.relational import Relational

from benign_sym.checking.script import script
from benign_sym.evaluate import Point, Undefined, holds, value
from benign_sym.evaluate.balls import fraction
from benign_sym.language.display import Notation
from benign_sym.language.statement import Part, Statement
from benign_sym.language.terms import Constant, First, ForAll, ranged, sequences_of
from benign_sym.results import Counterexample


def counterexample(statement: Statement, part: Part, point: Point) -> Counterexample:
    point = completed(statement, point)
    saved, (relation, left, right) = point.saved(), sides(part, point)
    cause = why_undefined(part, point)
    code = "" if "diverges" in cause else script(part, point, defined=not cause)
    return Counterexample(saved.scalars, saved.blocks, relation, left, right, code)


def completed(statement: Statement, point: Point) -> Point:
    """With a value for what only the statement's other claims mention."""
    free = (s.name for s in statement.scalars if s.name != "p" and not isinstance(s, Constant))
    scalars = dict.fromkeys(free, Fraction(0)) | dict(point.scalars)
    entries = {
        label.name: (Fraction(label.sign == "positive"),) * len(point.counts)
        for label in sequences_of(*statement.relations)
    }
    return Point(scalars, point.counts, entries | dict(point.entries))


def sides(part: Part, point: Point) -> tuple[str, str | None, str | None]:
    """The relation that fails, and its two sides with enough digits to tell them apart."""
    relation, where = part.conclusion, ""
    text = Notation(part.relations).text
    try:
        if isinstance(relation, ForAll):
            body, index, first, last = ranged(relation)
            place = fraction(value(First(~body, (index, first, last)), point))
            relation, where = body, f" at {index} = {place}"
            point = point.with_scalars(**{index.name: place})
        if not isinstance(relation, Relational):
            return text(relation) + where, None, None
        return text(relation) + where, *_decimals(relation, point)
    except ArithmeticError:
        return text(part.conclusion), None, None


def _decimals(relation: Relational, point: Point) -> tuple[str, str]:
    for bits, digits in ((128, 7), (128, 15), (512, 50), (2048, 400)):
        numbers = [value(side, point, bits) for side in relation.args]
        with mpmath.workdps(digits + 10):
            left, right = (mpmath.nstr(_mpf(x), digits) for x in numbers)
        if left != right or numbers[0] == numbers[1]:
            break
    return left, right


def _mpf(number: object) -> mpmath.mpf:
    return mpmath.mpmathify(fraction(number)) if isinstance(number, fmpq) else mpmath.mpf(number)


def why_undefined(part: Part, point: Point) -> str:
    """Empty where the claim has a value."""
    try:
        holds(part.conclusion, point)
    except Undefined as cause:
        return str(cause)
    return ""
