"""LaTeX as MathML, which browsers typeset with no script and no network.

latex2mathml's own serialiser unescapes its output, and so lets `<script>` through. Only its tree is
used here, with the attributes that affect layout, and is written out with every character escaped.
"""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

_ATTRIBUTES = {"accent", "accentunder", "displaystyle", "fence", "form", "linethickness", "lspace"}
_ATTRIBUTES |= {"mathvariant", "movablelimits", "rspace", "scriptlevel", "stretchy", "width"}
_DIFFERS = "data-differs"
_ATTRIBUTES |= {"minsize", "maxsize", _DIFFERS}
_LONGEST_GROUP = 40  # symbols
_WORDS = re.compile(r"\\text\{((?:\\text\w+\{\}|\\.|[^\\{}])*)\}", re.DOTALL)
_ESCAPED = {"textbackslash": "\\", "textasciicircum": "^", "textasciitilde": "~"}
_BREAKS = set("=≠<>≤≥≺⪯+−∧∨⇒⟹")  # a line may end before one of these


@lru_cache(maxsize=4096)
def typeset(latex: str, against: str = "") -> Markup:
    """Inline HTML that wraps like a sentence: words as text, between short formulas.

    The symbols that differ from those of the formula `against` are marked.
    """
    try:
        row = _tree(latex)
        if against:
            _mark(row, _tree(against))
    except Exception:  # it has no base class for its errors, and users write part of the LaTeX
        return Markup("<code>{}</code>").format(latex)
    pieces: list[str] = []
    for is_words, nodes in groupby(_opened(row), _is_words):
        if is_words:
            pieces += (escape(node.text or "") for node in nodes)
            continue
        runs = [""]
        for node in nodes:
            if runs[-1] and node.tag == "mo" and node.text in _BREAKS:
                runs.append("<mrow></mrow>")  # keeps the space of an infix operator
            runs[-1] += _written(node)
        pieces.append("<wbr>".join(f'<math displaystyle="true">{run}</math>' for run in runs))
    return Markup("".join(pieces))


def _tree(latex: str) -> Element:
    words: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        # latex2mathml ends a \text at the first brace, and knows none of its escapes.
        words.append(re.sub(r"\\(text\w+)\{\}|\\(.)", _unescaped, match[1]))
        return rf"\text{{@{len(words) - 1}}}"

    (row,) = convert_to_element(_WORDS.sub(set_aside, latex), display="block")
    for node in row.iter():
        _restore(node, words)
    return row


def _is_words(node: Element) -> bool:
    return node.tag == "mtext" and node.text != "\xa0"


def _symbols(node: Element) -> list[Element]:
    return [leaf for leaf in node.iter() if leaf.text]


def _opened(row: Element) -> Iterator[Element]:
    """The children of a row. A long group gives its own, so that a line can end inside it."""
    for node in row:
        if node.tag != "mrow" or len(_symbols(node)) <= _LONGEST_GROUP:
            yield node
            continue
        for child in node:
            if child.get("fence") == "true":
                child.attrib |= {"minsize": "2em", "maxsize": "2em"}
        yield from _opened(node)


def _mark(row: Element, other: Element) -> None:
    own = _symbols(row)
    texts = ([leaf.text for leaf in leaves] for leaves in (own, _symbols(other)))
    matcher = SequenceMatcher(None, next(texts), next(texts), autojunk=False)
    for change, start, end, _, _ in matcher.get_opcodes():
        for leaf in own[start:end] if change != "equal" else ():
            leaf.set(_DIFFERS, "")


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
    if node.tag == "msub" and node[0].text in ("lim", "inf", "max"):
        node.tag = "munder"
    if node.tag == "mi" and "Α" <= text <= "Ω" and len(text) == 1:
        node.set("mathvariant", "normal")  # TeX sets Greek capitals upright
    if node.tag in ("mi", "mo") and text.isalpha() and len(text) > 1:
        node.tag = "mo"
        node.attrib |= {"lspace": "0.15em", "rspace": "0.1em"}


def _written(node: Element) -> str:
    kept = "".join(f' {key}="{escape(x)}"' for key, x in node.items() if key in _ATTRIBUTES)
    inside = "".join([str(escape(node.text or "")), *map(_written, node)])
    return f"<{node.tag}{kept}>{inside}</{node.tag}>"
