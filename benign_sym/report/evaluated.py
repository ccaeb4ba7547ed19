"""`evaluate_at` and `sweep`: a statement on a user's own numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sympy.core.relational import Relational

from benign_sym.errors import InputError
from benign_sym.exploration.evaluation import IDLE, SKIPPED, Line, lines_along, lines_at
from benign_sym.language.display import Notation
from benign_sym.language.load import Target, load
from benign_sym.language.statement import Statement
from benign_sym.report import words
from benign_sym.report.views import fragment
from benign_sym.tables import to_frame

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ORDER = ("fails", "undefined", "undecided", SKIPPED, "holds", IDLE)
_NUMBERS = ("left", "right", "margin")


@dataclass(frozen=True, repr=False)
class Evaluated:
    """A statement at one point. It is true if every hypothesis and every claim holds there."""

    statement: Statement
    lines: list[Line]

    def __getitem__(self, name: str) -> Line:
        """A claim, or else a hypothesis. Of several parts, the worst."""
        named = [line for line in self.lines if line.name == name and line.role != "premise"]
        if not named:
            raise KeyError(name)
        claims = [line for line in named if line.role == "claim"]
        return min(claims or named, key=lambda x: (_ORDER.index(x.status), x.margin or 0))

    def __bool__(self) -> bool:
        return all(x.status in ("holds", IDLE) for x in self.lines if x.role != "premise")

    @property
    def summary(self) -> str:
        hypotheses = [line for line in self.lines if line.role in ("given", "implicit")]
        claims = [line for line in self.lines if line.role == "claim"]
        if unmet := _names(hypotheses, "fails", "undefined"):
            return f"The statement says nothing here, since this is not met: {unmet}."
        is_open = _names(hypotheses, "undecided", SKIPPED)
        sentences = [f"Not settled: {is_open}." if is_open else "Every hypothesis holds."]
        if broken := _names(claims, "fails", "undefined"):
            at = ", at these values of the constants" * bool(self.statement.constants)
            sentences.append(f"False or undefined here{at}: {broken}.")
        if unsettled := _names(claims, "undecided", SKIPPED):
            sentences.append(f"Claims not settled: {unsettled}.")
        if not (broken or unsettled):
            idle = " that applies" * bool(_names(claims, IDLE))
            sentences.append(f"Every claim{idle} holds.")
        if _names(self.lines, SKIPPED):
            sentences.append("Random data and limits are left to check.")
        return " ".join(sentences)

    def to_pandas(self) -> Any:
        """One row for each hypothesis and claim, or for each of its parts."""
        return to_frame(_rows(self.statement, self.lines))

    def __repr__(self) -> str:
        lines = [f"{self.statement.id}: {self.summary}"]
        for row in _rows(self.statement, self.lines):
            numbers = (f"{x} {row[x]:.6g}" for x in _NUMBERS if row[x] is not None)
            lines.append(f"  {row['role']:<9}{row['status']:<15}{row['name']}: {row['relation']}")
            lines += filter(str.strip, [" " * 26 + ", ".join(numbers)])
        return "\n".join(map(words.printable, lines))

    def _repr_html_(self) -> str:
        return fragment("evaluated", self)


@dataclass(frozen=True, repr=False)
class Sweep:
    """A statement at each value of one parameter. A notebook shows its plot."""

    statement: Statement
    parameter: str
    lines: dict[Any, list[Line]]

    def __getitem__(self, value: float) -> Evaluated:
        return Evaluated(self.statement, self.lines[value])

    def plot(self, *names: str) -> "Figure":
        """Both sides of the claims or hypotheses named; by default, of every claim."""
        from benign_sym.report.sides import plot_sides  # matplotlib is slow to import

        if unknown := set(names) - {line.name for _, line in self._drawable()}:
            known = ", ".join(dict.fromkeys(repr(line.name) for _, line in self._drawable()))
            raise InputError(f"{min(unknown)!r} has no two sides to plot; these have: {known}")
        places = [
            place
            for place, line in self._drawable()
            if (line.name in names if names else line.role == "claim")
        ]
        if not places:
            raise InputError(
                f"no claim of {self.statement.id} compares two numbers that need no random data "
                "and no limit: name a hypothesis to plot, or use explore"
            )
        return plot_sides(self.statement, self.parameter, self.lines, places)

    def _drawable(self) -> Iterator[tuple[int, Line]]:
        for place, line in enumerate(next(iter(self.lines.values()))):
            two_sided = isinstance(line.relation, Relational) and line.status != SKIPPED
            if two_sided and line.role != "premise":
                yield place, line

    def to_pandas(self) -> Any:
        """The rows of `Evaluated.to_pandas`, for each value of the parameter."""
        taken = self.parameter in Line._fields
        return to_frame(
            {self.parameter + "_" * taken: x, **row}
            for x, lines in self.lines.items()
            for row in _rows(self.statement, lines)
        )

    def __repr__(self) -> str:
        return f"Sweep({self.statement.id!r}, {len(self.lines)} values of {self.parameter})"

    def _repr_png_(self) -> bytes | None:
        if not any(line.role == "claim" for _, line in self._drawable()):
            return None
        figure: Any = self.plot()
        return figure._repr_png_()


def evaluate_at(target: Target, spectrum: Any = None, /, **values: Any) -> Evaluated:
    """Each hypothesis and claim on one spectrum, with certified truth values and margins.

    `spectrum` is as in `explore`. Scalars, constants and other sequences are given by name, a
    sequence as a signal of `simulate` is. A float counts as the decimal that it prints as.
    """
    statement = load(target)
    return Evaluated(statement, lines_at(statement, spectrum, values))


def sweep(target: Target, spectrum: Any, parameter: str, values: Any, /, **others: Any) -> Sweep:
    """`evaluate_at` for each value of one parameter. Values of an integer are rounded.

    The spectrum and any of the others may be a function of the parameter, which can then be
    anything: `sweep(lemma, Spectrum.flat, "p", [100, 1000], n=10)`.
    """
    statement = load(target)
    return Sweep(statement, parameter, lines_along(statement, spectrum, parameter, values, others))


def _names(lines: list[Line], *statuses: str) -> str:
    return ", ".join(dict.fromkeys(f"“{x.name}”" for x in lines if x.status in statuses))


def _rows(statement: Statement, lines: list[Line]) -> list[dict[str, Any]]:
    text = Notation(statement.relations).text
    return [line._asdict() | {"relation": text(line.relation)} for line in lines]
