from sympy import Sum

from benign_sym import Statement
from benign_sym.notation import ForAll, eig, i, k, p

tail = Sum(eig[i], (i, k + 1, p))
lemma = Statement(
    "power-law-tail",
    given={"capacity": ForAll(eig[i] <= i**-2, (i, 1, p)), "a head": k >= 1},
    claims=tail <= 1 / k,
    title="The tail of a spectrum with polynomial decay",
    source="Zhang, Duchi and Wainwright (2015), Divide and conquer kernel ridge regression",
)

# The integral is started one step late. False from p = 7.
twin = lemma.variant("power-law-tail-twin", claims=tail <= 1 / (k + 1))
