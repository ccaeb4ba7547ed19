from sympy import Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, p

trace = Sum(eig[i], (i, 1, p))
product = trace * Sum(1 / eig[i], (i, 1, p))

bound = Statement(
    "trace-times-inverse-trace",
    claims=product <= p**2 * (eig[1] + eig[p]) ** 2 / (4 * eig[1] * eig[p]),
    title="The trace times the trace of the inverse, by the condition number",
    note="Feature: Kantorovich.",
)

# False with half of the spectrum at each end.
twin = bound.variant(
    "trace-times-inverse-trace-twin",
    claims=product <= p**2 * (eig[1] + eig[p]) ** 2 / (Rational("4.004") * eig[1] * eig[p]),
)
