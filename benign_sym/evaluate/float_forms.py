"""Shapes of expression that floats must treat with care."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from sympy import Add, Basic, Max, Pow, S, Sum, exp

from benign_sym.evaluate.walk import Step, compiled
from benign_sym.language.terms import ranged, subterms, variables

Array = Any


@lru_cache(maxsize=65536)
def near_one(step: Step) -> tuple[Callable[..., Array], list[Step]] | None:
    """Forms of 1 - exp(x), log(1 + x) and (1 + x)^t that keep their digits when x is tiny."""
    if step.op == "add":
        one, rest = step.node.as_coeff_Add()
        factor, term = rest.as_coeff_Mul()
        if isinstance(term, exp) and one == -factor:
            return (lambda x: float(factor) * np.expm1(x)), [compiled(term.exp)]
    if step.op in ("log", "power") and step.operands[0].op == "add":
        one, rest = step.operands[0].node.as_coeff_Add()
        if one == 1 and step.op == "log":
            return np.log1p, [compiled(rest)]
        if one == 1 and step.operands[1].op != "number":
            return _compounded, [compiled(rest), step.operands[1]]
    return None


def _compounded(x: Array, times: Array) -> Array:
    return np.where(abs(x) < 1e-3, np.exp(times * np.log1p(x)), np.power(1 + x, times))


@lru_cache(maxsize=4096)
def bends_late(step: Step) -> bool:
    """Whether the body may vary fast far from the start, as 1/(p - i) and 2^(i/p) do."""
    if step.operands[2].node is S.Infinity:
        return False
    nodes = [node for node in subterms(step.operands[0].node) if step.label in variables(node)]
    exponents = (node.exp for node in nodes if isinstance(node, (Pow, exp)))
    downwards = (node for node in nodes if isinstance(node, Add) and -step.label in node.args)
    return any(step.label in variables(x) for x in (*exponents, *downwards))


@lru_cache(maxsize=65536)
def signed_terms(step: Step) -> list[list[Step]]:
    """The terms of each side of a comparison. A lone sum is split into its gains and losses."""

    def terms(side: Basic, other: Basic) -> tuple[Basic, ...]:
        if not (isinstance(side, Sum) and other is S.Zero):
            return Add.make_args(side)
        body, *limits = ranged(side)
        gains, losses = (Sum(Max(x, 0, evaluate=False), limits) for x in (body, -body))
        return gains, -losses

    sides = step.node.args
    return [list(map(compiled, terms(*pair))) for pair in (sides, sides[::-1])]
