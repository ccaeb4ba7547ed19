"""Evidence that no value of a constant will do: a need that keeps growing, or a failure that stays."""

import math
from dataclasses import dataclass, field

import numpy as np
from sympy import Rational

from benign_sym.evaluate import float_value
from benign_sym.language.symbols import n
from benign_sym.sample.estimates import SOUGHT
from benign_sym.sample.rates import confirmed, failure_in_words
from benign_sym.sample.recheck import is_reliable
from benign_sym.sample.roles import strength
from benign_sym.sample.search import evaluated
from benign_sym.sample.sites import Site, Sites
from benign_sym.sample.space import Move
from benign_sym.sample.terms import holds_data
from benign_sym.sample.trial import CONFIRM, Reading, Trial

DRAWS = 24
_FACTOR, _RUNGS = 50.0, 8
_TOP_N, _LEAST_N = 256, 6


@dataclass
class Evidence:
    words: str
    start: Reading  # where the next stage looks first
    end: Reading
    move: Move | None = None
    rungs: list[tuple[float, float]] = field(default_factory=list)
    weak: bool = False  # the draws cannot tell it from a very large constant


class Climber:
    """Looks for evidence at one setting of the gates, starting from the readings so far."""

    def __init__(self, trial: Trial, sites: Sites, seen: list[Reading], turn: int) -> None:
        self.trial, self.sites, self.seen, self.turn = trial, sites, seen, turn
        self.levelled: list[tuple[Move, list[tuple[float, float]]]] = []

    def read(self, site: Site, draws: int = DRAWS) -> Reading:
        draws = self.trial.draws_at(self.sites, site, draws)
        self.seen.append(self.trial.read(self.sites, site, draws, turn=self.turn))
        return self.seen[-1]

    def trusted(self, reading: Reading) -> bool:
        if not is_reliable(self.trial, self.sites, reading):
            reading.needed, reading.guide = 0, math.inf
        return reading.needed > 0 or reading.guide < math.inf

    def finite(self) -> list[Reading]:
        """By the constant that they need, the worst last."""
        return sorted(
            (r for r in evaluated(self.seen) if r.needed < math.inf), key=lambda r: r.needed
        )

    def failure(self, reading: Reading) -> Evidence | None:
        """The conclusion fails here whatever the constant, in fresh draws too."""
        trial, work = self.trial, 100_000 * self.trial.effort
        settled = self.trusted(reading) and confirmed(trial, self.sites, reading, work)
        if not settled:
            reading.needed = 0
            return None
        words = (
            failure_in_words(trial, self.sites, settled) if trial.estimated else "a draw breaks it"
        )
        return Evidence(f"whatever the constant, {words}", settled, settled)

    def growth(self, start: Reading) -> Evidence | None:
        """Try each move once from `start`, and follow those that raise the need most."""
        moves = [move for move in self.sites.moves if not move.grows_n]
        wanted = [(move, factor) for move in moves for factor in (_FACTOR, 1 / _FACTOR)]
        ceiling, visited, probes = self.finite()[-1].needed, {self.sites.identity(start.site)}, []
        for (move, factor), site in zip(wanted, self.sites.steps(start.site, wanted), strict=True):
            if site is not None and (identity := self.sites.identity(site)) not in visited:
                visited.add(identity)
                probes.append((self.read(site), move, factor))
        probes.sort(key=lambda probe: -probe[0].needed)
        for first, move, factor in probes[:3]:
            ladder, cut_short = [start, first], False
            while 2 * ladder[-2].needed <= ladder[-1].needed < math.inf and len(ladder) < _RUNGS:
                if len(ladder) >= 5 and ladder[-1].needed >= 1000 * ceiling:
                    break
                if (site := self.sites.steps(ladder[-1].site, [(move, factor)])[0]) is None:
                    cut_short = not self.sites.is_too_large(ladder[-1].site * factor**move.powers)
                    break
                ladder.append(self.read(site))
            rungs = [(factor**at, r.needed) for at, r in enumerate(ladder) if r.needed < math.inf]
            top, below = ladder[-1].needed, ladder[-2].needed
            if top == math.inf and len(ladder) < 4:
                if evidence := self.failure(ladder[-1]):
                    return evidence
            elif len(ladder) >= 4 and not cut_short and top >= max(2 * below, 20 * ceiling):
                if self.trusted(ladder[-1]):
                    way = "grows" if factor > 1 else "shrinks"
                    words = f"the constant needed keeps growing as {move.name} {way}"
                    return Evidence(words, start, ladder[-1], move, rungs)
            elif ladder[-1].draws:
                self.levelled.append((move, rungs))
        return None

    def growth_in_n(self) -> Evidence | None:
        """n has little room, so here the need must grow like a steady power of it."""
        usable = [r for r in self.finite() if r.n >= _LEAST_N]
        starts = [r for r in usable if r.n <= 40]
        if not starts or "n" in self.sites.space.fixed:
            return None
        start, ceiling = starts[-1], usable[-1].needed
        factor = (_TOP_N / start.n) ** (1 / 3)
        for move in (move for move in self.sites.moves if move.grows_n):
            ladder = [start]
            while len(ladder) < 4:
                if (site := self.sites.steps(ladder[-1].site, [(move, factor)])[0]) is None:
                    break
                ladder.append(self.read(site))
                if not factor**0.3 * ladder[-2].needed <= ladder[-1].needed < math.inf:
                    break
            rungs = [(float(r.n), r.needed) for r in ladder if 0 < r.needed < math.inf]
            if ladder[-1].needed == math.inf and (evidence := self.failure(ladder[-1])):
                evidence.move = move
                return evidence
            gains = np.diff(np.log([need for _, need in rungs]))
            steady = len(gains) == 3 and gains[-1] >= max(
                0.3 * math.log(factor), 0.6 * gains.mean()
            )
            if steady and ladder[-1].needed >= 2.5 * ceiling and self.trusted(ladder[1]):
                words = f"the constant needed keeps growing with {move.name}"
                weak = self.trial.split.levels_sought and self.trial.has_gates
                return Evidence(words, start, ladder[-1], move, rungs, weak)
            self.levelled.append((move, rungs))
        return None

    def stubborn(self) -> Evidence | None:
        """A constant in the probability excuses any failure at a small n, but not at every n."""
        trial = self.trial
        if not trial.chance or holds_data(level := strength(*trial.chance[1:])):
            return None
        limit = level.xreplace({n: n * Rational(10**40)})
        for reading in sorted(evaluated(self.seen), key=lambda r: r.guide)[:2]:
            batch = self.sites.batch(reading.site)
            batch.scalars[SOUGHT] = np.array([1e6])
            wanted = float_value(limit, batch)[0]
            if wanted >= 0.5 and reading.rate < 0.4 and (evidence := self._stays(reading)):
                return evidence
            if 0 < wanted < 0.5 and reading.rate == 0 and self.trusted(reading):
                again = trial.read(self.sites, reading.site, 256, turn=self.turn + 500)
                if again.rate == 0:
                    words = f"the event never happened in 256 draws at n = {again.n}"
                    return Evidence(words, again, again, weak=True)
        return None

    def _stays(self, reading: Reading) -> Evidence | None:
        move = [move for move in self.sites.moves if move.grows_n][1]
        ladder: list[Reading] = []
        for size, draws in ((24, 96), (64, 64), (160, 48)):
            (site,) = self.sites.steps(reading.site, [(move, size / reading.n)])
            if site is None and not ladder and size < reading.n:
                continue
            if site is None:
                return None
            ladder.append(self.trial.read(self.sites, site, draws, CONFIRM, self.turn + 500))
            first, last = ladder[0], ladder[-1]
            if not (last.rate < 0.4 and last.guide <= first.guide + min(0.25, -0.3 * first.guide)):
                return None
        if len(ladder) < 2 or not self.trusted(ladder[0]):
            return None
        rates = ", ".join(f"{1 - r.rate:.0%} at n = {r.n}" for r in ladder)
        words = f"it fails in most draws, and by no less as n grows: {rates}"
        return Evidence(words, reading, ladder[-1])
