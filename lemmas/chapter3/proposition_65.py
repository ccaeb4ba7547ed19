from sympy import And, Eq, Implies, Rational, floor, pi, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import DeltaV, Diamond, N, V
from benign_sym.notation import ForAll, Tends, eig, equivalent, i, k, lam, mu, n, p, real

q, r, s, c, t, tau, delta = map(real, ["q", "r", "s", "c", "t", "tau", "delta"])
bound = (N - c * t * Diamond) / (sqrt(V + t**2 * DeltaV) + sqrt(n) * Diamond)
simpler = N / (sqrt(V) + sqrt(n) * Diamond)
phase = 2 * q + 2 * r - 1 - s

given = {
    "r and s": And(0 <= r, r < 1, 1 < s),
    "q below s - r": q < s - r,
    "dimension": Eq(p, floor(n**s)),
    "spikes": Eq(k, floor(n**r)),
    "head": ForAll(Eq(eig[i], n ** (s - q - r)), (i, 1, k)),
    "tail": ForAll(Eq(eig[i], (1 - n**-q) / (1 - n ** (r - s))), (i, k + 1, p)),
    "signal": And(Eq(mu[1], sqrt(2 * eig[1] / pi)), ForAll(Eq(mu[i], 0), (i, 2, p))),
    "no ridge": Eq(lam, 0),
    "t is a power of n": Eq(t, tau * n**delta),
    "t is small": t < n ** (Rational("0.499") * r),
}
implicit = {"the tail is not zero": q > 0}
t_drops_out = {"t drops out": equivalent(bound, simpler)}

printed_value = Statement(
    "proposition-65-critical-value-as-printed",
    given={**given, "t is not negative": t >= 0},
    implicit=implicit,
    claims={"critical": Implies(Eq(phase, 0), Tends(simpler, 1 / sqrt(2 * pi)))},
)
printed_range = Statement(
    "proposition-65-range-of-t-as-printed", given=given, implicit=implicit, claims=t_drops_out
)

proposition = printed_value.variant(
    "proposition-65",
    claims={
        **t_drops_out,
        "weak spikes": Implies(phase > 0, Tends(simpler, 0)),
        "critical": Implies(Eq(phase, 0), Tends(simpler, 2 / (pi + sqrt(2 * pi)))),
        "strong spikes": Implies(phase < 0, Tends(simpler, sqrt(2 / pi))),
    },
    errata=[
        Erratum(
            printed_value,
            "The critical limit is 2/(π + √(2π)) = 0.354094, and not 1/√(2π) = 0.398942.",
        ),
        Erratum(printed_range, "Negative t of any size is allowed, and does not drop out."),
    ],
    title="The phase transition of the bi-level ensemble",
    source="Tsigler (2024), section 3.7",
    note="p and k are rounded down. At q = 0, which is printed as allowed, the tail and Λ are "
    "zero. The claims are checked for t = τ n^δ.",
)
