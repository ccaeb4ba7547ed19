"""Which of the catalogue's results have their hypotheses met by one spectrum."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

import numpy as np
from sympy import Basic

from benign_sym.evaluate import Point, Undefined, holds
from benign_sym.exploration.problem import Problem
from benign_sym.exploration.theory import decimal
from benign_sym.language.load import load_targets
from benign_sym.language.statement import Statement
from benign_sym.language.terms import (
    LimitTerm,
    conjuncts,
    is_plain,
    scalars_of,
    sequences_of,
    subterms,
)
from benign_sym.random_data.classification import eta

SINGLE_BLOCKS = 200  # a longer spectrum keeps this many, and the rest in as many narrow groups


@dataclass(frozen=True)
class Standing:
    """One result's hypotheses, by name. `open` ones tie the spectrum to something not given."""

    id: str
    status: Literal["hold", "fail", "open"]
    held: list[str]
    failed: list[str]
    open: list[str]
    random: list[str]


def standings(problem: Problem, cut: int) -> list[Standing]:
    """At k = cut, with each unnamed constant taken as 1. Hypotheses on random data are skipped."""
    point = _point(problem, cut)
    known: dict[Basic, bool | None] = {}
    results = []
    for statement in _catalogue():
        at = point.with_scalars(**{c.name: Fraction(1) for c in statement.constants})
        groups: dict[str, list[str]] = {"held": [], "failed": [], "open": [], "random": []}
        for name, relation in statement.hypotheses.items():
            outcomes = set(_outcomes(relation, at, known))
            if worst := next(
                (x for x in ("failed", "open", "random", "held") if x in outcomes), ""
            ):
                groups[worst].append(name)
        if groups["held"] or groups["failed"] or groups["open"]:
            status: Literal["hold", "fail", "open"]
            status = "fail" if groups["failed"] else "open" if groups["open"] else "hold"
            results.append(Standing(statement.id, status, **groups))
    return results


def _outcomes(relation: Basic, point: Point, known: dict[Basic, bool | None]) -> Iterator[str]:
    given = {"p", *point.scalars, *point.entries}
    for part in conjuncts(relation):
        names = {symbol.name for symbol in (*scalars_of(part), *sequences_of(part))}
        if part == (eta > 0):
            continue  # stated only so that sigma_eta exists; its limit at eta = 0 is 0
        if not is_plain(part):
            yield "random"
        elif names <= given:
            if part not in known:
                try:
                    known[part] = holds(part, point, precisions=(128,))
                except Undefined:
                    known[part] = False
            yield {True: "held", False: "failed", None: "open"}[known[part]]
        elif names & {"n", "p", "k", "lam", "eig", "mu", "theta"}:
            yield "open"  # any other part, such as t > 0, only gives a parameter its range


@cache
def _catalogue() -> list[Statement]:
    return [
        statement
        for statement in load_targets(["all"]).statements
        if "eig" in {label.name for label in sequences_of(*statement.relations)}
        and not any(isinstance(node, LimitTerm) for node in subterms(*statement.relations))
    ]


def _point(problem: Problem, cut: int) -> Point:
    blocks = len(problem.spectrum.values)
    if blocks > 2 * SINGLE_BLOCKS:
        at_cut = np.searchsorted(np.cumsum(problem.spectrum.counts), cut, side="right")
        groups = np.geomspace(SINGLE_BLOCKS, blocks, SINGLE_BLOCKS).astype(int)
        around = [max(at_cut - 1, 0), at_cut, at_cut + 1, blocks - 1]
        problem = problem.grouped(np.concatenate([np.arange(SINGLE_BLOCKS), groups, around]))
    scalars = {"lam": decimal(problem.lam), "eta": decimal(problem.eta)}
    entries = {"eig": problem.spectrum.values, **problem.signals}
    return Point(
        {"n": Fraction(problem.n), "k": Fraction(cut), **scalars},
        tuple(problem.spectrum.counts.tolist()),
        {name: tuple(map(decimal, values)) for name, values in entries.items()},
    )
