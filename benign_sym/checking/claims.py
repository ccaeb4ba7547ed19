"""The verdict on a claim about spectra: search briefly, try to prove, then search in earnest."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace
from sympy import Basic

from benign_sym import prove
from benign_sym.checking.counterexample import completed, counterexample, why_undefined
from benign_sym.evaluate import Point
from benign_sym.language.statement import Part, Statement
from benign_sym.language.symbols import lam, n
from benign_sym.language.terms import scalars_of
from benign_sym.results import ClaimResult, Practice, Proof, Settings, Verdict
from benign_sym.search import Hunt

_FIRST_LOOK, _POLES = 0.25, 24
_ROUNDS = ((0.3, 0.5), (1, 1, 1, 1))  # of evolution at effort 1, after each try of the prover
BRIEFLY = 0.25
SCREENING = 0.6  # the prover's effort on each of several values of a constant
_PRACTICAL_N = 100


def check_parts(
    statement: Statement,
    name: str,
    parts: Sequence[Part],
    settings: Settings,
    hints: Iterable[Basic] | None = None,
    proving: tuple[float, float] = (BRIEFLY, 1),
) -> ClaimResult:
    """A claim is as good as its worst part. `proving` is the effort of the prover's two tries."""
    hints = tuple(statement.hints.values() if hints is None else hints)
    if hints and proving[1]:  # a proof that needs hints is seldom quick
        proving = (0, proving[1])
    results = []
    for number, part in enumerate(parts):
        hunt = Hunt(part, (settings.seed, name, number))
        results.append(_check_part(statement, name, hunt, hints, settings, proving))
        if results[-1].verdict is Verdict.REFUTED:
            return results[-1]
    result = min(results, key=lambda each: each.verdict.rank)
    notes = list(dict.fromkeys(note for each in results for note in each.notes))
    if result.verdict is Verdict.PROVED:
        return replace(result, notes=notes, proofs=[each.proofs[0] for each in results])
    if result.verdict is Verdict.TESTED:
        points = sum(each.points or 0 for each in results)
        margin = min((each.margin for each in results if each.margin is not None), default=None)
        return replace(result, notes=notes, points=points, margin=margin)
    return result


def provable(part: Part, hints: tuple[Basic, ...], settings: Settings) -> bool:
    hunt = Hunt(part, settings.seed)
    hunt.sample()
    hunt.evolve(_FIRST_LOOK)
    if hunt.violation or hunt.undefined:
        return False
    return _prove(part, hints, SCREENING * settings.effort)[0] is not None


def _check_part(
    statement: Statement,
    name: str,
    hunt: Hunt,
    hints: tuple[Basic, ...],
    settings: Settings,
    proving: tuple[float, float],
) -> ClaimResult:
    part, effort = hunt.part, settings.effort
    hunt.sample()
    hunt.evolve(_FIRST_LOOK)
    certificate: object = None
    notes: list[str] = []
    # Most true claims have a quick proof and most false ones a quick counterexample.
    for share, rounds in zip(proving, _ROUNDS, strict=True):
        if share and certificate is None and not (hunt.violation or hunt.undefined):
            certificate, notes = _prove(part, hints, share * effort)
        if certificate is None or not hunt.witness:
            for length in rounds:
                hunt.evolve(length * effort)
            hunt.seek_ties()
    if certificate is None:
        hunt.seek_poles(max(int(_POLES * effort), 4))
    if hunt.violation:
        return _refuted(statement, name, part, hunt.violation, settings)
    if hunt.undefined:
        shown = counterexample(statement, part, hunt.undefined)
        reason = f"at an admissible point: {why_undefined(part, hunt.undefined)}"
        return ClaimResult(name, Verdict.ILL_FORMED, reason, counterexample=shown)
    if not hunt.witness:
        reason = "no point that meets the hypotheses was found; they may contradict each other"
        return ClaimResult(name, Verdict.UNDECIDED, reason)
    if certificate is not None:
        proof = Proof(certificate, completed(statement, hunt.witness).saved())
        return ClaimResult(
            name, Verdict.PROVED, "for every n, p and k", proofs=[proof], notes=notes
        )
    if hunt.uncertified:
        reason = "floats show a violation, which balls could neither confirm nor rule out"
        return ClaimResult(name, Verdict.UNDECIDED, reason, notes=notes)
    reason = "no proof and no violation was found"
    return ClaimResult(name, Verdict.TESTED, reason, hunt.points, hunt.margin, notes=notes)


@lru_cache(maxsize=256)
def _prove(part: Part, hints: tuple[Basic, ...], effort: float) -> tuple[object, list[str]]:
    """A certificate that the kernel accepts, or None; and what to tell the user."""
    try:
        attempt = prove.find_certificate(part, hints, effort)
    except Exception as error:  # the search for counterexamples can still give its verdict
        return None, [f"the search for a proof stopped on {type(error).__name__}: {error}"]
    notes = [f"a hint was not proved, and so not used: {hint}" for hint in attempt.unproved_hints]
    if attempt.certificate is not None and prove.accepts(part, attempt.certificate):
        return attempt.certificate, notes
    return None, [*notes, f"open obligation: {attempt.open or 'the claim itself'}"]


def _refuted(
    statement: Statement, name: str, part: Part, point: Point, settings: Settings
) -> ClaimResult:
    practice = Practice(found=True)
    if point.scalars["n"] < _PRACTICAL_N or point.scalars.get("lam", 0) < 0:
        ridge = [lam >= 0] if lam in scalars_of(*part.relations) else []
        hunt = Hunt(part.assuming(n >= _PRACTICAL_N, *ridge), (settings.seed, name, "practice"))
        hunt.sample()
        hunt.evolve(1.5 * settings.effort)
        hunt.seek_ties()
        shown = counterexample(statement, part, hunt.violation) if hunt.violation else None
        practice = Practice(shown is not None, shown)
    return ClaimResult(
        name,
        Verdict.REFUTED,
        "a certified counterexample",
        counterexample=counterexample(statement, part, point),
        practice=practice,
    )
