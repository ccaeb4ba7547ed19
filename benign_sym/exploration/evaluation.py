"""One statement at one point: each hypothesis and claim, with its two sides and its margin."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from flint import arb
from sympy import Basic
from sympy.core.relational import Relational

from benign_sym.data.arguments import floats
from benign_sym.data.spectrum import Spectrum
from benign_sym.errors import InputError
from benign_sym.evaluate import Point, Undefined, Unknown, holds
from benign_sym.evaluate.long import Long
from benign_sym.exploration.values import point_for
from benign_sym.language.statement import Statement
from benign_sym.language.terms import IntegerVariable, conjuncts, is_plain

_EXACT_BLOCKS = 5_000  # up to here, what intervals leave open is tried in rationals
SKIPPED, IDLE = "not evaluated", "does not apply"


class Line(NamedTuple):
    """`status` is certified: holds, fails or undefined. Otherwise it is undecided, SKIPPED for
    random data and limits, or IDLE where the premise of a claim is not met.

    `margin` is (larger - smaller) / larger, by magnitude; it is negative where the relation fails.
    """

    role: str  # "given", "implicit", "claim", or the "premise" of the claim that follows
    name: str
    relation: Basic
    status: str
    left: float | None = None
    right: float | None = None
    margin: float | None = None


def lines_at(statement: Statement, spectrum: Any, given: Mapping[str, Any]) -> list[Line]:
    listed = list(_relations(statement))
    plain = [relation for _, _, relation in listed if is_plain(relation)]
    if not plain:
        raise InputError(f"{statement.id} is all about random data or limits: use check")
    point = point_for(statement, plain, spectrum, given)
    nearest: Any = point.entries
    long = Long(point, {name: entries.nearest for name, entries in nearest.items()})
    lines, premises = [], set()
    for role, name, relation in listed:
        line = Line(role, name, relation, SKIPPED)
        if is_plain(relation):
            line = Line(role, name, relation, _status(relation, long), *_sides(relation, long))
        if role == "premise":
            premises.add(line.status)
        elif role == "claim":
            if premises & {"fails", "undefined"}:
                line = line._replace(status=IDLE)
            elif premises - {"holds"} and line.status != "holds":
                line = line._replace(status=SKIPPED if SKIPPED in premises else "undecided")
            premises = set()
        lines.append(line)
    return lines


def _relations(statement: Statement) -> Iterator[tuple[str, str, Basic]]:
    for role in ("given", "implicit"):
        for name, relation in getattr(statement, role).items():
            yield from ((role, name, part) for part in conjuncts(relation))
    for name in statement.claims:
        for part in statement.parts(name):
            for premise in part.hypotheses[len(statement.assumptions) :]:
                yield from (("premise", name, each) for each in conjuncts(premise))
            yield "claim", name, part.conclusion


def _status(relation: Basic, long: Long) -> str:
    point: Point = long.point
    try:
        try:
            truth = long.value(relation)
        except Unknown:
            truth = holds(relation, point) if len(point.counts) <= _EXACT_BLOCKS else None
    except Undefined:
        return "undefined"
    return {True: "holds", False: "fails", None: "undecided"}[truth]


def _sides(relation: Basic, long: Long) -> tuple[float | None, ...]:
    if not isinstance(relation, Relational):
        return ()
    sides: list[Any] = [None, None]
    for place, side in enumerate(relation.args):
        with suppress(Undefined, Unknown):
            sides[place] = long.value(side)
    shown = [None if side is None else float(arb(side)) for side in sides]
    if any(side is None for side in sides):
        return tuple(shown)
    gap, size = arb(sides[1] - sides[0]), max(abs(arb(side).mid()) for side in sides)
    margin = 0.0 if gap.contains(0) else float(gap / size)
    signed = {"<": margin, ">": -margin, "=": -abs(margin), "!": abs(margin)}[relation.rel_op[0]]
    return *shown, signed + 0.0


def lines_along(
    statement: Statement, spectrum: Any, parameter: str, values: Any, given: Mapping[str, Any]
) -> dict[Any, list[Line]]:
    """The spectrum, and any of the other values, may be a function of the parameter."""
    symbol = {each.name: each for each in statement.scalars}.get(parameter)
    moving = callable(spectrum) or any(map(callable, given.values()))
    if not moving and (symbol is None or parameter == "p"):
        names = ", ".join(each.name for each in statement.scalars if each.name != "p")
        raise InputError(
            f"{statement.id} can be swept along {names}. To sweep {parameter}, give the spectrum "
            f"or another value as a function of it: lambda {parameter}: ..."
        )
    if parameter in given:
        raise InputError(f"{parameter} is swept, so leave out {parameter}=")
    steps = floats(values, "values").reshape(-1).tolist()
    if parameter in ("n", "p", "k") or isinstance(symbol, IntegerVariable):
        steps = list(map(round, steps))
    if isinstance(spectrum, str | Path) and os.path.exists(spectrum):
        spectrum = Spectrum.from_file(spectrum)  # read once
    found = {}
    for x in sorted(set(steps)):
        here = {name: _at(each, x) for name, each in given.items()}
        here |= {parameter: x} if symbol is not None else {}
        found[x] = lines_at(statement, _at(spectrum, x), here)
    return found


def _at(given: Any, x: float) -> Any:
    return given(x) if callable(given) else given
