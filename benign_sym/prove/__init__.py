"""Proofs for every dimension: a trusted kernel, and an untrusted search for its certificates."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that checking a certificate loads no solver.
_HOMES = {
    "accepts": "trusted.kernel",
    "Attempt": "search",
    "find_certificate": "search",
    "Step": "explanation",
    "explain": "explanation",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
