from sympy import And, Eq, Implies, Sum, exp, log, oo

from benign_sym import Statement
from benign_sym.notation import (
    ForAll,
    Tends,
    define,
    i,
    infinite_spectrum,
    integer,
    k,
    n,
    p,
    real,
    sequence,
)

# The theorem does not ask for a non-increasing order, which `eig` would bring.
a, j, l = sequence("a", nonnegative=True), integer("j"), integer("l")
alpha, beta, q, u_0, slope = map(real, ["alpha", "beta", "q", "u_0", "slope"])


def r(cut):
    return define("r", Sum(a[i], (i, cut + 1, p)) / a[cut + 1], cut)


def from_ranks(u, place):
    """The printed formula, with its product written as the exponential of a sum."""
    return exp(Sum(log(1 - 1 / u(j)), (j, 0, place - 2))) / u(place - 1)


def u(place):
    return u_0 + slope * place


def entries(formula):
    return ForAll(Eq(a[i], formula), (i, 1, p))


summable = {
    "power law": And(entries(i**-alpha), alpha > 1),
    "logarithmic": And(entries(1 / (i * log(i + 1) ** beta)), beta > 1),
    "rising, then geometric": And(entries(i * q**i), q > 0, q < 1),
}
properties = {
    "r is above 1": r(k) > 1,
    "the sum of 1/r diverges": Tends(Sum(1 / r(l), (l, 0, n)), oo),
    "r determines the sequence": Eq(a[k + 1] / Sum(a[i], (i, 1, p)), from_ranks(r, k + 1)),
}

theorem = Statement(
    "theorem-12",
    given={"an infinite sequence": infinite_spectrum},
    claims={
        **{
            name: And(*(Implies(family, holds) for family in summable.values()))
            for name, holds in properties.items()
        },
        "any ranks occur": Implies(
            And(entries(from_ranks(u, i)), u_0 > 1, slope >= 0), Eq(r(k), u(k))
        ),
    },
    title="Which sequences of effective ranks are possible",
    source="Tsigler (2024), section 2.3",
    note="The theorem is about every summable sequence. It is checked on the three families "
    "shown, and its converse on ranks that grow linearly.",
)
