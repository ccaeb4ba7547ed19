"""The best constant of an inequality: how close its smaller side comes to its larger one."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

import mpmath
from sympy import Expr, Implies, Le, Mul, Rational, S, sqrt
from sympy.core.relational import Relational

from benign_sym.checking.claims import check_parts
from benign_sym.checking.counterexample import completed
from benign_sym.checking.engines import engine_of
from benign_sym.checking.values import constants_in
from benign_sym.evaluate import Batch, Point, float_margin, float_value
from benign_sym.language.display import Notation, text
from benign_sym.language.statement import Part, Statement
from benign_sym.language.symbols import define
from benign_sym.language.terms import ForAll, RealVariable, variables
from benign_sym.results import Settings, SharpClaim, SharpStatement
from benign_sym.search import Hunt
from benign_sym.search.decode import STAIRCASE
from benign_sym.search.extreme import Climb, grows
from benign_sym.search.poles import instance

_ACCURACY = 3e-6  # a closed form must be this close


def sharpen_statement(statement: Statement, settings: Settings) -> SharpStatement:
    return SharpStatement(statement.id, [_claim(statement, c, settings) for c in statement.claims])


def _claim(statement: Statement, name: str, settings: Settings) -> SharpClaim:
    if engine_of(statement, name) in ("limits", "sampler"):
        return SharpClaim(name, reason="it is about random data or a limit; see `check`")
    # Of a claim with several inequalities, the tightest one speaks.
    results = [sharpen_part(statement, name, part, settings) for part in statement.parts(name)]
    return max(results, key=lambda each: -math.inf if each.ratio is None else each.ratio)


def sharpen_part(statement: Statement, name: str, part: Part, settings: Settings) -> SharpClaim:
    whole, part = part, instance(part)
    relation = part.conclusion
    if not isinstance(relation, Relational) or relation.rel_op in ("==", "!="):
        return SharpClaim(name, reason="it is not one inequality")
    if constants_in(part):
        return SharpClaim(name, reason="its constant has no value; `check` measures the one needed")
    small, large = relation.lts, relation.gts
    if S.Zero in (small, large):
        return SharpClaim(name, reason="one side is 0, so there is no constant to tune")
    ratio = define("smaller side", small) / define("larger side", large)
    hypotheses = [*part.hypotheses, large > 0]
    climb = Climb(hypotheses, ratio, settings.seed, layouts=(2, 3, STAIRCASE))
    heights = [peak.height for _ in range(5) if (peak := climb.rung(0.6 * settings.effort))]
    peak = climb.polish(2 * settings.effort)
    if peak is None:
        return SharpClaim(name, reason="no admissible point with a positive larger side was found")
    best = float(min(peak.height, Fraction(10) ** 300))
    if heights and heights[0] > 0 and grows(heights, 3):
        point = climb.simplified(peak.height / 2)
        reason = f"it keeps growing {_direction(part, point)}"
        return SharpClaim(name, best, reason, completed(statement, point).saved())
    # The simplest point that comes close shows which of the peak's features matter.
    close = peak.height - abs(peak.height) / 10**6
    hunt = Hunt(Part(tuple(hypotheses), ratio < Rational(close)), settings.seed)
    hunt.sample()
    hunt.evolve(2 * settings.effort)
    point = hunt.violation or climb.simplified(close)
    if len(heights) > 1 and heights[-1] - heights[-2] > abs(peak.height) / 10**5:
        how = f"still rising {_direction(part, point)}, so the best ratio may be larger"
    elif float_value(ratio, Batch.of([point]))[0] >= best - 1e-12 * abs(best):
        how = "reached at the point shown"
    else:
        how = f"approached {_direction(part, point)}"
    result = SharpClaim(name, best, how, completed(statement, point).saved())
    if 1e-100 < best < 1e100:
        _offer_constant(result, statement, whole, settings)
    return result


def _offer_constant(
    result: SharpClaim, statement: Statement, part: Part, settings: Settings
) -> None:
    """Move the factor that the claim is printed with, on whichever side it stands."""
    assert result.ratio
    inequality = part.conclusion
    while isinstance(inequality, (ForAll, Implies)):
        inequality = inequality.args[isinstance(inequality, Implies)]
    small, large = inequality.lts, inequality.gts
    (a, small_rest), (b, large_rest) = _factor(small), _factor(large)
    on_small = b == 1 and a != 1
    result.constant = text(a if on_small else b)
    result.best_constant = float(a) / result.ratio if on_small else float(b) * result.ratio
    if (form := next(_closed_forms(result.ratio), None)) is None:
        return
    constant = (a / form if on_small else b * form).radsimp()
    sides = (constant * small_rest, large) if on_small else (small, constant * large_rest)
    sharp = Part(
        part.hypotheses, part.conclusion.xreplace({inequality: Le(*sides, evaluate=False)})
    )
    verdict = check_parts(statement, result.name, [sharp], settings).verdict
    if verdict.holds:
        result.closed_form, result.verdict = text(constant), verdict
        result.relation = Notation(sharp.relations).text(sharp.conclusion)


def _factor(side: Expr) -> tuple[Expr, Expr]:
    numbers = [x for x in Mul.make_args(side) if x.is_number]
    return Mul(*numbers), Mul(*(x for x in Mul.make_args(side) if x not in numbers))


def _closed_forms(x: float) -> Iterator[Expr]:
    """Short rationals, their roots, quadratic surds and multiples of pi and e, just above x."""

    def near(number: float, largest: int) -> Rational:
        if number > 1:
            return 1 / near(1 / number, largest)
        return Rational(Fraction(number).limit_denominator(largest)) or S.One / round(1 / number)

    def forms() -> Iterator[Expr]:
        yield near(x, 100)
        yield sqrt(near(x * x, 100))
        yield near(x, 1000) if abs(float(near(x, 1000)) / x - 1) < 1e-8 else S.Zero
        for unit in (S.Pi, S.Pi**2, S.Exp1, 1 / S.Pi, 1 / S.Exp1):
            yield near(x / float(unit), 12) * unit
        polynomial = mpmath.findpoly(x, 2, maxcoeff=17, tol=_ACCURACY) if 0.01 < x < 100 else None
        if polynomial and len(polynomial) == 3:
            a, b, c = polynomial
            yield from ((s * sqrt(b * b - 4 * a * c) - b) / (2 * a) for s in (1, -1))

    return (f for f in forms() if f.is_real and -1e-9 <= float(f) / x - 1 <= _ACCURACY)


def _direction(part: Part, point: Point) -> str:
    """What is extreme about a point that was shrunk as far as it could be."""
    strict = (h for h in part.hypotheses if isinstance(h, Relational) and h.rel_op in "<>")
    tight = [h for h in strict if float_margin(h, Batch.of([point]))[0] < 3e-3]
    bound = {x.name for h in tight for x in variables(h) if isinstance(x, RealVariable)}
    sizes = {"p": Fraction(point.p)} | {s: x for s, x in point.scalars.items() if s not in bound}
    for name, row in point.entries.items():
        sizes[f"{name}[1]"] = row[0]
        for edge, (before, after) in zip(point.edges[1:], pairwise(row), strict=False):
            sizes[f"{name}[{edge + 1}]/{name}[{edge}]"] = after / before if before else Fraction(0)
    trends = [
        f"{name} → {'-' * (x < 0)}∞" if abs(x) > 1 else f"{name} → 0"
        for name, x in sizes.items()
        if x and not 1 / 300 < abs(x) < 300
    ]
    trends += [f"{text(hypothesis)} becomes tight" for hypothesis in tight]
    return f"as {', '.join(trends[:6])}" if trends else "near the point shown"
