"""What the Python functions return. Each prints as its command does; notebooks typeset it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from benign_sym import __version__
from benign_sym.checking.verify import Replay
from benign_sym.files import write_atomically
from benign_sym.language.statement import Statement
from benign_sym.report import terminal, words
from benign_sym.results import (
    FORMAT,
    ClaimResult,
    Counterexample,
    Run,
    Settings,
    SharpClaim,
    SharpStatement,
    StatementResult,
    Verdict,
    worst,
)
from benign_sym.run.saved import to_json
from benign_sym.tables import to_frame


def fragment(macro: str, *arguments: Any) -> str:
    from benign_sym.report import html  # only a notebook waits for the templates

    return html.fragment(macro, *arguments)


class ShownExample(Counterexample, omit_defaults=True, dict=True):
    """A counterexample that knows its claim."""

    @classmethod
    def of(cls, example: Counterexample, statement: Statement, claim: str) -> "ShownExample":
        shown = cls(**asdict(example))
        vars(shown)["place"] = (statement, claim)
        return shown

    def draws(self) -> dict[str, Any]:
        """The matrices that it rests on, by name, as arrays of shape (draws, rows, columns)."""
        from benign_sym.sample import rebuilt  # it brings scipy with it

        return rebuilt(vars(self)["place"][0], self.data) if self.data else {}

    def to_pandas(self) -> Any:
        """One row for each block, with its entries as Fractions."""
        return to_frame(
            {name: int(x) if name == "count" else Fraction(x) for name, x in block.items()}
            for block in self.blocks
        )

    def __repr__(self) -> str:
        return f"Counterexample({words.one_line(self)})"

    def _repr_html_(self) -> str | None:
        place = vars(self).get("place")  # a copy has lost it
        return place and fragment("counterexample", *place, self)


class ShownClaim(ClaimResult, omit_defaults=True, dict=True):
    """A claim's result that knows its statement."""

    @classmethod
    def of(cls, claim: ClaimResult, statement: Statement) -> "ShownClaim":
        shown = cls(**asdict(claim))
        vars(shown)["statement"] = statement
        if claim.counterexample:
            shown.counterexample = ShownExample.of(claim.counterexample, statement, claim.name)
        return shown

    @property
    def proof(self) -> "Proofs":
        return Proofs(vars(self)["statement"], [self])

    def __repr__(self) -> str:
        return terminal.plain(terminal.claim_lines(self, 0, notes=True))

    def _repr_html_(self) -> str | None:
        statement = vars(self).get("statement")  # a copy has lost it
        return statement and fragment("claim", statement, self)


@dataclass(frozen=True, repr=False)
class Proofs:
    """The proofs of these claims, step by step. A claim that has none shows its verdict."""

    statement: Statement
    claims: Sequence[ClaimResult]

    def __repr__(self) -> str:
        result = StatementResult(self.statement.id, Verdict.PROVED, list(self.claims), [])
        return terminal.plain(terminal.proof_lines(self.statement, result)).lstrip()

    def _repr_html_(self) -> str:
        return fragment("all_proofs", self.statement, self.claims)


@dataclass(frozen=True, repr=False)
class Checked:
    """One statement and its verdicts. It is true if it holds and each erratum was shown."""

    statement: Statement
    result: StatementResult
    settings: Settings

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @property
    def claims(self) -> list[ShownClaim]:
        return [ShownClaim.of(claim, self.statement) for claim in self.result.claims]

    @property
    def proof(self) -> Proofs:
        return Proofs(self.statement, self.claims)

    @property
    def errata(self) -> list["Checked"]:
        pairs = zip(self.statement.errata, self.result.errata, strict=True)
        return [Checked(erratum.printed, result, self.settings) for erratum, result in pairs]

    @property
    def ablation(self) -> dict[str, Verdict] | None:
        return self.result.ablation

    @property
    def counterexample(self) -> Counterexample | None:
        """That of the worst claim, if it has one."""
        return self[words.worst_claim(self.result).name].counterexample

    def __getitem__(self, name: str) -> ShownClaim:
        return {claim.name: claim for claim in self.claims}[name]

    def __bool__(self) -> bool:
        return self.result.passed

    def to_json(self) -> str:
        return Report([self]).to_json()

    def to_html(self, path: str | Path) -> None:
        Report([self]).to_html(path)

    def to_pandas(self) -> Any:
        return Report([self]).to_pandas()

    def _repr_html_(self) -> str:
        return fragment("checked", self.statement, self.result)

    def __repr__(self) -> str:
        return terminal.plain(terminal.result_lines(self.statement, self.result))


@dataclass(frozen=True, repr=False)
class Report:
    """Several checked statements, by position or by id. It is true if all of them are."""

    checked: Sequence[Checked]

    @property
    def verdict(self) -> Verdict:
        return worst(each.verdict for each in self)

    def __getitem__(self, key: int | str) -> Checked:
        return {each.id: each for each in self}[key] if isinstance(key, str) else self.checked[key]

    def __iter__(self) -> Iterator[Checked]:
        return iter(self.checked)

    def __len__(self) -> int:
        return len(self.checked)

    def __bool__(self) -> bool:
        return all(self)

    def to_json(self) -> str:
        return to_json(saved_run([each.result for each in self], self[0].settings))

    def to_html(self, path: str | Path) -> None:
        """Write the page of `check --html`."""
        from benign_sym.report.html import page

        write_atomically(path, page(self._pairs, self[0].settings))

    def to_pandas(self) -> Any:
        """One row for each claim, and for each claim of a printed form."""
        return to_frame(
            {"id": each.id, "form": "stated" if form is each else "printed", "claim": claim.name}
            | {"verdict": str(claim.verdict), "points": claim.points, "margin": claim.margin}
            | {"evidence": words.evidence(claim)}
            for each in self
            for form in (each, *each.errata)
            for claim in form.claims
        )

    @property
    def _pairs(self) -> list[tuple[Statement, StatementResult]]:
        return [(each.statement, each.result) for each in self]

    def __repr__(self) -> str:
        return terminal.plain(terminal.run_lines(self._pairs))

    def _repr_html_(self) -> str:
        return fragment("report", self._pairs)


def saved_run(
    results: list[StatementResult], settings: Settings, errors: Sequence[str] = ()
) -> Run:
    return Run(FORMAT, settings.seed, results, float(settings.effort), __version__, list(errors))


@dataclass(frozen=True, repr=False)
class Sharpened:
    statements: list[SharpStatement]
    sources: Sequence[Statement]

    @property
    def claims(self) -> list[SharpClaim]:
        return [claim for statement in self.statements for claim in statement.claims]

    def __getitem__(self, name: str) -> SharpClaim:
        return {claim.name: claim for claim in self.claims}[name]

    def __repr__(self) -> str:
        return terminal.plain(x for each in self.statements for x in terminal.sharp_lines(each))

    def to_pandas(self) -> Any:
        """One row for each claim."""
        return to_frame(
            {"id": each.id} | {key: x for key, x in asdict(claim).items() if key != "extreme"}
            for each in self.statements
            for claim in each.claims
        )

    def _repr_html_(self) -> str:
        return fragment("sharpened", list(zip(self.sources, self.statements, strict=True)))


@dataclass(frozen=True, repr=False)
class Comparison:
    """`upper` is the claim left ≤ c·right, and `lower` is right ≤ c·left."""

    upper: Checked
    lower: Checked

    @property
    def comparable(self) -> bool:
        """Whether the two are equal up to constants, as far as was proved or tested."""
        return bool(self.upper and self.lower)

    @property
    def summary(self) -> str:
        return f"left ≤ c·right is {self.upper.verdict}; right ≤ c·left is {self.lower.verdict}."

    def to_pandas(self) -> Any:
        return Report([self.upper, self.lower]).to_pandas()

    def _repr_html_(self) -> str:
        return fragment("comparison", self)

    def __repr__(self) -> str:
        claims = (side.claims[0] for side in (self.upper, self.lower))
        return terminal.plain(x for claim in claims for x in terminal.claim_lines(claim, 0, True))


@dataclass(frozen=True, repr=False)
class Verified:
    """It is true if every saved verdict is borne out."""

    replays: list[Replay]

    def __bool__(self) -> bool:
        return not any(each.fault for each in self.replays)

    def __repr__(self) -> str:
        return terminal.plain(terminal.replay_lines(self.replays))
