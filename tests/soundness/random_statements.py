"""Random claims, each given to the prover and to the search, which must never both succeed.

A claim compares an expression with a copy made larger by steps that are right for positive,
decreasing terms in range. The terms often are not, so many claims are barely false or undefined.

    python tests/soundness/random_statements.py FIRST_SEED LAST_SEED
"""

import sys
from collections import Counter
from fractions import Fraction
from random import Random

import mpmath
from sympy import (
    Abs,
    Add,
    Eq,
    Indexed,
    Max,
    Min,
    Mul,
    Ne,
    Not,
    Or,
    Pow,
    Rational,
    S,
    Sum,
    exp,
    floor,
    log,
    sqrt,
)
from sympy.core.relational import Relational

from benign_sym import InputError, Statement, prove
from benign_sym.evaluate import Point, Undefined, mpmath_value
from benign_sym.language.terms import ranged
from benign_sym.notation import First, ForAll, Largest, eig, i, integer, k, lam, mu, n, p, sequence
from benign_sym.search import Hunt

j, m, a = integer("j"), integer("m"), sequence("a", nonnegative=True, decreasing=True)
TAIL = Sum(eig[i], (i, k + 1, p))
HYPOTHESES = [
    *[lam > 0, lam >= 0] * 3,
    *(k >= 1, k < n, n < p, k + 1 < p, lam + TAIL > n * eig[k + 1], lam + TAIL >= 0, eig[1] <= 1),
    *(Eq(k, 0), Ne(lam, 0), Or(lam >= 1, k >= 1), 1 / mu[1] > 0, sqrt(lam) <= n, eig[k] >= lam),
    *((k <= m) & (m <= p), ForAll(mu[i] >= 0, (i, 1, p)), ForAll(mu[i] > 0, (i, 1, k))),
    *(ForAll(eig[i] * i <= 1, (i, 1, p)), Not(ForAll(mu[i] <= 0, (i, k + 1, p)))),
]
RANGES = [(1, p), (1, k), (k + 1, p)] * 4
RANGES += [(k, p), (1, p - 1), (2, p), (k + 2, p), (1, n), (k + 1, m), (1, Min(n, p))]


def term(rng, depth, index=None):
    if depth == 0 or rng.random() < 0.15:
        plain = [n, lam, lam, S.One, k, eig[1], eig[k + 1], eig[p], Rational(1, 2), mu[1], a[1]]
        x = index
        inside = (
            [eig[x], eig[x], eig[x], mu[x], mu[x] ** 2, a[x]] * 3 + [x, eig[x + 1]] if x else []
        )
        return rng.choice(plain + inside * 2)
    one, other = (term(rng, depth - 1, index) for _ in range(2))
    roll = rng.random()
    if roll < (0.45 if index is None else 0.04 if index == i else 0):
        inner = i if index is None else j
        span = (inner, *(rng.choice(RANGES) if index is None else (1, i)))
        body = term(rng, min(depth, 2), inner)
        if rng.random() < 0.06:
            return Largest(body, span) if rng.random() < 0.5 else First(body <= lam, span)
        return Sum(body, span)
    options = [one + other, one * other, one / other, one / (one + lam), one**2] * 3
    options += [one - other, sqrt(one), Abs(one), floor(one), log(1 + one), exp(-one), one**n]
    options += [Min(one, other, evaluate=False), Max(one, other, evaluate=False)]
    return rng.choice(options)


def moved(rng, x, up):
    """Probably larger than x if `up`, and probably smaller if not."""
    if rng.random() < 0.25:
        return x
    if isinstance(x, Sum):
        body, index, first, last = ranged(x)
        return rng.choice(
            [Sum(moved(rng, body, up), (index, first, last))] * 3
            + [(last - first + 1) * body.subs(index, first if up else last)]
            + [Sum(body, (index, 1, p)) if up else body.subs(index, first)]
            + [Sum(body, (index, first, k)) + Sum(body, (index, k + 1, last))]
        )
    if isinstance(x, Indexed) and x.base != mu:
        return x.base[rng.choice([1, x.args[1] - 1, k + 1] if up else [p, x.args[1] + 1, k + 1])]
    if isinstance(x, (Add, Mul, Min, Max)):
        first, *rest = rng.sample(x.args, len(x.args))
        if rng.random() < 0.7:
            return x.func(moved(rng, first, up), *rest)
        if isinstance(x, Mul):
            return (first**2 + Mul(*rest) ** 2) / (2 if up else -2)
        return first if up == isinstance(x, Min) else x + first
    if isinstance(x, Pow):
        if x.exp is S.Half and up and rng.random() < 0.5:
            return (1 + x.base) / 2
        return moved(rng, x.base, up != bool(x.exp.is_negative)) ** x.exp
    if isinstance(x, (floor, Abs)):
        return x.args[0] - (not up and isinstance(x, floor))
    if isinstance(x, log):
        return x.args[0] - 1 if up else 1 - 1 / x.args[0]
    if isinstance(x, exp):
        return 1 / (1 - x.args[0]) if up else 1 + x.args[0]
    if isinstance(x, Largest):
        body, index, first, last = ranged(x)
        return Sum(body, (index, first, last)) / (1 if up else last - first + 1)
    return x * rng.choice([2, Rational(1001, 1000), n]) ** (1 if up else -1)


def statement(seed):
    rng = Random(seed)
    while True:
        try:
            index = i if rng.random() < 0.1 else None
            small = term(rng, rng.choice([1, 2, 2, 3]), index)
            large = moved(rng, small, True) * rng.choice([1] * 8 + [Rational(999, 1000)])
            sign = rng.choice(["<="] * 10 + ["<", "<", "==", "!="])
            claim = Relational(small, large, sign, evaluate=False)
            claim = ForAll(claim, (i, *rng.choice(RANGES))) if index else claim
            claim = Or(claim, rng.choice(HYPOTHESES)) if rng.random() < 0.05 else claim
            given = rng.sample(HYPOTHESES, rng.choice([0, 1, 2, 2, 3]))
            if small != large or rng.random() < 0.1:
                return Statement(f"random-{seed}", given, claim)
        except (InputError, TypeError, ValueError):  # sympy met 1/0 or a complex number
            continue


def small_points(rng, count):
    def numbers(low):
        return [Fraction(rng.randint(low, 8), rng.choice([1, 2, 4])) for _ in range(size)]

    for _ in range(count):
        size = rng.randint(1, 5)
        scalars = {"n": rng.randint(1, 4), "k": rng.randrange(size), "m": rng.randint(-1, size + 1)}
        scalars["lam"] = rng.choice([Fraction(0), *numbers(-8)])
        scale = rng.choice([1, 16])
        entries = {"eig": sorted((x / scale for x in numbers(1)), reverse=True), "mu": numbers(-3)}
        yield Point(scalars, (1,) * size, entries | {"a": sorted(numbers(0), reverse=True)})


def fails_written_out(part, point):
    """In mpmath with every sum written out. A gap within rounding does not count."""
    try:
        if not all(mpmath_value(h, point, digits) for h in part.hypotheses for digits in (30, 47)):
            return False
    except Undefined:
        return False
    claim = part.conclusion
    try:
        if isinstance(claim, Relational) and claim.rel_op in ("<=", "=="):
            left, right = (mpmath_value(side, point) for side in claim.args)
            if left != right and mpmath.almosteq(left, right, 1e-14):
                return False
        return not any(mpmath_value(claim, point, digits) for digits in range(30, 70, 3))
    except Undefined:
        return True


def outcome(seed, effort=0.05):
    """What became of one statement. It is "UNSOUND" if the evidence contradicts itself."""
    random = statement(seed)
    part = random.parts("main")[0]
    hunt = Hunt(part, seed)
    hunt.sample()
    hunt.evolve(0.15)
    certificate = prove.find_certificate(part, (), effort).certificate
    if certificate is None or not prove.accepts(part, certificate):
        return "refuted" if hunt.violation else "ill-formed" if hunt.undefined else "open"
    hunt.seek_ties()
    hunt.seek_poles(4)
    written = (fails_written_out(part, point) for point in small_points(Random(seed), 25))
    if hunt.violation or hunt.undefined or any(written):
        return "UNSOUND"
    return "proved" if hunt.witness else "open"


if __name__ == "__main__":
    tally = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        tally[result := outcome(seed)] += 1
        if result == "UNSOUND":
            print(f"seed {seed}: {statement(seed).relations}", flush=True)
    print(dict(tally))
    sys.exit("UNSOUND" in tally)
