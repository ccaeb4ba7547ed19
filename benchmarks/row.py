"""One line of the table of benchmarks, and the clock that all of them use."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """`target` is the least ratio wanted. `agree` says that both sides gave the same answer."""

    job: str
    baseline: str
    target: float
    ours: float
    theirs: float
    agree: bool

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def timed(job: Callable[[], T], repeats: int = 3) -> tuple[float, T]:
    """The least CPU time of several runs, in seconds, and the answer."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        answer = job()
        times.append(time.process_time() - start)
    return min(times), answer
