"""Claims without constants about probabilities, means and quantiles.

The search only proposes sites. A site counts against a claim if fresh draws, which the search has
not seen, break it at a confidence that allows for all the looks of a run.
"""

import math

from benign_sym.results import ClaimResult, Verdict
from benign_sym.sample.draws.estimates import clopper_pearson
from benign_sym.sample.draws.terms import term
from benign_sym.sample.points.sites import Sites
from benign_sym.sample.recheck import is_reliable
from benign_sym.sample.search import (
    doubted,
    evaluated,
    explore,
    extent,
    misfit,
    nothing_seen,
    unsupported,
)
from benign_sym.sample.trial import CONFIRM, Reading, Trial

_DRAWS, _WORK, _CONFIRMING_WORK, _MOST_DRAWS = 768, 250_000, 250_000, 50_000


def check_rates(trial: Trial) -> ClaimResult:
    sites = trial.sites({})
    start = trial.start(sites, math.ceil(50 * trial.effort) + 12, tiny=0.5)
    scores: dict[Reading, float] = {}
    for reading in explore(trial, sites, start, [scores.__getitem__], _DRAWS, _WORK, []):
        if reading.is_misfit:
            return misfit(trial, sites, reading)
        scores[reading] = _suspicion(trial, sites, reading)
    if not (seen := evaluated(trial.readings)):
        return nothing_seen(trial, sites)
    ranked = sorted(seen, key=scores.__getitem__, reverse=True)
    for place, reading in enumerate(ranked[:4]):
        if place and reading.margin >= 0:
            break
        settled = confirmed(trial, sites, reading, _CONFIRMING_WORK * trial.effort)
        if settled and is_reliable(trial, sites, settled):
            return doubted(trial, sites, settled, failure_in_words(trial, sites, settled))
    if result := unsupported(trial, sites, ranked):
        return result
    draws, most = (total(r.draws for r in evaluated(trial.readings)) for total in (sum, max))
    notes = []
    if trial.estimated:
        least = 1 - clopper_pearson(most, CONFIRM).low[-1]
        notes.append(f"a chance of failure below {least:.2g} is too rare for these draws to show")
    reason = f"no significant failure at {extent(seen)}"
    return ClaimResult("", Verdict.TESTED, reason, draws, notes=notes)


def _suspicion(trial: Trial, sites: Sites, reading: Reading) -> float:
    """Failures seen over failures allowed, as a logarithm, with the event's margin for ties."""
    level = trial.asked(sites, reading.site)
    if not reading.draws or not level <= 1 or math.isnan(reading.rate):
        return -reading.margin
    draws = reading.asked[0]
    ratio = (draws * (1 - reading.rate) + 0.05) / (draws * (1 - level) + 1)
    return math.log(ratio) - 0.3 * math.tanh(reading.guide)


def confirmed(trial: Trial, sites: Sites, reading: Reading, work: float) -> Reading | None:
    """Fresh draws that break the conclusion at the site for every constant, if there are such."""
    if not trial.estimated:
        return reading if reading.needed == math.inf else None
    began, draws = trial.work, max(64, reading.asked[0])
    while True:
        before, turn = trial.work, 1000 + len(trial.readings)
        strict = trial.read(sites, reading.site, draws, CONFIRM, turn)
        if strict.needed == math.inf and not strict.trouble:
            return strict
        level = trial.asked(sites, strict.site)
        plausible = strict.rate < level or not strict.draws
        if not trial.chance or term(trial.chance[0].body).estimated or math.isnan(level):
            plausible = trial.read(sites, reading.site, draws, 0.4, turn).needed == math.inf
        draws *= 4
        affordable = trial.work - began + 4 * (trial.work - before) < work or draws <= 256
        if strict.trouble or not (plausible and affordable and draws <= _MOST_DRAWS):
            return None


def failure_in_words(trial: Trial, sites: Sites, reading: Reading) -> str:
    draws, law = reading.looks or reading.asked[0], sites.law(reading.site)
    where = f"{draws:,} fresh draws at n = {reading.n} ({law} entries)"
    if not trial.chance:
        return f"it fails beyond its confidence bounds, in {where}"
    hits, level = round(reading.rate * draws), trial.asked(sites, reading.site)
    bound = clopper_pearson(draws, CONFIRM).high[hits]
    if trial.chance[2]:
        seen = f"the event held in {hits:,} of {where}, so its chance is at most {bound:.3g}"
    else:
        level, hits = 1 - level, draws - hits
        seen = f"the event held in {hits:,} of {where}, so its chance is at least {1 - bound:.3g}"
    return seen + (f", against the stated {level:.3g}" if math.isfinite(level) else "")
