"""Sends each part of a claim to the check that suits it, and rechecks saved counterexamples."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from sympy import Rational, S

from benign_sym.evaluate import Point
from benign_sym.language.display import text
from benign_sym.language.statement import Part, Statement
from benign_sym.results import ClaimResult, Counterexample, Settings, Verdict, worst
from benign_sym.sample import recheck
from benign_sym.sample.draws.terms import Misfit, Unreachable
from benign_sym.sample.rates import check_rates
from benign_sym.sample.roles import Retry
from benign_sym.sample.saved import read_draw
from benign_sym.sample.search import evaluated
from benign_sym.sample.sure import check_surely
from benign_sym.sample.trial import Trial
from benign_sym.sample.unnamed.stages import check_constants

_FRESH_STARTS = 3
_MIDDLE = (S(2), S.One, S.Half, Rational(1, 4))


def check_claims(
    statement: Statement, names: Iterable[str], settings: Settings
) -> list[ClaimResult]:
    shared: dict[Any, Any] = {}
    with np.errstate(all="ignore"):
        return [
            _joined(
                name, [_check(statement, part, settings, shared) for part in statement.parts(name)]
            )
            for name in names
        ]


def _check(statement: Statement, part: Part, settings: Settings, shared: dict) -> ClaimResult:
    try:
        trial = Trial(statement, part, settings, shared)
    except Unreachable as why:
        return ClaimResult("", Verdict.UNDECIDED, str(why))
    result = _run(trial)
    # Points for narrow hypotheses tend to be alike, and may all miss those about the data.
    for again in range(_FRESH_STARTS):
        if result.verdict is Verdict.UNDECIDED and trial.readings and not evaluated(trial.readings):
            trial = Trial(statement, part, settings.reseeded(again))
            result = _run(trial)
    # Large values fail, but such a constant may be right in the middle, or have to be small.
    retries = [
        *map(Retry, _MIDDLE * trial.split.mixed),
        *[Retry(reverse=True)] * trial.split.guessed,
    ]
    for retry in retries if result.verdict is Verdict.DOUBTED else ():
        light = Settings(settings.seed, settings.effort / 2)
        if (other := _run(Trial(statement, part, light, shared, retry))).verdict.holds:
            return other
    return result


def _run(trial: Trial) -> ClaimResult:
    check = check_surely if trial.certifiable else check_rates
    result = (check_constants if trial.split.roles else check)(trial)
    drawn = np.array([r.site for r in evaluated(trial.readings)]).T
    if result.verdict.holds and trial.space.is_silent(drawn).all():
        result.notes.append("the signal was zero at every point that met the hypotheses")
    if held := ", ".join(f"{text(c)} = {text(x)}" for c, x in trial.split.held.items()):
        result.notes.append(f"checked with {held} throughout")
        if result.verdict is Verdict.REFUTED:  # another value might do
            result.verdict = Verdict.DOUBTED
    return result


def _joined(name: str, results: list[ClaimResult]) -> ClaimResult:
    result = min(results, key=lambda each: each.verdict.rank)
    if result.verdict.holds:
        margins = [each.margin for each in results if each.margin is not None]
        result.margin = min(margins, default=None)
        for each in results:
            for c, needed in each.needed.items():  # the further from 1, the more it asks
                pair = (result.needed.get(c, needed), needed)
                result.needed[c] = max(pair) if max(pair) >= 1 else needed
    result.name = name
    return result


def replay(statement: Statement, claim: str, counterexample: Counterexample) -> Verdict | None:
    """What a saved draw shows about the claim, in certified arithmetic; None if nothing."""
    if counterexample.data is None or "recipes" in counterexample.data:
        return None
    point, verdicts = Point.read(counterexample), []
    found = recheck.Instance(point, read_draw(counterexample.data), reduced=False)
    for part in statement.parts(claim):
        try:
            trial = Trial(statement, part, Settings())
            if trial.split.roles or not trial.certifiable:
                continue
            verdict = recheck.decide(trial, found).verdict
            if trial.split.held and verdict is Verdict.REFUTED:  # one value of a constant cannot
                continue
            if verdict and verdict.fails and recheck.is_possible(trial, found):
                verdicts.append(verdict)
        except (Misfit, Unreachable):
            continue
    return worst(verdicts) if verdicts else None
