"""Results as HTML: one self-contained page, and the same fragments for a notebook."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from sympy import Symbol

from benign_sym import __version__, prove
from benign_sym.checking.verify import proved_parts
from benign_sym.language.display import Notation, latex, text
from benign_sym.language.sheet import Sheet, changes
from benign_sym.language.statement import Statement
from benign_sym.language.terms import ForAll, ranged
from benign_sym.report import ladders, words
from benign_sym.report.mathml import typeset
from benign_sym.results import (
    ClaimResult,
    Counterexample,
    SavedPoint,
    Settings,
    StatementResult,
    Verdict,
)

Pairs = Sequence[tuple[Statement, StatementResult]]
_MEANINGS = {
    Verdict.PROVED: "A checked certificate covers every n, p and k.",
    Verdict.TESTED: "No violation at the points or draws counted. This is not a proof.",
    Verdict.UNDECIDED: "Nothing was found out, for the reason given.",
    Verdict.DOUBTED: "Strong evidence against, short of a certificate.",
    Verdict.ILL_FORMED: "The claim is undefined at an admissible point, or shapes do not fit.",
    Verdict.REFUTED: "An admissible point breaks the claim, in exact or ball arithmetic.",
}
_WIDEST_MATRIX = 8


def page(pairs: Pairs, settings: Settings, errors: Sequence[str] = ()) -> str:
    script = _source("filter.js")
    return _render(
        "page.html",
        pairs=pairs,
        settings=settings,
        errors=errors,
        counts=Counter(result.verdict for _, result in pairs),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def fragment(macro: str, *arguments: Any) -> str:
    """One macro of parts.html, with the styles that it needs."""
    return _render("fragment.html", macro=macro, arguments=arguments)


def _render(template: str, **values: Any) -> str:
    lines = _environment().get_template(template).render(values).split("\n")
    return "\n".join(map(words.printable, lines))


def _source(name: str) -> Markup:
    return Markup(_LOADER.get_source(Environment(), name)[0])


_LOADER = PackageLoader("benign_sym.report")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=_LOADER,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        Sheet=Sheet,
        Verdict=Verdict,
        changes=changes,
        failing_relation=_failing_relation,
        frame=ladders,
        matrices=_matrices,
        meanings=_MEANINGS,
        proofs=_proofs,
        sequences=_sequences,
        style=_source("style.css"),
        symbol=lambda name: typeset(latex(Symbol(name))),
        typeset=typeset,
        version=__version__,
        words=words,
        zip=zip,
    )
    return environment


def _proofs(statement: Statement, claim: ClaimResult) -> Iterator[tuple[Any, SavedPoint]]:
    parts = proved_parts(statement, claim) if claim.proofs else []
    for part, proof in zip(parts, claim.proofs, strict=True):
        yield prove.explain(part, proof.certificate), proof.witness


def _failing_relation(sheet: Sheet, claim: str, example: Counterexample) -> Markup | str:
    """The relation that a counterexample names in plain text, typeset if it is the claim's."""
    for part in sheet.statement.parts(claim):
        whole = part.conclusion
        for relation in [whole, ranged(whole).body] if isinstance(whole, ForAll) else [whole]:
            for plain in (Notation(part.relations).text(relation), text(relation)):
                rest = example.relation.removeprefix(plain)
                if example.relation.startswith(plain) and rest[:4] in ("", " at "):
                    return typeset(sheet.latex((relation,))) + rest
    return example.relation


def _sequences(point: SavedPoint) -> list[tuple[str, list[str]]]:
    """The indices that each block covers, and its entries."""
    rows, last = [], 0
    for block in point.blocks:
        first, last = last + 1, last + int(block["count"])
        span = f"{first:,}" if first == last else f"{first:,} to {last:,}"
        rows.append((span, [entry for name, entry in block.items() if name != "count"]))
    return rows


def _matrices(example: Counterexample) -> Iterator[Markup]:
    for name, rows in words.matrices(example).items():
        shown, shape = latex(Symbol(name)), (len(rows), len(rows[0]) if rows else 0)
        if not 0 < min(shape) <= max(shape) <= _WIDEST_MATRIX:
            yield typeset(shown) + " has {} by {} entries, which --json saves.".format(*shape)
            continue
        exact = all(len(entry) <= 7 for row in rows for entry in row)
        lines = (" & ".join(x if exact else _rounded(x) for x in row) for row in rows)
        body, sign = r" \\ ".join(lines), "=" if exact else r"\approx"
        yield typeset(rf"{shown} {sign} \left(\begin{{matrix}}{body}\end{{matrix}}\right)")


def _rounded(entry: str) -> str:
    digits, _, exponent = f"{float(Fraction(entry)):.4g}".partition("e")
    return digits + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")
