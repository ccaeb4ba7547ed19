"""Proving the corpus and refuting its twins, beside z3 and Hypothesis. A miss counts as 10 s."""

import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import with_hypothesis, with_z3
from benchmarks.row import Row
from benign_sym import Statement, check
from benign_sym.language.load import load_targets

LIMIT = 10.0
_CORPUS = Path(__file__).with_name("corpus")
Times = dict[str, float | None]  # by id; None for a miss


def rows() -> Iterator[Row]:
    halves = {name: load_targets([_CORPUS / name]).statements for name in ("tuning", "held_out")}
    statements = [statement for half in halves.values() for statement in half]
    twins = [statement for statement in statements if statement.id.endswith("-twin")]
    bounds = [statement for statement in statements if statement not in twins]
    check("lemma-13")  # every side starts with its imports done

    ours = _times(twins, lambda s: check(s).verdict == "refuted")
    for name, refutes in (("Hypothesis", with_hypothesis.refutes), ("z3", with_z3.refutes)):
        theirs = _times(twins, lambda s, refutes=refutes: refutes(_parts(s)))
        yield _row("refuting the twins", name, ours, theirs, _found(theirs) <= _found(ours))

    ours = _times(bounds, lambda s: check(s).verdict == "proved")
    theirs = _times(bounds, lambda s: with_z3.proves(_parts(s)))
    yield _row(
        "proving the corpus", "z3 at p = 8", ours, theirs, len(_found(ours)) > len(_found(theirs))
    )
    for name, half in halves.items():
        times = [ours[statement.id] for statement in half if statement in bounds]
        proved = [seconds for seconds in times if seconds is not None]
        quick = sum(seconds < 1 for seconds in proved)
        print(
            f"{name}: {len(proved)} of {len(times)} proved, {quick} in under 1 s", file=sys.stderr
        )


def _parts(statement: Statement) -> list:
    return [part for claim in statement.claims for part in statement.parts(claim)]


def _found(times: Times) -> set[str]:
    return {id for id, seconds in times.items() if seconds is not None}


def _row(job: str, baseline: str, ours: Times, theirs: Times, agree: bool) -> Row:
    totals = (sum(LIMIT if x is None else x for x in side.values()) for side in (ours, theirs))
    job, baseline = (
        f"{name} ({len(_found(side))} of {len(side)})"
        for name, side in ((job, ours), (baseline, theirs))
    )
    return Row(job, baseline, 10, *totals, agree)


def _times(statements: list[Statement], succeeds: Callable[[Statement], bool]) -> Times:
    """Each in a process of its own, which is ended at the limit: z3 can overrun its own."""
    context, times = multiprocessing.get_context("fork"), {}
    for statement in statements:
        seconds = context.Value("d", -1.0)
        process = context.Process(target=_attempt, args=(succeeds, statement, seconds))
        process.start()
        process.join(LIMIT)
        process.kill()
        times[statement.id] = seconds.value if seconds.value >= 0 else None
    return times


def _attempt(succeeds: Callable[[Statement], bool], statement: Statement, seconds) -> None:
    start = time.perf_counter()
    if succeeds(statement):
        seconds.value = time.perf_counter() - start
