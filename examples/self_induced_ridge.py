from sympy import Eq, Rational, Sum

from benign_sym import Statement
from benign_sym.notation import eig, i, lam, n, p, real

kappa = real("kappa")
df, trace = Sum(eig[i] / (eig[i] + kappa), (i, 1, p)), Sum(eig[i], (i, 1, p))
lemma = Statement(
    "self-induced-ridge",
    given={"positive": kappa > 0, "fixed point": Eq(lam, kappa * (1 - df / n))},
    claims={"lower": lam <= kappa, "upper": kappa <= lam + trace / n},
    title="Sampling adds at most trace/n to the ridge parameter",
    source="Bach (2024), High-dimensional analysis of double descent for linear regression with "
    "random projections",
)

# False when kappa is far above the spectrum.
twin = lemma.variant("self-induced-ridge-twin", claims=kappa <= lam + Rational("0.999") * trace / n)
