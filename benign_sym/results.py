"""What a run reports. These records are the JSON format too; exact numbers in them are strings."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random
from typing import Any

from msgspec import Struct

from benign_sym import limits
from benign_sym.errors import InputError

FORMAT = 1


class Verdict(StrEnum):
    """From worst to best."""

    REFUTED = "refuted"
    ILL_FORMED = "ill-formed"
    DOUBTED = "doubted"
    UNDECIDED = "undecided"
    TESTED = "tested"
    PROVED = "proved"

    @property
    def rank(self) -> int:
        return list(Verdict).index(self)

    @property
    def holds(self) -> bool:
        return self.rank >= Verdict.TESTED.rank

    @property
    def fails(self) -> bool:
        return self.rank <= Verdict.DOUBTED.rank


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: verdict.rank)


class Settings(Struct, frozen=True):
    """All that a verdict depends on, beside the statement. `effort` multiplies each budget."""

    seed: int = 0
    effort: float = 1.0

    def __post_init__(self) -> None:
        if (
            isinstance(self.seed, bool)
            or not isinstance(self.seed, int)
            or not 0 <= self.seed < 2**63
        ):
            raise InputError(f"the seed is an integer from 0 to 2^63 - 1, not {self.seed!r}")
        if not (isinstance(self.effort, (int, float)) and 0 < self.effort <= limits.EFFORT):
            raise InputError(f"effort is above 0 and at most {limits.EFFORT}, not {self.effort!r}")

    def reseeded(self, turn: int, factor: float = 1) -> "Settings":
        """For another search of other points, with a multiple of the effort."""
        seed = Random(f"{self.seed} {turn}").getrandbits(62)
        return Settings(seed, min(factor * self.effort, limits.EFFORT))


class SavedPoint(Struct, omit_defaults=True):
    """Scalars, and blocks of equal entries: each has a "count" and a value for each sequence."""

    scalars: dict[str, str]
    blocks: list[dict[str, str]]


class Counterexample(SavedPoint, omit_defaults=True):
    """A certified point where a claim is false or undefined."""

    relation: str = ""  # the part of the claim that fails, as text
    left: str | None = None  # its two sides, in decimals
    right: str | None = None
    script: str = ""  # stand-alone mpmath code that reproduces it
    data: dict[str, Any] | None = None  # drawn matrices, or what rebuilds them exactly


class Practice(Struct, omit_defaults=True):
    """Whether a violation was also found with n >= 100 and lam >= 0."""

    found: bool
    counterexample: Counterexample | None = None


class Proof(Struct):
    """The certificate of one part of a claim, and a point that meets its hypotheses."""

    certificate: Any
    witness: SavedPoint


class Ladder(Struct):
    """How `quantity` moved as `parameter` grew: pairs of (parameter, quantity)."""

    parameter: str
    quantity: str
    rungs: list[tuple[float, float]]


class ClaimResult(Struct, omit_defaults=True):
    name: str
    verdict: Verdict
    reason: str = ""  # one sentence on what the verdict rests on
    points: int | None = None  # admissible points or draws
    margin: float | None = None  # the closest call: (larger - smaller) / larger, by magnitude
    counterexample: Counterexample | None = None
    practice: Practice | None = None
    proofs: list[Proof] = []
    needed: dict[str, float] = {}  # for each constant, the value that the claim was seen to need
    constants: dict[str, str] = {}  # the values at which the claim is proved
    ladders: list[Ladder] = []
    extreme: SavedPoint | None = None  # where the largest constant was needed
    notes: list[str] = []  # an open obligation, what draws cannot resolve, bounds beside the truth


class StatementResult(Struct, omit_defaults=True):
    id: str
    verdict: Verdict
    claims: list[ClaimResult]
    errata: list["StatementResult"]
    fingerprint: str = ""  # of the mathematics that was checked
    kind: str | None = None  # an erratum's: "mathematics" or "notation"
    note: str | None = None
    ablation: dict[str, Verdict] | None = None
    ablated: dict[str, "StatementResult"] | None = None  # the evidence behind `ablation`

    @property
    def passed(self) -> bool:
        """It holds, and each erratum was shown again."""
        return self.verdict.holds and all(erratum.verdict.fails for erratum in self.errata)

    def meets(self, required: Verdict) -> bool:
        return self.passed and self.verdict.rank >= required.rank


class Run(Struct, omit_defaults=True):
    format: int
    seed: int
    statements: list[StatementResult]
    effort: float | None = None
    version: str = ""
    errors: list[str] = []  # targets that did not load


class SharpClaim(Struct):
    """`ratio` is the largest (smaller side) / (larger side) reached, if that has a meaning."""

    name: str
    ratio: float | None = None
    reason: str = ""  # how the extreme is attained or approached, or why there is no ratio
    extreme: SavedPoint | None = None
    constant: str | None = None  # as it stands in the claim
    best_constant: float | None = None
    closed_form: str | None = None  # of the best constant
    relation: str | None = None  # the claim with that closed form
    verdict: Verdict | None = None  # on that relation


class SharpStatement(Struct):
    id: str
    claims: list[SharpClaim]


class SharpRun(Struct):
    format: int
    seed: int
    statements: list[SharpStatement]
    errors: list[str] = []
