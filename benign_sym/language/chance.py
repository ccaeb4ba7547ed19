"""Probabilities, means and quantiles over drawn data, and how the data are drawn."""

from dataclasses import dataclass, replace
from typing import Any

from sympy import Basic, Expr, Tuple, sympify

from benign_sym.errors import InputError
from benign_sym.language.display import text
from benign_sym.language.matrices import Matrix, Random, number
from benign_sym.language.printed import DataNumber
from benign_sym.language.terms import PYTHON_TRUTH, Binder, DataTerm, ranged, subterms


class Statistic(DataNumber):
    """A number about the distribution of `body`, over fresh draws of the sources in `over`."""

    symbol = ("", "")

    @classmethod
    def of(cls, body: Any, over: Any, *more: Expr) -> "Statistic":
        if isinstance(body, bool):
            raise InputError(PYTHON_TRUTH)
        listed = [over] if isinstance(over, Basic) else list(over)
        for term in listed:
            if not (isinstance(term, Basic) and random_sources(term)):
                raise InputError(f"`over` lists what is drawn afresh, and {term} is not random")
        return cls(sympify(body, strict=True), Tuple(*listed), *more)

    @property
    def body(self) -> Basic:
        return self.args[0]

    @property
    def redrawn(self) -> list[Random]:
        return random_sources(*(self.args[1] or [self.body]))

    def _subscript(self, printer: Any) -> str:
        return ", ".join(map(printer._print, (*self.args[2:], *self.args[1])))

    def _sympystr(self, printer: Any) -> str:
        below = self._subscript(printer)
        return f"{self.symbol[0]}{below and f'[{below}]'}({printer._print(self.body)})"

    def _latex(self, printer: Any) -> str:
        below, body = self._subscript(printer), printer._print(self.body)
        return rf"{{{self.symbol[1]}_{{{below}}}\left({body}\right)}}"


class Probability(Statistic):
    symbol = ("P", r"\mathbb{P}")


class Expectation(Statistic):
    symbol = ("E", r"\mathbb{E}")


class Quantile(Statistic):
    symbol = ("quantile", r"\operatorname{quantile}")


class Infimum(Binder, DataTerm, Expr):
    """`Infimum(term, (lam, low, high))`, over the open real interval. An end may be infinite."""

    is_commutative = True
    is_number = False

    def _sympystr(self, printer: Any) -> str:
        return "inf({0}, {2} < {1} < {3})".format(*map(printer._print, ranged(self)))

    def _latex(self, printer: Any) -> str:
        body, variable, low, high = map(printer._print, ranged(self))
        return rf"{{\inf_{{{low} < {variable} < {high}}}\left({body}\right)}}"


def Supremum(term: Any, limits: Any) -> Expr:
    """`Supremum(term, (lam, low, high))`, over the open real interval."""
    return -Infimum(-number(term), limits)


def random_sources(*roots: Basic) -> list[Random]:
    return [node for node in subterms(*roots) if isinstance(node, Random)]


def is_relation(node: Basic) -> bool:
    return not isinstance(node, (Expr, Matrix))


LAWS = (
    "gaussian",
    "rademacher",
    "sparse",
    "student",
    "sphere",
    "scaled-rows",
    "laplace",
    "uniform",
)
ANY = "any"  # no law at all: every matrix, degenerate ones included


@dataclass(frozen=True)
class Data:
    """The laws under which a statement is claimed. Each is tried in turn for Z and its like.

    A law is a name in LAWS, or an object from `benign_sym.data.entries`.
    """

    words: str
    laws: tuple[Any, ...]
    focus: tuple[Basic, ...] = ()

    def __post_init__(self) -> None:
        if not (isinstance(self.words, str) and isinstance(self.laws, tuple) and self.laws):
            raise InputError('Data takes words and a tuple of laws: Data("signs", ("rademacher",))')
        for law in self.laws:
            if not (hasattr(law, "draw") or str(law).lower() in (*LAWS, ANY)):
                raise InputError(f"there is no law {law!r}: choose among {', '.join(LAWS)}")

    def looking_at(self, *relations: Basic) -> "Data":
        """The same data, with part of the search spent where the relations hold."""
        if not all(
            isinstance(r, Basic) and is_relation(r) and not r.has(DataTerm) for r in relations
        ):
            raise InputError("looking_at takes relations that do not depend on the data")
        return replace(self, focus=(*self.focus, *relations))

    @property
    def focus_in_words(self) -> str:
        focus = " and ".join(map(text, self.focus))
        return focus and f"; the search also looks where {focus}"

    def __str__(self) -> str:
        return self.words + self.focus_in_words


GAUSSIAN = Data("Gaussian entries", ("gaussian",))
INDEPENDENT = Data(
    "independent sub-Gaussian entries: Gaussian, Rademacher and sparse",
    ("gaussian", "rademacher", "sparse"),
)
SUB_GAUSSIAN = Data(
    "sub-Gaussian isotropic rows: Gaussian, Rademacher, sparse, spherical and randomly scaled",
    (*INDEPENDENT.laws, "sphere", "scaled-rows"),
)
HEAVY_TAILED = Data(
    "isotropic rows: sub-Gaussian ones, and Student's t with 5 degrees of freedom",
    (*SUB_GAUSSIAN.laws, "student"),
)
ANY_MATRIX = Data("any matrices: generic, badly scaled and degenerate", (ANY,))
