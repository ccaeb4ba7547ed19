"""The verdict on a claim about limits. Ladders are evidence, so it is never proved or refuted."""

from contextlib import suppress
from random import Random

from sympy import Basic

from benign_sym.asymptotics.family import Family, Parameters
from benign_sym.asymptotics.ladders import LOW, Budget, Climb
from benign_sym.evaluate import Undefined, Unknown
from benign_sym.language.display import text
from benign_sym.language.statement import Part, Statement
from benign_sym.results import ClaimResult, Settings, Verdict

_DRAWS = 80
_ENOUGH = 16  # choices of the parameters for one part, if they are cheap
_FEWEST = 2
_USUAL_WORK, _MOST_WORK = 1_500, 60_000  # for one part


def check_claim(statement: Statement, name: str, settings: Settings) -> ClaimResult:
    """Check each part of the claim on several choices of its parameters."""
    climbs: dict[tuple, Climb] = {}
    results = []
    for part in statement.parts(name):
        try:
            results.append(_Trial(name, part, settings, climbs).run())
        except Unknown as unknown:
            results.append(ClaimResult(name, Verdict.UNDECIDED, str(unknown)))
        if results[-1].verdict.fails:
            break
    result = min(results, key=lambda each: each.verdict.rank)
    if result.verdict is Verdict.TESTED:
        result.points = sum(each.points or 0 for each in results)
        result.reason = "every ladder of n agrees with the claim"
    return result


class _Trial:
    """One part. The parts of a claim draw alike and share `climbs`, so they find k* only once."""

    def __init__(self, name: str, part: Part, settings: Settings, climbs: dict[tuple, Climb]):
        self.name, self.conclusion = name, part.conclusion
        self.settings, self.climbs = settings, climbs
        self.met: dict[tuple, bool] = {}
        self.family = family = Family(part)
        self.budget = Budget(_MOST_WORK * settings.effort)
        moving = [condition for condition in family.conditions if not family.is_static(condition)]
        self.cheap = [condition for condition in moving if not family.is_costly(condition)]
        self.costly = [condition for condition in moving if family.is_costly(condition)]

    def run(self) -> ClaimResult:
        agreeing: list[Climb] = []
        unclear: list[ClaimResult] = []
        risks = 0
        costly = self.family.is_costly(self.conclusion)
        random, draws = Random(self.settings.seed), round(_DRAWS * self.settings.effort) + 1
        for parameters in self.family.draws(random, draws, self._meets):
            found = len(agreeing) + len(unclear)
            if self.budget.left <= 0 or (found and self._is_enough(risks)):
                break
            climb = self._climb(parameters)
            if not self._admits(climb, self.cheap):
                continue
            # Where a cheap conclusion holds anyway, costly hypotheses are worth climbing only once.
            risky = costly or not self.costly or climb.outcome(self.conclusion) is not True
            if (self._is_enough(risks) and not costly) if risky else found:
                continue
            risks += risky
            if not (self._is_ordered(climb) and self._admits(climb, self.costly)):
                continue
            climb.last_read = None
            outcome = climb.outcome(self.conclusion)
            if outcome is True:
                agreeing.append(climb)
            elif isinstance(outcome, Unknown):
                unclear.append(self._report(Verdict.UNDECIDED, climb, str(outcome)))
            elif isinstance(outcome, Undefined):
                return self._report(Verdict.ILL_FORMED, climb, f"undefined at large n: {outcome}")
            else:
                cause = f"the ladder goes against {text(self.conclusion)}"
                return self._report(Verdict.DOUBTED, climb, cause)
        if unclear:
            return unclear[0]
        if not agreeing:
            raise Unknown("no parameters were found for which the hypotheses hold at large n")
        return ClaimResult(self.name, Verdict.TESTED, points=len(agreeing))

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
                self.met[key] = Climb(self.family, parameters, self.budget).value(condition, LOW[0])
        return self.met[key]

    def _admits(self, climb: Climb, conditions: list[Basic]) -> bool:
        return all(climb.outcome(condition) is True for condition in conditions)

    def _is_ordered(self, climb: Climb) -> bool:
        return not any(climb.outcome(relation) is False for relation in self.family.standing)

    def _is_enough(self, risks: int) -> bool:
        effort = self.settings.effort
        spent = _MOST_WORK * effort - self.budget.left
        return risks >= _ENOUGH * effort or (risks >= _FEWEST and spent > _USUAL_WORK * effort)

    def _report(self, verdict: Verdict, climb: Climb, cause: str) -> ClaimResult:
        chosen = sorted(climb.parameters.items(), key=lambda item: item[0].name)
        where = ", ".join(f"{text(symbol)} = {number}" for symbol, number in chosen)
        reason = f"{cause}, with {where}" if where else cause
        return ClaimResult(self.name, verdict, reason, ladders=climb.ladder())
