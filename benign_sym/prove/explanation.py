"""A certificate as a proof to read."""

from typing import Any, NamedTuple

from benign_sym.language.statement import Part


class Step(NamedTuple):
    depth: int
    text: str
    latex: str


def explain(part: Part, certificate: Any) -> list[Step]:
    text = f"The kernel checked {len(certificate['steps'])} steps."
    return [Step(0, text, rf"\text{{{text}}}")]
