"""One draw in certified arithmetic: rationals while they can be, balls after that."""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from typing import Any, cast

import numpy as np
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat
from sympy import Eq, Sum

from benign_sym.errors import InputError
from benign_sym.evaluate import Point, Undefined, Unknown, balls, exact
from benign_sym.evaluate.certified import Certified
from benign_sym.evaluate.exact import Outcome, some_is
from benign_sym.language.terms import ForAll
from benign_sym.ridge import solve_ridge
from benign_sym.sample.draws.layout import Cuts, Layout, is_design
from benign_sym.sample.draws.reader import Array, Diagonal, Reader
from benign_sym.sample.draws.terms import Misfit, Term

Draw = Mapping[str, Array]  # by `key`: floats or Fractions, each at its exact value
RATIONAL_ENTRIES = 200  # a larger draw is taken in balls from the start
_POLYNOMIAL_SIDE = 12  # up to here, eigenvalues are the roots of an exact polynomial
_LARGEST_SIDE = 200  # past it, one product or inverse takes seconds
_HALF = fmpq(1, 2)
_exact = np.frompyfunc(balls.certified, 1, 1)
_ball = np.frompyfunc(lambda x: arb(x if isinstance(x, float) else balls.certified(x)), 1, 1)


def key(source: Any) -> str:
    """Signs that share a name but not their chance are different values."""
    return source.name + "".join(f"({parameter})" for parameter in source.args[4:])


class Exactly(Reader):
    """Use it inside `ctx.workprec`. It raises Undefined, Misfit or Unknown."""

    one = fmpq(1)

    def __init__(self, point: Point, draw: Draw, parent: "Exactly | None" = None, *fresh: str):
        super().__init__(parent, frozenset(fresh))
        self.point, self.draw = point, draw
        self.walk = Certified.on(point, ctx.prec)
        if parent:
            self.layout = parent.layout

    @classmethod
    def on(cls, point: Point, draw: Draw, cuts: Cuts, reduced: bool) -> "Exactly":
        reader = cls(point, draw)
        reader.layout = Layout(cuts, point.counts, reader.whole, reduced)
        return reader

    def binding(self, index: str, at: int) -> "Exactly":
        return Exactly(self.point.with_scalars(**{index: Fraction(at)}), self.draw, self, index)

    def plain(self, t: Term) -> Any:
        return self.walk(t.label)

    def as_integer(self, t: Term) -> int:
        try:
            return balls.whole(self(t), "a size or an index")
        except Undefined as reason:
            raise Misfit(str(reason)) from None

    def sequence(self, name: str) -> Array:
        return _exact(np.array(self.point.entries[name], dtype=object))

    def source(self, t: Term) -> Array:
        rows, columns = map(self.whole, t.args[:2])
        shape = (rows, len(self.layout.block) if is_design(t.node) else columns)
        if t.node.kind == "signs" and not 0 <= self(t.args[2]) <= 1:
            raise Misfit(f"the chance of a negative entry of {t.node.name} is outside [0, 1]")
        if 0 in shape:
            return np.empty(shape, dtype=object)
        drawn = self.draw.get(key(t.node))
        if drawn is None or drawn.shape != shape:
            raise Unknown
        return (_exact if drawn.size <= RATIONAL_ENTRIES else _ball)(drawn.astype(object))

    def powers(self, entries: Array, exponent: Any) -> Array:
        power = fmpq(exponent.p, exponent.q)
        return np.array([balls.power(x, power) for x in entries], dtype=object)

    def dot(self, left: Array, right: Array) -> Array:
        if not (left.size and right.size):
            return np.full((len(left), right.shape[1]), fmpq(0))
        kind = _kind(left, right)
        return _array(_flint(left, kind) * _flint(right, kind))

    def dense_power(self, matrix: Array, exponent: Any) -> Array:
        if not exponent.is_Integer:
            raise Unknown
        square = _flint(matrix, _kind(matrix))
        try:
            return _array(square.inv() if exponent == -1 else square ** int(exponent))
        except ZeroDivisionError:
            if isinstance(square, fmpq_mat):
                raise Undefined("the inverse of a singular matrix") from None
            raise Unknown from None

    def ridge(self, t: Term) -> Array:
        X, y, lam = self.dense(self(t.args[0])), self.dense(self(t.args[1])), self(t.args[2])
        if not (X.size and y.size and isinstance(lam, fmpq) and _kind(X, y) is fmpq_mat):
            try:
                return super().ridge(t)
            except Undefined:  # at lam = 0 a singular system still has a solution
                raise Unknown from None
        X, y = (np.array(np.frompyfunc(balls.fraction, 1, 1)(matrix)) for matrix in (X, y))
        try:
            fits = [solve_ridge(X, column, balls.fraction(lam), exact=True) for column in y.T]
        except InputError:
            raise Undefined("the ridge system is singular") from None
        return _exact(np.array([fit.coef for fit in fits], dtype=object).T)

    def spectrum(self, t: Term) -> Array:
        matrix = self(t.args[0])
        if isinstance(matrix, Diagonal) and _kind(matrix.entries) is fmpq_mat:
            return np.sort(matrix.entries)
        return _eigenvalues(self.dense(matrix))

    def operatornorm(self, t: Term) -> Any:
        return balls.power(balls.maximum(fmpq(0), *self.eigenvalues(self.gram(t))[-1:]), _HALF)

    def rank(self, t: Term) -> Any:
        matrix = self.dense(self(t.args[0]))
        if _kind(matrix) is fmpq_mat:
            return fmpq(_flint(matrix, fmpq_mat).rank() if matrix.size else 0)
        return fmpq(sum(map(balls.sign, self.eigenvalues(self.gram(t)))))

    def determinant(self, t: Term) -> Any:
        matrix = self.dense(self(t.args[0]))
        return _flint(matrix, _kind(matrix)).det()

    def largestentry(self, t: Term) -> Any:
        return balls.maximum(*self.dense(self(t.args[0])).flat)

    def normalcdf(self, t: Term) -> Any:
        return (-arb(self(t.args[0])) / arb(2).sqrt()).erfc() / 2

    def arithmetic(self, t: Term) -> Any:
        return getattr(self.walk, t.label)(*map(self, t.args))

    def unrolled(self, t: Term) -> Any:
        scopes, body = self.bodies(t), t.args[0]
        if isinstance(t.node, ForAll):
            return not some_is(False, (outcome(scope, body) for scope in scopes))
        values = [scope(body) for scope in scopes]
        return sum(values, fmpq(0)) if isinstance(t.node, Sum) else balls.maximum(*values)

    def _beyond(self, t: Term) -> Any:
        raise Unknown

    probability = expectation = quantile = infimum = _beyond

    def sides(self, t: Term) -> list[Any]:
        values = list(map(self, t.args))
        return [reduce(self.walk.add, side) for side in (values[: t.label], values[t.label :])]

    def compare(self, t: Term) -> bool:
        left, right = self.sides(t)
        return balls.compare(t.node.rel_op, left - right)

    def loewner(self, t: Term) -> bool:
        lower, upper = (self.dense(self(arg)) for arg in t.args[:2])
        relation = ">" if t.node.args[2] else ">="
        return all(balls.compare(relation, x) for x in _eigenvalues(upper - lower)[:1])

    def equal_matrices(self, t: Term) -> bool:
        gaps = (self.dense(self(t.args[0])) - self.dense(self(t.args[1]))).ravel()
        if any(gap < 0 or gap > 0 for gap in gaps):
            return not isinstance(t.node, Eq)
        return all(balls.compare("==", gap) for gap in gaps) and isinstance(t.node, Eq)

    def negation(self, t: Term) -> bool:
        return not self(t.args[0])

    def all_of(self, t: Term) -> bool:
        return not some_is(False, (outcome(self, arg) for arg in t.args))

    def any_of(self, t: Term) -> bool:
        return some_is(True, (outcome(self, arg) for arg in t.args))


def outcome(reader: Reader, t: Term) -> Outcome:
    return exact.outcome(cast(Any, reader), cast(Any, t))


def _kind(*matrices: Array) -> type:
    return arb_mat if any(isinstance(x, arb) for M in matrices for x in M.flat) else fmpq_mat


def _flint(matrix: Array, kind: type) -> Any:
    if min(matrix.shape) > _LARGEST_SIDE:
        raise Unknown
    return kind(*matrix.shape, matrix.ravel().tolist())


def _array(matrix: Any) -> Array:
    entries = np.fromiter(matrix.entries(), dtype=object)
    return entries.reshape(matrix.nrows(), matrix.ncols())


def _eigenvalues(matrix: Array) -> Array:
    """Enclosures of the eigenvalues of a symmetric matrix, in increasing order."""
    if any(gap < 0 or gap > 0 for gap in (matrix - matrix.T).flat):
        raise Undefined("an eigenvalue of a matrix that is not symmetric")
    if not matrix.size:
        return matrix.ravel()
    if _kind(matrix) is arb_mat or len(matrix) > _POLYNOMIAL_SIDE:
        return _nearly_diagonal(_flint(matrix, arb_mat))
    roots = []
    for factor, times in _flint(matrix, fmpq_mat).charpoly().factor()[1]:
        if factor.degree() == 1:
            roots += [-factor[0] / factor[1]] * times
        else:
            roots += [root.real for root, _ in factor.numer().complex_roots()] * times
    roots.sort(key=balls.fraction)
    if not all(a is b or a <= b for a, b in zip(roots, roots[1:], strict=False)):
        raise Unknown
    return np.array(roots, dtype=object)


def _nearly_diagonal(matrix: arb_mat) -> Array:
    """With V from floats, V'MV is nearly diagonal (Weyl) and V nearly orthogonal (Ostrowski)."""
    size, middle = matrix.nrows(), _array(matrix).astype(float)
    if not np.isfinite(middle).all():
        raise Unknown
    V = _flint(np.linalg.eigh(middle)[1], arb_mat)
    turned, gram = _array(V.transpose() * matrix * V), _array(V.transpose() * V)
    centres = sorted((x.mid() for x in turned.diagonal()), key=balls.fraction)
    turned[range(size), range(size)] -= [x.mid() for x in turned.diagonal()]
    gram[range(size), range(size)] -= 1
    # The largest row sum bounds the norm of a symmetric matrix.
    shift, stretch = (max(x.upper() for x in np.abs(M).sum(1)) for M in (turned, gram))
    if not stretch < _HALF:
        raise Unknown
    return np.array([(x + arb(0, shift)) / arb(1, stretch) for x in centres], dtype=object)
