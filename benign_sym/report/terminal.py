"""Reports as lines of styled text. Users' words are never read as markup or as control codes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.text import Text

from benign_sym import prove
from benign_sym.checking.verify import Replay, proved_parts
from benign_sym.language.sheet import Row, Sheet
from benign_sym.language.statement import Statement
from benign_sym.report import words
from benign_sym.results import ClaimResult, SavedPoint, SharpStatement, StatementResult, Verdict

Lines = Iterator[Text]
IN_FULL = 10  # a run of more statements lists only those that do not pass
_STYLES = {
    Verdict.REFUTED: "bold red",
    Verdict.ILL_FORMED: "bold magenta",
    Verdict.DOUBTED: "bold yellow",
    Verdict.UNDECIDED: "yellow",
    Verdict.TESTED: "cyan",
    Verdict.PROVED: "bold green",
}


def line(depth: int, *pieces: str | tuple[str, str]) -> Text:
    """A piece is a verdict, plain words, or words and their style."""
    text = Text("  " * depth)
    for piece in pieces:
        content, style = piece if isinstance(piece, tuple) else (piece, "")
        style = _STYLES[piece] if isinstance(piece, Verdict) else style
        text.append(words.printable(content), style)
    return text


def plain(lines: Iterable[Text]) -> str:
    return "\n".join(text.plain for text in lines)


def statement_lines(statement: Statement, depth: int = 0) -> Lines:
    sheet = Sheet(statement)
    yield line(depth, (statement.id, "bold"), f"  {statement.title}".rstrip())
    hints = [Row("hints", "", (hint,)) for hint in statement.hints.values()]
    for group, rows in groupby([*sheet.rows, *hints], key=lambda row: row.group):
        yield line(depth + 1, (group, "dim"))
        yield from (
            line(depth + 2, f"{r.name}: " * bool(r.name), sheet.text(r.phrase)) for r in rows
        )
    for heading, content in (("note", statement.note), ("source", statement.source)):
        yield from [line(depth + 1, (f"{heading}: ", "dim"), content)] * bool(content)
    for erratum in statement.errata:
        yield line(
            depth + 1,
            ("erratum", "bold"),
            f" ({words.ERRATUM_KINDS[erratum.kind]}): {erratum.note}",
        )
        yield line(depth + 2, (words.TRANSCRIPTION, "dim"))
        yield from statement_lines(erratum.printed, depth + 2)


def run_lines(pairs: Sequence[tuple[Statement, StatementResult]]) -> Lines:
    """Each statement that has something to say, and then a summary that fits a screen."""
    full = len(pairs) <= IN_FULL
    for statement, result in pairs:
        if full or result.ablation or not result.passed:
            yield from result_lines(statement, result, full)
            yield Text()
    results = [result for _, result in pairs]
    if any(result.errata for result in results):
        yield line(0, (words.TRANSCRIPTION, "dim"))
    for verdict in reversed(Verdict) if not full else ():
        if ids := [result.id for result in results if result.verdict is verdict]:
            yield line(0, verdict, f": {_listed(ids)}")
    yield from _errata_lines(results) if not full else ()
    yield line(0, (words.tally(results), "bold"))


def _errata_lines(results: list[StatementResult]) -> Lines:
    for kind, meaning in words.ERRATUM_KINDS.items():
        errata = [(r.id, e.verdict) for r in results for e in r.errata if e.kind == kind]
        yield from [line(0, (f"as printed ({meaning})", "bold"))] * bool(errata)
        for verdict in Verdict:
            if ids := list(dict.fromkeys(id for id, found in errata if found is verdict)):
                shown = "" if verdict.fails else ", so NOT shown"
                yield line(1, verdict, f"{shown}: {_listed(ids)}")
    if any(result.errata for result in results):
        yield line(0, ("`check ID` gives the evidence for one result, and --html for all.", "dim"))


def _listed(ids: list[str]) -> str:
    """lemma-3, lemma-4 and theorem-11 become `lemma 3, 4; theorem 11`."""
    groups: dict[str, list[str]] = {}
    for id in ids[:120]:
        kind, _, number = id.rpartition("-")
        groups.setdefault(f"{kind} " if kind and number.isdigit() else "", []).append(
            number if kind and number.isdigit() else id
        )
    more = f"; and {len(ids) - 120} more" * (len(ids) > 120)
    return "; ".join(kind + ", ".join(members) for kind, members in groups.items()) + more


def result_lines(statement: Statement, result: StatementResult, full: bool = True) -> Lines:
    yield line(0, (result.id, "bold"), "  ", result.verdict, f"  {statement.title}".rstrip())
    scripted = next(
        (c for c in result.claims if c.counterexample and c.counterexample.script), None
    )
    for claim in result.claims:
        if full or not claim.verdict.holds:
            yield from claim_lines(claim, 1, notes=full)
    if full and scripted and scripted.counterexample:
        yield line(1, (f"to reproduce {scripted.name!r}, run:", "dim"))
        yield from (line(0, code) for code in ["", *scripted.counterexample.script.splitlines()])
    for erratum in result.errata:
        kind = words.ERRATUM_KINDS[erratum.kind or "mathematics"]
        shown = "" if erratum.verdict.fails else ", so the erratum was NOT shown"
        yield line(
            1, "as printed: ", erratum.verdict, f"{shown} ({kind}). {erratum.note or ''}".rstrip()
        )
        yield from claim_lines(words.worst_claim(erratum), 2, notes=full)
    for name, without in (result.ablated or {}).items():
        word = words.ablation_word(result.verdict, without.verdict)
        yield line(1, f"hypothesis {name!r}: ", (word, "bold"), "; without it, ", without.verdict)
        if not without.verdict.holds:
            yield from claim_lines(words.worst_claim(without), 2, notes=False)


def claim_lines(claim: ClaimResult, depth: int, notes: bool) -> Lines:
    yield line(depth, claim.verdict, f"  {claim.name}", (f"  ({words.evidence(claim)})", "dim"))
    if example := claim.counterexample:
        values = f":  left = {example.left}, right = {example.right}" if example.left else ""
        yield from [line(depth + 1, f"{example.relation}{values}")] * bool(example.relation)
        yield from point_lines(example, depth + 1)
        for name, rows in words.matrices(example).items():
            small = sum(map(len, rows)) <= 36
            entries = "; ".join(map(", ".join, rows)) if small else "see --json"
            yield line(depth + 1, f"{name} = [{entries}]")
    if claim.verdict is Verdict.DOUBTED:
        yield from (
            line(depth + 1, words.ladder_line(ladder))
            for ladder in claim.ladders[: 3 if notes else 1]
        )
        yield from point_lines(claim.extreme, depth + 1) if claim.extreme and notes else ()
    remarks = filter(None, [words.practice_line(claim), *claim.notes]) if notes else ()
    yield from (line(depth + 1, (remark, "dim")) for remark in remarks)


def point_lines(point: SavedPoint, depth: int) -> Lines:
    if len(short := words.one_line(point)) < 90:
        yield from [line(depth, short)] * bool(short)
    else:
        yield from (
            line(depth, x) for x in (words.scalars_line(point), *words.sequence_lines(point))
        )


def proof_lines(statement: Statement, result: StatementResult) -> Lines:
    for claim in result.claims:
        yield Text()
        yield from claim_lines(claim, 0, notes=True)
        parts = proved_parts(statement, claim) if claim.proofs else []
        for part, proof in zip(parts, claim.proofs, strict=True):
            yield from (
                line(step.depth + 1, step.text) for step in prove.explain(part, proof.certificate)
            )
            yield line(1, (f"The hypotheses are met at {words.one_line(proof.witness)}.", "dim"))


def sharp_lines(statement: SharpStatement) -> Lines:
    yield line(0, (statement.id, "bold"))
    for claim in statement.claims:
        if claim.ratio is None:
            yield line(1, f"{claim.name}: no ratio", (f"  ({claim.reason})", "dim"))
            continue
        word = words.sharpness(claim.ratio)
        yield line(1, f"{claim.name}: ratio {claim.ratio:.6f}, ", (word, "bold"))
        if claim.best_constant is not None and word != "sharp":
            yield line(2, f"best constant {claim.best_constant:.6g}, in place of {claim.constant}")
        if claim.verdict:
            guess = f"it looks like {claim.closed_form}: " * (word != "sharp")
            yield line(2, f"{guess}{claim.relation} is ", claim.verdict)
        yield line(2, claim.reason)
        yield from point_lines(claim.extreme, 3) if claim.extreme else ()


def replay_lines(replays: Sequence[Replay]) -> Lines:
    for each in replays:
        if each.fault:
            place = f"{each.id}, {each.claim}" if each.claim else each.id
            yield line(
                0,
                ("not borne out", "bold red"),
                f"  {place}, saved as {each.verdict}: {each.fault}",
            )
    good = [each.verdict for each in replays if not each.fault]
    proofs = good.count(Verdict.PROVED)
    borne_out = f"borne out: {proofs} proved, {len(good) - proofs} with a counterexample"
    yield line(0, (f"{borne_out}; not borne out: {len(replays) - len(good)}", "bold"))
