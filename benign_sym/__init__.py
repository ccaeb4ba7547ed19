"""Proves and refutes the bounds of benign-overfitting theory, in every dimension."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use, so that `--help` does not wait for sympy.
_HOMES = {
    "InputError": "errors",
    "Statement": "language.statement",
    "Erratum": "language.statement",
    "load": "language.load",
    "check": "api",
    "compare": "api",
    "sharpen": "api",
    "verify": "api",
    "Spectrum": "data.spectrum",
    "simulate": "data.simulate",
    "explore": "exploration",
    "evaluate_at": "report.evaluated",
    "sweep": "report.evaluated",
    "solve_ridge": "ridge",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
