"""What the Python functions return. Each prints as its command does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benign_sym import __version__
from benign_sym.checking.verify import Replay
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
    def claims(self) -> list[ClaimResult]:
        return self.result.claims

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
        return words.worst_claim(self.result).counterexample

    def __getitem__(self, name: str) -> ClaimResult:
        return {claim.name: claim for claim in self.claims}[name]

    def __bool__(self) -> bool:
        return self.result.passed

    def to_json(self) -> str:
        return Report([self]).to_json()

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

    def __repr__(self) -> str:
        return terminal.plain(terminal.run_lines([(each.statement, each.result) for each in self]))


def saved_run(
    results: list[StatementResult], settings: Settings, errors: Sequence[str] = ()
) -> Run:
    return Run(FORMAT, settings.seed, results, float(settings.effort), __version__, list(errors))


@dataclass(frozen=True, repr=False)
class Sharpened:
    statements: list[SharpStatement]

    @property
    def claims(self) -> list[SharpClaim]:
        return [claim for statement in self.statements for claim in statement.claims]

    def __getitem__(self, name: str) -> SharpClaim:
        return {claim.name: claim for claim in self.claims}[name]

    def __repr__(self) -> str:
        return terminal.plain(x for each in self.statements for x in terminal.sharp_lines(each))


@dataclass(frozen=True, repr=False)
class Comparison:
    """`upper` is the claim left ≤ c·right, and `lower` is right ≤ c·left."""

    upper: Checked
    lower: Checked

    @property
    def comparable(self) -> bool:
        """Whether the two are equal up to constants, as far as was proved or tested."""
        return bool(self.upper and self.lower)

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
