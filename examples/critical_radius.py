from sympy import Min, Rational, Sum, sqrt

from benign_sym import Statement
from benign_sym.notation import eig, i, k, n, p, real

r, tail = real("r"), Sum(eig[i], (i, k + 1, p))
complexity = sqrt(Sum(Min(r, eig[i]), (i, 1, p)) / n)
lemma = Statement(
    "critical-radius",
    given={"positive": r > 0, "below the fixed point": r <= complexity},
    claims=r <= k / n + sqrt(tail / n),
    title="The fixed point of the local Rademacher complexity of a kernel class",
    source="Bartlett, Bousquet and Mendelson (2005), Local Rademacher complexities",
)

# False at k = 0, at a fixed point above the whole spectrum.
twin = lemma.variant("critical-radius-twin", claims=r <= k / n + Rational("0.999") * sqrt(tail / n))
