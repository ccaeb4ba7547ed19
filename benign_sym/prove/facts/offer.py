"""Chooses the facts that a linear program is offered. A higher level offers more."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations, product

from benign_sym.prove.base.context import Fact
from benign_sym.prove.base.polynomials import Poly, power, powers, scaled
from benign_sym.prove.base.shapes import (
    closed,
    has_inner_sum,
    is_blockwise,
    is_decreasing,
    is_stated,
    subterms,
)
from benign_sym.prove.base.steps import Stuck
from benign_sym.prove.facts import sums
from benign_sym.prove.facts.algebraic import (
    HALF,
    cached,
    composed,
    consequences,
    dominant,
    has_root,
    rooted_atoms,
)
from benign_sym.prove.facts.analysis import analytic_facts
from benign_sym.prove.linear.combine import combine
from benign_sym.prove.linear.moves import Moves
from benign_sym.prove.scopes.closing import Prover
from benign_sym.prove.scopes.scope import Scope, Segment
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ZERO, at, make, spend


def reach(scope: Scope, *polys: Poly) -> dict[int, set[bool]]:
    """The atoms of the polynomials, and those that they are made of outside sums.

    With each goes whether the polynomials seem to rise with it, or to fall, or both.
    """
    found: dict[int, set[bool]] = {}

    def visit(poly: Poly, rises: bool) -> None:
        spend(3 * len(poly))
        for monomial, factor in poly.items():
            for atom, exponent in powers(monomial):
                direction, node = rises == ((factor > 0) == (exponent > 0)), scope.atoms[atom]
                if direction not in found.setdefault(atom, set()):
                    found[atom].add(direction)
                    if meaning := scope.definition(atom):
                        visit(Poly.of(power(atom)) - meaning.poly, direction)
                    elif node.op in ("min", "max", "abs", "floor", "pow", "log", "exp"):
                        for arg in node.args:
                            visit(scope.reader.read(arg), direction)

    for poly in polys:
        visit(poly, True)
    return found


def instantiate(scope: Scope, goal: Poly) -> None:
    """Use each "for all" at the indices that are in play."""
    nodes = [scope.atoms[atom] for atom in reach(scope, goal)]
    if "instantiated" not in scope.memo:
        scope.memo["instantiated"] = True
        nodes += scope.entries()
    for every in scope.all_universals():
        wanted = [] if is_stated(every.formula) else [every.formula.args[2], *scope.cuts]
        for pattern in () if has_inner_sum(every.formula) else subterms(every.formula):
            if pattern.op == "entry" and pattern.loose == 1:
                offset = at(make("sum", pattern.args[0], ZERO, ZERO), ZERO)
                wanted += [node.args[0] - offset for node in nodes if node.label == pattern.label]
        for index in dict.fromkeys(wanted):
            scope.instantiate_at(every, scope.atoms.write(scope.reader.read(index)))


class Offer:
    """The facts for one goal. `prove` is for those that need more than a quick proof."""

    def __init__(self, scope: Scope, goal: Poly, level: int, prove: Prover = Scope.quick) -> None:
        self.scope, self.goal, self.level, self.prove = scope, goal, level, prove
        self.near = [
            goal,
            *(m.poly for atom in reach(scope, goal) if (m := scope.definition(atom))),
        ]
        self.is_rooted = bool(rooted_atoms(*self.near))
        given = [fact.poly for fact in scope.usable() if fact.op != "eq" or level]
        has_sums = any(map(scope.summand, reach(scope, goal)))
        atoms = reach(
            scope, goal, *(given if level + has_sums > 1 or not scope.samples.depth else ())
        )
        self.sums = {atom: place for atom in atoms if (place := scope.summand(atom))}
        self.bodies: dict[Segment, list[int]] = {}  # what is summed over each range; 0 is its count
        for segment, monomial in self.sums.values():
            self.bodies.setdefault(segment, [0]).append(monomial)
        for segment in self.bodies:
            self._name_ends(segment)
        scope.settle_all()
        self._termwise = {segment: self._of_terms(segment) for segment in self.bodies}
        self._divisors = {segment: self._may_divide(segment) for segment in self.bodies}
        self._about: dict[int, Moves | None] = {}
        of_sums = self._of_sums()
        unique = {(fact.key, fact.op): fact for fact in (*of_sums, *self._of_atoms())}
        live = (fact for fact in unique.values() if not fact.proof.failed)
        self.facts = [fact for fact in live if not scope.is_evident(fact.poly, fact.op)]
        spend(10 * len(unique))

    def search(self, op: str, size: int, squares: bool = True) -> Theorem | None:
        return combine(self.scope, self.goal, op, self.facts, size, self._moves, squares)

    def _moves(self, atom: int) -> Moves | None:
        """The moves for a sum that only the search has mentioned."""
        if atom not in self._about:
            place, self._about[atom] = self.scope.summand(atom), None
            if place and atom not in self.sums and place[0] in self.bodies:
                self._about[atom] = Moves(self.scope, self._of_sum(*place), atom)
        return self._about[atom]

    def _name_ends(self, segment: Segment) -> None:
        """The entries at the ends of a range bound the others, and link it to its neighbours."""
        is_inner = segment.after is not ZERO and len(self.bodies) > 1
        ends = [segment.after + 1, segment.last][: 2 if self.level > 1 else self.level * is_inner]
        for node, end in product(filter(is_decreasing, list(segment.defined)), ends):
            segment.around.reader.read(make("entry", end, label=node.label))

    def _of_atoms(self) -> list[Fact]:
        scope, level = self.scope, self.level
        scope.settle_all()
        facts = scope.usable() + [f for outer in scope.chain() for f in outer.squares.values()]
        polys = [*self.near, *(fact.poly for fact in facts)]
        products = level - (bool(self.sums) and not scope.samples.depth)
        roots = rooted_atoms(*polys) if self.is_rooted else set()
        more = [*consequences(scope, facts, roots, level, products), *_dominant(scope, facts)]
        more += analytic_facts(scope, polys, facts, (), level)
        return [*more, *facts, *scope.usable()]  # the last for atoms that have just come in

    def _of_terms(self, segment: Segment) -> list[Fact]:
        """What holds at each index of a range."""
        instantiate(segment, Poly())
        segment.settle_all()
        atoms, level, bodies = segment.atoms, self.level, [*map(Poly.of, self.bodies[segment])]
        facts = [f for f in segment.usable() if f in segment.facts] + [*segment.squares.values()]
        proper = [fact for fact in facts if not atoms.is_integer(fact.poly)]
        is_indexed = atoms.number(segment.index) in reach(
            segment, *bodies, *(f.poly for f in proper)
        )
        facts = facts if is_indexed else proper
        for pair in product(list(facts), self.scope.usable() if level else ()):
            facts += cached(segment, composed, segment, *pair)
        polys = [*bodies, *(fact.poly for fact in facts)]
        roots = rooted_atoms(*polys) if rooted_atoms(*bodies) else set()
        if self.is_rooted and level > 1:
            roots.update(atom for poly in bodies for atom in poly.atoms())
        more = [*consequences(segment, facts, roots, level, level), *_dominant(segment, facts)]
        logs = [poly for poly in self.near if any(atoms[a].op == "log" for a in poly.atoms())]
        more += analytic_facts(
            segment, [*bodies, *logs, *polys], facts, self._means(segment), level
        )
        for monomial in self.bodies[segment][1:] if level else ():
            if segment.monomial_sign(monomial):
                below = cached(segment, sums.holds_terms, segment, monomial, segment, segment.index)
                more += below[: 1 + is_indexed]
        return [*facts, *more]

    def _means(self, segment: Segment) -> list[int]:
        """The ratio of two summands, over the ratio of their sums."""
        found: list[int] = []
        for one, other in combinations(self.bodies[segment][:4], 2):
            above, below = (next(iter(segment.sum_of(monomial)), 0) for monomial in (one, other))
            ratio = Poly.of(one - other - above + below)
            is_plain = all(segment.atoms[atom].op != "pow" for atom in ratio.atoms())
            if is_plain and segment.is_evident(ratio, "gt") and not rooted_atoms(ratio):
                found += ratio
        return found

    def _may_divide(self, segment: Segment) -> set[int]:
        """The atoms that a new summand may be divided by: an entry only if some summand is."""
        polys = [*map(Poly.of, self.bodies[segment]), *(f.poly for f in self._termwise[segment])]
        entries = {segment.atoms.number(n) for n in segment.defined if n.op == "entry"}
        return {a for poly in polys for a in poly.atoms() if a not in entries or poly.least(a) < 0}

    def _of_sums(self) -> list[Fact]:
        facts = [f for s, known in self.bodies.items() for m in known for f in self._of_sum(s, m)]
        facts += self._cauchy_schwarz()
        for segment, known in self.bodies.items() if self.level else ():
            for pair in permutations(known[:7], 2):
                facts += cached(segment, sums.compared, segment, *pair, self.prove)
            for large, small in permutations(combinations(known[:7], 2), 2):
                if sum(large) == sum(small):
                    facts += cached(segment, sums.chebyshev, segment, large, small, self.prove)
        for atom in dict.fromkeys([*self.sums, *(a for fact in facts for a in fact.poly.atoms())]):
            place = self.scope.summand(atom)
            if place and not is_blockwise(self.scope.atoms[atom].args[0]):
                facts += cached(place[0], sums.shifted, *place)
        return facts

    def _of_sum(self, segment: Segment, monomial: int) -> list[Fact]:
        """Each fact about terms, multiplied so as to hold this monomial, and summed."""
        scope, facts = segment.around, []
        for fact in self._termwise[segment]:
            for by in dict.fromkeys(monomial - segment.varying(pivot) for pivot in fact.poly):
                divisors = (atom for m in fact.poly for atom, e in powers(m + by) if e < 0)
                if self.level > 2 or self._divisors[segment].issuperset(divisors):
                    facts.append(segment.summed(fact, by))
            spend(10)
        if monomial and segment.monomial_sign(monomial):
            labels = {node.label for node in closed("entry", *scope.atoms.factors(monomial))}
            indices = dict.fromkeys(n.args[0] for n in scope.entries() if n.label in labels)
            for index in islice(indices, 5):
                if not any(
                    map(scope.samples.refutes, (index > segment.after, index <= segment.last))
                ):
                    facts += cached(segment, sums.holds_terms, segment, monomial, scope, index)
        if monomial and self.level and not scope.samples.depth:
            facts += cached(segment, sums.closed_forms, segment, monomial, self.prove)
        return [fact for fact in facts if fact and fact.poly]

    def _cauchy_schwarz(self) -> Iterator[Fact]:
        """For three monomials in geometric progression, at least two of them summed already."""
        triples: dict[tuple[int, int], list[Segment]] = {}
        for segment, known in self.bodies.items():
            pairs = [
                p for p in combinations(known, 2) if self.level or scaled(sum(p), HALF) in known
            ]
            pairs += [(a, 2 * c - a) for a, c in permutations(known, 2) if self.level]
            for pair in dict.fromkeys((min(pair), max(pair)) for pair in pairs):
                if all(map(segment.monomial_sign, pair)) and has_root(segment, sum(pair)):
                    triples.setdefault(pair, []).append(segment)
        for (left, right), segments in triples.items():
            middle = (left + right) // 2
            roots = self.is_rooted or self.level > 1 or not segments[0].monomial_sign(middle)
            is_union = len(segments) > 1 and len({segment.around for segment in segments}) == 1
            for union in [[segment] for segment in segments] + [segments] * is_union:
                for fact in cached(union[0], sums.cauchy, union, left, right, roots):
                    fact.cost = 1.2 * (not {left, right, middle} <= {*self.bodies[union[0]]})
                    yield fact


def _dominant(scope: Scope, facts: Sequence[Fact]) -> Iterator[Fact]:
    for fact in facts:
        if fact.op == "eq" and not scope.atoms.is_integer(fact.poly):
            home = next((outer for outer in scope.chain() if fact in outer.facts), scope)
            yield from cached(home, dominant, home, fact, _by_program)


def _by_program(scope: Scope, poly: Poly, op: str) -> Theorem:
    """While this runs, the fact whose proof it is counts as failed, and is not on offer."""
    formula = scope.formula(poly, op)
    if not (theorem := scope.lookup(formula) or Offer(scope, poly, 0).search(op, 100, False)):
        raise Stuck
    return scope.known.setdefault(formula, theorem)
