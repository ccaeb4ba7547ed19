from sympy import Max, Min, Sum, floor

from benign_sym import Statement
from benign_sym.notation import define, eig, i, n, p, real
from benign_sym.regression import effective_dimension

c = real("c")
cut = floor(n / c)
tail = Sum(eig[i], (i, cut + 1, p))
lam = define("lam", c * n * eig[cut] + 2 * tail)
d = effective_dimension(lam / n)

lemma = Statement(
    "lemma-29",
    given={"c is positive": c > 0, "n is large": n >= c**2 + c},
    implicit={"the cut is inside the spectrum": cut <= p},
    claims={"d is of order n": d >= n / (2 * Max(2, (c + 1) ** 2))},
    hints=[
        (c + 1) * cut >= n,
        d >= (cut * eig[cut] + tail) / (eig[cut] + lam / n),
        d >= Min(cut / (c + 1), n / 2),
    ],
    title="Corollary 28 reaches an effective dimension of order n",
    source="Tsigler (2024), section 2.7",
)
