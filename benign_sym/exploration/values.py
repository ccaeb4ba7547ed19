"""The point that a user's spectrum and keywords describe."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np
from sympy import Basic

from benign_sym import limits
from benign_sym.data.arguments import floats, number
from benign_sym.data.spectrum import Spectrum
from benign_sym.errors import InputError
from benign_sym.evaluate import Point
from benign_sym.exploration.problem import as_signal, as_spectrum
from benign_sym.exploration.theory import decimal
from benign_sym.language.display import traits_of
from benign_sym.language.statement import Statement
from benign_sym.language.terms import (
    Constant,
    IntegerVariable,
    SequenceName,
    scalars_of,
    sequences_of,
)

_STANDING = {"n", "p", "k", "lam", "mu", "theta"}  # one set of values may serve many statements


class Entries(Sequence[Fraction]):
    """Floats that are read as exact numbers one at a time, since there may be millions."""

    def __init__(self, nearest: np.ndarray, fractions: Mapping[float, Fraction]) -> None:
        self.nearest, self._fractions = nearest, fractions

    def __len__(self) -> int:
        return len(self.nearest)

    def __getitem__(self, block: Any) -> Any:
        x = float(self.nearest[block])
        return self._fractions[x] if x in self._fractions else decimal(x)


def point_for(
    statement: Statement, relations: Sequence[Basic], spectrum: Any, given: Mapping[str, Any]
) -> Point:
    """With a value for each variable of the relations. Its entries are `Entries`."""
    scalars = [symbol for symbol in scalars_of(*relations) if symbol.name != "p"]
    labels = sequences_of(*relations)
    needed = [x.name for x in (*scalars, *labels) if x.name != "eig"]
    known = {x.name for x in (*statement.scalars, *sequences_of(*statement.relations))} - {"eig"}
    if unknown := given.keys() - known - _STANDING:
        raise InputError(f"{statement.id} takes no {min(unknown)}=; it takes {', '.join(needed)}")
    if missing := [name for name in needed if given.get(name) is None]:
        constants = [c.name for c in statement.constants if c.name in missing]
        hint = f". Its unnamed constants need values too, such as {''.join(constants[:1])}=1"
        listed = ", ".join(f"{name}=" for name in missing)
        raise InputError(f"{statement.id} needs {listed}{hint * bool(constants)}")
    values = {symbol.name: _scalar(symbol, given[symbol.name]) for symbol in scalars}
    signals = {x.name: as_signal(given[x.name], x.name) for x in labels if x.name != "eig"}
    if spectrum is not None:
        blocks = as_spectrum(spectrum, int(values.get("n", 1)))
    elif any(label.name == "eig" for label in labels):
        raise InputError(f"{statement.id} needs a spectrum: give it after the statement")
    else:
        blocks = Spectrum.flat(given.get("p") or _length(statement, relations, signals.values()))
    if given.get("p") not in (None, blocks.p):
        raise InputError(f"p is {given['p']}, and the spectrum has {blocks.p:,} eigenvalues")
    if "n" in values:
        blocks.sample_size(int(values["n"]))
    if not 0 <= values.get("k", 0) < blocks.p:
        raise InputError(f"k is {values['k']}: use one from 0 to p - 1 = {blocks.p - 1:,}")
    blocks, nearest = blocks.aligned(**signals)
    nearest["eig"], sources = blocks.values, {"eig": spectrum, **signals}
    for label in labels:
        _check_traits(label, nearest[label.name])
    entries: Any = {s: Entries(x, _fractions(s, sources[s])) for s, x in nearest.items()}
    return Point(values, tuple(blocks.counts.tolist()), entries)


def _scalar(symbol: Any, x: Any) -> Fraction:
    exact = _exact(x) if isinstance(x, Rational) else decimal(number(x, symbol.name))
    if isinstance(symbol, IntegerVariable) and exact.denominator != 1:
        raise InputError(f"{symbol.name} is {x}: use a whole number")
    if isinstance(symbol, Constant) and exact <= 0:
        raise InputError(f"{symbol.name} is {x}, and a constant is above 0")
    return exact


def _exact(x: Any) -> Fraction:
    return Fraction(int(x.numerator), int(x.denominator))


def _length(statement: Statement, relations: Sequence[Basic], signals: Iterable[Any]) -> int:
    for signal in signals:
        if not isinstance(signal, Mapping) and np.ndim(signal):
            return len(signal)
    if sequences_of(*relations) or any(symbol.name == "p" for symbol in scalars_of(*relations)):
        raise InputError(f"{statement.id} needs p=")
    return limits.DIMENSION  # so that any k is a cut


def _fractions(name: str, source: Any) -> dict[float, Fraction]:
    """The entries that were given as fractions or long integers, by their nearest float."""
    listed = list(source.values()) if isinstance(source, Mapping) else source
    listed = [listed] if isinstance(listed, Rational) else listed
    if isinstance(listed, str | Spectrum) or not isinstance(listed, Iterable):
        return {}
    array = np.asarray(listed)
    if array.dtype != object and abs(floats(array, name)).max() < 2**53:
        return {}
    found: dict[float, Fraction] = {}
    for x in listed:
        exact = _exact(x) if isinstance(x, Rational) else decimal(x)
        if found.setdefault(float(x), exact) != exact:
            raise InputError(f"two entries of {name} differ by less than float64 can tell")
    return found


def _check_traits(label: SequenceName, entries: np.ndarray) -> None:
    negative = label.sign != "any" and entries.min() < 0
    if negative or (label.decreasing and (np.diff(entries) > 0).any()):
        raise InputError(f"{label.name} must be {traits_of(label)}, from the largest eigenvalue on")
