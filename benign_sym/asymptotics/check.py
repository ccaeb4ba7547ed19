"""The verdict on a claim about limits. Ladders are evidence, so it is never proved or refuted."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, filterfalse, tee
from math import ceil
from random import Random

from sympy import Basic

from benign_sym.asymptotics.family import Family, Parameters
from benign_sym.asymptotics.ladders import LOW, Budget, Climb
from benign_sym.evaluate import Undefined, Unknown
from benign_sym.language.display import text
from benign_sym.language.statement import Part, Statement
from benign_sym.results import ClaimResult, Settings, Verdict

_DRAWS = 120
_FEWEST, _MOST = 2, 32  # draws that are climbed for one part
_AGREEING_FOR_EACH_OPEN, _MOST_OPEN = 3, 4
_WORK_OF_A_CONDITION = 200
_USUAL_WORK = 3_000  # for a claim
_MOST_WORK = 60_000  # for one part
_FRESH_STARTS = 2
_NO_PARAMETERS = "no parameters were found for which the hypotheses hold at large n"


@dataclass
class _Shared:
    """The parts of a statement draw alike, so they find k* and admissible parameters once."""

    climbs: dict[tuple, Climb] = field(default_factory=dict)
    admissible: dict[tuple, list[Parameters]] = field(default_factory=dict)  # by hypotheses


def check_claims(
    statement: Statement, names: Iterable[str], settings: Settings
) -> list[ClaimResult]:
    """Check each part of each claim on several choices of its parameters."""
    shared = _Shared()
    return [_check_claim(statement, name, settings, shared) for name in names]


def _check_claim(
    statement: Statement, name: str, settings: Settings, shared: _Shared
) -> ClaimResult:
    results = []
    parts = statement.parts(name)
    for part in parts:
        try:
            # Narrow hypotheses can use up one budget before any parameters meet them.
            tries = (settings, *map(settings.reseeded, range(_FRESH_STARTS)))
            runs = (_Trial(name, part, x, shared).run(_USUAL_WORK / len(parts)) for x in tries)
            none = ClaimResult(name, Verdict.UNDECIDED, _NO_PARAMETERS)
            results.append(next(filter(None, runs), none))
        except Unknown as unknown:
            results.append(ClaimResult(name, Verdict.UNDECIDED, str(unknown)))
        if results[-1].verdict.fails:
            break
    result = min(results, key=lambda each: each.verdict.rank)
    if result.verdict is Verdict.TESTED:
        result.points = sum(each.points or 0 for each in results)
        result.notes = [note for each in results for note in each.notes]
        result.reason = "ladders of n agree with the claim, and none goes against it"
    return result


class _Trial:
    """One part."""

    def __init__(self, name: str, part: Part, settings: Settings, shared: _Shared):
        self.name, self.conclusion = name, part.conclusion
        self.settings, self.climbs = settings, shared.climbs
        self.met: dict[tuple, bool] = {}
        self.family = family = Family(part)
        self.admissible = shared.admissible.setdefault((part.hypotheses, *family.parameters), [])
        self.budget = Budget(_MOST_WORK * settings.effort)
        moving = [condition for condition in family.conditions if not family.is_static(condition)]
        self.cheap = [condition for condition in moving if not family.is_costly(condition)]
        costly = [condition for condition in moving if family.is_costly(condition)]
        self.costly = sorted(costly, key=lambda each: each.is_Relational)  # a limit rules out more
        self.agreeing = self.excluded = 0
        self.tried: set[Climb] = set()
        self.open: list[ClaimResult] = []

    def run(self, allowance: float) -> ClaimResult | None:
        """Try the draws that could break the claim, and then any that can bear it out."""
        effort = self.settings.effort
        draws = self.family.draws(Random(self.settings.seed), ceil(_DRAWS * effort), self._meets)
        climbs = (climb for climb in map(self._climb, draws) if self._admits(climb, self.cheap))
        some, others = tee(climbs)
        known = map(self._climb, list(self.admissible))
        risky = filter(self._is_risky, some)
        for tried, climb in enumerate(risky, 1):
            if failure := self._try(climb):
                return failure
            spent = _MOST_WORK * effort - self.budget.left
            if tried >= _MOST * effort or (tried >= _FEWEST and spent > allowance * effort):
                break
        spare = chain(known, filterfalse(self._is_risky, others), risky)
        while not self._is_borne_out() and len(self.open) <= _MOST_OPEN and self.budget.left > 0:
            if (another := next(spare, None)) is None:
                break
            if failure := self._try(another):
                return failure
        if self._is_borne_out():
            notes = [f"Left open: {each.reason}" for each in self.open]
            points = self.agreeing + self.excluded
            return ClaimResult(self.name, Verdict.TESTED, points=points, notes=notes)
        return self.open[0] if self.open else None

    def _try(self, climb: Climb) -> ClaimResult | None:
        """Count one draw, and return the result if it breaks the claim."""
        if climb in self.tried:
            return None
        self.tried.add(climb)
        if any(climb.outcome(relation) is False for relation in self.family.standing):
            return None
        for condition in self.costly:
            if (outcome := climb.outcome(condition)) is not True:
                # A false conclusion whose hypothesis fails too is evidence for the claim.
                self.excluded += outcome is False and self._is_known(climb, False)
                return None
        if climb.parameters not in self.admissible:
            self.admissible.append(climb.parameters)
        climb.last_read = None
        outcome = climb.outcome(self.conclusion)
        if outcome is False and self.family.may_hide_peak(self.conclusion, *self.costly):
            outcome = Unknown("the ladder goes against the claim, but may miss a peak of a summand")
        if outcome is False:
            cause = f"the ladder goes against {text(self.conclusion)}"
            return self._report(Verdict.DOUBTED, climb, cause)
        if isinstance(outcome, Undefined):
            return self._report(Verdict.ILL_FORMED, climb, f"undefined at large n: {outcome}")
        if isinstance(outcome, Unknown):
            self.open.append(self._report(Verdict.UNDECIDED, climb, str(outcome)))
        self.agreeing += outcome is True
        return None

    def _is_borne_out(self) -> bool:
        return self.agreeing >= max(1, _AGREEING_FOR_EACH_OPEN * len(self.open))

    def _is_known(self, climb: Climb, truth: bool) -> bool:
        cheap = not self.family.is_costly(self.conclusion)
        return cheap and climb.outcome(self.conclusion) is truth

    def _is_risky(self, climb: Climb) -> bool:
        """Where the conclusion plainly holds, costly hypotheses need not be climbed again."""
        return not (self.costly and self._is_known(climb, True))

    def _climb(self, parameters: Parameters) -> Climb:
        key = (self.family.formulas, frozenset(parameters.items()))
        climb = self.climbs.setdefault(key, Climb(self.family, parameters, self.budget))
        climb.budget = self.budget
        return climb

    def _meets(self, condition: Basic, parameters: Parameters) -> bool:
        key = (condition, *map(parameters.get, self.family.parameters_of(condition)))
        if key not in self.met:
            self.met[key] = False
            with suppress(Undefined, Unknown):
                climb = Climb(self.family, parameters, Budget(_WORK_OF_A_CONDITION))
                self.met[key] = climb.value(condition, LOW[0])
        return self.met[key]

    def _admits(self, climb: Climb, conditions: list[Basic]) -> bool:
        return all(climb.outcome(condition) is True for condition in conditions)

    def _report(self, verdict: Verdict, climb: Climb, cause: str) -> ClaimResult:
        chosen = sorted(climb.fixed_values().items(), key=lambda item: item[0].name)
        where = ", ".join(f"{text(symbol)} = {number}" for symbol, number in chosen)
        reason = f"{cause}, with {where}" if where else cause
        return ClaimResult(self.name, verdict, reason, ladders=climb.ladder())
