"""Claims that say "there is a c > 0". Any finite test would pass them, so c is measured."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from msgspec import structs
from sympy import Rational

from benign_sym.checking.claims import BRIEFLY, SCREENING, check_parts, provable
from benign_sym.checking.counterexample import completed
from benign_sym.checking.growth import Need, Scaling, directions, need
from benign_sym.checking.values import (
    Values,
    at_values,
    constants_in,
    formulas,
    is_undefined_at_any_values,
    parts_at,
)
from benign_sym.evaluate import Finding, Point, judge
from benign_sym.language.display import text
from benign_sym.language.statement import Part, Statement
from benign_sym.results import ClaimResult, Ladder, Settings, Verdict, worst
from benign_sym.search.rounding import rounded

_MODERATE = [Fraction(x) for x in ("1", "2", "1/2", "4", "1/4", "10", "1/10", "100")]


def check_with_constants(
    statement: Statement, names: list[str], settings: Settings
) -> list[ClaimResult]:
    """A constant has one value for all the claims of its statement."""
    parts = {name: [x for x in statement.parts(name) if constants_in(x)] for name in names}
    check = _Check(statement, parts, settings, directions(sum(parts.values(), []), settings.seed))
    if results := check.at_stated_values():
        return results
    needs = check.needs(pins=3)
    for other in check.other_scalings() if _any_grows(needs) else ():
        if not _any_grows(others := other.needs(pins=3)):
            return other.results(others)
    return check.results(needs)


@dataclass(frozen=True)
class _Check:
    statement: Statement
    parts: dict[str, list[Part]]  # of each claim, those that hold a constant
    settings: Settings
    scaling: Scaling

    @property
    def stated(self) -> Values:
        return {c: c.value for c in self.scaling if c.value in formulas(c)}

    def at_stated_values(self) -> list[ClaimResult] | None:
        """The results, if each constant has a value and the claims hold there."""
        if len(self.stated) < len(self.scaling):
            return None
        results = self._at(self.stated)
        verdict = worst(result.verdict for result in results)
        if not verdict.holds:
            return None
        needs = self.needs(pins=1, share=0.3 if verdict is Verdict.PROVED else 1)
        # A proof needs no ladder, but a test at one value says little if the need grows.
        if any(r.verdict is not Verdict.PROVED and needs[r.name].growing for r in results):
            return None
        return [self._with_need(result, needs[result.name]) for result in results]

    def results(self, needs: dict[str, Need]) -> list[ClaimResult]:
        growing = {name: each for name, each in needs.items() if each.growing}
        if growing and (moderate := self._in_a_window(growing)):
            return moderate
        level = {name: parts for name, parts in self.parts.items() if name not in growing}
        results = replace(self, parts=level)._settled(needs) if level else []
        results += [self._doubted(name, each) for name, each in growing.items()]
        return [self._with_need(result, needs[result.name]) for result in results]

    def needs(self, pins: int, share: float = 1) -> dict[str, Need]:
        settings = structs.replace(self.settings, effort=share * self.settings.effort)

        def largest(name: str) -> Need:
            each = (need(part, self.scaling, settings, pins) for part in self.parts[name])
            return max(each, key=lambda one: (one.growing, one.stalled, one.size), default=Need())

        return {name: largest(name) for name in self.parts}

    def other_scalings(self) -> Iterator["_Check"]:
        """One constant may have to outgrow the others, or stay put."""
        if any(len(constants_in(part)) > 1 for parts in self.parts.values() for part in parts):
            for factor in (4, 0):
                for constant, power in list(self.scaling.items())[:3]:
                    yield replace(self, scaling={**self.scaling, constant: power * factor})

    def _sized(self, size: Fraction) -> Values:
        return {constant: Rational(size) ** power for constant, power in self.scaling.items()}

    def _provable(self, values: Values) -> bool:
        hints = tuple(at_values(hint, values) for hint in self.statement.hints.values())
        parts = (part for name in self.parts for part in parts_at(self.statement, name, values))
        return all(provable(part, hints, self.settings) for part in parts)

    def _at(self, values: Values, proving: tuple[float, float] = (BRIEFLY, 1)) -> list[ClaimResult]:
        hints = [at_values(hint, values) for hint in self.statement.hints.values()]
        results = []
        for name in self.parts:
            parts = parts_at(self.statement, name, values)
            used = {c for part in self.parts[name] for c in constants_in(part)}
            result = check_parts(self.statement, name, parts, self.settings, hints, proving)
            shown = {c.name: str(value) for c, value in values.items() if c in used}
            results.append(structs.replace(result, constants=shown))
        return results

    def _settled(self, needs: dict[str, Need]) -> list[ClaimResult]:
        """The need levels off: prove the claims at that size or above, or else test them."""
        size = max(needs[name].size for name in self.parts)
        least = rounded(size, 2, math.ceil) or Fraction(1)
        sizes = [least, rounded(2 * least, 1, math.ceil), rounded(20 * least + 20, 1, math.ceil)]
        least_values, roomy, ample = map(self._sized, sizes)
        dependent = [constant for constant in self.scaling if constant.depends_on]
        guesses = zip(*(formulas(c)[c in self.stated :] for c in dependent), strict=False)
        # If the most generous number has no proof, the tighter ones are not worth a try.
        if self._provable(ample):
            chosen = next(filter(self._provable, [least_values, roomy]), ample)
        else:
            formed = ({**roomy, **dict(zip(dependent, guess, strict=True))} for guess in guesses)
            chosen = next(filter(self._provable, formed), {})
        results = self._at(chosen or roomy, (SCREENING if chosen else BRIEFLY, 0))
        if any(result.verdict.fails and not self._is_refuted(result) for result in results):
            results = self._at(self._sized(1000 * sizes[2] + Fraction(1, 7)), (0, 0))
        return [self._for_any_value(result, needs[result.name]) for result in results]

    def _for_any_value(self, result: ClaimResult, measured: Need) -> ClaimResult:
        """A violation at one value of a constant refutes nothing, unless no constant enters it."""
        if self._is_refuted(result):
            return structs.replace(result, constants={})
        if not result.verdict.fails or self._has_pole(result):
            return result
        if measured.pinned and result.verdict is Verdict.REFUTED:
            reason = "the constant needed levels off, at each value tried of what it depends on"
            return ClaimResult(result.name, Verdict.TESTED, reason, measured.points)
        values = ", ".join(f"{name} = {value}" for name, value in result.constants.items())
        reason = f"it still fails or has no value at {values}, far past the need that was measured"
        point = Point.read(result.counterexample).saved() if result.counterexample else None
        return ClaimResult(result.name, Verdict.DOUBTED, reason, extreme=point)

    def _is_refuted(self, result: ClaimResult) -> bool:
        plain = [part for part in self.statement.parts(result.name) if not constants_in(part)]
        point = result.counterexample and Point.read(result.counterexample)
        return any(point and judge(part, point) is Finding.FAILS for part in plain)

    def _has_pole(self, result: ClaimResult) -> bool:
        point = result.counterexample and Point.read(result.counterexample)
        parts = self.statement.parts(result.name) if result.verdict is Verdict.ILL_FORMED else []
        return any(point and is_undefined_at_any_values(part, point) for part in parts)

    def _in_a_window(self, growing: dict[str, Need]) -> list[ClaimResult] | None:
        """A claim that fails at huge constants may still hold at moderate ones."""
        for size in _MODERATE:
            values = self._sized(size)
            scalars = {c.name: Fraction(value.p, value.q) for c, value in values.items()}
            excluded = (
                judge(part, each.point.with_scalars(**scalars)) is Finding.FAILS
                for name, each in growing.items()
                for part in self.parts[name]
                if each.point
            )
            if size < min(each.size for each in growing.values()) and not any(excluded):
                results = self._at(values)
                if worst(result.verdict for result in results).holds:
                    return results
        return None

    def _doubted(self, name: str, growing: Need) -> ClaimResult:
        assert growing.point
        held = "".join(f", with {text(pin)}" for pin in growing.pinned)
        reason = f"the constant that it needs keeps growing as the range widens{held}"
        extreme = completed(self.statement, growing.point).saved()
        return ClaimResult(name, Verdict.DOUBTED, reason, extreme=extreme)

    def _with_need(self, result: ClaimResult, measured: Need) -> ClaimResult:
        present = {c for part in self.parts[result.name] for c in constants_in(part)}
        powers = {c.name: power for c, power in self.scaling.items() if c in present and power}
        if not (measured.rungs and powers):
            return result
        ladders = [
            Ladder(
                "decades searched", name, [(d, _float(size**power)) for d, size in measured.rungs]
            )
            for name, power in powers.items()
        ]
        held = ", ".join(map(text, measured.pinned))
        if measured.stalled and result.verdict is Verdict.TESTED:
            reason = "the constant needed grows over 14 powers of ten, and then stops or is lost"
            result = ClaimResult(result.name, Verdict.UNDECIDED, reason)
        return structs.replace(
            result,
            needed={ladder.quantity: ladder.rungs[-1][1] for ladder in ladders},
            ladders=ladders,
            extreme=result.extreme
            or (measured.point and completed(self.statement, measured.point).saved()),
            notes=[*result.notes, *[f"the need was measured at {held}"] * bool(held)],
        )


def _any_grows(needs: dict[str, Need]) -> bool:
    return any(each.growing for each in needs.values())


def _float(x: Fraction) -> float:
    return float(min(x, Fraction(10) ** 300))
