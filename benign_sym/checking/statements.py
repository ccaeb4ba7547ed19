"""Sends each claim of a statement to the engine that can check it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from sympy.logic.boolalg import BooleanAtom

from benign_sym.checking.claims import check_parts
from benign_sym.checking.constants import check_with_constants
from benign_sym.checking.engines import Engine, engine_of
from benign_sym.language.identity import fingerprint
from benign_sym.language.statement import Statement
from benign_sym.results import ClaimResult, Settings, StatementResult, Verdict, worst

_FURTHER_SEARCHES = 4


def check_statement(statement: Statement, settings: Settings) -> StatementResult:
    """The statement's own claims. Its errata are statements too, and are checked as such."""
    groups: dict[tuple[Engine, str], list[str]] = {}
    for name in statement.claims:
        engine = engine_of(statement, name)
        # Claims that share constants, draws or ladders are checked together.
        groups.setdefault((engine, name * (engine == "plain")), []).append(name)
    results = {
        result.name: result
        for (engine, _), names in groups.items()
        for result in _guarded(partial(_check, engine, statement, names, settings), names)
    }
    return statement_result(statement, [results[name] for name in statement.claims])


def check_printed_form(statement: Statement, settings: Settings) -> StatementResult:
    """An erratum says that there is something to find, so a miss is searched again, and harder."""
    result = check_statement(statement, settings)
    for again in range(1, _FURTHER_SEARCHES + 1):
        if result.verdict.fails or result.verdict is Verdict.PROVED:
            break
        result = check_statement(statement, settings.reseeded(again, factor=2))
    return result


def statement_result(statement: Statement, claims: list[ClaimResult]) -> StatementResult:
    verdict = worst(claim.verdict for claim in claims)
    return StatementResult(statement.id, verdict, claims, [], fingerprint(statement))


def _guarded(check: Callable[[], list[ClaimResult]], names: list[str]) -> list[ClaimResult]:
    try:
        # Through JSON, so that a fresh result and a resumed one are the same.
        saved = msgspec.json.encode(_finite(msgspec.to_builtins(check(), enc_hook=float)))
        return msgspec.json.decode(saved, type=list[ClaimResult])
    except Exception as error:  # one claim's failure must not cost the others their verdicts
        reason = f"the check stopped on {type(error).__name__}: {error}"
        return [ClaimResult(name, Verdict.UNDECIDED, reason) for name in names]


def _finite(data: Any) -> Any:
    """JSON has no infinity and no nan: one is capped, and what holds the other is left out."""
    if isinstance(data, dict):
        return {key: _finite(x) for key, x in data.items() if x == x}
    if isinstance(data, (list, tuple)):
        return [_finite(x) for x in data if not (isinstance(x, tuple) and any(y != y for y in x))]
    return min(max(data, -1e308), 1e308) if isinstance(data, float) else data


def _check(
    engine: Engine, statement: Statement, names: list[str], settings: Settings
) -> list[ClaimResult]:
    # The sampler and the limits are imported on use: they bring scipy with them.
    if engine == "limits":
        from benign_sym import asymptotics

        return asymptotics.check_claims(statement, names, settings)
    if engine == "sampler":
        from benign_sym import sample

        return sample.check_claims(statement, names, settings)
    if engine == "constants":
        return check_with_constants(statement, names, settings)
    result = check_parts(statement, names[0], statement.parts(names[0]), settings)
    if isinstance(statement.claims[names[0]], BooleanAtom):
        result.notes = [*result.notes, "sympy reduced this claim to True or False as it was typed"]
    if statement.truth is not None and result.verdict.holds:
        from benign_sym.sample import beside_truth

        result.notes = [*result.notes, *beside_truth(statement, names[0], settings)]
    return [result]
