"""Facts worth offering to the linear program. A higher level offers more."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, permutations, product
from math import ceil
from typing import Any

import numpy as np
from flint import fmpq

from benign_sym.prove.analysis import analytic_facts
from benign_sym.prove.combine import Combination, Moves
from benign_sym.prove.context import Fact, Multiple
from benign_sym.prove.polynomials import UNIT, Poly, has_inner_sum, power, powers, scaled, subterms
from benign_sym.prove.reading import exact_root
from benign_sym.prove.scope import Scope, Segment, is_stated
from benign_sym.prove.steps import Stuck
from benign_sym.prove.sums import (
    Prove,
    cauchy_schwarz,
    chebyshev,
    closed_forms,
    holds_terms,
    shifted,
)
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ZERO, at, make

HALF = fmpq(1, 2)


def reach(scope: Scope, *polys: Poly) -> dict[int, set[bool]]:
    """The atoms of the polynomials, and those that they are made of outside sums.

    With each goes whether the polynomials seem to rise with it, or to fall, or both.
    """
    found: dict[int, set[bool]] = {}

    def visit(poly: Poly, rises: bool) -> None:
        for monomial, factor in poly.items():
            for atom, exponent in powers(monomial):
                direction = rises == ((factor > 0) == (exponent > 0))
                if direction not in found.setdefault(atom, set()):
                    found[atom].add(direction)
                    node = scope.atoms[atom]
                    if meaning := scope.definition(atom):
                        visit(Poly.of(power(atom)) - meaning.poly, direction)
                    elif node.op in ("min", "max", "abs", "floor", "pow", "log", "exp"):
                        for arg in node.args:
                            visit(scope.reader.read(arg), direction)

    for poly in polys:
        visit(poly, True)
    return found


def sum_at(scope: Scope, atom: int) -> tuple[Segment, int] | None:
    return next((s.sums[atom] for s in scope.chain() if atom in s.sums), None)


def instantiate(scope: Scope, goal: Poly) -> None:
    """Use each "for all" at the indices that are in play."""
    nodes = [scope.atoms[atom] for atom in reach(scope, goal)]
    if "instantiated" not in scope.memo:
        nodes += [node for s in scope.chain() for node in s.defined]
    scope.memo["instantiated"] = True
    for every in [theorem for s in scope.chain() for theorem in s.universals]:
        wanted = [] if is_stated(every.formula) else [every.formula.args[2], *scope.cuts()]
        for pattern in () if has_inner_sum(every.formula) else subterms(every.formula):
            if pattern.op == "entry" and pattern.loose == 1 and pattern.args[0].loose:
                offset = at(make("sum", pattern.args[0], ZERO, ZERO), ZERO)
                wanted += [node.args[0] - offset for node in nodes if node.label == pattern.label]
        for index in dict.fromkeys(wanted):
            scope.instantiate_at(every, scope.atoms.write(scope.reader.read(index)))


class Offer:
    """The facts for one goal."""

    def __init__(self, scope: Scope, goal: Poly, level: int, prove: Prove = Scope.quick) -> None:
        self.scope, self.goal, self.level, self.prove = scope, goal, level, prove
        self.near = [
            goal,
            *(m.poly for atom in reach(scope, goal) if (m := scope.definition(atom))),
        ]
        self.is_rooted = bool(_rooted_atoms(*self.near))
        given = [fact.poly for fact in scope.usable() if fact.op != "eq" or level]
        in_hypotheses = level > 1 or not scope.samples.depth
        atoms = reach(scope, goal, *(given if in_hypotheses else ()))
        self.sums = {atom: place for atom in atoms if (place := sum_at(scope, atom))}
        self.bodies: dict[Segment, list[int]] = {}
        for segment, monomial in self.sums.values():
            self.bodies.setdefault(segment, [0]).append(monomial)
        for segment in self.bodies:
            self._name_ends(segment)
        scope.settle_all()
        self._termwise = {segment: self._of_terms(segment) for segment in self.bodies}
        self._about: dict[int, Moves | None] = {}
        self._divisors = {segment: self._may_divide(segment) for segment in self.bodies}
        derived = [
            fact for s, known in self.bodies.items() for m in known for fact in self._of_sum(s, m)
        ]
        derived += [*self._cauchy_schwarz(), *self._chebyshev()]
        for atom in dict.fromkeys(
            [*self.sums, *(atom for fact in derived for atom in fact.poly.atoms())]
        ):
            if place := sum_at(scope, atom):
                derived += _cached(place[0], ("shifted", atom), partial(shifted, *place))
        scope.settle_all()
        facts = scope.usable() + [f for s in scope.chain() for f in s.squares.values()]
        products = level - (not scope.samples.depth and bool(self.sums))
        derived += _derived(scope, facts, goal, level, products, self.is_rooted)
        derived += analytic_facts(
            scope, [*self.near, *(fact.poly for fact in facts)], facts, (), level
        )
        derived += [fact for fact in scope.usable() if fact not in facts]  # of new atoms
        unique = {(fact.key, fact.op): fact for fact in [*derived, *facts][::-1]}
        live = (fact for fact in unique.values() if not fact.proof.failed)
        self.facts = [fact for fact in live if not scope.is_evident(fact.poly, fact.op)][::-1]

    def about(self, atom: int) -> Moves | None:
        """The moves for a sum that only the search has mentioned."""
        if atom not in self._about:
            place = None if atom in self.sums else sum_at(self.scope, atom)
            is_new = place is not None and place[0] in self._termwise
            self._about[atom] = Moves(self.scope, self._of_sum(*place), atom) if is_new else None
        return self._about[atom]

    def _may_divide(self, segment: Segment) -> set[int]:
        """The atoms that a new summand may be divided by."""
        polys = [
            *map(Poly.of, self.bodies[segment]),
            *(fact.poly for fact in self._termwise[segment]),
        ]
        atoms, found = self.scope.atoms, {atom for poly in polys for atom in _divisors(poly)}
        others = {
            a
            for poly in polys
            for a in poly.atoms()
            if atoms[a].op != "entry" or not segment.varies(atoms[a])
        }
        return found | others

    def _name_ends(self, segment: Segment) -> None:
        """The entries at the ends of a range bound the others, and link it to its neighbours."""
        is_inner = bool(segment.around.reader.read(segment.after)) and len(self.bodies) > 1
        ends = [segment.after + 1, segment.last][: 2 if self.level > 1 else self.level * is_inner]
        for node in list(segment.defined):
            if node.op == "entry" and node.label.endswith(" decreasing"):
                for end in ends:
                    segment.around.reader.read(make("entry", end, label=node.label))

    def _of_terms(self, segment: Segment) -> list[Fact]:
        instantiate(segment, Poly())
        segment.settle_all()
        index = self.scope.atoms.number(segment.index)
        bodies = Poly.total((m, fmpq(1)) for m in self.bodies[segment])
        facts = [fact for fact in segment.usable() if fact in segment.facts] + [
            *segment.squares.values()
        ]
        is_rooted = bool(_rooted_atoms(bodies)) or (self.is_rooted and self.level > 1)
        is_indexed = index in reach(
            segment, bodies, *(f.poly for f in facts if not self.scope.atoms.is_integer(f.poly))
        )
        if not is_indexed:
            facts = [fact for fact in facts if not self.scope.atoms.is_integer(fact.poly)]
        if self.level:
            facts += _composed(segment, facts, self.scope.usable())
        more = [*_derived(segment, facts, bodies, self.level, self.level, is_rooted)]
        outer = [
            poly for poly in self.near if any(self.scope.atoms[a].op == "log" for a in poly.atoms())
        ]
        polys = [*map(Poly.of, bodies), *outer, *(fact.poly for fact in facts)]
        more += analytic_facts(segment, polys, facts, self._means(segment), self.level)
        for monomial in self.bodies[segment][1:] if self.level else ():
            if segment.monomial_sign(monomial):
                below = partial(holds_terms, segment, monomial, segment, segment.index)
                more += _cached(segment, ("below", monomial), below)[: 1 + is_indexed]
        return [*facts, *more]

    def _of_sum(self, segment: Segment, monomial: int) -> list[Fact]:
        facts = []
        for fact in self._termwise[segment]:
            for pivot in dict.fromkeys(map(segment.varying, fact.poly)):
                if self.level > 2 or self._divisors[segment].issuperset(
                    _divisors(fact.poly.times(monomial - pivot))
                ):
                    facts.append(segment.summed(fact, monomial - pivot))
        if monomial and segment.monomial_sign(monomial):
            facts += _above_entries(segment, monomial)

        if monomial and self.level and not self.scope.samples.depth:
            facts += _cached(
                segment, ("closed", monomial), partial(closed_forms, segment, monomial, self.prove)
            )
        return [fact for fact in facts if fact and fact.poly]

    def _means(self, segment: Segment) -> list[int]:
        """The ratio of two summands, over the ratio of their sums."""
        found = []
        for pair in combinations(self.bodies[segment][:4], 2):
            one, other = (next(iter(segment.sum_of(monomial)), 0) for monomial in pair)
            ratio = pair[0] - pair[1] - one + other
            if segment.monomial_sign(ratio) == Sign.POSITIVE and not _rooted_atoms(Poly.of(ratio)):
                if all(self.scope.atoms[atom].op != "pow" for atom, _ in powers(ratio)):
                    found.append(ratio)
        return found

    def _chebyshev(self) -> Iterator[Fact]:
        for segment, known in self.bodies.items() if self.level else ():
            for large, small in permutations(combinations(known[:7], 2), 2):
                if sum(large) == sum(small):
                    yield from _cached(
                        segment,
                        (large, small),
                        partial(chebyshev, segment, large, small, self.prove),
                    )

    def _cauchy_schwarz(self) -> Iterator[Fact]:
        """For three monomials in geometric progression, of which at least two are summed already."""
        triples: dict[tuple[int, int], list[Segment]] = {}
        for segment, known in self.bodies.items():
            pairs = [(a, b) for a, b in combinations(known, 2) if scaled(a + b, HALF) in known]
            if self.level:
                pairs += [(a, 2 * c - a) for a in known for c in known if a != c]
                pairs += [(a, b) for a, b in combinations(known, 2) if _has_root(segment, a + b)]
            for pair in dict.fromkeys((min(pair), max(pair)) for pair in pairs):
                if all(map(segment.monomial_sign, pair)) and _has_root(segment, sum(pair)):
                    triples.setdefault(pair, []).append(segment)
        for (left, right), segments in triples.items():
            is_union = len(segments) > 1 and len({s.around for s in segments}) == 1
            for group in [[segment] for segment in segments] + [segments] * is_union:
                is_new = any(
                    m not in self.bodies[group[0]] for m in (left, right, (left + right) // 2)
                )
                roots = (
                    self.is_rooted
                    or self.level > 1
                    or not segments[0].monomial_sign((left + right) // 2)
                )
                for fact in _cached(
                    group[0],
                    ("cs", left, right, roots, *group),
                    lambda: _cauchy(group, left, right, roots),
                ):  # noqa: B023
                    fact.cost = 1.2 * is_new
                    yield fact


def _divisors(poly: Poly) -> Iterator[int]:
    return (atom for monomial in poly for atom, exponent in powers(monomial) if exponent < 0)


def _cached(scope: Scope, key: Any, build: Callable[[], Any]) -> list[Fact]:
    if key not in scope.memo:
        scope.memo[key] = list(build())
    return scope.memo[key]


def _has_root(scope: Scope, monomial: int) -> bool:
    root = scaled(monomial, HALF)
    return root is not None and scope.monomial_sign(root) is not None


def _rooted_atoms(*polys: Poly) -> set[int]:
    return {atom for poly in polys for m in poly for atom, e in powers(m) if e % UNIT}


def _composed(segment: Segment, own: list[Fact], outer: list[Fact]) -> Iterator[Fact]:
    """A bound on a term by an entry, continued by a bound on that entry."""
    for fact, other in product(own, outer):
        if len(fact.poly) == len(other.poly) == 2 and fact.op != "eq" and other.op != "eq":
            for (m, a), (n, b) in product(fact.poly.items(), other.poly.items()):
                is_entry = (
                    m
                    and not segment.varying(m)
                    and powers(m)[0] in powers(n)
                    and len(powers(m)) == 1
                )
                if (
                    is_entry
                    and a * b < 0
                    and segment.monomial_sign(m - n)
                    and not _is_order(segment, other)
                ):
                    yield from _cached(
                        segment,
                        ("composed", fact, other),
                        lambda: [segment.joined(fact, other, Poly.of(m - n, -a / b))],
                    )  # noqa: B023


def _is_order(scope: Scope, fact: Fact) -> bool:
    return all(scope.atoms[a].op == "entry" for a in fact.poly.atoms()) and not sum(
        fact.poly.values()
    )


def _derived(
    scope: Scope, facts: list[Fact], goal: Poly, level: int, products: int, is_rooted: bool
) -> Iterator[Fact]:
    rooted = _rooted_atoms(goal, *(fact.poly for fact in facts)) if is_rooted else set()
    for fact in facts:
        is_linear = scope.atoms.is_integer(fact.poly)
        if fact.op == "eq" and not is_linear:
            home = next((s for s in scope.chain() if fact in s.facts), scope)
            yield from _cached(home, ("dominant", fact), lambda: _dominant(home, fact))  # noqa: B023
        if level > 2 or (level > 1 and is_rooted) or rooted.intersection(fact.poly.atoms()):
            yield from _cached(scope, ("roots", fact), lambda: _roots(scope, fact))  # noqa: B023
        if level > is_linear and (fact.op == "eq" or level > 1) and len(fact.poly) < 5:
            yield from _cached(
                scope, ("squares", fact, is_rooted), lambda: _squares(scope, fact, is_rooted)
            )  # noqa: B023
    if products > 0:
        small = [f for f in facts if f.op != "eq" and len(f.poly) <= 1 + products][:14]
        for one, other in combinations_with_replacement(small, 2):
            is_chain = any(a * other.poly.get(m, 0) < 0 for m, a in one.poly.items() if m)
            if (
                products > 1
                or is_chain
                or (one is not other and _is_order(scope, one) and _is_order(scope, other))
            ):
                yield from _cached(
                    scope, ("product", one, other), lambda: [_product(scope, (one, other))]
                )  # noqa: B023


def _dominant(scope: Scope, fact: Fact) -> Iterator[Fact]:
    """A sum is at most a multiple of one of its terms, where the samples suggest that."""
    large, small = fact.poly.side(1), fact.poly.side(-1)
    if len(large) == 1 and len(small) > 1 and len(scope.samples) > 10:
        whole = scope.evaluate(large)[0]
        for monomial, factor in small.items():
            most = np.fmax.reduce(whole / scope.evaluate(Poly.of(monomial, factor))[0], initial=1)
            if most < 6 and scope.monomial_sign(monomial):
                nice = next(
                    fmpq(m, d)
                    for d in (1, 2, 3, 4)
                    if (m := ceil(most * d - 1e-9)) < 1.3 * most * d
                )
                poly = Poly.of(monomial, factor * nice) - large
                yield Fact(poly, "ge", lambda poly=poly: _by_program(scope, poly))  # type: ignore[misc]


def _by_program(scope: Scope, poly: Poly) -> Theorem:
    formula = scope.formula(poly, "ge")
    for level in (0, 1):
        if not scope.lookup(formula):
            offer = Offer(scope, poly, level)  # which leaves out the fact whose proof this is
            if theorem := Combination(scope, poly, "ge", offer.facts, offer.about).run(100):
                scope.known[formula] = theorem
    if not (theorem := scope.lookup(formula)):
        raise Stuck
    return theorem


def _product(scope: Scope, pair: Sequence[Fact]) -> Fact:
    poly, op = pair[0].poly * pair[1].poly, "gt" if pair[0].op == pair[1].op == "gt" else "ge"
    return Fact(poly, op, lambda: scope.derive(poly, op, [Multiple(Poly.of(), pair)]), 0.8)


def _squares(scope: Scope, fact: Fact, rooted: bool) -> Iterator[Fact]:
    """AM-GM for two terms that a fact adds."""
    for side in (fact.poly.side(1), fact.poly.side(-1)):
        for (m, a), (n, b) in combinations(side.items(), 2):
            bases = [Poly({m: a, n: -b})]
            if rooted and _has_root(scope, m) and _has_root(scope, n):
                bases.append(Poly({m // 2: fmpq(1), n // 2: -_root(b / a, False)}))
            for base in bases:
                reason, square = [Multiple(Poly.of(), (), base)], base * base
                yield Fact(square, "ge", lambda s=square, r=reason: scope.derive(s, "ge", r), 0.5)  # type: ignore[misc]


def _root(number: fmpq, above: bool) -> fmpq:
    """A rational on one side of a square root, and within a part in 1,000 of it."""
    if (exact := exact_root(number, 2)) is not None:
        return exact
    scale = 1000 * number.q
    return fmpq((number.p * number.q * 10**6).isqrt() + above, scale)


def _roots(scope: Scope, fact: Fact) -> Iterator[Fact]:
    """If a + b + ... >= c, then sqrt(a) + sqrt(b) + ... >= sqrt(c)."""
    for poly in [fact.poly, -fact.poly] if fact.op == "eq" else [fact.poly]:
        large, small = poly.side(1), poly.side(-1)
        if not scope.is_evident(large + small, "ge") or not all(_has_root(scope, m) for m in large):
            continue
        for monomial, factor in small.items():
            above = Poly({m // 2: _root(a / factor, True) for m, a in large.items()})
            if _has_root(scope, monomial) and scope.is_evident(above, "ge"):
                for sign in [1] if scope.monomial_sign(monomial // 2) else [1, -1]:
                    yield _rooted(scope, above, Poly.of(monomial // 2, sign), fact)


def _cauchy(segments: Sequence[Segment], left: int, right: int, roots: bool) -> Iterator[Fact]:
    scope, (fact, (first, second, cross)) = (
        segments[0].around,
        cauchy_schwarz(segments, left, right),
    )
    yield fact
    if roots:
        one, other = (
            scope.reader.read(scope.atoms.write(total) ** HALF) for total in (first, second)
        )
        for side in [cross] if scope.is_evident(cross, "ge") else [cross, -cross]:
            yield _rooted(scope, one * other, side, fact)


def _rooted(scope: Scope, large: Poly, small: Poly, fact: Fact) -> Fact:
    """large >= small, since a fact compares their squares."""
    close = partial(Scope.by_combining, facts=[fact])
    return Fact(large - small, "ge", lambda: scope.from_squares(large, small, "ge", close), 0.3)


def _above_entries(segment: Segment, monomial: int) -> Iterator[Fact]:
    """The sum against its terms at the indices that are in play."""
    scope = segment.around
    labels = {node.label for node in subterms(*scope.atoms.factors(monomial)) if node.op == "entry"}
    named = [n for s in scope.chain() for n in s.defined if n.op == "entry" and n.label in labels]
    for index in [*dict.fromkeys(node.args[0] for node in named)][:5]:
        if not any(map(scope.samples.refutes, (index > segment.after, index <= segment.last))):
            yield from _cached(
                segment,
                ("term", monomial, index),
                partial(holds_terms, segment, monomial, scope, index),
            )
