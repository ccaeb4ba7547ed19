"""Evidence that no constant will do: a need that keeps growing, or a failure that stays."""

import math
from dataclasses import dataclass, field

import numpy as np

from benign_sym.sample.points.sites import Site, Sites
from benign_sym.sample.points.space import Move
from benign_sym.sample.rates import confirmed, failure_in_words
from benign_sym.sample.recheck import is_reliable
from benign_sym.sample.search import evaluated
from benign_sym.sample.trial import AUDITED_N, Reading, Trial

DRAWS = 24
_RUNGS, _LEAPS = 8, 5
_SLIGHTLY, _CREEP = 1.04, 2.5  # what a logarithm gains in one step, and over its whole ladder
_SUSPECT, _RUNAWAY = 1e5, 1e9  # needs that leave a claim undecided, and doubted
LEAST_N, _SMALL_N = 6, 30
_EARLY = 12  # readings that the search has not yet pushed towards the worst


@dataclass
class Evidence:
    words: str
    start: Reading  # where the next stage looks first
    end: Reading
    move: Move | None = None
    rungs: list[tuple[float, float]] = field(default_factory=list)
    factor: float = 1  # between two rungs
    shortfall: float = 0  # the worst typical margin at these gates, with its sign changed
    weak: bool = False  # the draws cannot tell it from a very large constant


class Climber:
    """Looks for evidence at one setting of the gates, starting from the readings so far."""

    def __init__(self, trial: Trial, sites: Sites, seen: list[Reading], turn: int) -> None:
        self.trial, self.sites, self.seen, self.turn = trial, sites, seen, turn
        # n cannot outgrow a larger gate. Without gates, a second stage only repeats the first.
        self.is_last_in_n, self.is_last = turn >= 1, turn >= 1 + trial.has_gates
        self.levelled: list[tuple[Move, list[tuple[float, float]]]] = []

    def read(self, site: Site, draws: int = DRAWS) -> Reading:
        draws = self.trial.draws_at(self.sites, site, draws)
        self.seen.append(self.trial.read(self.sites, site, draws, turn=self.turn))
        return self.seen[-1]

    def trusted(self, reading: Reading) -> bool:
        if not (reading.is_checked or is_reliable(self.trial, self.sites, reading)):
            reading.needed, reading.usual, reading.guide = 0, 0, math.inf
        reading.is_checked = True
        return reading.needed > 0 or reading.guide < math.inf

    def finite(self) -> list[Reading]:
        """By the constant that they need, the worst last."""
        finite = (r for r in evaluated(self.seen) if r.needed < math.inf and not r.is_opaque)
        return sorted(finite, key=lambda r: r.needed)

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

    def typical(self) -> float:
        needs = [r.needed for r in self.finite()]
        return max(needs[len(needs) // 2], 1)

    def again(self, earlier: Evidence, carried: list[Site]) -> Evidence | None:
        """The evidence of the stage before, looked for at sites like its own."""
        for site in carried:
            if self.read(site).is_misfit:
                return Evidence(str(self.seen[-1].trouble), self.seen[-1], self.seen[-1])
            if self.seen[-1].needed == math.inf and (evidence := self.failure(self.seen[-1])):
                return evidence
            if earlier.move and not earlier.move.grows_n and self.seen[-1].needed and self.finite():
                return self.growth(self.seen[-1], [(earlier.move, earlier.factor)])
        return None

    def growth(
        self, start: Reading, wanted: list[tuple[Move, float]] | None = None
    ) -> Evidence | None:
        """Try each move once from `start`, and follow those along which the need rises most."""
        thorough = start.needed > 6 * self.typical() or self.trial.effort > 1
        moves = [m for m in self.sites.moves if not m.grows_n and (thorough or m.main)]
        ceiling, typical = self.finite()[-1].needed, self.typical()
        wanted = wanted or [(move, move.stride**way) for move in moves for way in (1, -1)]
        probes = self._probes(start, wanted)
        if self.trial.split.levels_sought and start.rate < 0.5 and (aid := self.aid(start, probes)):
            # A larger t asks for more only while the event keeps failing, so help it to fail.
            aided = [
                (move.with_(aid[0] * np.sign(math.log(factor)), aid[1]), factor)
                for move, factor in wanted
                if move.name in self.sites.space.shown_reals
            ]
            probes += self._probes(start, aided) if aided else []
        blocked = {(move.name, factor > 1) for first, move, factor in probes if first.is_opaque}
        probes = [probe for probe in probes if not probe[0].is_opaque]
        ladders = [([start, first], move, factor) for first, move, factor in probes]
        # Where there is no room to go on, the way back may show the same.
        ladders += [
            ([first, start], move, 1 / factor)
            for first, move, factor in probes
            if first.needed
            if (move.name, factor < 1) in blocked or self._is_at_the_edge(start, move, 1 / factor)
        ]
        ladders.sort(key=lambda each: each[0][0].needed / max(each[0][1].needed, 1e-30))
        for ladder, move, factor in ladders[:3]:
            out_of_room = self._extend(ladder, move, factor, 1000 * ceiling)
            rungs = [(factor**at, r.needed) for at, r in enumerate(ladder) if r.needed < math.inf]
            top = ladder[-1]
            if top.needed == math.inf:
                if evidence := self.failure(top):
                    return evidence
            elif len(ladder) >= 4 and _rises([r.needed for r in ladder], 2) and out_of_room:
                if top.needed >= max(min(20 * ceiling, 1000 * typical), 20) and self.trusted(top):
                    words = f"the constant needed keeps growing as {_along(move, factor)}"
                    return Evidence(words, ladder[0], top, move, rungs, factor)
            elif top.draws:
                self.levelled.append((move, rungs))
        slow = [x for x in probes if _SLIGHTLY * start.usual < x[0].usual < _CREEP * start.usual]
        slow.sort(key=lambda probe: -probe[0].usual)
        for _, move, factor in slow[: 2 * (not self.trial.split.levels_sought)]:
            if evidence := self._creeping(start, move, factor):
                return evidence
        return None

    def _creeping(self, start: Reading, move: Move, factor: float) -> Evidence | None:
        """A need that grows like a logarithm: by equal amounts, for as far as there is room."""
        ladder, steps = [start], [0]  # up in double steps, and then down in single ones
        while len(ladder) < _LEAPS and not self._is_at_the_edge(ladder[-1], move, factor**2):
            if (site := self.sites.steps(ladder[-1].site, [(move, factor**2)])[0]) is None:
                return None
            ladder, steps = [*ladder, self.read(site)], [*steps, steps[-1] + 2]
            if not _is_steady([r.usual for r in ladder], steps):
                return None
        while steps[-1] - steps[0] < 5 or ladder[-1].usual < _CREEP * ladder[0].usual:
            if (site := self.sites.steps(ladder[0].site, [(move, 1 / factor)])[0]) is None:
                return None
            ladder, steps = [self.read(site), *ladder], [steps[0] - 1, *steps]
            if not _is_steady([r.usual for r in ladder], steps):
                return None
        rungs = [(factor ** (at - steps[0]), r.usual) for at, r in zip(steps, ladder, strict=True)]
        words = f"the constant needed keeps growing, like a logarithm, as {_along(move, factor)}"
        evidence = Evidence(words, ladder[len(ladder) // 2], ladder[-1], move, rungs, factor)
        return evidence if self.trusted(ladder[-1]) else None

    def _is_at_the_edge(self, reading: Reading, move: Move, factor: float) -> bool:
        return self.sites.is_too_large(reading.site * factor**move.powers)

    def aid(
        self, start: Reading, probes: list[tuple[Reading, Move, float]] | None = None
    ) -> tuple[np.ndarray, str] | None:
        """The powers of the move that does the event most harm, repairs included, and its name."""
        main = [
            (move, move.stride**way) for move in self.sites.moves if move.main for way in (1, -1)
        ]
        probes = probes or self._probes(start, main)
        if (
            not probes
            or (worst := min(probes, key=lambda x: x[0].guide))[0].guide > start.guide - 1
        ):
            return None
        reading, move, factor = worst
        powers = np.nan_to_num(np.log(reading.site / start.site)) / math.log(move.stride)
        return 2 * powers, f"as {_along(move, factor)}"

    def _probes(
        self, start: Reading, wanted: list[tuple[Move, float]]
    ) -> list[tuple[Reading, Move, float]]:
        visited, probes = {self.sites.identity(start.site)}, []
        for (move, factor), site in zip(wanted, self.sites.steps(start.site, wanted), strict=True):
            if site is not None and (identity := self.sites.identity(site)) not in visited:
                visited.add(identity)
                probes.append((self.read(site), move, factor))
        return probes

    def _extend(self, ladder: list[Reading], move: Move, factor: float, enough: float) -> bool:
        """Add rungs while the need rises. False if it was a hypothesis that ended them."""
        while _rises([r.needed for r in ladder], 2) and len(ladder) < _RUNGS:
            if len(ladder) >= 5 and ladder[-1].needed >= enough:
                break
            if (site := self.sites.steps(ladder[-1].site, [(move, factor)])[0]) is None:
                if not self._is_at_the_edge(ladder[-1], move, factor):
                    return False
                break
            top = self.read(site)
            # Past the grid, or past floats.
            if top.is_opaque or (top.needed == math.inf and len(ladder) >= 3):
                self.seen.pop()
                break
            ladder.append(top)
        while _rises([r.needed for r in ladder], 2) and len(ladder) < 4:
            site = self.sites.steps(ladder[0].site, [(move, 1 / factor)])[0]
            if site is None or not 0 < 2 * (low := self.read(site)).needed <= ladder[0].needed:
                break
            ladder.insert(0, low)
        return True

    def other_side(self) -> Evidence | None:
        """Rescale a site without spikes, if the worst has some: their term can hide the others."""
        ranked = self.finite()
        flat = [r for r in ranked if not self.sites.batch(r.site).scalars["k"][0]]
        if not flat or flat[-1] is ranked[-1] or "k" not in self.sites.space.names:
            return None
        scale = self.sites.moves[0]
        return self.growth(flat[-1], [(scale, scale.stride), (scale, 1 / scale.stride)])

    def in_focus(self) -> Evidence | None:
        """Every ladder from the worst site where the statement asks the search to look."""
        sites, focus = self.sites, self.trial.data.focus
        near = [
            r for r in self.finite() if focus and not sites.breach(sites.batch(r.site), focus)[0]
        ]
        moves = [move for move in sites.moves if not move.grows_n]
        wanted = [(move, move.stride**way) for move in moves for way in (1, -1)]
        return self.growth(near[-1], wanted) if near else None

    def runaway(self) -> Evidence | None:
        """A need past any constant that the statement could hide, though no one move explains it.

        Where the need is the least of several things, each ladder levels off at the next of them.
        """
        unit = self.trial.largest_number**2
        for worst in [r for r in self.finite() if r.n <= AUDITED_N][:-5:-1]:
            if worst.needed > _SUSPECT * unit and self.trusted(worst):
                records = np.maximum.accumulate(
                    [r.needed for r in self.seen if r.needed <= worst.needed]
                )
                firsts = np.unique(np.log10(records[records > 0]) // 2, return_index=True)[1]
                steps = firsts + (records == 0).sum()
                rungs = [(float(at + 1), float(records[at])) for at in steps[-5:]]
                words = f"the constant needed rose to {worst.needed:.2g} as the search went on"
                weak = worst.needed < _RUNAWAY * unit
                return Evidence(words, worst, worst, rungs=rungs, weak=weak)
        return None

    def growth_in_n(self) -> Evidence | None:
        """n has little room, so here the need must grow like a steady power of it."""
        starts = [r for r in self.seen if r.draws and r.usual < math.inf and LEAST_N <= r.n <= 48]
        if not starts or "n" in self.sites.space.fixed:
            return None
        # The worst site may owe that to its small n, so a plainer one is tried as well.
        early = sorted(starts[:_EARLY], key=lambda r: r.usual)
        plainer = [early[2 * len(early) // 3]] * (self.trial.effort > 0.4 or self.turn > 0)
        tried = dict.fromkeys([max(starts, key=lambda r: r.usual), *plainer])
        return next(filter(None, map(self._growth_in_n, tried)), None)

    def _growth_in_n(self, start: Reading) -> Evidence | None:
        visited = set()
        moves = [move for move in self.sites.moves if move.grows_n]
        lowered = self.sites.steps(start.site, [(move, min(12 / start.n, 1)) for move in moves])
        for move, low in zip(moves, lowered, strict=True):
            low = start.site if low is None else low
            factor = (self.trial.top_n / self.sites.size(low)) ** (1 / 3)
            (site,) = self.sites.steps(low, [(move, factor)])
            if site is None or factor < 1.5 or (identity := self.sites.identity(site)) in visited:
                continue
            visited.add(identity)
            ladder = [self.read(low) if self.sites.size(low) != start.n else start, self.read(site)]
            if not ladder[0].draws:
                continue
            # Before the last stage, evidence only decides whether there is another.
            while (
                _rises([r.usual for r in ladder], factor**0.3)
                and len(ladder) < 3 + self.is_last_in_n
            ):
                if (site := self.sites.steps(ladder[-1].site, [(move, factor)])[0]) is None:
                    break
                ladder.append(self.read(site))
            rungs = [(float(r.n), r.usual) for r in ladder if 0 < r.usual < math.inf]
            if ladder[-1].needed == math.inf and (evidence := self.failure(ladder[-1])):
                evidence.move = move
                return evidence
            if len(rungs) == 3 + self.is_last_in_n and self._outgrows(ladder, factor, start):
                words = f"the constant needed keeps growing with {move.name}"
                weak = self.trial.split.levels_sought and self.trial.has_gates
                return Evidence(words, start, ladder[-1], move, rungs, weak=weak)
            self.levelled.append((move, rungs))
        return None

    def _outgrows(self, ladder: list[Reading], factor: float, start: Reading) -> bool:
        """Whether the need rises steadily, past all that a small n can need."""
        gains, top = np.diff(np.log([r.usual for r in ladder])), ladder[-1]
        if gains[-1] < max(0.3 * math.log(factor), 0.5 * gains.mean()):
            return False
        # A constant in the probability grows with n for as long as the event is still setting in.
        gain = top.guide - ladder[0].guide + math.hypot(top.blur, ladder[0].blur)
        if self.trial.split.levels_sought and gain > 0.25 * math.log(top.n / ladder[0].n):
            return False
        # If the top, brought down some other way, needs as much, then n was not the cause.
        small_n = min(start.n, _SMALL_N)
        back = [(other, small_n / top.n) for other in self.sites.moves if other.grows_n]
        for site in self.sites.steps(top.site, back):
            if site is not None:
                self.read(site)
        small = [r.usual for r in self.finite() if LEAST_N <= r.n <= max(small_n + 1, 24)]
        lead = 2.2 if self.is_last_in_n else 1.2
        return top.usual >= lead * max(*small, ladder[0].usual, 1) and self.trusted(ladder[1])


def _rises(needs: list[float], least: float) -> bool:
    return least * needs[-2] <= needs[-1] < math.inf


def _is_steady(needs: list[float], steps: list[int]) -> bool:
    gains = np.diff(needs) / np.diff(steps)
    is_rising = needs[0] > 0 and (gains > (_SLIGHTLY - 1) * np.array(needs[:-1])).all()
    return bool(is_rising and gains.max() < 2.5 * gains.min())


def _along(move: Move, factor: float) -> str:
    return f"{move.name} {'grows' if factor > 1 else 'shrinks'}"
