"""A statement laid out in rows, as a notebook, a web page and the list of errata show it."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, NamedTuple

from sympy import IndexedBase

from benign_sym.language.display import Notation, Phrase, latex_text, traits_of
from benign_sym.language.matrices import Arbitrary, Source
from benign_sym.language.symbols import i
from benign_sym.language.terms import sequences_of, subterms

if TYPE_CHECKING:
    from benign_sym.language.statement import Statement

_MATHJAX_BUFFER = 4000  # it refuses a formula of over 5 KB
_KINDS = {
    "any": "any matrix",
    "symmetric": "any symmetric matrix",
    "psd": "any positive semidefinite matrix",
    "pd": "any positive definite matrix",
    "orthonormal": "any matrix with orthonormal columns",
    "data": "random, with rows drawn as the data are",
    "signs": "random signs, each -1 with probability ",
}


class Row(NamedTuple):
    group: str
    name: str  # empty if the author gave none
    phrase: Phrase
    key: str = ""  # of a hypothesis or a claim: its name, or else its own text


class Sheet:
    def __init__(self, statement: "Statement") -> None:
        self.statement, self.notation = statement, Notation(statement.relations)
        self.rows = [*self._setting(), *self._relations(), *self._definitions()]

    def latex(self, phrase: Phrase, words: Callable[[str], str] = latex_text) -> str:
        pieces = (words(x) if isinstance(x, str) else self.notation.latex(x) for x in phrase)
        return " ".join(pieces)

    def text(self, phrase: Phrase) -> str:
        return "".join(x if isinstance(x, str) else self.notation.text(x) for x in phrase)

    def as_latex(self) -> str:
        """For a notebook's MathJax."""
        statement, last, arrays = self.statement, "", [""]
        rows = [Row(statement.id, "", (" ".join(statement.title.split()),)), *self.rows]
        if statement.errata:
            rows.append(Row("errata", "", ("this is a repair: check it to see the printed form",)))
        for row in rows:
            group, last = row.group * (row.group != last), row.group
            label = (f"{row.name}: ",) if row.name else ()
            content = self.latex(label + row.phrase, _mathjax_text)
            line = rf"{_mathjax_text(group)} & \displaystyle {content} \\[4pt] "
            if arrays[-1] and len(arrays[-1] + line) > _MATHJAX_BUFFER:
                arrays.append("")
            arrays[-1] += line
        return "\n\n".join(rf"$\begin{{array}}{{rl}}{lines}\end{{array}}$" for lines in arrays)

    def _setting(self) -> list[Row]:
        statement = self.statement
        always: list[Any] = [x for relation in statement.standing for x in (", ", relation)][1:]
        for label in filter(traits_of, sequences_of(*statement.relations)):
            always += ["; ", IndexedBase(label)[i], f" is {traits_of(label)}"]
        rows = [Row("always", "", tuple(always))]
        if statement.data is not None:
            rows.append(Row("data", "", (statement.data.words, statement.data.focus_in_words)))
        sources = (node for node in subterms(*statement.relations) if isinstance(node, Source))
        rows += [Row("matrices", "", _described(source)) for source in sources]
        for constant in statement.constants:
            on = [x for symbol in constant.depends_on for x in (", ", symbol)][1:]
            reach = (" that depends only on ", *on) if on else (" that depends on nothing",)
            rows.append(Row("constants", "", ("some ", constant > 0, *reach)))
        return rows

    def _relations(self) -> list[Row]:
        return [
            Row(group, key * (key != str(relation)), (relation,), key)
            for group in ("given", "implicit", "claims")
            for key, relation in getattr(self.statement, group).items()
        ]

    def _definitions(self) -> list[Row]:
        return [Row("where", "", (named, " = ", named.body)) for named in self.notation.definitions]


def _mathjax_text(words: str) -> str:
    """MathJax reads these escapes only outside the text."""
    return re.sub(r"\\[#%&_]", r"}\g<0>\\text{", latex_text(words))


def _described(source: Source) -> Phrase:
    rows, columns, *parameters = source.args[2:]
    fixed = isinstance(source, Arbitrary)
    kind = _KINDS.get(source.kind, source.kind if fixed else f"random, with {source.kind} entries")
    return source, ", of size ", rows, " by ", columns, f": {kind}", *parameters


class Change(NamedTuple):
    printed: Row | None
    repaired: Row | None

    @property
    def label(self) -> str:
        row = self.printed or self.repaired
        assert row is not None
        return f"{row.group}: {row.name}" if row.name else row.group


def changes(printed: Sheet, repaired: Sheet) -> list[Change]:
    """The rows that read differently in a printed form and in its repair, in pairs.

    A printed form may hold only the claims that are wrong, so of what the repair has beyond it,
    only hypotheses count.
    """
    before, after = ({_key(s, row): row for row in s.rows} for s in (printed, repaired))
    old, new = ({_content(s, row) for row in s.rows} for s in (printed, repaired))
    claims = {repaired.text(row.phrase): row for row in repaired.rows if row.group == "claims"}
    found = []
    for key in before | after:
        was, now = before.get(key), after.get(key)
        if was and not now and was.group == "claims":
            now = claims[get_close_matches(printed.text(was.phrase), list(claims), 1, 0)[0]]
        gone = was and _content(printed, was) not in new
        fresh = now and _content(repaired, now) not in old
        if (gone or fresh) and (was or key[0] in ("given", "implicit")) and key[0] != "always":
            found.append(Change(was, now))
    return found


def _content(sheet: Sheet, row: Row) -> str:
    """Where the search looks is no part of what is claimed about the data."""
    return sheet.text(row.phrase[:1] if row.group == "data" else row.phrase)


def _key(sheet: Sheet, row: Row) -> tuple[str, str]:
    subject = row.phrase[:2] if row.group == "constants" else row.phrase[:1]
    return row.group, "" if row.group == "data" else row.name or sheet.text(subject)
