from sympy import Rational, Sum, oo, pi, sqrt

from benign_sym import Statement
from benign_sym.notation import i, lam

dimension = Sum(i**-2 / (i**-2 + lam), (i, 1, oo))
lemma = Statement(
    "effective-dimension",
    given=[lam > 0],
    claims=dimension <= pi / (2 * sqrt(lam)),
    title="The effective dimension of the infinite spectrum 1/i²",
    source="Sutherland (2017), Fixing an error in Caponnetto and de Vito (2007)",
)

# False only for lam below 1e-5.
twin = lemma.variant(
    "effective-dimension-twin", claims=dimension <= Rational("0.999") * pi / (2 * sqrt(lam))
)
