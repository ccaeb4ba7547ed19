"""Proofs for every dimension: a trusted kernel, and an untrusted search for its certificates."""

import lazy_loader

# Loaded on first use, so that checking a certificate loads no solver.
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "trusted.kernel": ["accepts"],
        "search": ["Attempt", "find_certificate"],
        "explanation": ["Step", "explain"],
    },
)
