from sympy import Rational, Sum, floor

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

trace = Sum(eig[i], (i, 1, p))
many = floor(trace / lam)

bound = Statement(
    "few-above-level",
    given=[lam > 0, many < p],
    claims=eig[many + 1] < lam,
    title="At most trace/lam eigenvalues reach lam",
    note="Feature: floor.",
)

# False on a flat spectrum just below lam.
twin = bound.variant("few-above-level-twin", claims=eig[many + 1] < Rational("0.999") * lam)
