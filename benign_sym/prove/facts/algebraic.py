"""Consequences of facts that no monomial multiple gives: roots, squares and products."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, product
from math import ceil
from typing import Any

import numpy as np
from flint import fmpq

from benign_sym.prove.base.context import Fact, Multiple
from benign_sym.prove.base.polynomials import UNIT, Poly, exact_root, powers, scaled
from benign_sym.prove.scopes.closing import Closer, by_combining
from benign_sym.prove.scopes.scope import Scope, Segment
from benign_sym.prove.trusted.kernel import Theorem

HALF = fmpq(1, 2)


def cached(scope: Scope, build: Callable[..., Iterator[Fact]], *args: Any) -> list[Fact]:
    """The facts that `build` makes of the arguments, made once in a scope."""
    key = build, *(tuple(arg) if isinstance(arg, list) else arg for arg in args)
    if key not in scope.memo:
        scope.memo[key] = list(build(*args))
    return scope.memo[key]


def rooted_atoms(*polys: Poly) -> set[int]:
    return {atom for poly in polys for m in poly for atom, e in powers(m) if e % UNIT}


def has_root(scope: Scope, monomial: int) -> bool:
    root = scaled(monomial, HALF)
    return root is not None and scope.monomial_sign(root) is not None


def consequences(
    scope: Scope, facts: Sequence[Fact], roots: set[int], level: int, products: int
) -> Iterator[Fact]:
    """`roots` are the atoms whose square roots are in play."""
    for fact in facts:
        if level > 2 or (level > 1 and roots) or roots.intersection(fact.poly.atoms()):
            yield from cached(scope, _roots, scope, fact)
        if len(fact.poly) == 2 and fact.op != "eq" and rooted_atoms(fact.poly):
            yield from cached(scope, _squared, scope, fact)
        is_likely = fact.op == "eq" and not scope.atoms.is_integer(fact.poly)
        if level > (not is_likely) and len(fact.poly) < 5:
            yield from cached(scope, _squares, scope, fact, bool(roots))
    yield from _times_squares(scope, facts) if products else ()
    small = [fact for fact in facts if fact.op != "eq" and len(fact.poly) <= 1 + products]
    for one, other in combinations_with_replacement(small[:14], 2):
        is_chain = any(a * other.poly.get(m, 0) < 0 for m, a in one.poly.items() if m)
        are_orders = one is not other and _is_order(scope, one) and _is_order(scope, other)
        if products > 1 or is_chain or are_orders:
            yield from cached(scope, _product, scope, one, other)


def _times_squares(scope: Scope, facts: Sequence[Fact]) -> Iterator[Fact]:
    """Simple bounds, multiplied by what the statement wrote as a square."""
    simple = [fact for fact in facts if fact.op != "eq" and len(fact.poly) == 2]
    for square, fact in product(list(scope.squares.values())[:3], simple[:5]):
        yield from cached(scope, _product, scope, square, fact)


def composed(segment: Segment, fact: Fact, other: Fact) -> Iterator[Fact]:
    """A bound on a term by an entry, continued by a bound on that entry."""
    if len(fact.poly) == len(other.poly) == 2 and "eq" not in (fact.op, other.op):
        for (m, a), (n, b) in product(fact.poly.items(), other.poly.items()):
            is_link = len(powers(m)) == 1 and not segment.varying(m) and powers(m)[0] in powers(n)
            if (
                is_link
                and a * b < 0
                and segment.monomial_sign(m - n)
                and not _is_order(segment, other)
            ):
                yield segment.joined(fact, other, Poly.of(m - n, -a / b))


def dominant(scope: Scope, fact: Fact, close: Closer) -> Iterator[Fact]:
    """A group is at most a multiple of one of its terms, where the samples suggest that."""
    large, small = fact.poly.side(1), fact.poly.side(-1)
    if len(large) == 1 and len(small) > 1 and len(scope.samples) > 10:
        for part in (Poly.of(*pair) for pair in small.items()):
            most = np.fmax.reduce(scope.evaluate(large)[0] / scope.evaluate(part)[0], initial=1)
            if most < 6 and scope.is_evident(part, "ge"):
                near = (fmpq(ceil(most * d - 1e-9), d) for d in (1, 2, 3, 4))
                poly = part.times(0, next(c for c in near if float(c) < 1.3 * most)) - large
                yield Fact(poly, "ge", partial(close, scope, poly, "ge"))


def rooted(scope: Scope, large: Poly, small: Poly, fact: Fact) -> Fact:
    """large >= small, since a fact compares their squares."""

    def proof() -> Theorem:
        squares = by_combining(scope, large * large - small * small, "ge", [fact])
        return scope.from_squares(large, small, scope.close(large, "ge"), squares)

    return Fact(large - small, "ge", proof, 0.3)


def _is_order(scope: Scope, fact: Fact) -> bool:
    are_entries = all(scope.atoms[atom].op == "entry" for atom in fact.poly.atoms())
    return are_entries and not sum(fact.poly.values())


def _product(scope: Scope, one: Fact, other: Fact) -> Iterator[Fact]:
    op = "gt" if one.op == other.op == "gt" else "ge"
    yield scope.derived(one.poly * other.poly, op, [Multiple(Poly.of(), [one, other])], 0.8)


def _squared(scope: Scope, fact: Fact) -> Iterator[Fact]:
    """a**2 >= b**2, from a >= b >= 0."""
    both = fact.poly.side(1) + fact.poly.side(-1)
    if scope.is_evident(both, "ge"):
        op = fact.op if scope.is_evident(both, "gt") else "ge"
        yield scope.derived(fact.poly * both, op, [Multiple(both, [fact])])


def _squares(scope: Scope, fact: Fact, with_roots: bool) -> Iterator[Fact]:
    """AM-GM for two terms that a fact adds."""
    for side in (fact.poly.side(1), fact.poly.side(-1)):
        for (m, a), (n, b) in combinations(side.items(), 2):
            yield scope.square(Poly({m: a, n: -b}), 0.5)
            if with_roots and has_root(scope, m) and has_root(scope, n):
                yield scope.square(Poly({m // 2: fmpq(1), n // 2: -_root_above(b / a)}), 0.5)


def _roots(scope: Scope, fact: Fact) -> Iterator[Fact]:
    """If a + b + ... >= c, then sqrt(a) + sqrt(b) + ... >= sqrt(c)."""
    for poly in [fact.poly, -fact.poly] if fact.op == "eq" else [fact.poly]:
        large, small = poly.side(1), poly.side(-1)
        if scope.is_evident(large + small, "ge") and all(has_root(scope, m) for m in large):
            for monomial, factor in small.items():
                above = Poly({m // 2: _root_above(a / factor) for m, a in large.items()})
                if has_root(scope, monomial) and scope.is_evident(above, "ge"):
                    for sign in [1] if scope.monomial_sign(monomial // 2) else [1, -1]:
                        yield rooted(scope, above, Poly.of(monomial // 2, sign), fact)


def _root_above(number: fmpq) -> fmpq:
    """The square root, or a rational above it by at most a part in 1,000."""
    near = fmpq((number.p * number.q * 10**6).isqrt() + 1, 1000 * number.q)
    return exact_root(number, 2) or near
