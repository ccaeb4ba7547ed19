"""Takes single draws out of the float batches, and decides them in certified arithmetic."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import arb, ctx

from benign_sym.evaluate import Point, Undefined, Unknown, holds, value
from benign_sym.language.chance import ANY
from benign_sym.results import Verdict
from benign_sym.sample.draws.certified import Draw, Exactly, key, outcome
from benign_sym.sample.draws.estimates import SOUGHT, Estimates, interval
from benign_sym.sample.draws.terms import Misfit, Term, Unreachable, subterms_of
from benign_sym.sample.points.sites import Sites
from benign_sym.sample.trial import AUDITED_N, GRID, Reading, Trial

_BITS = (128, 512)


class Instance(NamedTuple):
    point: Point
    draw: Draw
    reduced: bool


class Finding(NamedTuple):
    verdict: Verdict | None  # None if the instance is not admissible, or balls cannot tell
    why: str = ""
    sides: tuple[str | None, str | None] = (None, None)


def instance(
    sites: Sites, reading: Reading, scope: Estimates, roots: Iterable[Term], at: tuple[int, ...]
) -> Instance:
    """The draw at one index of the scope's axes."""

    def pick(array: Any, kept: int) -> Any:
        lead = np.shape(array)[: np.ndim(array) - kept]
        return array[
            tuple(i % size for i, size in zip(at[len(at) - len(lead) :], lead, strict=True))
        ]

    draw = {}
    for each in subterms_of(*roots):
        if each.op == "source":
            with suppress(Misfit, Unreachable):
                draw[key(each.node)] = pick(scope(each), 2)
    bound = {name: Fraction(pick(np.asarray(x), 0)) for name, x in scope.values.items()}
    point = sites.space.point(reading.site, sites.gates).with_scalars(**bound)
    return Instance(point, draw, scope.layout.is_reduced)


def decide(trial: Trial, found: Instance) -> Finding:
    """What one instance says about a part that is meant to hold surely."""
    if not trial.space.contains(found.point):
        return Finding(None)
    try:
        if not all(holds(hypothesis, found.point) for hypothesis in trial.plain):
            return Finding(None)
    except Undefined:
        return Finding(None)
    for bits in _BITS:
        with ctx.workprec(bits), suppress(Unknown):
            try:
                reader = Exactly.on(found.point, found.draw, trial.cuts, found.reduced)
                if not all(reader(hypothesis) for hypothesis in trial.given):
                    return Finding(None)
            except (Undefined, Misfit, Unreachable):
                return Finding(None)
            return _concluded(reader, trial.conclusion)
    return Finding(None)


def _concluded(reader: Exactly, conclusion: Term) -> Finding:
    try:
        verdict = Verdict.TESTED if reader(conclusion) else Verdict.REFUTED
    except (Undefined, Misfit) as why:
        return Finding(Verdict.ILL_FORMED, str(why))
    except Unreachable:
        return Finding(None)
    if conclusion.op != "compare":
        return Finding(verdict)
    left, right = (arb(side).str(12, radius=False) for side in reader.sides(conclusion))
    return Finding(verdict, sides=(left, right))


def undefined_term(trial: Trial, sites: Sites, reading: Reading) -> str:
    """Why a conclusion that no draw gives a value has none, if the data are not the cause."""
    point = sites.space.point(reading.site, sites.gates)
    # A pole at one value of the constant, as in 1/(c - 1), is no fault of the claim.
    points = [point.with_scalars(**{SOUGHT: x}) for x in (Fraction(1, 1009), Fraction(1009))]
    causes = [_why_undefined(trial.conclusion, each) for each in points if reading.undefined]
    return causes[0] if causes and all(causes) else ""


def _why_undefined(root: Term, point: Point) -> str:
    """The first term without data that has no value, among those that no guard makes idle."""
    seen, stack = set(), [root]
    while stack:
        seen.add(t := stack.pop())
        found = [_plain_value(arg, point) for arg in t.args]
        if t.op in ("all_of", "any_of") and any(x is (t.op == "any_of") for x in found):
            continue
        if why := next((str(x) for x in found if isinstance(x, Undefined)), ""):
            return why
        stack += (arg for arg in t.args if arg not in seen)
    return ""


def _plain_value(t: Term, point: Point) -> Any:
    if t.op == "plain" and t.needs and t.needs <= {"p", *point.scalars}:
        try:
            return value(t.node, point)
        except (Undefined, Unknown) as why:
            return why
    return None


def is_reliable(trial: Trial, sites: Sites, reading: Reading) -> bool:
    """Whether balls agree with floats on the draw that is worst for the conclusion."""
    if reading.margins is None:
        return True
    if reading.n > AUDITED_N:
        return not reading.is_opaque or bool(undefined_term(trial, sites, reading))
    scope, leaf = trial.revived(sites, reading).scope, trial.conclusion
    column = max(int(np.searchsorted(GRID, reading.needed / 2)) - 1, 0) if trial.sought else 0
    at: tuple[int, ...] = (int(reading.margins[:, column].argmin()), int(column))
    while inner := next((t for t in subterms_of(leaf) if t in scope.home(t).inside), None):
        scope, leaf = scope.home(inner).inside[inner], inner.args[0]
        at = at[len(at) - scope.depth + 1 :]
        values = scope.spread(interval(scope(leaf)).high)
        values = values[(slice(None), *(i % n for i, n in zip(at, values.shape[1:], strict=True)))]
        at = (int(np.nan_to_num(values, nan=-np.inf).argmin()), *at)
    values = scope.spread(interval(scope(leaf)).high)
    seen = values[tuple(i % n for i, n in zip(at, values.shape, strict=True))]
    if not all(np.isfinite(x).all() for x in scope.values.values()):
        return True
    point, draw, reduced = instance(sites, reading, scope, [leaf], at)
    with ctx.workprec(_BITS[0]), suppress(Misfit, Unreachable, Unknown):
        point = point.with_scalars(**{SOUGHT: Fraction(GRID[column])})
        truth = outcome(Exactly.on(point, draw, trial.cuts, reduced), leaf)
        if isinstance(truth, bool):
            return truth == (seen >= 0) or abs(seen) < 1e-6
        if isinstance(truth, Undefined):
            return not seen >= 0
        if not isinstance(truth, Unknown):
            return not abs(arb(truth) - float(np.nan_to_num(seen))) > abs(arb(truth)) / 100
    return True


def is_possible(trial: Trial, found: Instance) -> bool:
    """Whether the sources can be exactly this. A rounded point of a sphere cannot."""
    if found.reduced:
        return False
    reader = Exactly.on(found.point, found.draw, trial.cuts, False)
    for each in subterms_of(*trial.given, trial.conclusion):
        if each.op != "source" or (entries := found.draw.get(key(each.node))) is None:
            continue
        laws = trial.data.laws if each.node.kind == "data" else [each.node.kind]
        if not any(all(_SUPPORT.get(law, _never)(x) for x in entries.flat) for law in laws):
            return False
        if each.node.kind == "signs":
            chance = outcome(reader, each.args[2])
            if (chance == 0 and (entries < 0).any()) or (chance == 1 and (entries > 0).any()):
                return False
    return True


def _never(x: Any) -> bool:
    return False


_SUPPORT = {
    **dict.fromkeys([ANY, "gaussian", "student", "laplace", "scaled-rows"], lambda x: True),
    **dict.fromkeys(["signs", "rademacher"], lambda x: x in (-1, 1)),
    "sparse": lambda x: x in (-2, 0, 2),
    "uniform": lambda x: x * x < 3,
    "positive": lambda x: x > 0,
}
