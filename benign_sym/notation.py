"""What a statement file imports, beside plain sympy."""

from benign_sym.language.symbols import (
    comparable,
    constant,
    define,
    eig,
    i,
    integer,
    k,
    lam,
    mu,
    n,
    p,
    real,
    sequence,
    theta,
)
from benign_sym.language.terms import First, ForAll, Largest

__all__ = [
    "First",
    "ForAll",
    "Largest",
    "comparable",
    "constant",
    "define",
    "eig",
    "i",
    "integer",
    "k",
    "lam",
    "mu",
    "n",
    "p",
    "real",
    "sequence",
    "theta",
]
