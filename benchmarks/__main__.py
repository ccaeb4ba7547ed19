"""Measures each job beside its baseline: `python -m benchmarks [GROUP...]`."""

from importlib import import_module

import click
from threadpoolctl import threadpool_limits

GROUPS = ("ridge", "simulate", "corpus", "catalogue")


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
def main(groups: tuple[str, ...]) -> None:
    """Print the table of benchmarks, with one BLAS thread. Exits 1 if two answers disagree."""
    modules = [import_module(f"benchmarks.{group}_rows") for group in groups or GROUPS]
    print("| job | baseline | ours, s | theirs, s | ratio | target | same answer |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    agree = True
    with threadpool_limits(1):
        for row in (row for module in modules for row in module.rows()):
            target = f"{row.target:g}x" + ", missed" * (row.ratio < row.target)
            figures = f"{row.ours:.3g} | {row.theirs:.3g} | {row.ratio:.1f}x | {target}"
            print(
                f"| {row.job} | {row.baseline} | {figures} | {'yes' if row.agree else 'NO'} |",
                flush=True,
            )
            agree &= row.agree
    raise SystemExit(not agree)


main()
