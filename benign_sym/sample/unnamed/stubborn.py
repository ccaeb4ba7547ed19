"""A constant in a probability excuses a failure at a small n, but not one that stays."""

import math
from collections.abc import Iterator

import numpy as np

from benign_sym.evaluate import float_value
from benign_sym.sample.draws.estimates import SOUGHT
from benign_sym.sample.points.space import Move
from benign_sym.sample.search import evaluated
from benign_sym.sample.trial import WRONG_SIGN, Reading
from benign_sym.sample.unnamed.ladders import LEAST_N, Climber, Evidence


def stubborn(climber: Climber) -> Evidence | None:
    trial, sites = climber.trial, climber.sites
    failing = [r for r in evaluated(climber.seen) if r.rate < 0.4 and trial.levels]
    failing.sort(key=lambda r: (r.n < LEAST_N, r.guide <= WRONG_SIGN, r.guide))
    for reading in failing[:2]:
        if climber.is_last and reading.guide > -1:  # a slight failure is lost in the noise
            climber.aid(reading)
            reading = min(evaluated(climber.seen), key=lambda r: (r.n != reading.n, r.guide))
        for place, move in enumerate(_ways_up(climber, reading)):
            # What the claim asks for far along this move, even with a very large constant.
            far = sites.batch((reading.site * 1e30**move.powers)[:, None])
            far.scalars[SOUGHT] = np.array([1e6])
            wanted = float_value(trial.levels[0], far)[0]
            if wanted >= 0.5 and (evidence := _stays(climber, reading, move)):
                return evidence
            if 0 < wanted < 0.5 and reading.rate == 0 and not place:
                again = trial.read(sites, reading.site, 256, turn=climber.turn + 500)
                if again.rate == 0 and climber.trusted(again):
                    words = f"the event never happened in 256 draws at n = {again.n}"
                    return Evidence(words, again, again, weak=True)
    return None


def _ways_up(climber: Climber, reading: Reading) -> Iterator[Move]:
    """Moves that raise n, and leave k alone: "k < n/c" excuses a failure at any fixed k/n."""
    alone, with_p, _, *with_reals = (move for move in climber.sites.moves if move.grows_n)
    yield with_p
    if aid := climber.aid(reading):
        yield with_p.with_(*aid)
    yield alone
    yield from (move.with_(*aid) if aid else move for move in with_reals)


def _stays(climber: Climber, reading: Reading, move: Move) -> Evidence | None:
    trial, sites = climber.trial, climber.sites
    ladder: list[Reading] = []
    if trial.has_gates and not climber.is_last:  # a larger gate is the cheaper thing to try
        words = f"it fails in {1 - reading.rate:.0%} of the draws at n = {reading.n}"
        return Evidence(words, reading, reading, weak=True) if climber.trusted(reading) else None
    top = trial.top_n if trial.top_n > 128 else 72
    # The rungs are taken down from the top, so that one repair serves them all.
    if (highest := sites.steps(reading.site, [(move, top / reading.n)])[0]) is None:
        return None
    for size in (24, (24 * top) ** 0.5, top):
        (site,) = sites.steps(highest, [(move, size / top)])
        if site is None and not ladder and size < reading.n:
            continue
        if site is None:
            return None
        known = ladder[-1] if ladder else reading
        each = known.drawing / known.asked[0] * (size / known.n) ** (2 if top <= 256 else 1)
        draws = int(np.clip(80_000 * trial.effort / each, 8, 192))
        ladder.append(trial.read(sites, site, draws, turn=climber.turn + 500))
        first, last = ladder[0], ladder[-1]
        gain, blur = last.guide - first.guide, math.hypot(first.blur, last.blur)
        if not last.rate < min(0.4, first.rate + 0.1) or gain > -0.3 * first.guide:
            return None
        if gain - blur > 0.2 * math.log(last.n / first.n):
            return None
    # An error that shrinks like 1/√n gains twice this. The draws must rule that out.
    if len(ladder) < 2 or not gain + 2 * blur <= 0.25 * math.log(last.n / first.n):
        return None
    if not climber.trusted(ladder[0]):
        return None
    rates = ", ".join(f"{1 - r.rate:.0%} at n = {r.n}" for r in ladder)
    words = f"it fails in most draws, and by no less as n grows: {rates}"
    return Evidence(words, reading, ladder[-1])
