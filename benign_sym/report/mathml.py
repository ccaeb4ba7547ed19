"""LaTeX as MathML, which browsers typeset with no script and no network.

latex2mathml's own serialiser unescapes its output, and so lets `<script>` through. Only its tree is
used here, with the attributes that affect layout, and is written out with every character escaped.
"""

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

_ATTRIBUTES = {"accent", "accentunder", "displaystyle", "fence", "form", "linethickness", "lspace"}
_ATTRIBUTES |= {"mathvariant", "movablelimits", "rspace", "scriptlevel", "stretchy", "width"}
_WORDS = re.compile(r"\\text\{((?:\\text\w+\{\}|\\.|[^\\{}])*)\}", re.DOTALL)
_ESCAPED = {"textbackslash": "\\", "textasciicircum": "^", "textasciitilde": "~"}
_BREAKS = set("=≠<>≤≥≺⪯+−∧∨⇒⟹")  # a line may end before one of these


@lru_cache(maxsize=4096)
def typeset(latex: str) -> Markup:
    """Inline HTML that wraps like a sentence: words as text, between short formulas."""
    words: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        # latex2mathml ends a \text at the first brace, and knows none of its escapes.
        words.append(re.sub(r"\\(text\w+)\{\}|\\(.)", _unescaped, match[1]))
        return rf"\text{{@{len(words) - 1}}}"

    try:
        (row,) = convert_to_element(_WORDS.sub(set_aside, latex), display="block")
        for node in row.iter():
            _restore(node, words)
    except Exception:  # it has no base class for its errors, and users write part of the LaTeX
        return Markup("<code>{}</code>").format(latex)
    pieces: list[str] = []
    run: list[str] = []
    for node in [*row, None]:
        is_words = node is not None and node.tag == "mtext" and node.text != "\xa0"
        is_break = node is not None and node.tag == "mo" and node.text in _BREAKS
        if run and (node is None or is_words or is_break):
            pieces.append(f'<math displaystyle="true">{"".join(run)}</math><wbr>')
            run = ["<mrow></mrow>"] * is_break  # keeps the space of an infix operator
        if node is not None and is_words:
            pieces.append(escape(node.text or ""))
        elif node is not None:
            run.append(_written(node))
    return Markup("".join(pieces))


def _unescaped(match: re.Match[str]) -> str:
    return match[2] or _ESCAPED.get(match[1], "")


def _restore(node: Element, words: list[str]) -> None:
    """Put the characters back, in the form that browsers' subset of MathML needs."""
    if node.tag == "mtext" and (node.text or "").startswith("@"):
        node.text = words[int((node.text or "")[1:])]
        return
    text = node.text = re.sub(r"&#x(\w+);", lambda match: chr(int(match[1], 16)), node.text or "")
    if node.get("mathvariant") == "bold" and text in "0123456789" and len(text) == 1:
        node.text = unicodedata.lookup(f"mathematical bold {unicodedata.name(text)}")
    if node.tag == "mi" and "Α" <= text <= "Ω" and len(text) == 1:
        node.set("mathvariant", "normal")  # TeX sets Greek capitals upright
    if node.tag in ("mi", "mo") and text.isalpha() and len(text) > 1:
        node.tag = "mo"
        node.attrib |= {"lspace": "0.15em", "rspace": "0.1em"}


def _written(node: Element) -> str:
    kept = "".join(f' {key}="{escape(x)}"' for key, x in node.items() if key in _ATTRIBUTES)
    inside = "".join([str(escape(node.text or "")), *map(_written, node)])
    return f"<{node.tag}{kept}>{inside}</{node.tag}>"
