"""The commands as Python functions."""

from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import Any

from sympy import Ne, SympifyError, sympify

from benign_sym.errors import InputError
from benign_sym.language.load import Target, named_by
from benign_sym.language.statement import Relations, Statement
from benign_sym.language.symbols import constant
from benign_sym.report.views import Checked, Comparison, Report, Sharpened, Verified
from benign_sym.results import Settings
from benign_sym.run.jobs import Workers, check_statements, sharpen_statements
from benign_sym.run.saved import replay_run

Targets = Target | Iterable[Target]


def check(
    target: Targets,
    *,
    seed: int = 0,
    effort: float = 1,
    ablate: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    resume: str | Path | None = None,
) -> Checked | Report:
    """Check a Statement, an id, a file, a folder, "all", or a list of those.

    One statement gives a Checked, and several or a list give a Report. `jobs=None` uses all cores.
    """
    statements, settings = _statements(target), Settings(seed, effort)
    results = check_statements(statements, settings, Workers(jobs, scheduler), ablate, resume)
    report = Report([Checked(*pair, settings) for pair in zip(statements, results, strict=True)])
    return report[0] if len(report) == 1 and isinstance(target, Target) else report


def sharpen(
    target: Targets, *, seed: int = 0, effort: float = 1, jobs: int | None = 1
) -> Sharpened:
    """The best constant of each inequality."""
    statements, settings = _statements(target), Settings(seed, effort)
    return Sharpened(sharpen_statements(statements, settings, Workers(jobs)), statements)


def compare(
    left: Any, right: Any, given: Relations = (), *, seed: int = 0, effort: float = 1
) -> Comparison:
    """Whether each of two expressions is at most a constant times the other, under `given`."""
    try:
        left, right = (sympify(side, strict=True) for side in (left, right))
        c = constant(_free_name(left, right, given))
        claims = {"left ≤ c·right": left <= c * right, "right ≤ c·left": right <= c * left}
    except (TypeError, SympifyError):
        raise InputError("compare takes two sympy expressions, and then their hypotheses") from None
    statements = [Statement(name, given, {name: claim}) for name, claim in claims.items()]
    settings = Settings(seed, effort)
    results = check_statements(statements, settings, Workers())
    return Comparison(*(Checked(*pair, settings) for pair in zip(statements, results, strict=True)))


def _free_name(left: Any, right: Any, given: Relations) -> str:
    taken = {
        symbol.name
        for symbol in Statement("compare", given, Ne(left, right, evaluate=False)).scalars
    }
    names = chain("cCK", (f"c_{j}" for j in count(1)))
    return next(name for name in names if name not in taken)


def verify(run: str | Path, target: Targets = ()) -> Verified:
    """Replay a saved run against these statements, or else against the catalogue."""
    return Verified(replay_run(run, _statements(target, required=False)))


def _statements(target: Targets, required: bool = True) -> list[Statement]:
    targets = [target] if isinstance(target, Target) or not isinstance(target, Iterable) else target
    statements = [statement for each in targets for statement in named_by(each)]
    if required and not statements:
        raise InputError("there is no statement to check")
    return statements
