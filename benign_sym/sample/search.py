"""The search that all kinds of claim share: varied sites, then neighbours of the worst."""

from collections.abc import Callable, Iterator

from benign_sym.results import ClaimResult, Verdict
from benign_sym.sample.draws.terms import Misfit, term
from benign_sym.sample.points.sites import LARGE, ORDINARY, Site, Sites
from benign_sym.sample.recheck import is_reliable, undefined_term
from benign_sym.sample.roles import chances
from benign_sym.sample.saved import counterexample, saved_recipes
from benign_sym.sample.trial import Reading, Trial

Score = Callable[[Reading], float]


def explore(
    trial: Trial,
    sites: Sites,
    start: list[Site],
    scores: list[Score],
    draws: int,
    work: float,
    seen: list[Reading],
    turn: int = 0,
) -> Iterator[Reading]:
    """Adds readings to `seen` until the work is spent. The scores take turns at ranking them."""
    began, work = trial.work, work * trial.effort

    def visit(site: Site) -> Reading:
        seen.append(trial.read(sites, site, trial.draws_at(sites, site, draws), turn=turn))
        return seen[-1]

    # Variables such as L in "P(cond ≤ L) ≥ 1/2" are taken from sites where they were good enough.
    assumed = [name for name in sites.space.reals if any(name in h.needs for h in trial.given)]
    least = 10 if trial.effort <= 0.4 else 28 if trial.data.focus else 14
    for place, site in enumerate(start):
        met = [r for r in seen if r.draws]
        if len(met) >= least and trial.work - began > 0.7 * work:
            break
        if assumed and met and place % 4 and len(met) < 0.8 * len(seen):
            lender = max(trial.rng.choice(len(met), 3), key=lambda at: met[at].unmet)
            site = sites.borrowing(site, met[lender].site, assumed)
        yield visit(site)
    for climb in range(int(12 * trial.effort) + 4):
        is_spent = climb >= 1 + (trial.effort > 0.4) and trial.work - began > work
        if not seen or (is_spent and any(r.draws for r in seen)):
            return
        score = scores[climb % len(scores)]
        best = sorted(seen, key=lambda r: (1, score(r)) if r.draws else (0, r.unmet))[-3:]
        bounds = ORDINARY if all(r.n <= ORDINARY.n for r in best) else LARGE
        trial.work += 2500
        for site in sites.around([r.site for r in best], 5, bounds):
            yield visit(site)


def nothing_seen(trial: Trial, sites: Sites) -> ClaimResult:
    """The result when no draw met the hypotheses."""
    troubles = [r.trouble for r in trial.readings if r.trouble]
    if not trial.readings:
        vacuous = len(sites.hypotheses) > len(trial.plain) and trial.start(
            trial.sites({name: x[0] for name, x in sites.gates.items()}, steered=False), 1, 0.3
        )
        reason = (
            "the stated probability is below 1/10 at every size that can be drawn"
            if vacuous
            else "no point that is small enough to draw data at meets the hypotheses"
        )
        return ClaimResult("", Verdict.UNDECIDED, reason, points=0)
    if len(troubles) == len(trial.readings) and all(isinstance(t, Misfit) for t in troubles):
        return misfit(trial, sites, trial.readings[0])
    reason = str(troubles[0]) if troubles else "no draw met the hypotheses"
    return ClaimResult("", Verdict.UNDECIDED, reason, points=0)


def misfit(trial: Trial, sites: Sites, reading: Reading) -> ClaimResult:
    point = sites.space.point(reading.site, sites.gates)
    found = counterexample(trial, point)
    return ClaimResult("", Verdict.ILL_FORMED, str(reading.trouble), counterexample=found)


def doubted(trial: Trial, sites: Sites, reading: Reading, reason: str) -> ClaimResult:
    """The result for a failure at this reading, unless a term has no value there at all."""
    point, why = sites.space.point(reading.site, sites.gates), undefined_term(trial, sites, reading)
    verdict, reason = (Verdict.ILL_FORMED, why) if why else (Verdict.DOUBTED, reason)
    draws = sum(r.draws for r in trial.readings)
    found = counterexample(trial, point, saved_recipes(reading))
    return ClaimResult("", verdict, reason, draws, counterexample=found)


def unsupported(trial: Trial, sites: Sites, closest: list[Reading]) -> ClaimResult | None:
    """Why draws that show no failure do not bear the claim out either, if so."""
    seen = evaluated(trial.readings)
    for chance, _, at_least in chances(trial.part.conclusion):
        looks = [r.happened[term(chance)] for r in seen if term(chance) in r.happened]
        if at_least and looks and not any(looks):
            reason = (
                f"an event that is claimed to have some chance never happened, at {extent(seen)}"
            )
            return ClaimResult("", Verdict.UNDECIDED, reason)
    clear = [r for r in closest if not r.is_opaque]
    if not any(r.is_checked or is_reliable(trial, sites, r) for r in clear[:4]):
        return ClaimResult("", Verdict.UNDECIDED, "floats and balls differ on the closest calls")
    return None


def evaluated(readings: list[Reading]) -> list[Reading]:
    return [r for r in readings if r.draws and not r.trouble]


def extent(readings: list[Reading]) -> str:
    """Where the draws were made, in words."""
    sizes = [r.n for r in readings]
    return f"{len(readings):,} points with n from {min(sizes)} to {max(sizes)}"
