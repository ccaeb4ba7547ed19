"""Facts worth offering to the linear program. A higher level offers more."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, product
from math import ceil
from typing import Any

import numpy as np
from flint import fmpq

from benign_sym.prove import steps
from benign_sym.prove.combine import Combination, Moves, at_once
from benign_sym.prove.context import Fact, Multiple
from benign_sym.prove.polynomials import UNIT, Poly, has_inner_sum, power, powers, scaled, subterms
from benign_sym.prove.reading import exact_root
from benign_sym.prove.scope import Scope, Segment
from benign_sym.prove.steps import Stuck, assume, axiom
from benign_sym.prove.trusted.algebra import Sign, gap
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ONE, Term, at, make, negation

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


def instantiate(scope: Scope) -> None:
    """Use each "for all" at the ends of its range and at the indices that are in play."""
    nodes = [node for s in scope.chain() for node in s.defined]
    indices = [node.args[0] for node in nodes if node.op == "entry"]
    for every in [theorem for s in scope.chain() for theorem in s.universals]:
        _, after, last = every.formula.args
        wanted = (
            [last, *scope.cuts()] if has_inner_sum(every.formula) else [last, after + 1, *indices]
        )
        if ("instances", every, scope.memo.get("goals")) not in scope.memo:
            scope.memo["instances", every, scope.memo.get("goals")] = True
            for index in wanted:
                scope.instantiate_at(every, scope.atoms.write(scope.reader.read(index)))


class Offer:
    """The facts for one goal."""

    def __init__(self, scope: Scope, goal: Poly, level: int) -> None:
        self.scope, self.goal, self.level = scope, goal, level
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
        facts = scope.usable() + [f for s in scope.chain() for f in s.squares.values()]
        inside = (
            meaning.poly for atom in reach(scope, goal) if (meaning := scope.definition(atom))
        )
        self.is_rooted = bool(_rooted_atoms(goal, *inside))
        derived = [*_derived(scope, facts, goal, level, level - 1, self.is_rooted)]
        for segment, monomials in self.bodies.items():
            for monomial in monomials:
                derived += self._of_sum(segment, monomial)
        derived += self._cauchy_schwarz()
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

    def _name_ends(self, segment: Segment) -> None:
        """The entries at the ends of a range bound the others, and link it to its neighbours."""
        is_inner = bool(segment.around.reader.read(segment.after)) and len(self.bodies) > 1
        ends = [segment.after + 1, segment.last][: 2 if self.level > 1 else self.level * is_inner]
        for node in list(segment.defined):
            if node.op == "entry" and node.label.endswith(" decreasing"):
                for end in ends:
                    segment.around.reader.read(make("entry", end, label=node.label))

    def _of_terms(self, segment: Segment) -> list[Fact]:
        instantiate(segment)
        segment.settle_all()
        index = self.scope.atoms.number(segment.index)
        bodies = Poly.total((m, fmpq(1)) for m in self.bodies[segment])
        facts = [fact for fact in segment.usable() if fact in segment.facts] + [
            *segment.squares.values()
        ]
        if not any(
            index in f.poly.atoms() and not self.scope.atoms.is_integer(f.poly) for f in facts
        ):
            if index not in reach(segment, bodies):
                facts = [fact for fact in facts if not self.scope.atoms.is_integer(fact.poly)]
        if self.level:
            facts += _composed(segment, facts, self.scope.usable())
        more = [
            *_derived(segment, facts, bodies, self.level, self.level, bool(_rooted_atoms(bodies)))
        ]
        for monomial in self.bodies[segment][1:] if self.level else ():
            more += _below_sum(segment, monomial)
        return [*facts, *more]

    def _of_sum(self, segment: Segment, monomial: int) -> list[Fact]:
        facts = []
        for fact in self._termwise[segment]:
            for pivot in dict.fromkeys(map(segment.varying, fact.poly)):
                facts.append(segment.summed(fact, monomial - pivot))
        if monomial and segment.monomial_sign(monomial):
            facts += _above_entries(segment, monomial)
        return [fact for fact in facts if fact and fact.poly]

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


def _cached(scope: Scope, key: Any, build: Callable[[], Any]) -> list[Fact]:
    if key not in scope.memo:
        scope.memo[key] = list(build())
    return scope.memo[key]


def _has_root(scope: Scope, monomial: int) -> bool:
    root = scaled(monomial, HALF)
    return root is not None and scope.monomial_sign(root) is not None


def _cauchy(segments: Sequence[Segment], left: int, right: int, roots: bool) -> Iterator[Fact]:
    scope, middle = segments[0].around, (left + right) // 2
    first, second, cross = (
        Poly.total(pair for segment in segments for pair in segment.sum_of(monomial).items())
        for monomial in (left, right, middle)
    )
    poly = first * second - cross * cross
    upper = sum(power(atom, e) for atom, e in powers(left - middle) if e > 0)
    lower, factor = upper + middle - left, Poly.of(left - 2 * upper)

    def square(x: Poly, y: Poly) -> Fact:
        """x**2 * first - 2 * x * y * cross + y**2 * second >= 0."""
        root = x.times(upper) - y.times(lower)
        body, parts = root * root * factor, []
        for segment in segments:
            theorem = segment.sum_up(segment.derive(body, "ge", [Multiple(factor, (), root)]), body)
            parts.append(Multiple(Poly.of(), [scope.given(theorem, segment.total(body))]))
        total = x * x * first - (x * y * cross).times(0, 2) + y * y * second
        return scope.given(scope.derive(total, "ge", parts), total)

    def proof() -> Theorem:
        goal, one, two = scope.formula(poly, "ge"), Poly.of(), Poly.of(0, 2)
        excess = scope.given(
            scope.restate(scope.formula(-poly, "gt"), assume(negation(goal))), -poly
        )
        signs = [scope.given(scope.close(total, "ge"), total) for total in (first, second)]
        terms = [
            Multiple(one, [excess, square(one, cross)]),
            Multiple(one, [square(cross, first)]),
            Multiple(one, [square(second, cross)], cross),
            Multiple(two, [excess, excess]),
            Multiple(two, [excess, *signs]),
        ]
        return steps.by_contradiction(goal, scope.derive(Poly(), "gt", terms))

    fact = Fact(poly, "ge", proof)
    yield fact
    if not roots:
        return
    write = scope.atoms.write
    root = scope.reader.read(write(first) ** HALF) * scope.reader.read(write(second) ** HALF)
    for side in [cross] if scope.is_evident(cross, "ge") else [cross, -cross]:
        yield _rooted(scope, root, side, [fact])


def _rooted(scope: Scope, large: Poly, small: Poly, facts: Sequence[Fact]) -> Fact:
    """large >= small, since some facts compare their squares."""

    def close(_: Scope, poly: Poly, op: str) -> Theorem:
        meanings = [fact for atom in reach(scope, poly) if (fact := scope.definition(atom))]
        theorem = at_once(scope, poly, op, facts)
        if not (theorem := theorem or Combination(scope, poly, op, [*facts, *meanings]).run(150)):
            raise Stuck
        return theorem

    return Fact(large - small, "ge", lambda: scope.from_squares(large, small, "ge", close), 0.3)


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
            if products > 1 or is_chain:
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
                    yield _rooted(scope, above, Poly.of(monomial // 2, sign), [fact])


def _holds_term(segment: Segment, monomial: int, scope: Scope, index: Term) -> Fact:
    """A sum of terms that are not negative is at least its term at an index."""
    body = Poly.of(monomial)
    node = scope.atoms.write(segment.sum_of(monomial))
    goal = node >= at(node, index)

    def proof() -> Theorem:
        summand = at(node, segment.index)
        each = segment.restate(summand >= 0, segment.derive(body, "ge"))
        every = steps.for_all(each, segment.index, segment.after, segment.last)
        inside = [scope.quick(index - 1 >= segment.after), scope.quick(index <= segment.last)]
        head = axiom("split", node, index - 1)
        tail = axiom("split", head.formula.args[1].args[1], index)
        before, (one, beyond) = head.formula.args[1].args[0], tail.formula.args[1].args
        single = steps.discharge(axiom("single", one), lambda formula: steps.linear(formula))
        signs = [steps.sum_sign(every, part, inside) for part in (before, beyond)]
        return steps.linear(goal, head, tail, single, *signs)

    return scope.fact(goal, proof)


def _above_entries(segment: Segment, monomial: int) -> Iterator[Fact]:
    scope = segment.around
    labels = {node.label for node in subterms(*scope.atoms.factors(monomial)) if node.op == "entry"}
    named = [n for s in scope.chain() for n in s.defined if n.op == "entry" and n.label in labels]
    if any(scope.atoms[atom].op != "entry" for atom, _ in powers(monomial)) and len(named) > 2:
        named = named[:2]
    for index in dict.fromkeys(node.args[0] for node in named):
        if not (
            scope.samples.refutes(index > segment.after)
            or scope.samples.refutes(index <= segment.last)
        ):
            if all(make("entry", index, label=label) in named for label in labels):
                yield from _cached(
                    segment,
                    ("term", monomial, index),
                    lambda: [_holds_term(segment, monomial, scope, index)],
                )  # noqa: B023


def _below_sum(segment: Segment, monomial: int) -> list[Fact]:
    if not segment.monomial_sign(monomial):
        return []
    return _cached(
        segment,
        ("below", monomial),
        lambda: [_holds_term(segment, monomial, segment, segment.index)],
    )
