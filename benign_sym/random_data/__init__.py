"""What a statement about matrices or random data imports, beside `benign_sym.notation`."""

from collections.abc import Sequence
from typing import Any

from sympy import Eq, Expr, IndexedBase, S, sqrt
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean

from benign_sym.errors import InputError
from benign_sym.language import chance as _chance
from benign_sym.language import matrices as _matrices
from benign_sym.language import measures as _measures
from benign_sym.language.chance import (
    ANY_MATRIX,
    GAUSSIAN,
    HEAVY_TAILED,
    INDEPENDENT,
    SUB_GAUSSIAN,
    Data,
    Infimum,
    Supremum,
)
from benign_sym.language.matrices import Matrix, number
from benign_sym.language.symbols import eig, lam, n, p, real

__all__ = [
    "ANY_MATRIX",
    "Data",
    "E",
    "GAUSSIAN",
    "HEAVY_TAILED",
    "INDEPENDENT",
    "Infimum",
    "P",
    "SUB_GAUSSIAN",
    "Sigma",
    "Supremum",
    "Z",
    "beside",
    "column",
    "det",
    "diag",
    "eigenvalue",
    "entry",
    "frobenius",
    "identity",
    "invertible",
    "largest_entry",
    "matrix",
    "norm",
    "normal_cdf",
    "ones",
    "quantile",
    "random_matrix",
    "rank",
    "ridge",
    "rows",
    "sigma_x",
    "signs",
    "trace",
    "vector",
]

_KINDS = ("any", "symmetric", "psd", "pd", "orthonormal")
_LAWS = ("data", "gaussian", "rademacher", "sparse", "student", "laplace", "uniform")


def _source(cls: type, name: str, kind: str, known: Sequence[str], *numbers: Any) -> Matrix:
    if kind not in known:
        raise InputError(f"{name} cannot be {kind!r}: choose among {', '.join(known)}")
    return cls(Str(real(name).name), Str(kind), *map(number, numbers))


def _matrix(value: Any) -> Matrix:
    if isinstance(value, IndexedBase):
        return vector(value)
    if not isinstance(value, Matrix):
        raise InputError(f"{value} is used where a matrix is needed")
    return value


def matrix(name: str, rows: Any, columns: Any = 1, kind: str = "any") -> Matrix:
    """Every matrix of a kind: any, symmetric, psd, pd, or with orthonormal columns."""
    return _source(_matrices.Arbitrary, name, kind, _KINDS, rows, columns)


def random_matrix(name: str, rows: Any, columns: Any = 1, law: str = "data") -> Matrix:
    """Independent rows, with entries of mean 0 and variance 1. "data" follows `data=`."""
    return _source(_matrices.Random, name, law, _LAWS, rows, columns)


def signs(name: str, rows: Any = 1, negative: Any = S.Half) -> Matrix:
    """A column of independent signs, each -1 with probability `negative`."""
    return _source(_matrices.Random, name, "signs", ["signs"], rows, 1, negative)


def vector(sequence: IndexedBase) -> Matrix:
    """A sequence such as mu, as a column of p entries."""
    if not isinstance(sequence, IndexedBase):
        raise InputError(f"vector takes a sequence, not {sequence}; see also matrix(name, rows)")
    return _matrices.Vector(sequence[1], p)


def identity(size: Any) -> Matrix:
    return _matrices.Identity(number(size))


def ones(size: Any) -> Matrix:
    return _matrices.Ones(number(size))


def rows(*lines: Sequence[Any]) -> Matrix:
    """A matrix written out, as in `rows([1, t], [0, 1])`."""
    widths = {len(line) if isinstance(line, (list, tuple)) else 0 for line in lines}
    if len(widths) != 1 or 0 in widths:
        raise InputError("rows takes lists of one length, as in rows([1, 2], [3, 4])")
    return _matrices.Rows(number(widths.pop()), *(number(x) for line in lines for x in line))


def diag(M: Any) -> Matrix:
    """The diagonal matrix of a column or a sequence, or the diagonal of a matrix as a column."""
    M = _matrix(M)
    return _matrices.DiagonalMatrix(M) if M.shape[1] == 1 else _matrices.DiagonalEntries(M)


def beside(left: Matrix, right: Matrix) -> Matrix:
    return _matrices.Beside(_matrix(left), _matrix(right))


def column(M: Matrix, j: Any) -> Matrix:
    """Column j, counted from 1."""
    return _matrix(M)[:, j - 1 : j]


def ridge(X: Matrix, y: Matrix, lam: Any = lam) -> Matrix:
    """X'(XX' + lam I)^-1 y, as `solve_ridge` defines it: at lam = 0, for any shape and rank."""
    return _matrices.Ridge(_matrix(X), _matrix(y), number(lam))


def entry(M: Matrix, i: Any = 1, j: Any = 1) -> Expr:
    """The entry in row i and column j, counted from 1."""
    M = _matrix(M)
    return _matrices.Entry(M if (*M.shape, i, j) == (1, 1, 1, 1) else M[i - 1 : i, j - 1 : j])


def largest_entry(M: Matrix) -> Expr:
    return _measures.LargestEntry(_matrix(M))


def trace(M: Matrix) -> Expr:
    return _measures.Trace(_matrix(M))


def det(M: Matrix) -> Expr:
    return _measures.Determinant(_matrix(M))


def rank(M: Matrix) -> Expr:
    return _measures.Rank(_matrix(M))


def eigenvalue(M: Matrix, j: Any) -> Expr:
    """The thesis's mu_j(M): the j-th largest eigenvalue of a symmetric matrix."""
    return _measures.Eigenvalue(_matrix(M), number(j))


def frobenius(M: Matrix, weight: Matrix | None = None) -> Expr:
    """The root of tr(M'M), or of tr(M' weight M)."""
    weights = [] if weight is None else [_matrix(weight)]
    return sqrt(_measures.SquaredNorm(_matrix(M), *weights))


def norm(M: Matrix, weight: Matrix | None = None) -> Expr:
    """A vector's length, or the root of v' weight v; a matrix's operator norm."""
    M = _matrix(M)
    return frobenius(M, weight) if weight is not None or 1 in M.shape else _measures.OperatorNorm(M)


def normal_cdf(x: Any) -> Expr:
    return _measures.NormalCdf(number(x))


def invertible(M: Matrix) -> Boolean:
    return Eq(rank(M), _matrix(M).shape[0])


def P(event: Boolean, over: Any = ()) -> Expr:
    """The probability of an event: over everything random in it, or only over `over`."""
    return _chance.Probability.of(event, over)


def E(term: Expr, over: Any = ()) -> Expr:
    """The mean of a number: over everything random in it, or only over `over`."""
    return _chance.Expectation.of(number(term), over)


def quantile(term: Expr, level: Any, over: Any = ()) -> Expr:
    """The least x at which P(term < x) passes `level`."""
    return _chance.Quantile.of(number(term), over, number(level))


Z = random_matrix("Z", n, p)
Sigma = diag(eig).named("Sigma")
sigma_x = real("sigma_x")  # held at 2, which bounds the sub-Gaussian norm of each named law
