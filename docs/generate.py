"""Writes errata.md and the table in catalogue.md, from the statements alone.

Run `python docs/generate.py` after a change to the catalogue.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from benign_sym.checking.engines import engine_of
from benign_sym.language.load import load_targets
from benign_sym.language.sheet import Change, Sheet, changes
from benign_sym.language.statement import Statement
from benign_sym.report.words import ERRATUM_KINDS, TRANSCRIPTION

DOCS = Path(__file__).parent
START, END = "<!-- table: docs/generate.py -->", "<!-- end of table -->"
LONGEST = 160  # characters of a formula that is shown whole
CHECKS = {
    "plain": "inequality",
    "constants": "up to a constant",
    "limits": "limit",
    "sampler": "matrices or random data",
}
# How a note says that the print is wrong or incomplete, where no run can show it.
UNSHOWN = re.compile(r"no erratum is claimed|is not printed|Neither is printed")


def pages() -> dict[Path, str]:
    loaded = load_targets(["all"])
    assert not loaded.errors, loaded.errors
    before, rest = (DOCS / "catalogue.md").read_text("utf-8").split(START)
    table = "\n".join(catalogue(loaded.statements))
    return {
        DOCS / "errata.md": "\n".join(errata(loaded.statements)),
        DOCS / "catalogue.md": f"{before}{START}\n\n{table}\n\n{END}{rest.split(END)[1]}",
    }


def catalogue(statements: list[Statement]) -> Iterator[str]:
    yield "| id | title | kind of check | errata |\n| --- | --- | --- | --- |"
    for each in statements:
        engines = {engine_of(each, claim) for claim in each.claims}
        kinds = ", ".join(words for engine, words in CHECKS.items() if engine in engines)
        link = f"[{len(each.errata)}](errata.md#{each.id})" if each.errata else ""
        yield f"| {each.id} | {plain(each.title)} | {kinds} | {link} |"


def errata(statements: list[Statement]) -> Iterator[str]:
    repaired = [each for each in statements if each.errata]
    kinds = [erratum.kind for each in repaired for erratum in each.errata]
    yield "# Errata\n\n<!-- Written by docs/generate.py. -->\n"
    yield (
        f"{len(repaired)} of the {len(statements)} results are stated in a repaired form. Of their "
        f"{len(kinds)} errata, {kinds.count('mathematics')} change the mathematics and "
        f"{kinds.count('notation')} are slips of notation. {TRANSCRIPTION}\n\n"
        "Each table holds the lines that differ, and of long ones only the places that differ. "
        "`benign-sym show ID` prints both forms in full, and `benign-sym check ID` finds the "
        "evidence against the printed one again. Some further "
        "[defects are beyond any run](#defects-that-no-run-shows).\n"
    )
    for each in repaired:
        yield f"## {each.id}\n\n{plain(each.title)}. {plain(each.source)}.\n"
        for erratum in each.errata:
            sheets = Sheet(erratum.printed), Sheet(each)
            yield f"**{ERRATUM_KINDS[erratum.kind].capitalize()}.** {plain(erratum.note)}\n"
            yield "| | as printed | repaired |\n| --- | --- | --- |"
            for change in changes(*sheets):
                yield f"| {plain(change.label)} | {' | '.join(cells(sheets, change))} |"
            yield ""
    yield "## Defects that no run shows\n\nThese rest on the argument in the result's note.\n"
    for each in statements:
        if UNSHOWN.search(each.note):
            yield f"- **{each.id}.** {plain(each.note)}"
    yield ""


def cells(sheets: tuple[Sheet, Sheet], change: Change) -> list[str]:
    texts = [s.text(row.phrase) if row else "" for s, row in zip(sheets, change, strict=True)]
    if all(texts) and max(map(len, texts)) > LONGEST:
        texts = excerpts(*texts)
    return ["`{}`".format(text.replace("|", r"\|")) if text else "absent" for text in texts]


def excerpts(printed: str, repaired: str) -> list[str]:
    """Only the places where two long formulas differ, each with some context."""
    a, b = (re.findall(r"\S+?(?:[ ·/]+|$)", text) for text in (printed, repaired))
    groups = list(SequenceMatcher(None, a, b, autojunk=False).get_grouped_opcodes(5))
    shown = []
    for pieces, at in ((a, 1), (b, 3)):
        spans = [(group[0][at], group[-1][at + 1]) for group in groups]
        middle = " … ".join("".join(pieces[start:end]).strip() for start, end in spans)
        shown.append("… " * (spans[0][0] > 0) + middle + " …" * (spans[-1][1] < len(pieces)))
    return shown


def plain(words: str) -> str:
    return re.sub(r"[\\`*_|$\[\]]|<(?! )", r"\\\g<0>", " ".join(words.split()))


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
