"""`check all` on two workers, beside itself on one."""

import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks.row import Row


def rows() -> Iterator[Row]:
    (two, output), (one, same) = _check_all(jobs=2), _check_all(jobs=1)
    yield Row("check all --jobs 2 (to be under 60 s)", "--jobs 1", 1.7, two, one, output == same)


def _check_all(jobs: int) -> tuple[float, bytes]:
    command = [sys.executable, "-m", "benign_sym", "check", "all", "--json", f"--jobs={jobs}"]
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return time.perf_counter() - start, output
