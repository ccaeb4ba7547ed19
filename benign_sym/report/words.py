"""The sentences and small tables that every kind of report shares."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from benign_sym.language.display import Notation
from benign_sym.language.statement import Statement
from benign_sym.results import (
    ClaimResult,
    Counterexample,
    Ladder,
    SavedPoint,
    StatementResult,
    Verdict,
)

TRANSCRIPTION = "The copy checked is a transcription of the source, so a slip may be the copy's."
ERRATUM_KINDS = {"mathematics": "changes the mathematics", "notation": "a slip of notation"}
_MOST_BLOCKS = 12
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """With control codes spelled out."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def evidence(claim: ClaimResult) -> str:
    """What the verdict rests on, in one line."""
    facts = [claim.reason]
    if claim.points is not None and claim.verdict is Verdict.TESTED:
        facts.append(f"{claim.points:,} admissible points or draws")
    if claim.margin is not None and claim.verdict is Verdict.TESTED:
        facts.append(f"closest margin {claim.margin:.2g}")
    if claim.constants:
        facts.append("at " + ", ".join(f"{name} = {x}" for name, x in claim.constants.items()))
    if claim.needed:
        facts.append("needed " + ", ".join(f"{name} = {x:.4g}" for name, x in claim.needed.items()))
    return "; ".join(filter(None, facts))


def scalars(point: SavedPoint) -> dict[str, str]:
    p = sum(int(block["count"]) for block in point.blocks)
    return point.scalars | ({"p": str(p)} if p else {})


def scalars_line(point: SavedPoint) -> str:
    return ", ".join(f"{name} = {x}" for name, x in scalars(point).items())


def sequence_lines(point: SavedPoint) -> Iterator[str]:
    """One line for each sequence, as in `eig = 4, 1/8 (×1000)`."""
    for name in (name for name in (point.blocks or [{}])[0] if name != "count"):
        runs = [b[name] + f" (×{b['count']})" * (b["count"] != "1") for b in point.blocks]
        if len(runs) > _MOST_BLOCKS:
            runs[_MOST_BLOCKS - 4 : -3] = [f"… {len(runs) - _MOST_BLOCKS + 1} more blocks …"]
        yield f"{name} = {', '.join(runs)}"


def matrices(example: Counterexample) -> dict[str, list[list[str]]]:
    """The drawn matrices themselves, where the saved ones are only their factors."""
    data = example.data or {}
    named = {name: x for name, x in data.get("matrices", {}).items() if not name.endswith("+")}
    return named | data.get("built", {})  # "M+" is the diagonal that makes M definite


def practice_line(claim: ClaimResult) -> str:
    if claim.practice is None:
        return ""
    if not claim.practice.found:
        return "no violation was found with n ≥ 100 and lam ≥ 0"
    example = claim.practice.counterexample
    return "it also fails with n ≥ 100 and lam ≥ 0" + (f": {one_line(example)}" if example else "")


def one_line(point: SavedPoint) -> str:
    return "; ".join(filter(None, [scalars_line(point), *sequence_lines(point)]))


def ladder_line(ladder: Ladder) -> str:
    rungs = ", ".join(f"{x:.3g}: {y:.4g}" for x, y in ladder.rungs)
    return f"{ladder.quantity} by {ladder.parameter}: {rungs}"


def worst_claim(result: StatementResult) -> ClaimResult:
    return min(result.claims, key=lambda claim: claim.verdict.rank)


def ablation_word(full: Verdict, without: Verdict) -> str:
    """Whether a hypothesis is needed, from the verdicts with it and without it."""
    if without is Verdict.PROVED:
        return "not needed"
    return (
        "needed" if without in (Verdict.REFUTED, Verdict.ILL_FORMED) and full.holds else "unknown"
    )


def sharpness(ratio: float) -> str:
    return "sharp" if abs(ratio - 1) < 1e-5 else "false" if ratio > 1 else "not sharp"


def counted(results: Iterable[StatementResult | ClaimResult]) -> str:
    counts = Counter(result.verdict for result in results)
    return ", ".join(f"{counts[each]} {each}" for each in reversed(Verdict) if counts[each])


def tally(results: Iterable[StatementResult]) -> str:
    results = list(results)
    errata = [erratum.verdict.fails for result in results for erratum in result.errata]
    return counted(results) + f"; {sum(errata)} of {len(errata)} errata shown" * bool(errata)


def outline(statement: Statement) -> dict[str, object]:
    """A statement as JSON data, with its relations as text."""
    notation = Notation(statement.relations)
    groups = {"given": statement.given, "implicit": statement.implicit, "claims": statement.claims}
    return {
        **{field: getattr(statement, field) for field in ("id", "title", "source", "note")},
        "standing": list(map(notation.text, statement.standing)),
        **{
            key: {name: notation.text(x) for name, x in group.items()}
            for key, group in groups.items()
        },
        "where": {
            notation.text(named): notation.text(named.body) for named in notation.definitions
        },
        "errata": [outline(e.printed) | {"kind": e.kind, "note": e.note} for e in statement.errata],
    }
