"""The linear program: weights that make some polynomials add up to a goal, exactly."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import highspy
import numpy as np
from flint import fmpq, fmpq_mat

from benign_sym.prove.base.context import Multiple
from benign_sym.prove.base.polynomials import Poly
from benign_sym.prove.base.samples import to_float
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.terms import spend

_OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "threads": 1,
    "solver": "simplex",
    "simplex_iteration_limit": 4000,  # a limit on work, so that load does not change the result
    "primal_feasibility_tolerance": 1e-9,
}


class Column(NamedTuple):
    poly: Poly
    sign: Sign  # a column that is zero may take a negative weight
    reason: Multiple | None  # None for a monomial that is left over


class Outcome(NamedTuple):
    weights: list[tuple[Column, fmpq]] | None
    prices: dict[int, float]  # without weights: values of monomials that defeat every column


def rational(number: float, tolerance: float = 1e-9) -> fmpq:
    """The simplest fraction within a relative tolerance."""
    exact, bound = Fraction(number), 1
    while abs((near := exact.limit_denominator(bound)) - exact) > tolerance * abs(exact):
        bound *= 4
    return fmpq(near.numerator, near.denominator)


@cache
def _solver() -> highspy.Highs:
    solver = highspy.Highs()
    for name, value in _OPTIONS.items():
        solver.setOptionValue(name, value)
    return solver


def solve(goal: Poly, strict: bool, given: Sequence[Column], signs: dict[int, Sign]) -> Outcome:
    """`signs` has every monomial. A strict goal needs weight on something positive."""
    spare = [Column(Poly.of(monomial), sign, None) for monomial, sign in signs.items() if sign]
    columns, rows = [*given, *spare], {monomial: row for row, monomial in enumerate(signs)}
    scale = float(np.exp(np.mean([np.log(abs(to_float(a))) for a in goal.values()] or [0])))
    starts, places = [0], []
    values: list[float] = []
    for column in columns:
        places += [rows[monomial] for monomial in column.poly]
        values += map(to_float, column.poly.values())
        if strict and column.sign == Sign.POSITIVE:
            places.append(len(rows))
            values.append(1.0)
        starts.append(len(places))
    # Each awkward term of the goal may be given up, at a cost; the last variable is strictness.
    awkward = [m for m, factor in goal.items() if factor < 0 or not signs[m]]
    places += [*(rows[monomial] for monomial in awkward), len(rows)]
    values += [*(to_float(goal[monomial]) / scale for monomial in awkward), -1.0]
    starts += range(starts[-1] + 1, len(places) + 1)
    if not np.isfinite(values).all():
        return Outcome(None, {})
    count, target = len(starts) - 1, [to_float(goal.get(m, fmpq(0))) / scale for m in rows]
    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = count, len(rows) + 1
    model.col_cost_ = np.array([0.0] * len(columns) + [1.0] * len(awkward) + [0.0])
    lower = [-np.inf if column.sign == Sign.ZERO else 0.0 for column in columns]
    model.col_lower_ = np.array(lower + [0.0] * (len(awkward) + 1))
    model.col_upper_ = np.array([np.inf] * (count - 1) + [1.0])
    model.row_lower_, model.row_upper_ = np.array([*target, 0]), np.array([*target, np.inf])
    model.a_matrix_.start_, model.a_matrix_.index_, model.a_matrix_.value_ = starts, places, values
    solver = _solver()
    solver.passModel(model)
    if not _run(solver, len(places)):
        return Outcome(None, {})
    if solver.getInfo().objective_function_value > 1e-9:
        duals = solver.getSolution().row_dual
        return Outcome(None, {m: -duals[row] for m, row in rows.items()})
    if strict:
        for place in range(len(columns), count - 1):
            solver.changeColBounds(place, 0, 0)
        solver.changeColCost(count - 1, -1)
        if not _run(solver, len(places)) or solver.getInfo().objective_function_value > -1e-9:
            return Outcome(None, {})
    floats = solver.getSolution().col_value
    used = [(c, x * scale) for c, x in zip(columns, floats, strict=False) if abs(x) > 1e-12]
    weights = _exactly(goal, used)
    if weights and strict and not any(column.sign == Sign.POSITIVE for column, _ in weights):
        weights = None
    return Outcome(weights, {})


def _run(solver: highspy.Highs, size: int) -> bool:
    solver.run()
    spend(300 + 2 * size + max(solver.getInfo().simplex_iteration_count, 0) * (4 + size // 300))
    return bool(solver.getModelStatus() == highspy.HighsModelStatus.kOptimal)


def _exactly(goal: Poly, used: list[tuple[Column, float]]) -> list[tuple[Column, fmpq]] | None:
    """Rational weights on the columns that the floating-point solution uses."""
    polys = [*(column.poly for column, _ in used), goal]
    rows = {m: row for row, m in enumerate(dict.fromkeys(m for poly in polys for m in poly))}
    spend(len(rows) * len(polys) // 2)
    matrix = fmpq_mat(len(rows), len(polys))
    for place, poly in enumerate(polys):
        for monomial, factor in poly.items():
            matrix[rows[monomial], place] = factor
    reduced, rank = matrix.rref()
    table = reduced.tolist()[:rank]
    pivots = {next(place for place, entry in enumerate(row) if entry): row for row in table}
    if len(used) in pivots:
        return None
    weights = {j: rational(x) for j, (_, x) in enumerate(used) if j not in pivots}
    free = list(weights.items())
    for place, row in pivots.items():
        weights[place] = row[-1] - sum((row[j] * weight for j, weight in free), fmpq(0))
    pairs = [(column, weights[j]) for j, (column, _) in enumerate(used) if weights[j]]
    return pairs if all(w > 0 or column.sign == Sign.ZERO for column, w in pairs) else None
