"""The kernel's terms and formulas, and what a statement means in them. Trusted.

Every term has a real value at every point, and every formula is true or false:

    num, pi, real, int   a rational, pi, a variable of either kind
    add, mul, min, max, abs, floor, exp        as usual; log is 0 where its argument is <= 0
    pow(x, y)            x**y, with 0**0 = 1; it is 0 where x**y is undefined
    group(x)             x. Algebra treats it as one variable
    entry(j)             an entry of a sequence. Outside 1..p it is the nearest entry (1 if p < 1),
                         so the sign and order of a sequence hold at all integers
    ge, gt, eq, and, or  as usual; or() is false

A binder has a body and two integers a, b. It runs over a < j <= b, and `bound` 0 in its body is j:

    sum       F(b) - F(a), where F(j) - F(j - 1) is the body
    largest   the maximum, or 0 on an empty range
    first     the least j > a such that j > b or the body is true
    all, some the body is true at every j, at some j

A statement's expressions may be undefined. `Meaning` turns each into a term that has its value
wherever it is defined, and a formula that is true exactly there.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from weakref import WeakValueDictionary

import sympy
from flint import fmpq

from benign_sym.language import terms as language
from benign_sym.language.symbols import p


class Rejected(Exception):
    """A term is malformed, or a rule does not apply."""


class Exhausted(Exception):
    """The allowance of work is used up."""


def need(condition: object) -> None:
    if not condition:
        raise Rejected


_allowance: ContextVar[list[int] | None] = ContextVar("allowance", default=None)


@contextmanager
def allowance(work: int) -> Iterator[list[int]]:
    """Bound the work inside. Every loop over untrusted data calls `spend`."""
    left = [work]
    token = _allowance.set(left)
    try:
        yield left
    finally:
        _allowance.reset(token)


def spend(work: int) -> None:
    if left := _allowance.get():
        left[0] -= work
        if left[0] < 0:
            raise Exhausted


# The arguments of each operation: t a term, i an integer term, f a formula, * any number of them.
_ARGUMENTS = {
    **dict.fromkeys(("num", "pi", "real", "int", "bound"), ""),
    **dict.fromkeys(("abs", "floor", "exp", "log", "group"), "t"),
    **dict.fromkeys(("add", "mul"), "t*"),
    **dict.fromkeys(("pow", "min", "max", "ge", "gt", "eq"), "tt"),
    **dict.fromkeys(("and", "or"), "f*"),
    **dict.fromkeys(("sum", "largest"), "tii"),
    **dict.fromkeys(("first", "all", "some"), "fii"),
    "entry": "i",
}
BINDERS = ("sum", "largest", "first", "all", "some")
COMPARISONS = ("ge", "gt", "eq")
_FORMULAS = (*COMPARISONS, "and", "or", "all", "some")
_made: WeakValueDictionary[tuple[Any, ...], "Term"] = WeakValueDictionary()


class Term:
    """A term or formula. Only `make` builds one, so equal ones are the same object."""

    __slots__ = ("__weakref__", "args", "free", "integer", "label", "loose", "op", "value")
    op: str
    label: str  # a number, a name, a binder's distance, or "name sign order" of a sequence
    args: tuple["Term", ...]
    value: Any  # the rational of a `num`
    free: frozenset[str]  # the names of its variables
    loose: int  # how many binders it needs around it
    integer: bool  # an integer by its form alone

    def __add__(self, other: Any) -> "Term":
        return make("add", self, term(other))

    def __sub__(self, other: Any) -> "Term":
        return self + -term(other)

    def __neg__(self) -> "Term":
        return term(-self.value) if self.op == "num" else make("mul", term(-1), self)

    def __mul__(self, other: Any) -> "Term":
        return make("mul", self, term(other))

    def __pow__(self, other: Any) -> "Term":
        return make("pow", self, term(other))

    def __ge__(self, other: Any) -> "Term":
        return make("ge", self, term(other))

    def __gt__(self, other: Any) -> "Term":
        return make("gt", self, term(other))

    def __le__(self, other: Any) -> "Term":
        return make("ge", term(other), self)

    def __lt__(self, other: Any) -> "Term":
        return make("gt", term(other), self)


def make(op: str, *args: Term, label: str = "") -> Term:
    spend(1 + len(args))
    if (known := _made.get((op, label, args))) is not None:
        return known
    kinds = _ARGUMENTS[op]
    for kind, arg in zip(kinds[0] * len(args) if "*" in kinds else kinds, args, strict=True):
        need((arg.op in _FORMULAS) == (kind == "f") and (arg.integer or kind != "i"))
    need(bool(label) == (op in ("num", "real", "int", "bound", "entry")))
    new = Term()
    new.op, new.label, new.args = op, label, args
    new.value = fmpq(*map(int, label.split("/"))) if op == "num" else None
    new.free = frozenset([label] if op in ("real", "int") else []).union(*(a.free for a in args))
    spend(len(new.free) // 8 + len(label) // 8)
    depths = [arg.loose - (op in BINDERS and place == 0) for place, arg in enumerate(args)]
    new.loose = int(label) + 1 if op == "bound" else max([0, *depths])
    need(op != "bound" or (new.loose > 0 and label == str(new.loose - 1)))
    if op in ("add", "mul", "min", "max", "abs", "group"):
        new.integer = all(arg.integer for arg in args)
    elif op == "pow":
        new.integer = args[0].integer and is_natural(args[1])
    else:
        new.integer = op in ("int", "bound", "floor", "first") or (op == "num" and new.value.q == 1)
    _made[op, label, args] = new
    return new


def term(value: Any) -> Term:
    return value if isinstance(value, Term) else make("num", label=str(fmpq(value)))


def is_natural(node: Term) -> bool:
    return node.op == "num" and node.value.q == 1 and node.value >= 0


ZERO, ONE, TRUE, FALSE = term(0), term(1), make("and"), make("or")
_DUAL = {"and": "or", "or": "and", "all": "some", "some": "all", "ge": "gt", "gt": "ge"}


def equal(left: Any, right: Any) -> Term:
    return make("eq", term(left), term(right))


def negation(formula: Term) -> Term:
    op, args = formula.op, formula.args
    if op == "eq":
        return make("or", args[0] > args[1], args[0] < args[1])
    if op in COMPARISONS:
        return make(_DUAL[op], *reversed(args))
    return make(_DUAL[op], *(negation(arg) if arg.op in _FORMULAS else arg for arg in args))


def _rebuild(root: Term, keep: Callable[[Term, int], bool], leaf: Callable[[int], Term]) -> Term:
    """`root` with each variable that is not kept replaced by `leaf(binders around it)`."""
    done: dict[tuple[Term, int], Term] = {}

    def walk(node: Term, depth: int) -> Term:
        if keep(node, depth):
            return node
        if (node, depth) not in done:
            inside = node.op in BINDERS
            args = [walk(a, depth + (inside and not place)) for place, a in enumerate(node.args)]
            done[node, depth] = make(node.op, *args, label=node.label) if args else leaf(depth)
        return done[node, depth]

    return walk(root, 0)


def at(binder: Term, index: Term) -> Term:
    """The body of a binder at an integer."""
    need(binder.op in BINDERS and index.integer and not binder.loose and not index.loose)
    return _rebuild(binder.args[0], lambda node, depth: node.loose <= depth, lambda _: index)


def bind(op: str, index: Term, body: Term, after: Term, last: Term) -> Term:
    """The binder that runs the variable `index` of `body` over after < index <= last."""
    need(index.op == "int" and not body.loose)

    def keep(node: Term, _: int) -> bool:
        return index.label not in node.free or (node.op == "real")

    return make(op, _rebuild(body, keep, lambda d: make("bound", label=str(d))), after, last)


def joined(op: str, formulas: Iterable[Term]) -> Term:
    """An `and` or an `or`, flattened, without repeats."""
    parts = dict.fromkeys(a for f in formulas for a in (f.args if f.op == op else [f]))
    if make(_DUAL[op]) in parts:
        return make(_DUAL[op])
    return next(iter(parts)) if len(parts) == 1 else make(op, *parts)


def _every(*formulas: Term) -> Term:
    return joined("and", formulas)


def _whole(node: Term) -> Term:
    """The formula that says that `node` is an integer."""
    if node.integer or node.op == "num":
        return TRUE if node.integer else FALSE
    return equal(node, make("floor", node))


def _not_negative(node: Term) -> Term:
    return (TRUE if node.value >= 0 else FALSE) if node.op == "num" else node >= 0


_Indices = tuple[sympy.Symbol, ...]
_DIRECT = {sympy.Add: "add", sympy.Mul: "mul", sympy.Abs: "abs", sympy.floor: "floor"}
_DIRECT |= {sympy.exp: "exp", sympy.log: "log", sympy.Pow: "pow"}
_RELATIONS = {">=": Term.__ge__, ">": Term.__gt__, "<=": Term.__le__, "<": Term.__lt__}


class Meaning:
    """Translates the expressions of one statement. It only reads sympy's trees."""

    def __init__(self) -> None:
        self._names: dict[str, sympy.Symbol] = {}
        self._numbers: dict[tuple[sympy.Basic, _Indices], tuple[Term, Term]] = {}
        self._p = self.number(p)[0]

    def truth(self, node: Any, wanted: bool = True, indices: _Indices = ()) -> Term:
        """The formula that says that a relation is defined, and has the `wanted` value."""
        if node is sympy.true or node is sympy.false:
            return TRUE if bool(node) == wanted else FALSE
        if isinstance(node, sympy.core.relational.Relational):
            (left, defined), (right, also) = (self.number(side, indices) for side in node.args)
            relation = _RELATIONS.get(node.rel_op, equal)(left, right)
            as_it_is = wanted != (node.rel_op == "!=")
            return _every(defined, also, relation if as_it_is else negation(relation))
        if isinstance(node, sympy.Not):
            return self.truth(node.args[0], not wanted, indices)
        if isinstance(node, language.ForAll):
            body, index, inner, after, last, defined = self._range(node, indices)
            instance = self.truth(body, wanted, inner)
            return _every(defined, bind("all" if wanted else "some", index, instance, after, last))
        need(isinstance(node, (sympy.And, sympy.Or, sympy.Implies)))
        values = [not wanted, wanted] if isinstance(node, sympy.Implies) else None
        pairs = zip(node.args, values or [wanted] * len(node.args), strict=True)
        op = "and" if isinstance(node, sympy.And) == wanted else "or"
        return joined(op, [self.truth(arg, value, indices) for arg, value in pairs])

    def number(self, node: Any, indices: _Indices = ()) -> tuple[Term, Term]:
        """The value of an expression, and the formula that says where it is defined."""
        if (node, indices) not in self._numbers:
            self._numbers[node, indices] = self._number(node, indices)
        return self._numbers[node, indices]

    def _number(self, node: Any, indices: _Indices) -> tuple[Term, Term]:
        if isinstance(node, sympy.Rational):
            return term(fmpq(node.p, node.q)), TRUE
        if node is sympy.pi or node is sympy.E:
            return make("pi") if node is sympy.pi else make("exp", ONE), TRUE
        if node in indices:  # the innermost range that has this index
            return make("int", label=f"#{len(indices) - indices[::-1].index(node)}"), TRUE
        if isinstance(node, sympy.Symbol):
            kind = "int" if isinstance(node, language.IntegerVariable) else "real"
            return make(kind, label=self._name(node)), TRUE
        if isinstance(node, language.Named):
            return self.number(node.body, indices)
        if isinstance(node, sympy.Indexed):
            name, (position,) = node.base.label, node.indices
            need(isinstance(name, language.SequenceName))
            label = f"{self._name(name)} {name.sign} {'decreasing' if name.decreasing else 'any'}"
            index, defined = self._integer(position, indices)
            return make("entry", index, label=label), _every(defined, index > 0, index <= self._p)
        if isinstance(node, (sympy.Sum, language.First, language.Largest)):
            return self._binder(node, indices)
        pairs = [self.number(arg, indices) for arg in node.args]
        args, defined = [pair[0] for pair in pairs], _every(*(pair[1] for pair in pairs))
        if isinstance(node, (sympy.re, sympy.im, sympy.conjugate)):
            return ZERO if isinstance(node, sympy.im) else args[0], defined
        if isinstance(node, sympy.ceiling):
            return -make("floor", -args[0]), defined
        if isinstance(node, (sympy.Min, sympy.Max)):
            value = args[0]
            for arg in args[1:]:
                value = make("min" if isinstance(node, sympy.Min) else "max", value, arg)
            return value, defined
        need(type(node) in _DIRECT)
        if isinstance(node, sympy.log):
            defined = _every(defined, args[0] > 0)
        if isinstance(node, sympy.Pow):
            base, exponent = args
            real = joined("or", [_not_negative(base), _whole(exponent)])
            finite = joined("or", [negation(equal(base, 0)), _not_negative(exponent)])
            defined = _every(defined, real, finite)
        return make(_DIRECT[type(node)], *args), defined

    def _binder(self, node: Any, indices: _Indices) -> tuple[Term, Term]:
        body, index, inner, after, last, defined = self._range(node, indices)
        if isinstance(node, language.First):
            value = bind("first", index, self.truth(body, True, inner), after, last)
            earlier = bind("all", index, self.truth(body, False, inner), after, value - 1)
            return value, _every(defined, value <= last, earlier)
        summand, each = self.number(body, inner)
        if each is not TRUE:
            defined = _every(defined, bind("all", index, each, after, last))
        if isinstance(node, language.Largest):
            return bind("largest", index, summand, after, last), _every(defined, last > after)
        return bind("sum", index, summand, after, last), defined

    def _range(self, node: Any, indices: _Indices) -> tuple[Any, Term, _Indices, Term, Term, Term]:
        body, symbol, start, end = language.ranged(node)
        (first, defined), (last, also) = (self._integer(b, indices) for b in (start, end))
        after, inner = first - 1, (*indices, symbol)
        index = make("int", label=f"#{len(inner)}")
        return body, index, inner, after, last, _every(defined, also, last >= after)

    def _integer(self, node: Any, indices: _Indices) -> tuple[Term, Term]:
        value, defined = self.number(node, indices)
        return value if value.integer else make("floor", value), _every(defined, _whole(value))

    def _name(self, symbol: sympy.Symbol) -> str:
        need(symbol.name.isidentifier() and self._names.setdefault(symbol.name, symbol) == symbol)
        return symbol.name
