"""What is explored: a spectrum, a sample size, a ridge parameter and perhaps a signal."""

import inspect
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from benign_sym.data.read import read_column
from benign_sym.data.spectrum import Spectrum
from benign_sym.errors import InputError

FAMILIES: dict[str, Any] = {
    "flat": Spectrum.flat,
    "spiked": Spectrum.spiked,
    "bilevel": Spectrum.bilevel,
    "power-law": Spectrum.power_law,
    "exponential": Spectrum.exponential,
}


@dataclass(frozen=True)
class Problem:
    """`signals` may hold "theta" and "mu", each with one entry for each block of the spectrum."""

    spectrum: Spectrum
    signals: dict[str, np.ndarray]
    n: int
    lam: float
    eta: float

    def grouped(self, starts: np.ndarray) -> "Problem":
        """Runs of blocks joined into one, with the same trace and the same length of signal."""
        values, counts = self.spectrum.values, self.spectrum.counts
        starts = np.unique(starts[starts < len(values)])
        sizes = np.add.reduceat(counts, starts)
        shares = counts / np.repeat(sizes, np.diff(starts, append=len(values)))
        # Rounding must not move a mean out of its run, which would spoil ties and the order.
        lowest = np.minimum.reduceat(values, starts)
        means = np.clip(np.add.reduceat(values * shares, starts), lowest, values[starts])
        signals = {
            name: np.hypot.reduceat(np.abs(entries) * np.sqrt(shares), starts)
            for name, entries in self.signals.items()
        }
        return replace(self, spectrum=Spectrum(means, sizes), signals=signals)


def as_spectrum(source: Any, n: int) -> Spectrum:
    """From a Spectrum, eigenvalues, a file, or a family such as "power-law:p=1000,alpha=2"."""
    if isinstance(source, Spectrum):
        return source
    if not isinstance(source, str | Path):
        return Spectrum.from_eigenvalues(source)
    name, _, settings = str(source).rstrip(")").replace("(", ":").partition(":")
    family = {key.replace("-", ""): key for key in FAMILIES}.get(re.sub("[-_]", "", name.lower()))
    if os.path.exists(source):
        return Spectrum.from_file(source)
    if family:
        return _family(family, settings, n)
    forms = "\n  ".join(map(_form, FAMILIES))
    raise InputError(f"{source} is no file and no family. The families are\n  {forms}")


def as_signal(source: Any, name: str) -> Any:
    """Text is a file, numbers such as "1,0,0.5", or single entries such as "1=2,5=0.5"."""
    if not isinstance(source, str | Path):
        return source
    if os.path.exists(source):
        column = read_column(source)
        if column.counts is not None:
            raise InputError(f"{source}: give {name} as one column, with no counts.")
        return column.values
    try:
        if "=" in str(source):
            return {int(i): entry for i, entry in _settings(str(source)).items()}
        return np.squeeze([float(entry) for entry in str(source).split(",")])
    except ValueError:
        raise InputError(
            f"{name} is {source}, which is no file. Give a file, numbers such as 1,0,0.5, or "
            "single entries such as 1=2,5=0.5."
        ) from None


def _family(name: str, settings: str, n: int) -> Spectrum:
    signature = inspect.signature(FAMILIES[name])
    try:
        given = {"n": n} if "n" in signature.parameters else {}
        arguments = signature.bind(**given | _settings(settings))
    except (TypeError, ValueError):
        raise InputError(f"Write this family as {_form(name)}, with a number for each _.") from None
    return FAMILIES[name](*arguments.args, **arguments.kwargs)


def _settings(text: str) -> dict[str, float]:
    pairs = [item.split("=") for item in text.split(",")]
    settings = {key.strip(): float(value) for key, value in pairs}
    if len(settings) < len(pairs):
        raise ValueError("a name is repeated")
    return settings


def _form(name: str) -> str:
    parameters = [x for x in inspect.signature(FAMILIES[name]).parameters.values() if x.name != "n"]
    settings = (f",{x.name}=_" if x.default is x.empty else f"[,{x.name}=_]" for x in parameters)
    return f"{name}:{''.join(settings)[1:]}"
