"""Claims without constants that should hold at every draw. One certified draw refutes them."""

import math

import numpy as np

from benign_sym.evaluate.margins import FAR
from benign_sym.results import ClaimResult, Verdict
from benign_sym.sample import recheck
from benign_sym.sample.draws.estimates import EQUAL
from benign_sym.sample.points.sites import Sites
from benign_sym.sample.saved import counterexample, saved_draw, saved_recipes
from benign_sym.sample.search import evaluated, explore, extent, nothing_seen
from benign_sym.sample.trial import Reading, Trial

_DRAWS, _WORK, _RECHECKS = 24, 200_000, 30


def check_surely(trial: Trial) -> ClaimResult:
    sites = trial.sites({})
    start = trial.start(sites, math.ceil(60 * trial.effort) + 12, tiny=0.8)
    # Small sites go first, so that a counterexample can be read.
    width = sites.space.row["count"]
    start.sort(key=lambda site: int(math.log2(sites.size(site) + site[width].sum()) / 1.5))
    is_identity = trial.conclusion.op == "equal_matrices" or trial.part.conclusion.is_Equality
    budget, confirmed, unsettled = _RECHECKS * trial.effort + 8, 0, 0
    failure: ClaimResult | None = None
    for reading in explore(trial, sites, start, [lambda r: -r.margin], _DRAWS, _WORK, []):
        suspect = reading.is_misfit or reading.margin < 0
        # Floats cannot tell an identity from a near miss, so some draws are compared exactly.
        routine = is_identity and confirmed < _RECHECKS * trial.effort / 2 and reading.n > 1
        if reading.scope is None or not (suspect or routine):
            continue
        if budget <= 0 or (failure and reading.margin < -FAR):
            unsettled += suspect and reading.margin > -FAR and not failure
            reading.margin = math.inf
            continue
        budget -= suspect
        result = _rechecked(trial, sites, reading)
        if result and result.verdict is Verdict.REFUTED:
            return result
        if result and result.verdict.fails:
            failure = min(filter(None, (failure, result)), key=lambda x: x.verdict.rank)
            # the search goes on: a refutation would be worse
        confirmed += result is not None
        if suspect:  # rounding, which must not attract the search
            reading.margin = math.inf
    if failure:
        return failure
    if not (seen := evaluated(trial.readings)):
        return nothing_seen(trial, sites)
    closest = min(seen, key=lambda r: r.margin)
    if (result := _rechecked(trial, sites, closest)) and result.verdict.fails:
        return result
    confirmed += result is not None
    draws = sum(r.draws for r in seen)
    reason = f"no violation at {extent(seen)}; {confirmed} of the draws rechecked"
    margin = None if is_identity else _relative(closest.margin)
    notes = [f"{unsettled} apparent violations in floats were past the budget"] * bool(unsettled)
    verdict = Verdict.UNDECIDED if unsettled > 2 * confirmed else Verdict.TESTED
    return ClaimResult("", verdict, f"{reason} in certified arithmetic", draws, margin, notes=notes)


def _relative(margin: float) -> float:
    return 0.0 if margin < EQUAL else -math.expm1(-margin)


def _rechecked(trial: Trial, sites: Sites, reading: Reading) -> ClaimResult | None:
    """The verdict on the reading's worst draws, if one of them is certainly admissible."""
    scope, order = trial.revived(sites, reading).scope, np.arange(4)
    if reading.margins is not None:  # a plain violation, and then an undefined draw
        margins = reading.margins[:, 0]
        order = np.unique([margins.argmin(), np.where(margins < -FAR, np.inf, margins).argmin()])
    found = []
    for draw in order:
        roots = [*trial.given, trial.conclusion]
        instance = recheck.instance(sites, reading, scope, roots, (int(draw), 0))
        trial.work += 2000
        verdict, why, sides = recheck.decide(trial, instance)
        if verdict is None:
            continue
        if verdict.holds:
            found.append(ClaimResult("", verdict))
            continue
        reason = why or "a draw breaks it, in certified arithmetic"
        is_exact = recheck.is_possible(trial, instance)
        if not is_exact and reading.margin >= 0 and not reading.is_misfit:
            continue
        if not is_exact and verdict is Verdict.REFUTED:
            verdict, reason = (
                Verdict.DOUBTED,
                "a draw breaks it, but only in a reduced or rounded form",
            )
        data = saved_draw(trial, instance) if is_exact else saved_recipes(reading)
        saved = counterexample(trial, instance.point, data, sides)
        found.append(ClaimResult("", verdict, reason, counterexample=saved))
    return min(found, key=lambda result: result.verdict.rank, default=None)
