"""One part of a claim, and what the draws say about it at one site."""

import math
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from statistics import median
from typing import Any

import numpy as np
from sympy import GreaterThan, IndexedBase, LessThan, Rational, S

from benign_sym.data.entries import NAMED
from benign_sym.evaluate import float_value
from benign_sym.evaluate.margins import FAR, filled
from benign_sym.language.chance import ANY, GAUSSIAN, Statistic
from benign_sym.language.matrices import Arbitrary, Matrix
from benign_sym.language.statement import Part, Statement
from benign_sym.language.symbols import n, p
from benign_sym.language.terms import RealVariable, conjuncts, sequences_of, subterms, variables
from benign_sym.results import Settings
from benign_sym.sample.draws.estimates import SOUGHT, Estimates, interval
from benign_sym.sample.draws.floats import ACCURATE, World
from benign_sym.sample.draws.layout import Cuts
from benign_sym.sample.draws.sources import Recipe
from benign_sym.sample.draws.terms import Misfit, Term, Unreachable, holds_data, subterms_of, term
from benign_sym.sample.points.sites import LARGE, LARGEST, ORDINARY, Site, Sites
from benign_sym.sample.points.space import Space
from benign_sym.sample.roles import GATE, SIZE, Retry, chances, signs_of, split, strength

# The values tried for the sought constants: finest where constants usually lie.
GRID = 2 ** np.concatenate(
    [np.arange(-20, -4, 2), np.arange(-4, 10, 0.25), np.arange(10, 100, 1.25)]
)
_DRAWING = 5000  # the work of one reading that is spent on draws, beside its overhead
WRONG_SIGN = -40.0  # the guide where the sides differ in sign, and their ratio means nothing
SCREEN = 0.25  # the error rate of intervals that only guide the search
# Of intervals that decide `doubted`. A run looks at far fewer than 100,000 of them, so chance
# doubts a true claim in under one run in 1,000.
CONFIRM = 1e-8
AUDITED_N = 72  # a larger draw takes seconds in balls
_USUAL = Retry()


@dataclass(eq=False)
class Reading:
    site: Site
    n: int
    draws: int = 0  # that met the hypotheses
    unmet: float = -math.inf  # the best margin of the hypotheses about data
    margin: float = math.inf  # of the conclusion, at the worst draw and the largest constant
    guide: float = math.inf  # the typical margin of the event, if the conclusion is its chance
    rate: float = math.nan  # the share of draws on the right side of that event
    blur: float = 0  # the standard error of `guide`
    usual: float = 0  # what half of the draws need: unlike `needed`, it is not swollen at small n
    condition: float = 1
    is_checked: bool = False  # in balls
    looks: int = 0  # the draws behind that share
    undefined: bool = False  # in floats, at each of those draws
    needed: float = 0.0  # the least value on the grid at which the conclusion is not broken
    asked: tuple[int, float, int] = (0, 0, 0)  # the draws, error rate and turn, to draw it again
    drawing: float = 0  # the work that grows with the number of draws
    recipes: dict[tuple[Term, int], Recipe] = field(default_factory=dict, repr=False)
    happened: dict[Term, bool] = field(default_factory=dict, repr=False)
    trouble: Misfit | Unreachable | None = None
    scope: Any = field(default=None, repr=False)  # holds the draws, for a recheck
    margins: Any = field(default=None, repr=False)  # by outer draw and value of the constants

    @property
    def is_opaque(self) -> bool:
        """Too large to recheck in balls, and too ill conditioned to take from floats."""
        return self.n > AUDITED_N and self.condition >= ACCURATE

    @property
    def is_misfit(self) -> bool:
        return bool(self.draws) and isinstance(self.trouble, Misfit)


class Trial:
    def __init__(
        self,
        statement: Statement,
        part: Part,
        settings: Settings,
        shared: dict | None = None,
        retry: Retry = _USUAL,
    ) -> None:
        """`shared` keeps what the parts of one statement have in common."""
        self.shared = {} if shared is None else shared
        if "signs" not in self.shared:
            self.shared["signs"] = signs_of(statement)
        data, names = statement.data or GAUSSIAN, {law: name for name, law in NAMED.items()}
        self.data = replace(data, laws=tuple(names.get(law, law) for law in data.laws))
        self.split = split(part, self.shared["signs"], retry)
        self.printed, self.part = part, self.split.part
        frames = [x for x in subterms(*part.relations) if isinstance(x, Arbitrary)]
        frames = [U for U in frames if U.kind == "orthonormal"]  # or else there is no such matrix
        hypotheses = conjuncts(*self.part.hypotheses, *(U.shape[1] <= U.shape[0] for U in frames))
        self.plain = [each for each in hypotheses if not holds_data(each)]
        self.given = [term(each) for each in hypotheses if holds_data(each)]
        self.conclusion = term(self.part.conclusion)
        roots = [*self.given, self.conclusion]
        self.cuts, ops = Cuts(roots), {each.op for each in subterms_of(*roots)}
        needs = frozenset().union(*(root.needs for root in roots))
        self.sought, self.has_gates = SOUGHT in needs, bool(self.split.having(GATE, SIZE))
        self.outer = frozenset(s for s in needs if s[0] == "<" and s not in (SOUGHT, GATE, SIZE))
        self.estimated = any(root.estimated for root in roots)
        if ANY in self.data.laws and any(
            source.kind == "data"
            for each in subterms(*part.relations)
            if isinstance(each, Statistic)
            for source in each.redrawn
        ):
            raise Unreachable("a probability over Z needs a law, and ANY_MATRIX is none")
        self.certifiable = not self.estimated and "infimum" not in ops
        # The top of a ladder in n: vectors are cheap; p × p matrices and a grid of lam are dear.
        shapes = [each.node.shape for each in subterms_of(*roots) if isinstance(each.node, Matrix)]
        wide = any(
            each.op == "product" and each.node.shape == (p, p) for each in subterms_of(*roots)
        )
        thin = all(1 in shape or n not in shape for shape in shapes)
        self.top_n = 128 if wide or "infimum" in ops else 1900 if thin else 256
        # The draws outside a probability: arbitrary matrices come in more kinds than random ones.
        self.around = 6 if any(isinstance(x, Arbitrary) for x in subterms(*part.relations)) else 3
        stated = chances(self.part.conclusion)
        self.chance = stated[0] if stated and stated[0][0] in self.part.conclusion.args else None
        asks = [strength(level, at_least) for _, level, at_least in stated]
        self.levels = [level for level in asks if not holds_data(level)]

        operands = (
            x for node in subterms(*part.relations) for x in node.args[: 1 if node.is_Pow else None]
        )
        numbers = [abs(x) for x in operands if x.is_Rational and x]
        self.largest_number = float(min(max([S.One, *numbers, *(1 / x for x in numbers)]), 10**100))
        fixed = {symbol.name for c in self.split.roles for symbol in c.depends_on}
        self.others = [*(each.node for each in self.given), self.part.conclusion, *self.data.focus]
        coarse = self.certifiable and not self.split.roles
        self.space = Space(self.plain, self.others, fixed, coarse)
        self.seed = (settings.seed % 2**64, len(subterms_of(*roots)))
        self.rng = np.random.default_rng(self.seed)
        # A statement of many parts gets more work than one of a single part, but less for each.
        parts = sum(len(statement.parts(claim)) for claim in statement.claims)
        self.effort = settings.effort / parts**0.75
        self.work = 0.0
        self.readings: list[Reading] = []
        self.kept: Reading | None = None  # the one reading that still holds its draws
        self.root: Estimates

    def sites(self, gates: dict[str, float], steered: bool = True) -> Sites:
        """Steered sites are those where each stated probability asks for something."""
        steering = [
            GreaterThan(level, Rational(1, 10), evaluate=False)
            for level in self.levels
            if steered and level.free_symbols and RealVariable(SOUGHT) not in variables(level)
        ]
        # A probability that is assumed must be one that the draws can bear out.
        assumed = (strength(*each[1:]) for given in self.given for each in chances(given.node))
        steering += [
            LessThan(level, Rational(4, 5), evaluate=False)
            for level in assumed
            if steered and level.free_symbols and not holds_data(level)
        ]
        hypotheses = [*self.plain, *steering]
        return Sites(
            self.space, hypotheses, gates, self.data.laws, self.cuts.dense, self.top_n, self.rng
        )

    def start(self, sites: Sites, count: int, tiny: float, tiers: int = 3) -> list[Site]:
        """Varied sites, as small as the hypotheses allow. With all 3 tiers, it tries every way."""
        gates = [int(x[0]) for x in sites.gates.values()]
        key = (*sites.hypotheses, *gates, *self.space.row, *self.space.fixed, count, tiny, tiers)
        if key not in self.shared:  # with a generator of its own, so that sharing changes nothing
            sites.rng = np.random.default_rng([self.seed[0], *gates])
            self.shared[key] = self._start(sites, count, tiny, tiers), self.space.exact
            sites.rng = self.rng
        self.space.exact |= self.shared[key][1]
        return list(self.shared[key][0])

    def _start(self, sites: Sites, count: int, tiny: float, tiers: int) -> list[Site]:
        found: list[Site] = []
        for bounds in (ORDINARY, LARGE, LARGEST._replace(condition=1e6))[:tiers]:
            found = found or sites.sample(count, bounds, tiny)
        unknowns = [
            *sorted(set().union(*map(variables, self.others)) - {RealVariable(SOUGHT)}, key=str),
            *(IndexedBase(label)[1] for label in sequences_of(*self.others)),
        ]
        # The spectral search is slow to give up: larger gates get it only if the first did.
        is_first = all(x[0] <= 4 for x in sites.gates.values())
        if not found and tiers == 3 and (is_first or self.space.exact):
            found = sites.solved(count, unknowns)
        if not (found and (focus := self.data.focus)):
            return found
        bounds = LARGE._replace(n=48)
        near = sites.sample(count // 2, bounds, 0.5, focus)
        return [site for pair in zip_longest(near, found) for site in pair if site is not None]

    def read(
        self, sites: Sites, site: Site, draws: int, alpha: float = SCREEN, turn: int = 0
    ) -> Reading:
        """Each `turn` has draws of its own. Within one, sites share them as far as they can."""
        batch = sites.batch(site)
        batch = replace(batch, scalars=batch.scalars | {SOUGHT: GRID})
        reading = Reading(site, int(batch.scalars["n"][0]), asked=(draws, alpha, turn))
        world = World(batch, sites.law(site), self.cuts, (*self.seed, turn), draws, alpha)
        world.in_full = 100 if self.space.coarse else 0  # only a draw in full can refute
        outer = 1 if not self.outer else self.around if self.conclusion.estimated else draws
        if self.kept:
            self.kept.scope = None
            self.root.forget()
        self.kept, self.root = reading, Estimates(world)
        try:
            self._fill(reading, self.root.drawn(self.outer, outer))
        except (Misfit, Unreachable) as trouble:
            reading.trouble = trouble
        reading.drawing, reading.condition = 1 + world.drawing, world.condition
        reading.recipes, reading.happened = world.recipes, world.happened
        self.work += 600 + world.overhead + world.drawing
        self.readings.append(reading)
        return reading

    def _fill(self, reading: Reading, scope: Estimates) -> None:
        unmet = np.full(scope.axis, FAR)
        for hypothesis in self.given:
            unmet = np.minimum(unmet, filled(scope.margin(hypothesis).low, -FAR))
            if (unmet < 0).all():
                break
        met, reading.unmet = unmet[:, 0] >= 0, unmet.max()
        reading.draws = int(met.sum()) * (scope.world.draws if self.estimated else 1)
        if not met.any():
            return
        reading.scope = scope
        margins = filled(scope.margin(self.conclusion).high, -2 * FAR)
        reading.margins = np.where(met[:, None], margins, np.inf)
        least = reading.margins.min(0)
        reading.margin = reading.guide = float(least[-1])
        reading.undefined = reading.margin < -FAR
        holds = least >= 0
        reading.needed = math.inf if not holds.any() else GRID[holds.argmax()] * self.sought
        reading.usual = reading.needed
        if self.sought and holds.any() and not self.estimated:
            at = int(holds.argmax())
            reading.usual = _between(at, least[at - 1], least[at])
        if self.chance:
            self._fill_event(reading, scope, met, term(self.chance[0]), self.chance[2])

    def _fill_event(
        self, reading: Reading, scope: Estimates, met: np.ndarray, chance: Term, at_least: bool
    ) -> None:
        inner = scope.home(chance).inside[chance]
        events = inner.spread(interval(inner(chance.args[0])).high)
        reading.undefined, reading.looks = bool(np.isnan(events).all()), len(events)
        events = filled(events, -FAR) * (1 if at_least else -1)
        events = events.reshape(len(events), -1, events.shape[-1])  # inner, outer, constant
        events = events[:, met] if events.shape[1] == len(met) else events
        shares, margins = (events >= 0).mean(0).min(0), np.sort(events[..., -1], axis=0)
        low, middle, high = (margins[len(margins) * at // 4] for at in (1, 2, 3))
        reading.rate, reading.guide = shares[-1], max(middle.min(), WRONG_SIGN)
        reading.blur = (high - low).clip(max=10).max() / math.sqrt(len(margins))
        if len(shares) > 1 and shares[-1] >= 0.5:
            at = int(np.argmax(shares >= 0.5))
            around = np.sort(events[..., [max(at - 1, 0), at]], axis=0)[len(events) // 2].min(0)
            reading.usual = min(reading.needed, _between(at, *around))

    def revived(self, sites: Sites, reading: Reading) -> Reading:
        """The same reading, with its draws."""
        if reading is not self.kept:
            reading.scope = self.read(sites, reading.site, *reading.asked).scope
            self.kept = reading
            self.readings.pop()
        return reading

    def draws_at(self, sites: Sites, site: Site, usual: int) -> int:
        """Fewer draws where each is dear, but enough that a low stated probability can fail."""
        level, size = self.asked(sites, site), sites.size(site)
        least = max(8, usual // 16, min(math.ceil(3.5 / level), 48) if level > 0 else 0)
        growth = 1 if self.top_n > LARGEST.n else 2.5
        recent = [r for r in self.readings[-12:] if r.draws]
        costs = [r.drawing / r.asked[0] * (size / r.n) ** growth for r in recent]
        return max(least, min(usual, round(_DRAWING / median(costs)) if costs else 2 * least))

    def asked(self, sites: Sites, site: Site) -> float:
        """The share of draws that the conclusion wants on the right side of its event."""
        batch = sites.batch(site)
        for level in self.levels[:1]:
            if {symbol.name for symbol in variables(level)} <= {"p", *batch.scalars}:
                return float(float_value(level, batch)[0])
        return math.nan


def _between(at: int, before: float, after: float) -> float:
    """The constant at which a margin passes 0, from its values at GRID[at - 1] and GRID[at]."""
    if not (at and WRONG_SIGN < before < 0 <= after < -WRONG_SIGN):
        return GRID[at]
    return GRID[at] * (GRID[at - 1] / GRID[at]) ** (after / (after - before))
