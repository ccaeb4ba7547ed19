"""Statements: named hypotheses and named claims."""

import inspect
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal, NamedTuple, TypeAlias

from sympy import And, Basic, Implies, Symbol
from sympy.logic.boolalg import Boolean

from benign_sym.errors import InputError
from benign_sym.language import variants
from benign_sym.language.chance import Data
from benign_sym.language.identity import substituted
from benign_sym.language.sheet import Sheet
from benign_sym.language.symbols import k, n, p
from benign_sym.language.terms import Constant, scalars_of
from benign_sym.language.validate import validate_names, validate_relation

Relations: TypeAlias = Mapping[str, Any] | Iterable[Any] | Boolean
_GROUPS = ("given", "claims", "implicit", "hints")
_FIELDS = (*_GROUPS, "title", "source", "note", "data", "truth")


class Part(NamedTuple):
    """One implication that a claim consists of. Its hypotheses include the standing ones."""

    hypotheses: tuple[Boolean, ...]
    conclusion: Boolean

    @property
    def relations(self) -> tuple[Boolean, ...]:
        return (*self.hypotheses, self.conclusion)

    def assuming(self, *more: Boolean) -> "Part":
        return Part((*self.hypotheses, *more), self.conclusion)


class Origin(NamedTuple):
    file: str
    line: int


@dataclass(frozen=True)
class Erratum:
    """The form in which a result was printed, which every run must show to be wrong again."""

    printed: "Statement"
    note: str = ""
    kind: Literal["mathematics", "notation"] = "mathematics"

    def __post_init__(self) -> None:
        if not isinstance(self.printed, Statement):
            raise InputError("an erratum holds the printed form as a Statement")
        if self.kind not in ("mathematics", "notation"):
            raise InputError('the kind of an erratum is "mathematics" or "notation"')


class Statement:
    """For every point that meets `given` and `implicit`, each of `claims` holds.

    `implicit` holds what a source leaves to context. `hints` are intermediate claims, which the
    prover may use once it has proved them. `data` says how random data are drawn, and `truth` is
    an exact quantity to report beside the bounds. `source` and `note` are plain text.
    """

    def __init__(
        self,
        id: str,
        given: Relations = (),
        claims: Relations = (),
        *,
        implicit: Relations = (),
        hints: Relations = (),
        errata: Iterable["Erratum | Statement"] = (),
        title: str = "",
        source: str = "",
        note: str = "",
        data: Data | None = None,
        truth: Any = None,
    ) -> None:
        if not (isinstance(id, str) and id.strip() and id.isprintable()):
            raise InputError('a Statement starts with its id, one line of text such as "my-lemma"')
        if not all(isinstance(text, str) for text in (title, source, note)):
            raise InputError(f"{id}: title, source and note are text")
        if not isinstance(data, (Data, type(None))):
            raise InputError(f"{id}: `data` is one of GAUSSIAN, INDEPENDENT and the like")
        self.id, self.title, self.source, self.note = id, title, source, note
        self.data, self.truth = data, truth
        self.given = _named(id, "hypothesis", given)
        self.implicit = _named(id, "hypothesis", implicit)
        self.claims = _named(id, "claim", {"main": claims} if _is_single(claims) else claims)
        self.hints = _named(id, "hint", hints)
        listed = [errata] if isinstance(errata, (Erratum, Statement)) else errata
        self.errata = tuple(e if isinstance(e, Erratum) else Erratum(e) for e in listed)
        if not self.claims:
            raise InputError(f'{id} claims nothing: add claims={{"name": left <= right}}')
        if twice := self.given.keys() & self.implicit.keys():
            raise InputError(f"{id}: {min(twice)!r} names both a given and an implicit hypothesis")
        try:
            validate_names([*self.relations, *self.hints.values()])
        except InputError as error:
            raise InputError(f"{id}: {error}") from None
        cut = (k >= 0, k < p) if k in self.scalars else ()
        self.standing: tuple[Boolean, ...] = (p >= 1, n >= 1, *cut)
        self.origin = _defining_line()

    @property
    def hypotheses(self) -> dict[str, Boolean]:
        return self.given | self.implicit

    @property
    def relations(self) -> list[Boolean]:
        return [*self.hypotheses.values(), *self.claims.values()]

    @property
    def scalars(self) -> list[Symbol]:
        return scalars_of(*self.relations)

    @property
    def constants(self) -> list[Constant]:
        return [symbol for symbol in self.scalars if isinstance(symbol, Constant)]

    @property
    def assumptions(self) -> tuple[Boolean, ...]:
        """What makes a point admissible, beside the signs and order of the sequences."""
        return (*self.standing, *self.hypotheses.values())

    def parts(self, claim: str) -> list[Part]:
        """The claim with its conjunctions split, and its own hypotheses joined to the others."""
        return list(_split(Part(self.assumptions, self.claims[claim])))

    def variant(self, id: str | None = None, **changes: Any) -> "Statement":
        """A copy with some fields replaced. Errata belong to the original and are left out."""
        kept = {field: getattr(self, field) for field in _FIELDS}
        return Statement(id or f"{self.id}-variant", **(kept | changes))

    def without(self, *names: str, id: str | None = None) -> "Statement":
        """A variant that lacks the named hypotheses."""
        if unknown := set(names) - self.hypotheses.keys():
            known = ", ".join(map(repr, self.hypotheses)) or "none"
            raise InputError(f"{self.id} has no hypothesis {min(unknown)!r}; it has {known}")
        given, implicit = (
            {name: relation for name, relation in group.items() if name not in names}
            for group in (self.given, self.implicit)
        )
        return self.variant(id, given=given, implicit=implicit)

    def changed(self, name: str, old: Any, new: Any, id: str | None = None) -> "Statement":
        """A variant with another number in one claim or hypothesis, as in V <= 1 for V <= 2."""
        return self._edited(name, lambda relation: variants.with_number(relation, old, new), id)

    def scaled(
        self, name: str, left: Any = 1, right: Any = 1, id: str | None = None
    ) -> "Statement":
        """A variant in which the sides of one claim or hypothesis are multiplied by these."""
        return self._edited(name, lambda relation: variants.scaled(relation, left, right), id)

    def with_constants(self, **values: Any) -> "Statement":
        """A variant that claims these values for its unnamed constants."""
        known = {constant.name: constant for constant in self.constants}
        if unknown := values.keys() - known.keys():
            listed = ", ".join(known) or "none"
            raise InputError(f"{self.id} has no constant {min(unknown)}; it has {listed}")
        fixed = {known[name]: variants.expression(x) for name, x in values.items()}
        if any(x.is_positive is False for x in fixed.values()):
            raise InputError("a constant is above 0")
        return self._mapped(lambda _, __, relation: substituted(relation, fixed), None)

    def _edited(self, name: str, edit: Callable[[Basic], Basic], id: str | None) -> "Statement":
        groups = [group for group in _GROUPS[:3] if name in getattr(self, group)]
        if len(groups) != 1:
            known = ", ".join(map(repr, [*self.claims, *self.hypotheses]))
            raise InputError(f"{name!r} must name one claim or hypothesis of {self.id}: {known}")
        return self._mapped(lambda g, key, x: edit(x) if (g, key) == (groups[0], name) else x, id)

    def _mapped(self, edit: Callable[[str, str, Basic], Basic], id: str | None) -> "Statement":
        changes: dict[str, dict[str, Basic]] = {group: {} for group in _GROUPS}
        for group, relations in changes.items():
            for name, old in getattr(self, group).items():
                new = edit(group, name, old)
                relations[_unused(str(new) if name == str(old) else name, relations)] = new
        return self.variant(id, **changes)

    def __repr__(self) -> str:
        return f"Statement({self.id!r})"

    def _repr_latex_(self) -> str:
        return Sheet(self).as_latex()


def _is_single(relations: Any) -> bool:
    return isinstance(relations, (Basic, str)) or not isinstance(relations, Iterable)


def _named(id: str, role: str, relations: Any) -> dict[str, Boolean]:
    """The relations by name, each validated. One that has no name is named by its own text."""
    listed = [relations] if _is_single(relations) else relations
    pairs = listed.items() if isinstance(listed, Mapping) else enumerate(listed, 1)
    named: dict[str, Boolean] = {}
    for key, relation in pairs:
        try:
            validate_relation(relation)
        except InputError as error:
            raise InputError(f"{id}, {role} {key!r}: {error}") from None
        named[_unused(str(key if isinstance(listed, Mapping) else relation), named)] = relation
    return named


def _unused(name: str, taken: Container[str]) -> str:
    """Different relations can print alike, since a named quantity prints only its name."""
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in numbered if each not in taken)


def _split(part: Part) -> Iterator[Part]:
    if isinstance(part.conclusion, And):
        for conclusion in part.conclusion.args:
            yield from _split(Part(part.hypotheses, conclusion))
    elif isinstance(part.conclusion, Implies):
        premise, conclusion = part.conclusion.args
        yield from _split(Part((*part.hypotheses, premise), conclusion))
    else:
        yield part


def _defining_line() -> Origin:
    """The module-level line that is running, so that a helper function may build statements."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return Origin(frame.f_code.co_filename, frame.f_lineno) if frame else Origin("", 0)
