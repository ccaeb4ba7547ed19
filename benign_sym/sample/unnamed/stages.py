"""Claims with unnamed constants. See `roles` for how their occurrences are told apart.

A claim that passes at small gates has passed a harder test than it asks for. One that fails there
may only need larger ones, so it is doubted only if it fails at every setting of them.
"""

import math

from benign_sym.language.display import text
from benign_sym.results import ClaimResult, Ladder, Verdict
from benign_sym.sample.draws.estimates import SOUGHT
from benign_sym.sample.draws.terms import WrongShapes
from benign_sym.sample.points.sites import Site, Sites
from benign_sym.sample.points.space import HEAD
from benign_sym.sample.roles import GATE, SIZE
from benign_sym.sample.search import (
    doubted,
    evaluated,
    explore,
    extent,
    misfit,
    nothing_seen,
    unsupported,
)
from benign_sym.sample.trial import GRID, WRONG_SIGN, Trial
from benign_sym.sample.unnamed.ladders import DRAWS, Climber, Evidence
from benign_sym.sample.unnamed.stubborn import stubborn

_SIZES = ((3, 2), (5, 3, 2), (8, 5, 3, 2))  # the size gates of each stage, by preference
_WORK = 100_000


def check_constants(trial: Trial) -> ClaimResult:
    history: list[tuple[Sites, Evidence]] = []
    # With no constant in the event, the gates alone must make it true, and may have to be large.
    only_gates = trial.has_gates and (trial.split.levels_sought or not trial.sought)
    for turn in range(len(_SIZES)):
        keeps_sizes = bool(history) and _outgrows_sizes(*history[-1])
        gate = 4 * (16 if only_gates else 4) ** turn
        sites, start = _stage(trial, gate, _SIZES[turn - keeps_sizes])
        climber, evidence = Climber(trial, sites, [], turn), None
        if history:
            earlier = history[-1][1].start
            is_cheap = earlier.drawing < 300 * earlier.asked[0]
            carried = sites.carried(earlier.site, 160 if is_cheap else max(earlier.n, 48))
            evidence = climber.again(history[-1][1], carried)
        evidence = evidence or _survey(climber, start)
        if evidence is None and not evaluated(climber.seen):
            if not history:
                return nothing_seen(trial, sites)
            if len(history) == 1:
                return _against(trial, history, "no draw met the hypotheses with larger constants")
            break
        if evidence is None:
            return _tested(trial, climber)
        # No gate mends shapes that differ.
        if evidence.end.is_misfit and isinstance(evidence.end.trouble, WrongShapes):
            return misfit(trial, sites, evidence.end)
        guides = [r.guide for r in evaluated(climber.seen) if r.n >= evidence.start.n / 2]
        evidence.shortfall = -min([evidence.end.guide, *guides])
        history.append((sites, evidence))
        in_n = evidence.move is not None and evidence.move.grows_n
        in_n = _outgrows_sizes(sites, evidence) if keeps_sizes else in_n
        if climber.is_last or (in_n and climber.is_last_in_n and not only_gates):
            break
    return _concluded(trial, history, only_gates)


def _outgrows_sizes(sites: Sites, evidence: Evidence) -> bool:
    """Whether its ladder raises n and leaves k and the variables alone, as a size gate would."""
    move, row = evidence.move, sites.space.row
    if move is None or not move.grows_n:
        return False
    others = (move.powers[row[name]] for name in (*sites.space.reals, *sites.space.integers))
    return not any(powers.any() for powers in (move.powers[row["count"]][:HEAD], *others))


def _concluded(
    trial: Trial, history: list[tuple[Sites, Evidence]], only_gates: bool
) -> ClaimResult:
    (_, earlier), (sites, last) = history[-2:]
    if last.end.is_misfit:
        return misfit(trial, sites, last.end)
    if last.weak:
        return _against(trial, history, "the draws cannot tell that from a very large constant")
    if only_gates and not last.rungs and last.shortfall < min(0.8 * earlier.shortfall, 1):
        return _against(trial, history, "it fails by less as the constants grow")
    return _against(trial, history)


def _stage(trial: Trial, gate: int, sizes: tuple[int, ...]) -> tuple[Sites, list[Site]]:
    count = math.ceil(50 * trial.effort) + 16
    for size in sizes:
        sites = trial.sites({GATE: gate, SIZE: size})
        # At first a smaller size gate is better than a large n; later it is what must be raised.
        tiers = 3 if size == sizes[-1] else 1 if sizes == _SIZES[0] else 2
        if start := trial.start(sites, count, 0.15, tiers):
            break
    return sites, start


def _survey(climber: Climber, start: list[Site]) -> Evidence | None:
    trial, tries = climber.trial, 3
    scores = [lambda r: r.needed * (r.needed < math.inf)] * trial.sought
    in_events = trial.sought and not trial.split.levels_sought
    scores += [lambda r: -r.guide] * (not in_events)
    for reading in explore(
        trial, climber.sites, start, scores, DRAWS, _WORK, climber.seen, climber.turn
    ):
        if reading.is_misfit:
            return Evidence(str(reading.trouble), reading, reading)
        is_plain = reading.rate < 0.2 and WRONG_SIGN < reading.guide < -2 and reading.n >= 8
        if trial.split.levels_sought and trial.has_gates and is_plain and tries:
            tries = 0
            if evidence := stubborn(climber):
                return evidence
        if in_events and reading.needed == math.inf and tries:
            tries -= 1
            if evidence := climber.failure(reading):
                return evidence
    failing = [r for r in evaluated(climber.seen) if r.needed == math.inf]
    for reading in sorted(failing, key=lambda r: r.guide)[:3]:
        if evidence := climber.failure(reading):
            return evidence
    plainest = min((r.guide for r in climber.seen), default=0)
    if trial.split.levels_sought and (evidence := stubborn(climber)):
        return evidence
    if not (trial.sought and evaluated(climber.seen)):
        return None
    reached = 0.0
    for _ in range(3 + math.ceil(trial.effort)):
        worst = next((r for r in climber.finite()[:-5:-1] if climber.trusted(r)), None)
        if worst is None or worst.needed < 4 * reached:
            break
        if reached and (evidence := climber.runaway()) and not evidence.weak:
            return evidence
        reached = worst.needed
        if evidence := climber.growth(worst):
            return evidence
    if evidence := climber.other_side() or climber.in_focus():
        return evidence
    if (evidence := climber.runaway()) and not evidence.weak:
        return evidence
    # The ladders may have come upon a plainer failure than the search did.
    is_worse = min(r.guide for r in climber.seen) < plainest - 1
    if trial.split.levels_sought and is_worse and (evidence := stubborn(climber)):
        return evidence
    return climber.growth_in_n() or climber.runaway()


def _held(trial: Trial, sites: Sites) -> str:
    """The values that the constants had outside the conclusion."""
    places = []
    for role, where in ((GATE, "bounds on the spectrum"), (SIZE, "sizes and probabilities")):
        gate = int(sites.gates[role][0])
        values = [
            f"{text(c)} = {trial.split.value(c, role, gate)}" for c in trial.split.having(role)
        ]
        places += [f"{', '.join(values)} in {where}"] * bool(values)
    return " and ".join(places)


def _tested(trial: Trial, climber: Climber) -> ClaimResult:
    seen = evaluated(climber.seen)
    closest = sorted(seen, key=lambda r: (-r.needed, r.guide))
    if unmet := unsupported(trial, climber.sites, closest):
        return unmet
    draws = sum(r.draws for r in seen)
    reason = f"no lasting failure at {extent(seen)}"
    result = ClaimResult("", Verdict.TESTED, reason, draws)
    if trial.sought and (finite := climber.finite()) and finite[-1].needed > GRID[0]:
        needed = next((r for r in reversed(finite) if climber.trusted(r)), finite[-1]).needed
        for c in trial.split.having(SOUGHT):
            result.needed[c.name] = float(f"{needed ** trial.split.powers[c]:.2g}") if needed else 0
        result.reason = f"the constant needed levels off, over {extent(seen)}"
        steepest = max(climber.levelled, key=lambda pair: len(pair[1]), default=None)
        result.ladders = [_ladder(steepest[0].name, steepest[1])] if steepest else []
    if held := _held(trial, climber.sites):
        result.notes.append(f"checked with {held}")
    if trial.estimated:
        result.notes.append(
            f"with at most {max(r.asked[0] for r in seen)} draws a point, rare failures go unseen"
        )
    return result


def _ladder(name: str, rungs: list[tuple[float, float]]) -> Ladder:
    return Ladder(
        name, "constant needed", [(float(f"{x:.3g}"), float(f"{y:.3g}")) for x, y in rungs]
    )


def _against(trial: Trial, history: list[tuple[Sites, Evidence]], but: str = "") -> ClaimResult:
    sites, evidence = history[-1]
    if but:
        result = ClaimResult("", Verdict.UNDECIDED, f"{evidence.words}; but {but}")
    else:
        result = doubted(trial, sites, evidence.end, evidence.words)
    if evidence.rungs:
        name = evidence.move.name if evidence.move else "points tried"
        result.ladders = [_ladder(name, evidence.rungs)]
    if held := _held(trial, sites):
        result.notes.append(
            f"seen at {len(history)} settings of the constants, the last with {held}"
        )
    return result
