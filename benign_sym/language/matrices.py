"""Matrices, as terms of the language. A vector is a matrix of one column.

Nothing is simplified and no shape is enforced while a term is built: a product whose shapes do not
fit is a finding about the statement, which the sampler reports as ill-formed.
"""

from functools import cached_property, lru_cache
from typing import Any

from sympy import Basic, Expr, Rational, S, expand, sympify
from sympy.logic.boolalg import Boolean

from benign_sym.errors import InputError
from benign_sym.language.printed import TEX_BRACKETS, TEXT_BRACKETS, DataNumber, Printed, piece
from benign_sym.language.symbols import define
from benign_sym.language.terms import Named

Shape = tuple[Expr, Expr]


class Matrix(Printed):
    """`*` and `@` both multiply. A product of one row and one column is a number."""

    _iterable = False
    __iter__ = None  # else Python would iterate through __getitem__

    @property
    def shape(self) -> Shape:
        return self.args[0].shape

    @property
    def T(self) -> "Matrix":
        return self.args[0] if isinstance(self, Transposed) else Transposed(self)

    def named(self, name: str, *subscripts: Any, latex: str = "") -> "Matrix":
        """This matrix, displayed as `name` and explained once under "where"."""
        return NamedMatrix(define(name, self, *subscripts, latex=latex))

    def __add__(self, other: Any) -> "Matrix":
        if not isinstance(other, Matrix):
            raise InputError(f"{other} is added to a matrix: multiply it by identity(size) first")
        return MatrixSum(*_spread(MatrixSum, self, other))

    __radd__ = __add__

    def __neg__(self) -> "Matrix":
        return self * -1

    def __sub__(self, other: Any) -> "Matrix":
        return self + -other

    def __rsub__(self, other: Any) -> "Matrix":
        return -self + other

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, Matrix):
            return Scaled(number(other), self)
        product = Product(*_spread(Product, self, other))
        return Entry(product) if all(same(size, S.One) for size in product.shape) else product

    __rmul__ = __matmul__ = __mul__

    def __truediv__(self, other: Any) -> "Matrix":
        return self * (1 / number(other))

    def __pow__(self, exponent: Any) -> "Matrix":
        exponent = number(exponent)
        if not isinstance(exponent, Rational):
            raise InputError(f"a matrix power is an integer or a Rational, not {exponent}")
        return MatrixPower(self, exponent)

    def __getitem__(self, key: Any) -> "Matrix":
        """`M[:, a:b]` is columns a + 1 to b, as the thesis writes it; `v[a:b]` is rows."""
        cuts = key if isinstance(key, tuple) else (key, slice(None))
        if len(cuts) != 2 or not all(isinstance(c, slice) and c.step is None for c in cuts):
            raise InputError("cut a matrix as M[:k, k:]; for one entry use entry(M, i, j)")
        ends = [
            number(default if end is None else end)
            for cut, size in zip(cuts, self.shape, strict=True)
            for end, default in ((cut.start, 0), (cut.stop, size))
        ]
        return Block(self, *ends)

    def __le__(self, other: Any) -> "Loewner":
        return Loewner(self, self._square(other), S.Zero)

    def __ge__(self, other: Any) -> "Loewner":
        return Loewner(self._square(other), self, S.Zero)

    def __lt__(self, other: Any) -> "Loewner":
        return Loewner(self, self._square(other), S.One)

    def __gt__(self, other: Any) -> "Loewner":
        return Loewner(self._square(other), self, S.One)

    def _square(self, other: Any) -> "Matrix":
        return other if isinstance(other, Matrix) else Identity(self.shape[0]) * other


def number(value: Any) -> Expr:
    term = sympify(value, strict=True)
    if not isinstance(term, Expr):
        raise InputError(f"{term} is used where a number is needed: try norm, trace or entry")
    return term


@lru_cache(maxsize=4096)
def same(first: Expr, second: Expr) -> bool:
    """Whether two sizes are equal by their form alone."""
    return first == second or expand(first - second) == 0


def _spread(kind: type, *matrices: Matrix) -> list[Basic]:
    return [part for m in matrices for part in (m.args if isinstance(m, kind) else [m])]


class Source(Matrix):
    """A matrix that is made of nothing else: `(name, kind, rows, columns, *parameters)`."""

    text = "%(0)s"

    @property
    def name(self) -> str:
        return self.args[0].name

    @property
    def kind(self) -> str:
        return self.args[1].name

    @property
    def shape(self) -> Shape:
        return self.args[2], self.args[3]

    def _latex(self, printer: Any) -> str:
        return printer._print(define(self.name, 0))


class Random(Source):
    """Drawn independently of every other source. Probabilities are over these."""


class Arbitrary(Source):
    """ "For every matrix of this kind". It is chosen before anything random is drawn."""


class NamedMatrix(Matrix):
    text = tex = "%(0)s"

    @property
    def body(self) -> Matrix:
        definition: Named = self.args[0]
        return definition.body

    @property
    def shape(self) -> Shape:
        return self.body.shape


class Identity(Matrix):
    text, tex = "I(%(0)s)", "I_{%(0)s}"

    @property
    def shape(self) -> Shape:
        return self.args[0], self.args[0]


class Ones(Matrix):
    text, tex = "ones(%(0)s)", r"\mathbf{1}_{%(0)s}"

    @property
    def shape(self) -> Shape:
        return self.args[0], S.One


class Vector(Matrix):
    """A sequence as a column. Its arguments are the first entry and p."""

    @property
    def shape(self) -> Shape:
        return self.args[1], S.One

    def _sympystr(self, printer: Any) -> str:
        return printer._print(self.args[0].base.label)

    _latex = _sympystr


class Rows(Matrix):
    """A matrix written out: its number of columns, then its entries row by row."""

    @property
    def shape(self) -> Shape:
        return (len(self.args) - 1) / self.args[0], self.args[0]

    def _lines(self, printer: Any, between: str) -> list[str]:
        width, *entries = int(self.args[0]), *map(printer._print, self.args[1:])
        return [between.join(entries[at : at + width]) for at in range(0, len(entries), width)]

    def _sympystr(self, printer: Any) -> str:
        return f"[{'; '.join(self._lines(printer, ', '))}]"

    def _latex(self, printer: Any) -> str:
        return r"\begin{pmatrix}" + r"\\".join(self._lines(printer, " & ")) + r"\end{pmatrix}"


class DiagonalMatrix(Matrix):
    """The diagonal matrix of a column."""

    text, tex = "diag(%(0)s)", r"\operatorname{diag}\left(%(0)s\right)"

    @property
    def shape(self) -> Shape:
        return self.args[0].shape[0], self.args[0].shape[0]


class DiagonalEntries(Matrix):
    """The diagonal of a square matrix, as a column."""

    text, tex = DiagonalMatrix.text, DiagonalMatrix.tex

    @property
    def shape(self) -> Shape:
        return self.args[0].shape[0], S.One


class Transposed(Matrix):
    text, tex, bracketed = "%(0)sᵀ", r"{%(0)s}^\top", (0,)

    @property
    def shape(self) -> Shape:
        rows, columns = self.args[0].shape
        return columns, rows


class MatrixPower(Matrix):
    text, tex, bracketed = "%(0)s^(%(1)s)", "{%(0)s}^{%(1)s}", (0,)


class Scaled(Matrix):
    text, tex, tight, bracketed = "%(0)s·%(1)s", r"%(0)s\, %(1)s", False, (0, 1)

    @property
    def shape(self) -> Shape:
        return self.args[1].shape


class Product(Matrix):
    tight = False

    @property
    def shape(self) -> Shape:
        return self.args[0].shape[0], self.args[-1].shape[1]

    def _sympystr(self, printer: Any) -> str:
        return "·".join(piece(printer, factor, TEXT_BRACKETS) for factor in self.args)

    def _latex(self, printer: Any) -> str:
        return " ".join(piece(printer, factor, TEX_BRACKETS) for factor in self.args)


class MatrixSum(Matrix):
    tight = False

    def _sympystr(self, printer: Any) -> str:
        signed = (
            f"- {printer._print(term.args[1])}"
            if isinstance(term, Scaled)
            and term.args[0] == -1
            and not isinstance(term.args[1], MatrixSum)
            else f"+ {printer._print(term)}"
            for term in self.args
        )
        return " ".join(signed).removeprefix("+ ")

    _latex = _sympystr


class Block(Matrix):
    """Rows `top + 1` to `bottom` and columns `left + 1` to `right` of a matrix."""

    @cached_property
    def shape(self) -> Shape:
        top, bottom, left, right = self.args[1:]
        return bottom - top, right - left

    def _cuts(self, printer: Any) -> str:
        whole, top, bottom, left, right = self.args
        cuts = [
            ":" if (start, stop) == (0, size) else f"{printer._print(start)}:{printer._print(stop)}"
            for start, stop, size in zip((top, left), (bottom, right), whole.shape, strict=True)
        ]
        return cuts[0] if whole.shape[1] == 1 and cuts[1] == ":" else ", ".join(cuts)

    def _sympystr(self, printer: Any) -> str:
        return f"{piece(printer, self.args[0], TEXT_BRACKETS)}[{self._cuts(printer)}]"

    def _latex(self, printer: Any) -> str:
        return f"{{{piece(printer, self.args[0], TEX_BRACKETS)}}}_{{{self._cuts(printer)}}}"


class Beside(Matrix):
    text, tex = "[%(0)s, %(1)s]", r"\left[%(0)s,\ %(1)s\right]"

    @property
    def shape(self) -> Shape:
        left, right = self.args
        return left.shape[0], left.shape[1] + right.shape[1]


class Ridge(Matrix):
    """The ridge solution for `(X, y, lam)`, as `solve_ridge` defines it."""

    text = "ridge(%(0)s, %(1)s, %(2)s)"
    tex = r"\operatorname{ridge}\left(%(0)s, %(1)s, %(2)s\right)"

    @property
    def shape(self) -> Shape:
        return self.args[0].shape[1], self.args[1].shape[1]


class Loewner(Printed, Boolean):
    """`upper - lower` is positive semidefinite, or definite if the third argument is 1."""

    def _sides(self, printer: Any) -> list[str]:
        return [
            "0" if isinstance(side, Scaled) and side.args[0] == 0 else printer._print(side)
            for side in self.args[:2]
        ]

    def _sympystr(self, printer: Any) -> str:
        return (" ≺ " if self.args[2] else " ⪯ ").join(self._sides(printer))

    def _latex(self, printer: Any) -> str:
        return (r" \prec " if self.args[2] else r" \preceq ").join(self._sides(printer))

    def __bool__(self) -> bool:
        raise TypeError("cannot determine truth value of a matrix inequality")


class Entry(DataNumber):
    """The one entry of a matrix of one row and one column."""

    text, tex, bracketed = "%(0)s", "%(0)s", (0,)
