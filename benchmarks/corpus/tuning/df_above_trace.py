from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

trace = Sum(eig[i], (i, 1, p))
df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


bound = Statement(
    "df-above-trace",
    given=[lam > 0],
    claims=df >= trace / (lam + eig[1]),
    title="Degrees of freedom are at least the trace over the largest shifted eigenvalue",
    note="Feature: degrees of freedom.",
)

# False on a flat spectrum.
twin = bound.variant("df-above-trace-twin", claims=df >= trace / (lam + Rational("0.999") * eig[1]))
