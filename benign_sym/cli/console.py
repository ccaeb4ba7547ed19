"""Reports go to stdout; errors and progress go to stderr."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.text import Text

_QUIET_SECONDS = 10  # between two lines of progress, where there is no terminal for a bar


def write(lines: Iterable[Text]) -> None:
    console = Console(soft_wrap=True)
    if console.is_terminal:
        console.print(Text("\n").join(lines))
    else:
        print(*(line.plain for line in lines), sep="\n")


def complain(message: str) -> None:
    text = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in message)
    Console(stderr=True, soft_wrap=True).print(Text.assemble(("error: ", "bold red"), text))


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    console, last = Console(stderr=True), time.monotonic()
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    # No refresh thread: the workers are forked while the bar is up.
    with Progress(
        *columns,
        console=console,
        transient=True,
        auto_refresh=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(doing, total=None)

        def update(finished: int, total: int) -> None:
            nonlocal last
            bar.update(task, completed=finished, total=total, refresh=True)
            if not console.is_terminal and time.monotonic() > last + _QUIET_SECONDS:
                console.print(f"{doing}: {finished} of {total}")
                last = time.monotonic()

        yield update
