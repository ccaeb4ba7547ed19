"""A statement, each of its errata and each ablation is one job."""

import hashlib
import pickle
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from benign_sym import __version__
from benign_sym.checking.sharpen import sharpen_statement
from benign_sym.checking.statements import check_printed_form, check_statement, statement_result
from benign_sym.errors import InputError
from benign_sym.language.identity import digest, fingerprint, packed
from benign_sym.language.statement import Statement
from benign_sym.results import (
    ClaimResult,
    Settings,
    SharpClaim,
    SharpStatement,
    StatementResult,
    Verdict,
)
from benign_sym.run.executors import Lost, completed
from benign_sym.run.resume import Journal

# The precisions of flint and mpmath are global, and a Dask worker may have several threads.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Workers:
    """How jobs are run. None of this changes a result. `progress` gets (finished, all)."""

    jobs: int | None = 1
    scheduler: str | None = None
    progress: Callable[[int, int], None] = lambda finished, total: None


def check_statements(
    statements: Sequence[Statement],
    settings: Settings,
    workers: Workers,
    ablate: bool = False,
    resume: str | Path | None = None,
) -> list[StatementResult]:
    ablations = [ablations_of(statement) if ablate else {} for statement in statements]
    forms = [
        form
        for statement, without in zip(statements, ablations, strict=True)
        for form in (*_forms(statement), *(_Form(x) for x in without.values()))
    ]
    results = iter(_checked(forms, settings, workers, Journal(resume) if resume else None))

    def assembled(statement: Statement) -> StatementResult:
        own = next(results)
        errata = [replace(assembled(e.printed), kind=e.kind, note=e.note) for e in statement.errata]
        return replace(own, errata=errata)

    finished = []
    for statement, without in zip(statements, ablations, strict=True):
        finished.append(result := assembled(statement))
        if ablate:
            result.ablated = {name: next(results) for name in without}
            result.ablation = {name: each.verdict for name, each in result.ablated.items()}
    return finished


def ablations_of(statement: Statement) -> dict[str, Statement]:
    names = statement.hypotheses
    return {name: statement.without(name, id=f"{statement.id} without one") for name in names}


class _Form(NamedTuple):
    statement: Statement
    task: Callable[[Statement, Settings], StatementResult] = check_statement


def _forms(statement: Statement, printed: bool = False) -> list[_Form]:
    own = _Form(statement, check_printed_form) if printed else _Form(statement)
    return [own, *(form for e in statement.errata for form in _forms(e.printed, printed=True))]


def _checked(
    forms: list[_Form], settings: Settings, workers: Workers, journal: Journal | None
) -> list[StatementResult]:
    keys = [_key(form, settings) for form in forms]
    done: dict[str, StatementResult] = dict(journal.results) if journal else {}
    waiting = [pair for pair in dict(zip(keys, forms, strict=True)).items() if pair[0] not in done]
    jobs = [(task, packed(statement), settings, _version()) for _, (statement, task) in waiting]
    workers.progress(0, len(jobs))
    finished = completed(_work, jobs, workers.jobs, workers.scheduler)
    for count, (number, result) in enumerate(finished, 1):
        key, (form, _) = waiting[number]
        if isinstance(result, Lost):
            claims = [ClaimResult(name, Verdict.UNDECIDED, str(result)) for name in form.claims]
            done[key] = statement_result(form, claims)
        else:
            done[key] = result
            if journal:
                journal.keep(key, done[key])
        workers.progress(count, len(jobs))
    return [replace(done[key]) for key in keys]


def sharpen_statements(
    statements: Sequence[Statement], settings: Settings, workers: Workers
) -> list[SharpStatement]:
    singles = [
        s.variant(s.id, claims={name: s.claims[name]}) for s in statements for name in s.claims
    ]
    jobs = [(sharpen_statement, packed(single), settings, _version()) for single in singles]
    claims: dict[int, SharpClaim] = {}
    workers.progress(0, len(jobs))
    for number, result in completed(_work, jobs, workers.jobs, workers.scheduler):
        lost = SharpClaim(min(singles[number].claims), reason=str(result))
        claims[number] = lost if isinstance(result, Lost) else result.claims[0]
        workers.progress(len(claims), len(jobs))
    ordered = (claims[number] for number in range(len(jobs)))
    return [SharpStatement(s.id, [next(ordered) for _ in s.claims]) for s in statements]


def _work(task: Callable[..., Any], statement: bytes, settings: Settings, version: str) -> Any:
    if version != _version():
        raise InputError("a worker runs another version of benign-sym: install the same one on all")
    with _ONE_AT_A_TIME:
        return task(pickle.loads(statement), settings)


def _key(form: _Form, settings: Settings) -> str:
    """All that a result depends on. Orders count, since they steer the search."""
    statement, task = form
    named = (statement.hypotheses, statement.claims, statement.hints)
    written = [[(name, digest(x)) for name, x in group.items()] for group in named]
    steering = (digest(statement.truth), settings.seed, float(settings.effort), _version())
    return digest((task.__name__, statement.id, fingerprint(statement), written, steering))


@cache
def _version() -> str:
    """The release, and a hash of its code: two checkouts can share a release number."""
    package = Path(__file__).parents[1]
    files = sorted(f for f in package.rglob("*.py") if f.relative_to(package).parts[0] != "lemmas")
    return f"{__version__}+{hashlib.sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:16]}"
