"""The nodes that the language adds to sympy.

No symbol carries a sympy assumption: with one, sympy would decide `p > 0` while the statement is
being typed, and the hypothesis would be lost.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from sympy import (
    Abs,
    Add,
    And,
    Basic,
    Expr,
    Indexed,
    IndexedBase,
    Max,
    Min,
    Mul,
    Pow,
    S,
    Sum,
    Symbol,
    Tuple,
    ceiling,
    floor,
    sympify,
)
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean

from benign_sym.errors import InputError


class RealVariable(Symbol):
    """A variable that ranges over the reals."""


class IntegerVariable(Symbol):
    """A variable that ranges over the integers."""


def _is_number(total: Sum) -> bool:
    return not (total.free_symbols or any(isinstance(x, IntegerVariable) for x in total.variables))


# sympy decides a relation between numbers as it is typed, and it estimates a sum in floats, wrongly
# or for ever. So a sum over one of this language's indices is no number to it. Others stay so.
Sum.is_number = property(_is_number)


class PrivateIndex(IntegerVariable):
    """The summation index of a shared definition. No user's index can be captured by it."""


class _Labelled(Symbol):
    """A symbol whose identity includes some traits."""

    traits: tuple[Any, ...]

    def __new__(cls, name: str, *traits: Any) -> Any:
        symbol = Symbol.__xnew__(cls, name)
        symbol.traits = traits
        return symbol

    def __getnewargs_ex__(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return (self.name, *self.traits), {}

    def _hashable_content(self) -> tuple[Any, ...]:
        return (self.name, *self.traits)


class Constant(_Labelled):
    """ "There is a c > 0", chosen before every variable that it does not depend on."""

    @property
    def depends_on(self) -> tuple[Symbol, ...]:
        return tuple(self.traits[0])

    @property
    def value(self) -> Expr | None:
        """A value to try first. It is a hint: the claim is that some value works."""
        return self.traits[1][0] if self.traits[1] else None


class SequenceName(_Labelled):
    """The label of a sequence indexed from 1 to p, with what is assumed of its entries."""

    @property
    def sign(self) -> str:
        """One of "positive", "nonnegative" and "any"."""
        return self.traits[0]

    @property
    def decreasing(self) -> bool:
        return self.traits[1]


class Named(Expr):
    """A quantity that is displayed by name and means its body."""

    is_commutative = True

    def __new__(cls, name: Str, latex: Str, body: Expr, *subscripts: Expr) -> "Named":
        return Expr.__new__(cls, name, latex, body, *subscripts)

    @property
    def name(self) -> str:
        return self.args[0].name

    @property
    def latex(self) -> str:
        return self.args[1].name

    @property
    def body(self) -> Expr:
        return self.args[2]

    @property
    def subscripts(self) -> tuple[Expr, ...]:
        return self.args[3:]

    def _sympystr(self, printer: Any) -> str:
        inside = ", ".join(map(printer._print, self.subscripts))
        return f"{self.name}({inside})" if inside else self.name

    def doit(self, **hints: Any) -> Expr:
        return self.body.doit(**hints)


class Binder(Basic):
    """A body taken over the integer range `(index, first, last)`."""

    def __new__(cls, body: Any, limits: Iterable[Any]) -> Any:
        if isinstance(body, bool):
            raise InputError(PYTHON_TRUTH)
        limits = tuple(limits) if isinstance(limits, (tuple, list, Tuple)) else ()
        if len(limits) != 3 or not isinstance(limits[0], Symbol):
            raise InputError(f"{cls.__name__} takes its range as (index, first, last)")
        bounds = (sympify(limit, strict=True) for limit in limits)
        return Basic.__new__(cls, sympify(body, strict=True), Tuple(*bounds))

    @property
    def free_symbols(self) -> set[Basic]:
        body, index, first, last = ranged(self)
        inside = {symbol for symbol in body.free_symbols if not symbol.has(index)}
        return inside | first.free_symbols | last.free_symbols

    def _eval_subs(self, old: Basic, new: Basic) -> Basic:
        body, index, first, last = ranged(self)
        if not old.has(index):
            if new.has_free(index):
                fresh = PrivateIndex(f"{index.name}'")
                body, index = body.subs(index, fresh), fresh
            body = body._subs(old, new)
        return self.func(body, (index, first._subs(old, new), last._subs(old, new)))


class ForAll(Binder, Boolean):
    """`ForAll(relation, (i, first, last))`: the relation holds at every i of the range."""

    def __bool__(self) -> bool:
        raise TypeError("cannot determine truth value of ForAll")


class _NumberBinder(Binder, Expr):
    is_commutative = True


class First(_NumberBinder):
    """`First(relation, (i, first, last))`: the least i where it holds; undefined if none does."""


class Largest(_NumberBinder):
    """`Largest(term, (i, first, last))`: the maximum over i; undefined on an empty range."""


class DataTerm(Basic):
    """Base of the nodes about drawn data. A claim that holds one is checked by the sampler."""


class LimitTerm(Basic):
    """Base of the nodes about limits. A claim that holds one is checked along ladders."""


PYTHON_TRUTH = (
    "a Python True or False is not a relation: `==` and `!=` compare how expressions are written, "
    "so use Eq(a, b) and Ne(a, b)"
)


class Range(NamedTuple):
    body: Any
    variable: Symbol
    first: Expr
    last: Expr


@lru_cache(maxsize=4096)
def ranged(node: Sum | Binder) -> Range:
    """The outermost range of a sum or binder. sympy folds nested sums into one node."""
    body, *inner, outer = node.args
    return Range(Sum(body, *inner) if inner else body, *outer)


def operands(node: Basic) -> tuple[Basic, ...]:
    """The nodes that the value of `node` is made from."""
    if isinstance(node, Named):
        return (node.body,)
    if isinstance(node, Indexed):
        return node.args[1:]
    if isinstance(node, (Sum, Binder)):
        body, _, first, last = ranged(node)
        return body, first, last
    return node.args


def subterms(*roots: Basic) -> Iterator[Basic]:
    """Each distinct node under the roots once, parents first, in a repeatable order."""
    seen: set[Basic] = set()
    stack = list(reversed(roots))
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            yield node
            stack.extend(reversed(operands(node)))


@lru_cache(maxsize=65536)
def variables(node: Basic) -> frozenset[Symbol]:
    """The free scalar variables and constants of `node`."""
    if isinstance(node, Symbol):
        return frozenset([node])
    if isinstance(node, IndexedBase):
        return frozenset()
    if isinstance(node, (Sum, Binder)):
        body, index, first, last = ranged(node)
        return (variables(body) - {index}) | variables(first) | variables(last)
    return frozenset().union(*map(variables, operands(node)))


def is_plain(node: Basic) -> bool:
    """Whether it has a value at one point: it holds no drawn data and no limit."""
    return not any(isinstance(each, (DataTerm, LimitTerm)) for each in subterms(node))


def conjuncts(*relations: Basic) -> list[Basic]:
    """The operands of each `And`, in an order that is the same in every process."""
    return [x for each in relations for x in (each.args if isinstance(each, And) else [each])]


def scalars_of(*roots: Basic) -> list[Symbol]:
    """The free scalar variables and constants under the roots, by name."""
    return sorted(frozenset().union(*map(variables, roots)), key=lambda symbol: symbol.name)


def sequences_of(*roots: Basic) -> list[SequenceName]:
    """The sequences under the roots, by name."""
    entries = (node for node in subterms(*roots) if isinstance(node, Indexed))
    return sorted({entry.base.label for entry in entries}, key=lambda label: label.name)


def is_integer(node: Basic, indices: frozenset[Symbol] = frozenset()) -> bool:
    """Whether `node` is an integer by its form alone, given that `indices` are."""
    if node.is_Integer or node in indices:
        return True
    if isinstance(node, (IntegerVariable, floor, ceiling, First)):
        return True
    if isinstance(node, Pow):
        return bool(node.exp.is_Integer and node.exp >= S.Zero) and is_integer(node.base, indices)
    if isinstance(node, (Add, Mul, Min, Max, Abs, Named)):
        return all(is_integer(operand, indices) for operand in operands(node))
    return False
