from sympy import Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, p

df = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


bound = Statement(
    "negative-ridge-df",
    given=[lam > -eig[p], lam < 0],
    claims=df > p - lam * Sum(1 / eig[i], (i, 1, p)),
    title="A negative ridge adds more degrees of freedom than its first-order term",
    note="Feature: equalities, signs and strict goals.",
)

# False only at lam = 0.
twin = bound.variant("negative-ridge-df-twin", given=[lam > -eig[p], lam <= 0])
