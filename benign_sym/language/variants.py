"""Small edits of one relation, which leave the rest of it exactly as it was written."""

from collections.abc import Iterator
from typing import Any

from sympy import Add, And, Basic, Implies, Indexed, Mul, Pow, Rational, Sum, SympifyError, sympify
from sympy.core.relational import Relational

from benign_sym.errors import InputError
from benign_sym.language.display import text
from benign_sym.language.identity import rebuilt
from benign_sym.language.matrices import Block, Identity, MatrixPower, NamedMatrix, Ones, Source
from benign_sym.language.terms import Binder, ForAll, Named

Path = tuple[int, ...]
_OPAQUE = (Named, Indexed, Source, NamedMatrix, Identity, Ones)
_FIRST_ONLY = (Pow, Sum, Binder, MatrixPower, Block)  # the rest are exponents and ranges


def expression(given: Any) -> Any:
    try:
        return sympify(given, strict=True)
    except SympifyError:
        raise InputError(f"{given!r} is no number: write 3, or Rational(1, 2)") from None


def with_number(relation: Basic, old: Any, new: Any) -> Basic:
    """`old` must occur once. It is matched without its sign, so the 3 of a - 3*b is found."""
    old, new, numbers = expression(old), expression(new), list(_numbers(relation))
    places = [(path, number) for path, number in numbers if old in (number, -number)]
    if len(places) != 1:
        seen = ", ".join(str(abs(number)) for _, number in numbers if number != -1) or "none"
        raise InputError(
            f"{old} occurs {len(places)} times in {text(relation)}, outside definitions, exponents "
            f"and indices; its numbers are: {seen}. Name one that occurs once, or use `scaled`"
        )
    path, number = places[0]
    return _replaced(relation, path, new if number == old else -new)


def _numbers(node: Basic, path: Path = ()) -> Iterator[tuple[Path, Rational]]:
    if isinstance(node, Rational):
        yield path, node
    elif not isinstance(node, _OPAQUE):
        for place, arg in enumerate(node.args[:1] if isinstance(node, _FIRST_ONLY) else node.args):
            if not (isinstance(node, Mul) and arg == -1):  # a minus sign
                yield from _numbers(arg, (*path, place))


def _replaced(node: Basic, path: Path, new: Basic) -> Basic:
    if not path:
        return new
    args = list(node.args)
    args[path[0]] = _replaced(args[path[0]], path[1:], new)
    if isinstance(node, (Add, Mul)):
        args = [arg for arg in args if arg != node.identity]
    return rebuilt(node, args)


def scaled(relation: Basic, left: Any, right: Any) -> Basic:
    """Each side times its factor, also under "for all" and after "if ..., then"."""
    if isinstance(relation, ForAll):
        return ForAll(scaled(relation.args[0], left, right), relation.args[1])
    if isinstance(relation, Implies):
        return rebuilt(relation, [relation.args[0], scaled(relation.args[1], left, right)])
    if not isinstance(relation, Relational):
        several = "several inequalities" if isinstance(relation, And) else "no two numbers"
        raise InputError(f"{text(relation)} compares {several}: write it anew with `variant`")
    sides = zip(map(expression, (left, right)), relation.args, strict=True)
    return rebuilt(relation, [_times(factor, side) for factor, side in sides])


def _times(factor: Basic, side: Basic) -> Basic:
    # sympy's own product could cancel a pole.
    (a, factors), (b, others) = (x.as_coeff_mul() for x in (factor, side))
    return Mul(*(x for x in (a * b, *factors, *others) if x != 1), evaluate=False)
