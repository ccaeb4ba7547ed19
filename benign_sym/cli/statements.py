"""The commands that take statements."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from benign_sym.language.load import Loaded

_targets = click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
_json = click.option("--json", "as_json", is_flag=True, help="Write JSON to stdout.")


def _search_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option("--seed", default=0, help="Another seed searches other points."),
        click.option("--effort", default=1.0, help="Multiplies every budget.  [default: 1]"),
        click.option("--jobs", type=int, help="Local processes.  [default: all cores, if it pays]"),
        click.option("--scheduler", metavar="ADDRESS", help="Run the jobs on this Dask cluster."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _load(targets: Sequence[str]) -> "Loaded":
    """Report each target that does not load, and go on with the others."""
    from benign_sym.cli.console import complain
    from benign_sym.language.load import load_targets

    loaded = load_targets(targets)
    for error in loaded.errors:
        complain(error)
    return loaded


@click.command()
@_targets
@_json
@click.option("--html", metavar="FILE", help="Also write a self-contained report.")
@click.option(
    "--require",
    type=click.Choice(["proved", "tested"]),
    default="tested",
    help="Exit 1 on anything weaker.",
)
@click.option("--ablate", is_flag=True, help="Check again without each hypothesis.")
@click.option("--resume", metavar="FILE", help="Keep finished work here, and reuse it.")
@_search_options
def check(
    targets: Sequence[str], as_json: bool, html: str | None, require: str, **options: Any
) -> None:
    """Prove, refute or test statements.

    Exits 0 if each is proved or tested and each erratum is shown again, 1 if not, 2 on bad input.
    """
    from benign_sym.cli.console import progress, write
    from benign_sym.files import check_writable, write_atomically
    from benign_sym.report.terminal import run_lines
    from benign_sym.report.views import saved_run
    from benign_sym.results import Settings, Verdict
    from benign_sym.run.jobs import Workers, check_statements
    from benign_sym.run.saved import to_json

    settings = Settings(options["seed"], options["effort"])
    if html is not None:
        check_writable(html)
    loaded = _load(targets)
    with progress("checking") as update:
        workers = Workers(options["jobs"], options["scheduler"], update)
        results = check_statements(
            loaded.statements, settings, workers, options["ablate"], options["resume"]
        )
    pairs = list(zip(loaded.statements, results, strict=True))
    if as_json:
        print(to_json(saved_run(results, settings, loaded.errors)))
    elif results:
        write(run_lines(pairs))
    if html is not None and results:
        from benign_sym.report.html import page

        write_atomically(html, page(pairs, settings, loaded.errors))
    passed = all(each.meets(Verdict(require)) for each in results)
    sys.exit(2 if loaded.errors else 0 if passed else 1)


@click.command(name="list")
@click.argument("targets", metavar="[TARGET...]", nargs=-1)
@_json
def list_catalogue(targets: Sequence[str], as_json: bool) -> None:
    """List the catalogue, or the statements of some targets."""
    import json

    from benign_sym.cli.console import write
    from benign_sym.report.terminal import line

    loaded = _load(targets or ["all"])
    width = max((len(statement.id) for statement in loaded.statements), default=0)
    if as_json:
        rows = [
            {"id": s.id, "title": s.title, "claims": list(s.claims), "errata": len(s.errata)}
            for s in loaded.statements
        ]
        print(json.dumps({"format": 1, "statements": rows}))
    else:
        write(
            line(
                0,
                (s.id.ljust(width), "bold"),
                f"  {s.title}",
                ("  (erratum)" * bool(s.errata), "dim"),
            )
            for s in loaded.statements
        )
    sys.exit(2 if loaded.errors else 0)


@click.command()
@_targets
@click.option("--proof", is_flag=True, help="Check it, and print the proof of each claim.")
@_json
@_search_options
def show(targets: Sequence[str], proof: bool, as_json: bool, **options: Any) -> None:
    """Print a statement with its hypotheses, definitions and errata."""
    import json

    from benign_sym.cli.console import write
    from benign_sym.report.terminal import line, proof_lines, statement_lines
    from benign_sym.report.words import outline
    from benign_sym.results import Settings

    if proof and as_json:
        raise click.UsageError("--proof prints text; `check --json` saves the certificates")
    loaded = _load(targets)
    if as_json:
        print(json.dumps({"format": 1, "statements": list(map(outline, loaded.statements))}))
    for statement in loaded.statements * (not as_json):
        write(statement_lines(statement))
        if proof:
            from benign_sym.run.jobs import Workers, check_statements

            settings, workers = (
                Settings(options["seed"], options["effort"]),
                Workers(options["jobs"], options["scheduler"]),
            )
            [result] = check_statements([statement.variant(statement.id)], settings, workers)
            write(proof_lines(statement, result))
        write([line(0)])
    sys.exit(2 if loaded.errors else 0)


@click.command()
@click.argument("run", metavar="RUN.json")
@click.argument("targets", metavar="[TARGET...]", nargs=-1)
def verify(run: str, targets: Sequence[str]) -> None:
    """Replay the proofs and counterexamples of `check --json`, with no search.

    Ids that no TARGET defines are looked up in the catalogue. Exits 1 if one is not borne out.
    """
    from benign_sym.cli.console import write
    from benign_sym.report.terminal import replay_lines
    from benign_sym.run.saved import replay_run

    loaded = _load(targets)
    if loaded.errors:
        sys.exit(2)
    replays = replay_run(run, loaded.statements)
    write(replay_lines(replays))
    sys.exit(1 if any(each.fault for each in replays) else 0)


@click.command()
@_targets
@_json
@_search_options
def sharpen(targets: Sequence[str], as_json: bool, **options: Any) -> None:
    """Find the best constant of each inequality."""
    from benign_sym.cli.console import progress, write
    from benign_sym.report.terminal import sharp_lines
    from benign_sym.results import FORMAT, Settings, SharpRun
    from benign_sym.run.jobs import Workers, sharpen_statements
    from benign_sym.run.saved import to_json

    settings, loaded = Settings(options["seed"], options["effort"]), _load(targets)
    with progress("sharpening") as update:
        workers = Workers(options["jobs"], options["scheduler"], update)
        results = sharpen_statements(loaded.statements, settings, workers)
    if as_json:
        print(to_json(SharpRun(FORMAT, settings.seed, results, loaded.errors)))
    else:
        write(text for result in results for text in sharp_lines(result))
    sys.exit(2 if loaded.errors else 0)
