from sympy import Rational, Sum, floor

from benign_sym import Statement
from benign_sym.notation import eig, i, p

trace = Sum(eig[i], (i, 1, p))
lower_half = Sum(eig[i], (i, floor(p / 2) + 1, p))

bound = Statement(
    "lower-half",
    claims=lower_half <= trace * (p + 1) / (2 * p),
    title="The lower half of the spectrum holds about half of the trace at most",
    note="Feature: floor.",
)

# False for odd p on a flat spectrum.
twin = bound.variant(
    "lower-half-twin", claims=lower_half <= trace * (p + Rational("0.99")) / (2 * p)
)
