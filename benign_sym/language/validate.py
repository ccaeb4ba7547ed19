"""Refuses what is outside the language, with the remedy."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import sympy
from sympy import Basic, Expr, Float, Indexed, Pow, Rational, S, Sum, Symbol
from sympy.core.relational import Relational
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean, BooleanAtom

from benign_sym import limits
from benign_sym.errors import InputError
from benign_sym.language.chance import Infimum, Probability, Statistic
from benign_sym.language.matrices import Loewner, Matrix, NamedMatrix, Source
from benign_sym.language.symbols import i
from benign_sym.language.terms import (
    PYTHON_TRUTH,
    Binder,
    Constant,
    DataTerm,
    First,
    ForAll,
    IntegerVariable,
    LimitTerm,
    Named,
    RealVariable,
    SequenceName,
    operands,
    ranged,
    scalars_of,
    sequences_of,
    subterms,
    variables,
)

_CONNECTIVES = (sympy.And, sympy.Or, sympy.Not, sympy.Implies)
_OPERATIONS = (
    *(sympy.Add, sympy.Mul, Pow, sympy.Min, sympy.Max, sympy.Abs),
    *(sympy.floor, sympy.ceiling, sympy.log, sympy.exp, Named),
    *(sympy.re, sympy.im, sympy.conjugate),  # sympy rewrites some absolute values with these
)


def validate_relation(relation: Any) -> None:
    """Raise InputError unless `relation` is a relation of the language, within the limits."""
    if isinstance(relation, (bool, np.bool_)):
        raise InputError(PYTHON_TRUTH)
    if not isinstance(relation, Basic):
        kind = type(relation).__name__
        raise InputError(f"expected a sympy relation such as `a <= b`, not a Python {kind}")
    _check_size(relation)
    _check_relation(relation, ())


def validate_names(relations: Iterable[Basic]) -> None:
    """Raise InputError unless each name of a statement has one meaning."""
    relations = list(relations)
    scalars = scalars_of(*relations)
    meanings: dict[str, Symbol] = {}
    if len(unknowns := [*scalars, *sequences_of(*relations)]) > limits.UNKNOWNS:
        raise InputError(f"it has more than {limits.UNKNOWNS} variables: use a sequence")
    for symbol in unknowns:
        if meanings.setdefault(symbol.name, symbol) != symbol:
            raise InputError(f"two different things are named {symbol.name}: rename one")
        if symbol.name in _RESERVED and not _RESERVED[symbol.name](symbol):
            raise InputError(f"the name {symbol.name} is reserved: import it, or choose another")
    sources: dict[str, Basic] = {}
    for source in (node for node in subterms(*relations) if isinstance(node, Source)):
        first = sources.setdefault(source.name, source)
        if type(first) is not type(source) or first.args[:4] != source.args[:4]:
            raise InputError(f"two different matrices are named {source.name}: rename one")
    if i in scalars:
        raise InputError("i occurs outside a Sum or ForAll: use ForAll(relation, (i, 1, p))")
    for symbol in scalars:
        if isinstance(symbol, Constant) and symbol.value is not None:
            _check_number(symbol.value, ())
            if not variables(symbol.value) <= set(symbol.depends_on) or sequences_of(symbol.value):
                raise InputError(f"the value of {symbol.name} may use only what is in depends_on")


_RESERVED = {
    **dict.fromkeys("npk", lambda symbol: type(symbol) is IntegerVariable),
    "eig": lambda symbol: isinstance(symbol, SequenceName) and symbol.sign == "positive",
    "count": lambda symbol: not isinstance(symbol, SequenceName),  # a key of each JSON block
}


def _check_size(root: Basic) -> None:
    # Iterative, and so before any recursion can overflow.
    stack, nodes = [(root, 1)], 0
    while stack:
        node, depth = stack.pop()
        nodes += 1
        if nodes > limits.EXPRESSION_NODES:
            raise InputError(f"the expression has more than {limits.EXPRESSION_NODES:,} nodes")
        if depth > limits.EXPRESSION_DEPTH:
            raise InputError(f"the expression is nested more than {limits.EXPRESSION_DEPTH} deep")
        if isinstance(node, Float):
            raise InputError(
                f'the float {float(node)!r} is already rounded: write Rational("{float(node)!r}"), '
                "and build any arithmetic on it from Rationals too"
            )
        if isinstance(node, Rational) and max(abs(node.p), node.q) >= _TOO_LARGE:
            raise InputError(f"a number has more than {limits.NUMBER_DIGITS:,} digits")
        power = node.exp if isinstance(node, Pow) else S.One
        if power.is_Rational and max(-(-abs(power.p) // power.q), power.q) > limits.EXPONENT:
            raise InputError(f"the exponent {power} is past the limit of {limits.EXPONENT:,}")
        stack.extend((arg, depth + 1) for arg in node.args)


_TOO_LARGE = 10**limits.NUMBER_DIGITS


def _check_relation(node: Basic, indices: tuple[Symbol, ...]) -> None:
    if isinstance(node, (sympy.Eq, sympy.Ne, Loewner)) and isinstance(node.args[0], Matrix):
        if not (isinstance(node.args[1], Matrix) or node.args[1] == 0):
            raise InputError(f"a matrix can equal a matrix or 0, and not {node.args[1]}")
        _check_data(node, indices)
    elif isinstance(node, Relational):
        for side in node.args:
            _check_number(side, indices)
    elif isinstance(node, _CONNECTIVES):
        for operand in node.args:
            _check_relation(operand, indices)
    elif isinstance(node, ForAll):
        _check_range(node, indices)
    elif isinstance(node, Matrix):
        raise InputError(f"{node} is a matrix, where a relation such as `A > 0` is needed")
    elif isinstance(node, Expr) or not isinstance(node, Boolean):
        raise InputError(f"{node} is a number, where a relation such as `a <= b` is needed")
    elif not isinstance(node, (BooleanAtom, LimitTerm)):
        raise InputError(f"{type(node).__name__} is not in the language: use And, Or and Implies")


def _check_number(node: Basic, indices: tuple[Symbol, ...]) -> None:
    if isinstance(node, (Rational, LimitTerm)) or node in (S.Pi, S.Exp1):
        return
    if isinstance(node, Matrix):
        raise InputError(
            f"the matrix {node} is used as a number: try norm, trace or entry, or name it by .named"
        )
    if isinstance(node, DataTerm) and isinstance(node, Expr):
        _check_data(node, indices)
    elif isinstance(node, Symbol):
        if node not in indices and not isinstance(node, (RealVariable, IntegerVariable, Constant)):
            raise InputError(
                f'{node} is a plain sympy symbol: make it with real("{node}") or '
                f'integer("{node}"), and state its sign as a hypothesis'
            )
    elif isinstance(node, Indexed):
        if not isinstance(node.base.label, SequenceName) or node.rank != 1:
            raise InputError(f'{node} needs a sequence from sequence("{node.base}"), and one index')
        _check_number(node.args[1], indices)
    elif isinstance(node, (Sum, Binder)) and isinstance(node, Expr):
        _check_range(node, indices)
    elif isinstance(node, _OPERATIONS):
        for operand in operands(node):
            _check_number(operand, indices)
    elif isinstance(node, sympy.IndexedBase):
        raise InputError(f"the sequence {node} needs an index, as in {node}[1]")
    elif node.is_Atom:
        raise InputError(f"{node} is not a real number: look for a division by zero or a bad root")
    else:
        raise InputError(
            f"{type(node).__name__} is not in the language, whose numbers are made with "
            "arithmetic, sqrt, Min, Max, Abs, floor, ceiling, log, exp, Sum, First and Largest"
        )


def _check_data(node: Basic, indices: tuple[Symbol, ...]) -> None:
    """Check the numbers and relations inside a term about data."""
    inside = [node.body] if isinstance(node, NamedMatrix) else operands(node)
    if isinstance(node, Statistic):
        (_check_relation if isinstance(node, Probability) else _check_number)(node.body, indices)
        inside = node.args[2:]
    if isinstance(node, Infimum):
        if not isinstance(ranged(node).variable, RealVariable):
            raise InputError("Infimum and Supremum range over a real variable, such as lam")
        inside = [end for end in inside if end not in (S.Infinity, S.NegativeInfinity)]
    for operand in inside:
        if not isinstance(operand, Str):
            (_check_data if isinstance(operand, Matrix) else _check_number)(operand, indices)


def _check_range(node: Sum | Binder, indices: tuple[Symbol, ...]) -> None:
    if any(len(limit) != 3 for limit in node.args[1:]):
        raise InputError("a Sum takes its range as (index, first, last)")
    body, index, first, last = ranged(node)
    if index.name in ("n", "p", "k") or isinstance(index, (Constant, RealVariable)):
        raise InputError(f'{index} cannot be an index: use i, or make one with integer("j")')
    if any(isinstance(x, Constant) and index in x.depends_on for x in variables(body)):
        raise InputError(
            f"a constant depends on {index}, so it cannot be an index too: use another"
        )
    _check_number(first, indices)
    if not (last is S.Infinity and isinstance(node, Sum)):
        _check_number(last, indices)
    # Only ranges that depend on the ones around them multiply the work.
    around = tuple(outer for outer in indices if outer in variables(node))
    if len(around) >= limits.NESTED_RANGES:
        raise InputError(f"ranges are nested more than {limits.NESTED_RANGES} deep")
    check = _check_relation if isinstance(node, (ForAll, First)) else _check_number
    check(body, (*around, index))
