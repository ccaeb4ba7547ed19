"""The `explore` command."""

import click


@click.command()
@click.argument("spectrum")
@click.option("--n", "-n", type=int, required=True, help="The number of training points.")
@click.option("--lam", type=float, default=0, help="The ridge parameter, of either sign.")
@click.option("--theta", metavar="SIGNAL", help="Regression coefficients: adds the bias.")
@click.option("--mu", metavar="SIGNAL", help="A cluster's centre: adds the margin and the error.")
@click.option("--eta", type=float, default=0, help="The chance that a label is flipped.")
@click.option("--features", is_flag=True, help="SPECTRUM is a .npy with an observation a row.")
@click.option(
    "--entries",
    default="gaussian",
    help="gaussian (default), rademacher, sparse, student, sphere or scaled-rows.",
)
@click.option("--precision", default=0.005, show_default=True, help="Standard error over mean.")
@click.option("--seed", default=0)
@click.option("--json", "as_json", is_flag=True, help="Print JSON only.")
@click.option("--plot", metavar="FILE", help="Draw the lam path, as .png, .pdf or .svg.")
def explore(
    spectrum: str,
    n: int,
    lam: float,
    theta: str | None,
    mu: str | None,
    eta: float,
    features: bool,
    entries: str,
    precision: float,
    seed: int,
    as_json: bool,
    plot: str | None,
) -> None:
    """Put the bounds beside exact ridge, for one spectrum.

    \b
    SPECTRUM is a text or .npy file of eigenvalues, or a family:
      flat:p=10000
      spiked:p=1e9,k=3,spike=1e8[,tail=1]
      bilevel:s=2,q=0.5,r=0.5
      power-law:p=100000[,alpha=1][,beta=0]
      exponential:p=10000[,tau=1][,floor=0]

    A SIGNAL is a file, one number for all coordinates, one for each block or coordinate
    (1,0,0.5), or single entries, counted from the largest eigenvalue (1=2,5=0.5).
    """
    import io
    import json
    from pathlib import Path

    from rich.console import Console

    from benign_sym import exploration, files
    from benign_sym.data.read import read_array
    from benign_sym.data.spectrum import Spectrum

    if plot is not None:
        if Path(plot).suffix.lower() not in (".png", ".pdf", ".svg"):
            raise click.BadParameter("end its name in .png, .pdf or .svg", param_hint="--plot")
        files.check_writable(plot)
    status = Console(stderr=True).status
    source = Spectrum.from_features(read_array(spectrum)) if features else spectrum
    found = exploration.explore(
        source, n, lam, theta=theta, mu=mu, eta=eta, entries=entries, precision=precision, seed=seed
    )
    with status("Simulating ridge"):
        text = json.dumps(found.to_dict(), indent=2, allow_nan=False) if as_json else repr(found)
    click.echo(text)
    if plot is not None:
        picture = io.BytesIO()
        with status("Simulating the lam path"):
            found.plot().savefig(picture, format=Path(plot).suffix.lower()[1:], dpi=130)
        files.write_atomically(plot, picture.getvalue())
        click.echo(f"Wrote {plot}", err=True)
