from sympy import Implies, exp, log, sqrt

from benign_sym import Statement
from benign_sym.notation import define, real

eta, t = real("eta"), real("t")
norm = define("‖ξ‖", 1 / sqrt(log(1 + 1 / eta)), latex=r"\|\xi\|_{\psi_2}")
sigma_eta = define("sigma_eta", 1 / sqrt(log((3 + 1 / eta) / 2)))


def moment(if_nonzero, if_zero, scale):
    """E exp(X²/scale²), where X takes one value if ξ = ±1 and another if ξ = 0."""
    return eta * exp(if_nonzero**2 / scale**2) + (1 - eta) * exp(if_zero**2 / scale**2)


lemma = Statement(
    "lemma-90",
    implicit={"eta is positive": eta > 0, "eta is a probability": eta <= 1},
    claims={
        "the norm of xi is no larger": Implies(t >= norm, moment(1, 0, t) <= 2),
        "the norm of xi is no smaller": Implies((t > 0) & (t < norm), moment(1, 0, t) > 2),
        "xi against sigma": norm <= sigma_eta,
        "centred square against sigma": moment(1 - eta, -eta, sigma_eta) <= 2,
    },
    hints=[
        Implies(t >= norm, 1 / t**2 <= log(1 + 1 / eta)),
        Implies((t > 0) & (t < norm), 1 / t**2 > log(1 + 1 / eta)),
        log((3 + 1 / eta) / 2) <= log(1 + 1 / eta),
        exp(eta**2 / sigma_eta**2) <= 1 + eta * (1 + eta) / 2,
    ],
    title="Sub-Gaussian norms of the label noise",
    source="Tsigler (2024), appendix B.2",
    note="ξ is 1 or -1 with probability η/2 each, and otherwise 0. The sub-Gaussian norm of X is "
    "the least t > 0 with E exp(X²/t²) ≤ 2; the expectations are written out.",
)
