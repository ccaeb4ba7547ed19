"""`explore`, and what it returns."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from benign_sym import limits
from benign_sym.data.arguments import number, whole
from benign_sym.data.design import TooLarge
from benign_sym.data.entries import Entries, distribution
from benign_sym.data.spectrum import Spectrum
from benign_sym.errors import InputError
from benign_sym.exploration import display, sampling
from benign_sym.exploration.hypotheses import Standing, standings
from benign_sym.exploration.problem import Problem, as_signal, as_spectrum
from benign_sym.exploration.theory import BOUNDS, RANKS, Theory, finite
from benign_sym.tables import to_frame

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PATH_PRECISION = 4  # times coarser than at the one lam


@dataclass(frozen=True)
class Comparison:
    """A bound beside the mean of simulated ridge. A "rate" holds up to a constant, taken as 1."""

    bound: float | None
    mean: float | None
    standard_error: float | None
    draws: int
    kind: str | None
    source: str | None


@dataclass(frozen=True, eq=False, repr=False)
class Exploration:
    """It displays itself. The simulations and the catalogue's hypotheses run on first use."""

    spectrum: Spectrum
    problem: Problem
    entries: Entries
    precision: float
    seed: int
    _obstacles: list[str] = field(default_factory=list)

    @cached_property
    def k_star(self) -> int | None:
        """The least k with Lambda > n * eig[k + 1]."""
        return self.theory.k_star(self.problem.lam)

    @cached_property
    def ranks(self) -> list[dict[str, Any]]:
        """r, R and rho of the whole spectrum, and of the tail past k*."""
        cuts = sorted({0, self.k_star or 0})
        return [{"k": k, **self.theory.values(RANKS, k, self.problem.lam)} for k in cuts]

    @cached_property
    def quantities(self) -> dict[str, Comparison]:
        """The variance; with theta, the bias; with mu, the margin and the classification error."""
        bounds = self.theory.bounds(self.problem.lam)
        found = self._measure(np.array([self.problem.lam]), self.precision)
        comparisons = {}
        for name in bounds | found:
            mean, error, draws = found.get(name) or ([np.nan], [np.nan], 0)
            label = ("rate", BOUNDS[name][1]) if name in bounds else (None, None)
            numbers = (bounds.get(name), finite(mean[0]), finite(error[0]), draws)
            comparisons[name] = Comparison(*numbers, *label)
        return comparisons

    @property
    def variance(self) -> Comparison:
        return self.quantities["variance"]

    @cached_property
    def results(self) -> list[Standing]:
        """The catalogue's results, with the hypotheses that hold and fail at k*, or else at 0."""
        return standings(self.problem, self.k_star or 0)

    @cached_property
    def path(self) -> dict[str, np.ndarray]:
        """Columns along the lam path, ready for `pandas.DataFrame`. Missing values are nan."""
        lams = lam_path(self.problem)
        bounds = [self.theory.bounds(lam) for lam in lams]
        columns = {"lam": lams}
        columns |= {f"{x}_bound": np.array([b[x] for b in bounds], dtype=float) for x in bounds[0]}
        for name, means in self._measure(lams, PATH_PRECISION * self.precision).items():
            columns |= {f"{name}_mean": means.mean, f"{name}_standard_error": means.standard_error}
        return columns

    @property
    def notes(self) -> list[str]:
        """What was done to the spectrum, and what limits the figures."""
        cautions = display.cautions(self)
        return [*self.spectrum.notes, *dict.fromkeys(self._obstacles), *cautions]

    def plot(self) -> "Figure":
        """Each bound and simulated ridge along the lam path."""
        from benign_sym.exploration.plot import plot_path  # matplotlib is slow to import

        return plot_path(self.path, self.problem)

    def to_dict(self) -> dict[str, Any]:
        """What `explore --json` prints."""
        problem = self.problem
        return {
            "format": 1,
            "seed": self.seed,
            "n": problem.n,
            "p": self.spectrum.p,
            "lam": problem.lam,
            "dropped": self.spectrum.dropped,
            "k_star": self.k_star,
            "effective_ranks": self.ranks,
            **{name: asdict(comparison) for name, comparison in self.quantities.items()},
            "summary": display.summary(self),
            "results": [asdict(standing) for standing in self.results],
            "notes": self.notes,
        }

    def to_pandas(self) -> Any:
        """One row for each quantity."""
        return to_frame(map(asdict, self.quantities.values())).set_axis(list(self.quantities))

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)

    @cached_property
    def theory(self) -> Theory:
        return Theory(self.problem)

    @cached_property
    def simulated(self) -> Problem:
        return sampling.coarsened(self.problem, self.entries)

    def _measure(self, lams: np.ndarray, precision: float) -> dict[str, sampling.Means]:
        try:
            return sampling.measure(self.simulated, lams, self.entries, precision, self.seed)
        except TooLarge as error:
            self._obstacles.append(f"Ridge was not simulated. {error}")
            return {}


def explore(
    spectrum: Any,
    n: int,
    lam: float = 0,
    *,
    theta: Any = None,
    mu: Any = None,
    eta: float = 0,
    entries: Entries | str = "gaussian",
    precision: float = 0.005,
    seed: int = 0,
) -> Exploration:
    """k*, the effective ranks, and each bound beside simulated ridge on n points.

    `spectrum` is a Spectrum, eigenvalues, a file, or a family such as "power-law:p=1000,alpha=2".
    `theta`, `mu`, `eta` and `entries` are those of `simulate`, and a signal may be a file too.
    `precision` is the standard error to aim for, as a share of the mean.
    """
    n = whole(n, "n", 1, limits.SAMPLE_SIZE)
    spectrum = as_spectrum(spectrum, n)
    lam, eta = number(lam, "lam", -1e250, 1e250), number(eta, "eta", 0, 1)
    if eta and mu is None:
        raise InputError("eta flips the labels of the mixture, which needs its centre: give mu.")
    if spectrum.values[0] > 1e250:
        raise InputError("The largest eigenvalue is past 1e250: rescale the spectrum and lam.")
    given = {name: x for name, x in {"theta": theta, "mu": mu}.items() if x is not None}
    blocks, signals = spectrum.aligned(**{name: as_signal(x, name) for name, x in given.items()})
    return Exploration(
        spectrum,
        Problem(blocks, signals, spectrum.sample_size(n), lam, eta),
        distribution(entries),
        number(precision, "precision", 1e-6, 1),
        whole(seed, "seed", 0, 2**64),
    )


def lam_path(problem: Problem) -> np.ndarray:
    """From safely above the first pole, through 0, to where ridge has shrunk everything."""
    values, counts, n = problem.spectrum.values, problem.spectrum.counts, problem.n
    ends = np.cumsum(counts)
    last_seen = values[np.searchsorted(ends, min(n, ends[-1]))]
    with np.errstate(all="ignore"):
        tails, squares = (
            np.cumsum((counts * (values / last_seen) ** j)[::-1])[::-1] for j in (1, 2)
        )
        # The Gram matrix of any tail is below XX', and has eigenvalues above about this.
        floor = max(0, np.nanmax(tails - 2 * np.sqrt(n * squares))) * last_seen
    unit = max(floor, n * last_seen / 10)
    top = np.clip(10 * n * values[0], 30 * unit, 1e6 * unit)
    positive = unit * np.sinh(np.linspace(0, np.arcsinh(3 * top / unit), 32)) / 3
    return np.unique([*np.linspace(-0.8 * floor, 0, 9), *positive, problem.lam]) + 0.0
