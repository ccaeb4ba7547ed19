"""Where jobs run: here, in local processes, or on a Dask cluster. Each gives the same results."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from typing import Any

from benign_sym import limits
from benign_sym.errors import InputError

_WORTH_PROCESSES = 4  # jobs; fewer finish before a pool has paid for itself
_CONNECT_SECONDS, _WORKER_SECONDS = 3, 20

Job = tuple[Any, ...]


class Lost(Exception):
    """The process that ran a job ended before the job did."""


def completed(
    task: Callable[..., Any], jobs: Sequence[Job], workers: int | None, scheduler: str | None
) -> Iterator[tuple[int, Any]]:
    """Each job's number and result, as it finishes. The result of a lost job is a Lost."""
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= limits.JOBS):
        raise InputError(f"jobs is a number of processes from 1 to {limits.JOBS}, not {workers!r}")
    count = min(workers or (_cores() if len(jobs) >= _WORTH_PROCESSES else 1), len(jobs))
    if count <= 1 and not scheduler:
        yield from ((number, task(*job)) for number, job in enumerate(jobs))
        return
    left = dict(enumerate(jobs))
    with _cluster(scheduler) if scheduler else _processes(count) as executor:
        yield from _on(executor, task, left)
    # A process that dies breaks its whole pool, so what is left runs one job to a pool.
    for number in list(left):
        alone = {number: left[number]}
        with _processes(1) as executor:
            yield from _on(executor, task, alone)
        if alone:
            yield number, Lost("the process that checked it ended early; it may be out of memory")


def _on(
    executor: Executor, task: Callable[..., Any], left: dict[int, Job]
) -> Iterator[tuple[int, Any]]:
    """Removes from `left` the jobs that finish."""
    try:
        futures = {executor.submit(task, *job): number for number, job in left.items()}
    except BrokenExecutor:
        return
    for future in as_completed(futures):
        if not future.cancelled() and (error := future.exception()) is None:
            del left[futures[future]]
            yield futures[future], future.result()
        elif isinstance(error, InputError):
            raise error


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _processes(count: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, initializer=_follow_parent) as pool:
        try:
            yield pool
        except BaseException:  # Ctrl-C must not wait for the jobs that are running
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            raise


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when its parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('a scheduler needs Dask: install the "dask" extra of benign-sym') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no worker") from None
        yield client.get_executor(pure=False)
