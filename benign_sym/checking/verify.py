"""Replays the certificates and counterexamples of a saved run. Nothing here searches."""

from collections.abc import Iterator
from typing import NamedTuple

from benign_sym import prove
from benign_sym.checking.counterexample import sides
from benign_sym.checking.engines import engine_of
from benign_sym.checking.values import constants_in, parts_at, read_value
from benign_sym.errors import InputError
from benign_sym.evaluate import Finding, Point, judge
from benign_sym.language.identity import fingerprint
from benign_sym.language.statement import Part, Statement
from benign_sym.results import ClaimResult, Counterexample, StatementResult, Verdict, worst

_SHOWN_BY = {Verdict.REFUTED: Finding.FAILS, Verdict.ILL_FORMED: Finding.UNDEFINED}


class Replay(NamedTuple):
    id: str
    claim: str  # empty where it is about the whole statement
    verdict: Verdict
    fault: str  # empty if the saved verdict is borne out


def replay(statement: Statement, saved: StatementResult) -> Iterator[Replay]:
    """One entry for each saved verdict that rests on evidence, and for each inconsistency."""
    if fault := _mismatch(statement, saved):
        yield Replay(saved.id, "", saved.verdict, fault)
        return
    for claim in saved.claims:
        if (
            claim.verdict in (Verdict.PROVED, Verdict.REFUTED)
            or claim.proofs
            or claim.counterexample
        ):
            try:
                fault = _fault(statement, claim)
            except InputError as error:
                fault = str(error)
            yield Replay(saved.id, claim.name, claim.verdict, fault)
    for erratum, result in zip(statement.errata, saved.errata, strict=True):
        yield from replay(erratum.printed, result)
    for name, result in (saved.ablated or {}).items():
        yield from replay(statement.without(name, id=result.id), result)


def _mismatch(statement: Statement, saved: StatementResult) -> str:
    if saved.id != statement.id or saved.fingerprint not in ("", fingerprint(statement)):
        return "the statement has changed since the run"
    if sorted(claim.name for claim in saved.claims) != sorted(statement.claims):
        return "its claims are not those of the statement"
    if len(saved.errata) != len(statement.errata):
        return "its errata are not those of the statement"
    if saved.verdict != worst(claim.verdict for claim in saved.claims):
        return "its verdict is not the worst verdict of its claims"
    ablated = {name: result.verdict for name, result in (saved.ablated or {}).items()}
    if ablated != (saved.ablation or {}) or not ablated.keys() <= statement.hypotheses.keys():
        return "its ablation does not match the evidence saved for it"
    values = {
        pair for c in saved.claims if c.verdict is Verdict.PROVED for pair in c.constants.items()
    }
    return "its claims take one constant at two values" if len(values) > len(dict(values)) else ""


def proved_parts(statement: Statement, claim: ClaimResult) -> list[Part]:
    """The parts that a claim's proofs are about, at the saved values of its constants."""
    constants = {c for part in statement.parts(claim.name) for c in constants_in(part)}
    if missing := {c.name for c in constants} - claim.constants.keys():
        raise InputError(f"no value is saved for the constant {min(missing)}")
    values = {c: read_value(c, claim.constants[c.name]) for c in constants}
    return parts_at(statement, claim.name, values)


def _fault(statement: Statement, claim: ClaimResult) -> str:
    engine = engine_of(statement, claim.name)
    if claim.verdict is Verdict.PROVED:
        if engine in ("limits", "sampler") or claim.counterexample:
            return "it cannot have been proved"
        return _fault_in_proofs(proved_parts(statement, claim), claim)
    if claim.proofs or (claim.verdict.holds and claim.counterexample):
        return "the evidence saved with it belongs to another verdict"
    if claim.counterexample is None or (engine == "limits" and claim.verdict is Verdict.REFUTED):
        return "no counterexample is saved"
    if engine == "sampler":
        is_one_draw = "matrices" in (claim.counterexample.data or {})
        if claim.verdict is not Verdict.REFUTED and not is_one_draw:
            return ""  # a failure rate, or shapes that do not fit: there is no draw to replay
        from benign_sym.sample import replay as replay_draw

        shown = replay_draw(statement, claim.name, claim.counterexample)
        return "" if shown is claim.verdict else "the saved data do not show this verdict"
    if claim.verdict not in _SHOWN_BY:
        return "the evidence saved with it belongs to another verdict"
    # One value of a constant can show a pole, but can never refute.
    refuted = claim.verdict is Verdict.REFUTED
    parts = statement.parts(claim.name) if refuted else proved_parts(statement, claim)
    parts = [part for part in parts if not constants_in(part)]
    practical = claim.practice.counterexample if claim.practice else None
    examples = filter(None, (claim.counterexample, practical))
    faults = (_fault_in_point(parts, example, _SHOWN_BY[claim.verdict]) for example in examples)
    return next(filter(None, faults), "")


def _fault_in_proofs(parts: list[Part], claim: ClaimResult) -> str:
    if len(claim.proofs) != len(parts):
        return f"it has {len(parts)} parts to prove, and {len(claim.proofs)} certificates"
    for part, proof in zip(parts, claim.proofs, strict=True):
        if not prove.accepts(part, proof.certificate):
            return "the kernel rejects its certificate"
        if judge(part, Point.read(proof.witness)) not in (Finding.HOLDS, Finding.UNKNOWN):
            return "its witness does not meet the hypotheses"
    return ""


def _fault_in_point(parts: list[Part], example: Counterexample, wanted: Finding) -> str:
    point = Point.read(example)
    broken = [part for part in parts if judge(part, point) is wanted]
    if not broken:
        return "its counterexample is not one"
    saved = (example.left, example.right)
    if any(saved) and all(sides(part, point)[1:] != saved for part in broken):
        return "the two sides at its counterexample are not the saved ones"
    return ""
