"""Proves and refutes the bounds of benign-overfitting theory, in every dimension."""

import lazy_loader

__version__ = "0.1.0"

# Loaded on first use, so that `--help` does not wait for sympy.
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "errors": ["InputError"],
        "language.statement": ["Erratum", "Statement"],
        "language.load": ["load"],
        "api": ["check", "compare", "sharpen", "verify"],
        "data.spectrum": ["Spectrum"],
        "data.simulate": ["simulate"],
        "exploration": ["explore"],
        "report.evaluated": ["evaluate_at", "sweep"],
        "ridge": ["solve_ridge"],
    },
)
