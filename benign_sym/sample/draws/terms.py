"""Expressions about data, compiled once into terms that know what they depend on."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from sympy import Add, And, Basic, Implies, Not, Or, S, Sum, expand
from sympy.core.relational import Relational
from sympy.core.symbol import Str

from benign_sym.evaluate.walk import OPS, compiled
from benign_sym.language import matrices as m
from benign_sym.language import measures
from benign_sym.language.chance import Infimum, Statistic
from benign_sym.language.display import text
from benign_sym.language.terms import Binder, DataTerm, Named, operands, ranged, variables


class Misfit(ArithmeticError):
    """Shapes do not fit, or an index leaves its range, whatever is drawn."""


class WrongShapes(Misfit):
    """Two sizes differ that must be equal."""


class Unreachable(ArithmeticError):
    """The sampler cannot evaluate this here. The message says why."""


class Fit(NamedTuple):
    """Sizes that must be equal, or else in order."""

    equal: bool
    sizes: tuple["Term", ...]


@dataclass(frozen=True, eq=False, slots=True)
class Term:
    """`op` names the reader's method. `needs` holds the names of free variables and sources."""

    op: str
    node: Any
    args: tuple["Term", ...] = ()
    needs: frozenset[str] = frozenset()
    fits: tuple[Fit, ...] = ()
    estimated: bool = False  # it holds a statistic, so its value is an interval
    label: Any = None

    def misfit(self, fit: Fit, sizes: list[int]) -> Misfit:
        found = [
            f"{_text(size)} = {x}" if size.needs else str(x)
            for size, x in zip(fit.sizes, sizes, strict=True)
        ]
        wanted = (" to equal " if fit.equal else " ≤ ").join(found)
        return (WrongShapes if fit.equal else Misfit)(f"{_text(self)} needs {wanted}")


@lru_cache(maxsize=256)
def _text(t: Term) -> str:
    return text(t.node)


@lru_cache(maxsize=100_000)
def holds_data(node: Basic) -> bool:
    return isinstance(node, DataTerm) or any(map(holds_data, operands(node)))


@lru_cache(maxsize=4096)
def canonical(size: Basic) -> Basic:
    return expand(size, deep=False)


def drawn_as(source: m.Source) -> str:
    """The name among `needs`, which no variable can have."""
    return f"<{source.name}>"


@lru_cache(maxsize=100_000)
def term(node: Basic) -> Term:
    if not holds_data(node):
        names = frozenset(symbol.name for symbol in variables(node))
        return Term("plain", node, needs=names, label=compiled(node))
    if (meaning := _meaning(node)) is not None:
        return term(meaning)
    op, parts, label = _parts(node)
    args = tuple(map(term, parts))
    needs = frozenset().union(*(arg.needs for arg in args))
    if isinstance(node, m.Source):
        needs |= {drawn_as(node)}
    elif isinstance(node, (Statistic, Sum, Binder)):
        needs = (args[0].needs - label).union(*(arg.needs for arg in args[1:]))
    estimated = isinstance(node, Statistic) or any(arg.estimated for arg in args)
    if estimated and isinstance(node, m.Matrix):
        raise Unreachable("a probability, mean or quantile inside a matrix cannot be estimated")
    return Term(op, node, args, needs, _fits(node), estimated, label)


def _meaning(node: Basic) -> Basic | None:
    """What `node` is short for, if it is."""
    if isinstance(node, (Named, m.NamedMatrix)):
        return node.body
    if isinstance(node, Implies):
        return Or(Not(node.args[0], evaluate=False), node.args[1])
    if isinstance(node, m.Arbitrary) and node.kind not in ("any", "positive"):
        return _built(node)
    if (
        isinstance(node, m.Scaled)
        and node.args[0].is_Rational
        and isinstance(node.args[1], m.Ridge)
    ):
        X, y, lam = node.args[1].args  # the labels are smaller than the solution at each lam
        return m.Ridge(X, y * node.args[0], lam)
    return None


def _built(node: m.Arbitrary) -> m.Matrix:
    """A matrix of a kind, made from unconstrained ones, so that it is exactly of that kind."""
    rows, columns = node.shape
    free, unit = m.Arbitrary(node.args[0], Str("any"), rows, rows), m.Identity(rows)
    if node.kind == "orthonormal":  # Cayley's transform
        return m.Product(unit - free + free.T, (unit + free - free.T) ** -1)[:, :columns]
    square = free + free.T if node.kind == "symmetric" else m.Product(free, free.T)
    if node.kind == "pd":
        square += m.DiagonalMatrix(m.Arbitrary(Str(f"{node.name}+"), Str("positive"), rows, S.One))
    return square if rows == columns else m.Product(square, m.Identity(columns))


_LOGIC = {And: "all_of", Or: "any_of", Not: "negation"}


def _parts(node: Basic) -> tuple[str, tuple[Basic, ...], Any]:
    if isinstance(node, m.Source):
        return "source", node.args[2:], None
    if isinstance(node, m.Product):  # from the right, where the vectors are
        first, *rest = node.args
        return "product", (first, m.Product(*rest) if rest[1:] else rest[0]), None
    if isinstance(node, Statistic):
        redrawn = frozenset(map(drawn_as, node.redrawn))
        return type(node).__name__.lower(), (node.body, *node.args[2:]), redrawn
    if isinstance(node, (Sum, Binder)):
        body, index, *ends = ranged(node)
        op = "infimum" if isinstance(node, Infimum) else "unrolled"
        return op, (body, *ends), frozenset([index.name])
    if isinstance(node, DataTerm):
        return type(node).__name__.lower(), node.args, None
    if isinstance(node, Relational) and isinstance(node.lhs, m.Matrix):
        return "equal_matrices", (node.lhs, node.lhs * 0 if node.rhs == 0 else node.rhs), None
    if isinstance(node, Relational):
        left, right = map(Add.make_args, node.args)
        return "compare", (*left, *right), len(left)
    if type(node) in _LOGIC:  # what needs no data goes first, and may spare the rest
        return _LOGIC[type(node)], tuple(sorted(node.args, key=holds_data)), None
    if type(node) not in OPS or OPS[type(node)] == "entry":
        raise Unreachable(f"{text(node)} cannot be evaluated on drawn data")
    return "arithmetic", node.args, OPS[type(node)]


_SQUARE = (
    m.MatrixPower,
    m.DiagonalEntries,
    measures.Trace,
    measures.Determinant,
    measures.Eigenvalue,
    m.Loewner,
)


def _fits(node: Basic) -> tuple[Fit, ...]:
    shapes = [arg.shape for arg in node.args if isinstance(arg, m.Matrix)]
    equal: list[tuple[Basic, ...]] = []
    ordered: list[tuple[Basic, ...]] = []
    if isinstance(node, _SQUARE):
        equal.append(shapes[0])
    if isinstance(node, (m.MatrixSum, m.Loewner, Relational)):
        equal += [pair for a, b in pairwise(shapes) for pair in zip(a, b, strict=True)]
    elif isinstance(node, m.Product):
        equal.append((shapes[0][1], shapes[1][0]))
    elif isinstance(node, (m.Beside, m.Ridge)):
        equal.append((shapes[0][0], shapes[1][0]))
    elif isinstance(node, measures.SquaredNorm) and shapes[1:]:
        equal += [(shapes[0][0], size) for size in shapes[1]]
    elif isinstance(node, measures.Eigenvalue):
        ordered.append((S.One, node.args[1], shapes[0][0]))
    elif isinstance(node, measures.LargestEntry):
        ordered += [(S.One, size) for size in shapes[0]]
    elif isinstance(node, m.Block):
        ordered += [(S.Zero, *node.args[1:3], shapes[0][0]), (S.Zero, *node.args[3:], shapes[0][1])]
    elif isinstance(node, (m.Source, m.Identity, m.Ones)):
        ordered += [(S.Zero, size) for size in node.shape]
    return (
        *(Fit(True, tuple(map(term, pair))) for pair in equal if not m.same(*pair)),
        *(Fit(False, tuple(map(term, sizes))) for sizes in ordered),
    )


def subterms_of(*roots: Term) -> list[Term]:
    """Each distinct term under the roots once, parents first."""
    seen: dict[Term, None] = {}
    stack = list(reversed(roots))
    while stack:
        if (each := stack.pop()) not in seen:
            seen[each] = None
            stack.extend(reversed(each.args))
    return list(seen)
