from sympy import And, Indexed, Rational, exp, sqrt

from benign_sym import Statement
from benign_sym.classification import (
    Diamond,
    Lambda,
    N,
    tail,
    tail_noise,
    tail_signal,
    tail_squares,
)
from benign_sym.notation import define, eig, k, lam, mu, n, real
from benign_sym.random_data.regularization import lam_prime, tail_spread, tight_bound

b = real("b")


def geometric(ratio):
    return ratio / (1 - ratio)


head = {eig: 2 * b, mu: 4 * sqrt(b / k)}
# Past k, eig[i] = decay^(i - k) and mu[i]^2 = 16 b 2^-(i - k), without end.
decay = exp(-1 / (b * n))
tails = {
    eig[k + 1]: decay,
    tail: geometric(decay),
    tail_squares: geometric(decay**2),
    tail_signal: 16 * b * geometric(Rational(1, 2)),
    tail_noise: 16 * b * geometric(decay / 2),
}
C = define("C", b ** Rational(1, 4))
negative = -(1 - 1 / C) * tail


def at(ridge, term):
    """The term in this example. Once the tail is summed, the entries left are the head's."""
    term = term.subs(lam, ridge).xreplace(tails)
    return term.xreplace({entry: head[entry.base] for entry in term.atoms(Indexed)})


corollary = Statement(
    "corollary-54",
    given={
        "b is large": b >= 2,
        "few spikes": And(1 <= k, k < n),
        "any ridge that is not negative": lam_prime >= 0,
    },
    claims={
        "a negative ridge wins": 3 * at(negative, tight_bound) >= C * at(lam_prime, tight_bound),
        "its tail is heavy": at(negative, Lambda >= C * tail_spread),
        "its signal is strong": at(negative, N >= sqrt(n) * Diamond),
    },
    title="Negative regularization is optimal: an exponential tail",
    source="Tsigler (2024), section 3.6",
    note="The sizes are beyond any feasible draw, so this is checked on the thesis's deterministic "
    "bound, which Theorem 45 ties to the quantile α up to a constant factor. The proof's negative "
    "λ, which divides Λ by C, beats every λ' ≥ 0 by a factor that grows with b, and so outgrows "
    "that constant. The other two claims show that Theorem 45 applies there for large a and b. The "
    "claims hold at a = 1 for every b ≥ 2, so they have no unnamed constant; the factor C/3 is "
    "above 1 once b > 81. The infinite tail enters through its geometric sums.",
)
