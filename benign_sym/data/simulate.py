"""`simulate`: the exact risk of ridge on random data, one number for each draw."""

from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from benign_sym import limits
from benign_sym.data.arguments import floats, number, whole
from benign_sym.data.entries import Entries, distribution
from benign_sym.data.models import Mixture, Regression
from benign_sym.data.spectrum import Spectrum
from benign_sym.errors import InputError

_BLAS = ThreadpoolController()
_SIGNAL = {"variance": None, "bias": "theta", "margin": "mu", "error": "mu"}


class Runs:
    """Each quantity is computed on first use. It has a row a draw, and a column a lam if many."""

    def __init__(
        self,
        regression: Regression,
        mixture: Mixture | None,
        has_theta: bool,
        shape: Any,
        seed: int,
    ) -> None:
        self._regression, self._mixture, self._shape, self._seed = regression, mixture, shape, seed
        self._given = {None: True, "theta": has_theta, "mu": mixture is not None}
        self._found: dict[str, np.ndarray] = {}

    @property
    def variance(self) -> np.ndarray:
        """V of (2.2): the excess risk that noise of variance 1 causes."""
        return self.compute("variance")["variance"]

    @property
    def bias(self) -> np.ndarray:
        """B of (2.2): the excess risk without noise. Its draws are those of `variance`."""
        return self.compute("bias")["bias"]

    @property
    def margin(self) -> np.ndarray:
        """mu'w / |w|_Sigma, for the ridge classifier w."""
        return self.compute("margin")["margin"]

    @property
    def error(self) -> np.ndarray:
        """The chance that w puts a new point in the wrong cluster."""
        return self.compute("error")["error"]

    def compute(self, *names: str) -> dict[str, np.ndarray]:
        """Several quantities from one pass over the draws, which is cheaper than one by one."""
        for name in names:
            if name not in _SIGNAL:
                raise InputError(f"There is no {name!r}: ask for {', '.join(_SIGNAL)}.")
            if not self._given[_SIGNAL[name]]:
                raise InputError(f"The {name} needs a signal: pass {_SIGNAL[name]}= to simulate.")
        missing = set(names) - self._found.keys()
        if wanted := missing & {"variance", "bias"}:
            self._run(self._regression, wanted)
        if self._mixture and (wanted := missing & {"margin", "error"}):
            self._run(self._mixture, wanted | {"margin"})
        return {name: self._found[name] for name in names}

    def _run(self, model: Regression | Mixture, wanted: set[str]) -> None:
        rng = np.random.default_rng(self._seed)
        tables = {name: np.empty((self._shape[0], len(model.lams))) for name in wanted}
        # numpy and scipy each bring a pool of threads, and on small matrices the two only fight.
        with _BLAS.limit(limits=1 if min(model.design.n, model.design.columns) < 1000 else None):
            for draw in range(self._shape[0]):
                for name, values in model.draw(rng, wanted).items():
                    tables[name][draw] = values
        self._found = {name: t.reshape(self._shape) for name, t in tables.items()} | self._found

    def __repr__(self) -> str:
        offered = ", ".join(name for name, signal in _SIGNAL.items() if self._given[signal])
        return f"Runs({self._shape[0]} draws of {offered})"


def simulate(
    spectrum: Spectrum | Any,
    n: int,
    lam: Any = 0,
    draws: int = 200,
    seed: int = 0,
    *,
    theta: Any = None,
    mu: Any = None,
    eta: float = 0,
    entries: Entries | str = "gaussian",
) -> Runs:
    """Ridge on `draws` samples of n points, whose covariance has this spectrum.

    `lam` is a number or a list, of either sign; all its values see the same draws. `theta` gives
    the regression a signal. `mu` gives the mixture its centres, and `eta` flips its labels. Each
    signal is one number, one for each block or coordinate, or {i: entry} with i counted from 1.
    """
    spectrum = spectrum if isinstance(spectrum, Spectrum) else Spectrum.from_eigenvalues(spectrum)
    n, lams = spectrum.sample_size(n), floats(lam, "lam")
    draws = whole(draws, "draws", 1, limits.SIMULATED_NUMBERS // lams.size)
    seed, eta = whole(seed, "seed", 0, 2**128), number(eta, "eta", 0, 1)
    if eta and mu is None:
        raise InputError("eta flips the labels of the mixture, which needs its centre: pass mu=.")
    common = (n, lams.ravel(), distribution(entries))
    blocks, signals = spectrum.aligned(theta=0 if theta is None else theta)
    regression, mixture = Regression(blocks, signals["theta"], *common), None
    if mu is not None:
        blocks, signals = spectrum.aligned(mu=mu)
        mixture = Mixture(blocks, signals["mu"], *common, eta)
    return Runs(regression, mixture, theta is not None, (draws, *lams.shape), seed)
