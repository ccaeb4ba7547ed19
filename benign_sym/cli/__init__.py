"""The command line. Commands import their engines when they run, so `--help` answers at once."""

import gc
import io
import os
import sys

import click

from benign_sym import __version__
from benign_sym.cli.explore import explore
from benign_sym.cli.statements import check, list_catalogue, sharpen, show, verify
from benign_sym.errors import InputError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> object:
        from benign_sym.cli.console import complain

        try:
            return super().invoke(context)
        except InputError as error:
            complain(str(error))
            context.exit(2)
        except KeyboardInterrupt:
            complain("interrupted")
            context.exit(130)


@click.group(
    cls=_Commands,
    commands=[check, list_catalogue, show, verify, sharpen, explore],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="benign-sym")
def commands() -> None:
    """Prove and refute the bounds of benign-overfitting theory.

    A TARGET is `all`, an id such as lemma-41 or 41, a .py file or a folder.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Jobs are the unit of parallel work, and small matrices are slower on threads.
    if "explore" not in sys.argv[1:2]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A run holds millions of cached terms, which the collector would walk again and again.
    gc.set_threshold(50_000, 20, 100)
    commands()
