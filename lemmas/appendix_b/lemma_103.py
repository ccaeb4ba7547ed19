from sympy import Abs, Max, exp, sqrt

from benign_sym import Erratum, Statement
from benign_sym.classification import DeltaV, Diamond, Lambda, M, V
from benign_sym.notation import constant, k, n
from benign_sym.random_data import HEAVY_TAILED, P, Sigma, norm
from benign_sym.random_data.classification import (
    A,
    Delta_y,
    Q,
    eta,
    mu_perp,
    nu,
    sigma_eta,
    y,
    y_hat,
)
from benign_sym.random_data.classification import mu_vector as mu
from benign_sym.random_data.decomposition import L, c_B, events, form, t, tail_floor

c, c_y = constant("c", depends_on=[c_B, L]), constant("c_y")
spread = V + t**2 * DeltaV


def likely(event):
    return P(event, over=[y, y_hat]) >= 1 - c_y * exp(-(t**2) / 2)


def part_1(second):
    return likely(Max(Abs(form(nu, y)), Abs(form(second, y_hat))) <= c * t * Diamond)


garbled = Statement(
    "lemma-103-part-1-as-printed",
    given={
        "L exceeds 1": L > 1,
        "few flips": eta < 1 / c,
        "few spikes": k < n / c,
        "heavy tail": Lambda > tail_floor(c),
        "t is in range": (t > 0) & (t < sqrt(n) / c_y),
        "the events A and B": events,
    },
    implicit={"c_B is positive": c_B > 0, "labels may flip": eta > 0},
    claims={"part 1": part_1(mu)},
    data=HEAVY_TAILED,
)
strict = garbled.variant(
    "lemma-103-part-9-as-printed",
    claims={"part 9": norm(mu_perp, Sigma) < c * Lambda * Diamond / sqrt(n)},
)

lemma = garbled.variant(
    "lemma-103",
    claims={
        "part 1": part_1(nu),
        "part 2": likely(Abs(form(nu, Delta_y)) <= c * t * sigma_eta * Diamond),
        "part 3": likely(Abs(form(Delta_y, y)) <= c * sigma_eta * n / Lambda),
        "part 4": likely(form(y, y_hat) >= n / (c * Lambda)),
        "part 5, upper": likely(c * n / Lambda >= form(y, y)),
        "part 5, lower": likely(form(y, y) >= n / (c * Lambda)),
        "part 6": likely(norm(Q.T * A**-1 * Delta_y, Sigma) ** 2 <= c * sigma_eta**2 * spread),
        "part 7": likely(norm(Q.T * A**-1 * y, Sigma) ** 2 <= c * spread),
        "part 8, upper": c * M >= mu.T * mu_perp,
        "part 8, lower": mu.T * mu_perp >= M / c,
        "part 9": norm(mu_perp, Sigma) <= c * Lambda * Diamond / sqrt(n),
    },
    errata=[
        Erratum(garbled, "Part 1 has μ, of length p, where ν is meant.", kind="notation"),
        Erratum(strict, "Part 9 is strict, and so reads 0 < 0 at μ = 0.", kind="notation"),
    ],
    title="High probability bounds on the separate terms",
    source="Tsigler (2024), appendix B.7",
    note="Parts 8 and 9 hold no label, so they are stated for each Q in the two events. The Q "
    "tried are drawn from the laws named, and the event B is read as repaired in Lemma 39. The "
    "case η = 0, where σ_η is only a limit, is left out.",
)
