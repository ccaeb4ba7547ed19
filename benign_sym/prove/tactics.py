"""How a goal is attacked: term by term, by a linear program, by squaring, by cases, by induction."""

from collections.abc import Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

import numpy as np

from benign_sym.prove import steps
from benign_sym.prove.combine import Combination
from benign_sym.prove.context import Fact, Multiple
from benign_sym.prove.drawing import conjuncts
from benign_sym.prove.lemmas import Offer, instantiate, reach, sum_at
from benign_sym.prove.polynomials import (
    UNIT,
    Poly,
    exponent_of,
    factorised,
    has_inner_sum,
    power,
    powers,
    subterms,
)
from benign_sym.prove.samples import is_blockwise
from benign_sym.prove.scope import Scope, Segment, is_stated, leaves
from benign_sym.prove.steps import Stuck, assume, axiom
from benign_sym.prove.trusted.algebra import Sign, gap
from benign_sym.prove.trusted.kernel import Theorem, infer
from benign_sym.prove.trusted.terms import (
    COMPARISONS,
    ONE,
    ZERO,
    Term,
    at,
    bind,
    equal,
    make,
    negation,
)


class Form(NamedTuple):
    """goal * shift = poly + multiples of equations, where the monomial `shift` is positive."""

    poly: Poly
    shift: int = 0
    equations: tuple[Multiple, ...] = ()

    def back(self, scope: Scope, goal: Poly, theorem: Theorem) -> Theorem:
        terms = [Multiple(Poly.of(), [scope.given(theorem, self.poly)]), *self.equations]
        shifted = [term._replace(factor=term.factor.times(-self.shift)) for term in terms]
        return scope.derive(goal, theorem.formula.op, shifted)

    def times(self, monomial: int) -> "Form":
        equations = tuple(e._replace(factor=e.factor.times(monomial)) for e in self.equations)
        return Form(self.poly.times(monomial), self.shift + monomial, equations)

    def without(self, scope: Scope, atom: int, equation: Fact) -> "Form":
        """With whole powers of an atom replaced by what an equation says it is."""
        least = self.poly.least(atom)
        if least < 0 and scope.sign(atom) != Sign.POSITIVE:
            return self
        form = self.times(power(atom, -(least // UNIT) * UNIT)) if least < 0 else self
        poly, cofactor, lead = form.poly, Poly(), equation.poly[power(atom)]
        while part := {
            m - power(atom): a / lead for m, a in poly.items() if exponent_of(atom, m) >= UNIT
        }:
            poly, cofactor = poly - Poly(part) * equation.poly, cofactor + Poly(part)
        if not cofactor:
            return self
        return Form(poly, form.shift, (*form.equations, Multiple(cofactor, [equation])))


def forms(scope: Scope, goal: Poly) -> tuple[list[Form], list[Form]]:
    """The goal with ever more groups written out, largest first; and the main ones of these.

    Those are the goal itself, the last before groups inside sums go, and the last of all.
    """
    divisors = (a for a in goal.atoms() if goal.least(a) < 0 and scope.atoms[a].op != "group")
    found = [Form(goal).times(-sum(power(atom, goal.least(atom)) for atom in divisors))]
    places = {atom: place for atom in reach(scope, goal) if (place := sum_at(scope, atom))}
    kept = set(subterms(*(scope.atoms[atom].args[0] for atom in places)))
    main, done = [found[0]], set()
    for is_thorough in (False, True):
        while found[-1].poly:
            groups = [a for a in found[-1].poly.atoms() if scope.definition(a) and a not in done]
            groups = [
                a
                for a in groups
                if is_thorough or not (scope.atoms[a] in kept or scope.atoms[a].integer)
            ]
            if not groups:
                break
            done.add(atom := max(groups, key=lambda a: len([*subterms(scope.atoms[a])])))
            form = found[-1].without(scope, atom, scope.definition(atom))
            if len(form.poly) < 300 and form is not found[-1]:
                found.append(form)
        if found[-1] is not main[-1]:
            main.append(found[-1])
    return found, main


class Tactics(NamedTuple):
    level: int  # of the facts on offer
    size: int  # of a linear program
    depth: int  # of further case splits and transformations

    def deeper(self) -> "Tactics":
        return self._replace(depth=self.depth - 1)

    def prove(self, scope: Scope, formula: Term) -> Theorem:
        if theorem := scope.lookup(formula):
            return theorem
        if scope.samples.refutes(formula):
            raise Stuck(formula)
        try:
            theorem = self._found(scope, formula) or self._by_induction_on_a_bound(scope, formula)
            theorem = theorem or scope.by_form(formula, self.prove, self.close)
        except Stuck:
            if not (theorem := self._indirectly(scope, formula) if self.depth > 0 else None):
                raise
        scope.known[formula] = theorem
        return theorem

    def attempt(self, scope: Scope, formula: Term) -> Theorem | None:
        try:
            return self.prove(scope, formula)
        except Stuck:
            return None

    def _found(self, scope: Scope, formula: Term) -> Theorem | None:
        """A first index is at most any index that qualifies."""
        if formula.op != "ge" or formula.args[1].op != "first":
            return None
        bound, first = formula.args
        for index in [bound, *scope.cuts()]:
            checks = [index > first.args[1], index <= bound, at(first, index)]
            if not any(map(scope.samples.refutes, checks)):
                if all(self.attempt(scope, check) for check in checks):
                    below = steps.found(first, scope.quick(checks[2]), index, scope.quick)
                    return steps.linear(formula, below, scope.quick(checks[1]))
        return None

    def _indirectly(self, scope: Scope, formula: Term) -> Theorem | None:
        if formula.op == "or" and formula.args:
            for clause in scope.clauses[:1]:
                if theorem := self._split(scope, formula, clause):
                    return theorem
            first, *others = formula.args
            rest = others[0] if len(others) == 1 else make("or", *others)
            case = scope.case(assume(negation(first)), about=[formula])
            if not (theorem := self.attempt(case, rest)):
                return None
            widened = [infer("part", [formula], [assume(option)]) for option in formula.args]
            second = (
                infer("part", [formula], [theorem])
                if len(others) == 1
                else steps.cases(formula, theorem, widened[1:])
            )
            return steps.cases(formula, axiom("either", first), [widened[0], second])
        if formula.op == "some":
            for index in (formula.args[2], formula.args[1] + 1, *scope.cuts()):
                checks = [index > formula.args[1], index <= formula.args[2], at(formula, index)]
                if all(self.attempt(scope, check) for check in checks):
                    none = steps.instance(assume(negation(formula)), index, scope.quick)
                    return steps.by_contradiction(
                        formula, steps.resolve(none, scope.quick(checks[2]))
                    )
        if formula.op == "all":
            return self._induction(scope, formula, True) or self._induction(scope, formula, False)
        return None

    def _by_induction_on_a_bound(self, scope: Scope, formula: Term) -> Theorem | None:
        if (
            self.depth > 0
            and formula.op == "all"
            and has_inner_sum(formula)
            and not any(n.op == "first" for n in subterms(formula.args[2]))
        ):
            return self._induction(scope, formula, True)
        if self.depth <= 0 or formula.op not in COMPARISONS or scope.samples.depth:
            return None
        for variable, bounds, is_upward in _inductions(scope, formula):
            every = bind("all", variable, formula, *bounds)
            if theorem := self._induction(scope, every, is_upward):
                return steps.instance(theorem, variable, scope.quick)
        return None

    def _induction(self, scope: Scope, every: Term, is_upward: bool) -> Theorem | None:
        body, after, last = every.args
        if ("induction", every, is_upward, self) in scope.memo:
            return None
        scope.memo["induction", every, is_upward, self] = True
        if not any(node.op in ("sum", "pow", "entry") and node.loose for node in subterms(body)):
            return None
        segment = Segment(scope, after, last)
        index, goal = segment.index, at(every, segment.index)
        inside = [assume(index > after), assume(index <= last)]
        segment.theorems += inside
        segment.subject = [t for t in scope.subject if not any(n.op == "sum" for n in subterms(t))]
        wanted = conjuncts(goal)[-1]
        end, neighbour = (after + 1, index - 1) if is_upward else (last, index + 1)
        earlier = make("all", body, *((after, index - 1) if is_upward else (index, last)))
        is_later = index > end if is_upward else index < end
        is_steady = False  # whether the slack of the goal seems only to grow
        if wanted.op in COMPARISONS:
            growth = gap(wanted) >= gap(conjuncts(at(every, neighbour))[-1])
            is_steady = not segment.samples.where(is_later).refutes(growth)
        if not is_steady and self.level < 2 and has_inner_sum(every):
            return None
        try:
            step = segment.case(assume(is_later), about=[goal, at(every, neighbour)])
            before = steps.instance(assume(earlier), neighbour, step.quick)
            step.learn(before)
            later = self._by_difference(step, goal, before) if is_steady else None
            later = later or self.deeper().prove(step, goal)
            start = segment.case(assume(equal(index, end)), about=[goal])
            first = self.deeper().prove(start, goal)
            is_end = segment.case(assume(negation(is_later))).quick(equal(index, end))
        except Stuck:
            return None
        first = steps.cut(first, is_end)
        both = steps.cases(goal, axiom("either", is_later), [later, first])
        return infer("generalise", [every, index], [both])

    def _by_difference(self, scope: Scope, goal: Term, before: Theorem) -> Theorem | None:
        """An inductive step in which the two sides of the goal only need to move the right way."""
        wanted, known = conjuncts(goal)[-1], [*leaves(before)][-1]
        if wanted.op not in COMPARISONS or wanted.op != known.formula.op:
            return None
        fact, reader = scope.fact(known.formula, lambda: known), scope.reader
        poly, op = reader.difference(wanted), "eq" if wanted.op == "eq" else "ge"
        try:
            rest = scope.given(self.close(scope, poly - fact.poly, op), poly - fact.poly)
        except Stuck:
            return None
        written = scope.derive(
            poly, wanted.op, [Multiple(Poly.of(), [one]) for one in (fact, rest)]
        )
        scope.known[wanted] = reader.from_written(wanted, written)
        return self.attempt(scope, goal)

    def close(self, scope: Scope, goal: Poly, op: str) -> Theorem:
        """Prove `goal op 0`, or raise."""
        formula = scope.formula(goal, op)
        if not scope.is_plausible(goal, op) or ("tried", formula, self) in scope.memo:
            raise Stuck(formula)
        if scope.is_evident(goal, op):
            return scope.derive(goal, op)
        instantiate(scope, goal)
        scope.settle_all()
        if theorem := scope.attempt_poly(goal, op):
            return theorem
        scope.memo["tried", formula, self] = True
        every, shapes = forms(scope, goal)
        for form in shapes[1:]:
            if scope.is_evident(form.poly, op):
                return form.back(scope, goal, scope.derive(form.poly, op))
        if op == "eq":
            return scope.both_ways(goal, self.close)
        if not (theorem := self._attack(scope, goal, op, every, shapes)):
            raise Stuck(formula)
        scope.known[formula] = theorem
        return theorem

    def _attack(
        self, scope: Scope, goal: Poly, op: str, every: list[Form], shapes: list[Form]
    ) -> Theorem | None:
        if len(goal) == 2 and any(map(scope.definition, _roots(goal))):
            return self._square(scope, goal, op, True)
        if self.depth > 0 and (options := _obstacle(scope, goal)):
            if theorem := self._split(scope, scope.formula(goal, op), options):
                return theorem
        sharings = [
            *islice(
                (pair for form in every for pair in _sharings(scope, form)), 1 + self.level // 2
            )
        ]
        for form, shares in sharings:
            if theorem := self._termwise(scope, form.poly, op, shares):
                return form.back(scope, goal, theorem)
        if sharings and not self.level:
            return None  # the terms need more effort, rather than the sums
        for form in shapes:
            if theorem := self._by_factors(scope, form.poly, op):
                return form.back(scope, goal, theorem)
        for form in shapes:
            if len(form.poly) <= self.size // 3 or form is shapes[0]:
                if theorem := scope.with_rounding(
                    form.poly, op, lambda p, o: self._combine(scope, p, o)
                ):
                    return form.back(scope, goal, theorem)
        if self.depth <= 0:
            return None
        formula, (needed, others) = scope.formula(goal, op), _splits(scope, goal)
        for options in needed:
            if theorem := self._split(scope, formula, options):
                return theorem
        if scope.cuts() and not scope.samples.depth and (cuts := _further_cuts(scope, goal)):
            marks = [make("sum", ONE, cut, cut) for cut in cuts]
            if theorem := self.deeper().attempt(scope.case(about=[formula, *marks]), formula):
                return theorem
        for form in shapes[::-1]:
            for tactic in (self._square, self._discriminant, self._weaken):
                if theorem := tactic(scope, form.poly, op):
                    return form.back(scope, goal, theorem)
        return next(
            filter(None, (self._split(scope, formula, options) for options in others)), None
        )

    def _combine(self, scope: Scope, goal: Poly, op: str) -> Theorem | None:
        if scope.memo.get(("combined", goal.key, op), (-1, 0)) >= (self.level, self.size):
            return None
        scope.memo["combined", goal.key, op] = self.level, self.size
        offer = Offer(scope, goal, self.level, _LEMMAS.prove)
        return Combination(scope, goal, op, offer.facts, offer.about, True).run(self.size)

    def _termwise(
        self, scope: Scope, goal: Poly, op: str, shares: dict[Segment | None, Poly]
    ) -> Theorem | None:
        terms, needed = [], op
        try:
            for segment, poly in shares.items():
                place = segment or scope
                can_be_strict = not segment or scope.is_evident(segment.count, "gt")
                kind = (
                    "gt"
                    if needed == "gt" and can_be_strict and place.is_plausible(poly, "gt")
                    else "ge"
                )
                theorem = self.close(place, poly, kind)
                needed = "ge" if kind == "gt" else needed
                fact = (
                    scope.given(segment.sum_up(theorem, poly), segment.total(poly))
                    if segment
                    else scope.given(theorem, poly)
                )
                terms.append(Multiple(Poly.of(), [fact]))
        except Stuck:
            return None
        return None if needed == "gt" else scope.derive(goal, op, terms)

    def _by_factors(self, scope: Scope, goal: Poly, op: str) -> Theorem | None:
        """Prove the sign of each factor that occurs an odd number of times."""
        outside, factors = factorised(goal)
        if sum(times for _, times in factors) < 2:
            return None
        square, signed = Poly.of(), []
        for factor, times in factors:
            square = square * factor ** (0 if op == "gt" else times // 2)
            for _ in range(times if op == "gt" else times % 2):
                if not scope.is_plausible(factor, op):
                    factor, outside = -factor, -outside
                signed.append(factor)
        if not all(scope.is_plausible(poly, op) for poly in (outside, *signed)):
            return None
        try:
            facts = [scope.given(self.close(scope, poly, op), poly) for poly in (outside, *signed)]
        except Stuck:
            return None
        return scope.derive(
            goal, op, [Multiple(Poly.of(), facts, square if square.constant is None else None)]
        )

    def _square(self, scope: Scope, goal: Poly, op: str, is_plain: bool = False) -> Theorem | None:
        """Put the terms that hold one square root on one side, and compare the squares."""
        roots = sorted(_roots(goal), key=lambda atom: scope.definition(atom) is None)
        close = (self if is_plain else self.deeper()).close
        tried = []
        for atom in roots[:3]:
            odd = Poly({m: a for m, a in goal.items() if exponent_of(atom, m) % UNIT})
            for large, small in ((goal - odd, -odd), (odd, odd - goal)):
                if (
                    large not in tried
                    and scope.is_plausible(large)
                    and scope.is_plausible(large + small)
                ):
                    tried.append(large)
                    try:
                        return scope.from_squares(large, small, op, close)
                    except Stuck:
                        break
        return None

    def _discriminant(self, scope: Scope, goal: Poly, op: str) -> Theorem | None:
        """a x**2 + b x + c is not negative if a > 0 and 4 a c >= b**2."""
        for atom in sorted(goal.atoms(), key=scope.sign):
            exponents = {exponent_of(atom, monomial) for monomial in goal}
            low, high = min(exponents), max(exponents)
            middle = (low + high) // 2
            if (
                exponents != {low, middle, high}
                or len(exponents) < 3
                or not scope.monomial_sign(power(atom, low))
            ):
                continue
            c, b, a = (
                Poly({m - power(atom, e): f for m, f in goal.items() if exponent_of(atom, m) == e})
                for e in (low, middle, high)
            )
            rest = (a * c).times(0, 4) - b * b
            if scope.monomial_sign(power(atom, middle - low)) is None or (
                op == "gt" and scope.monomial_sign(power(atom, low)) != Sign.POSITIVE
            ):
                continue
            if not (scope.is_plausible(a, "gt") and scope.is_plausible(rest, op)):
                continue
            try:
                lead, slack = (
                    scope.given(self.deeper().close(scope, *pair), pair[0])
                    for pair in ((a, "gt"), (rest, op))
                )
            except Stuck:
                continue
            formula, scale = scope.formula(goal, op), Poly.of(power(atom, low))
            terms = [
                Multiple(Poly.of(0, 4), [lead, scope.denial(goal, op)]),
                Multiple(scale, (), a.times(power(atom, middle - low), 2) + b),
                Multiple(scale, [slack]),
            ]
            return steps.by_contradiction(formula, scope.derive(Poly(), "gt", terms))
        return None

    def _weaken(self, scope: Scope, goal: Poly, op: str) -> Theorem | None:
        """Replace an atom by a bound on it, where the goal seems to survive that."""
        if self.level < 2 or len(goal) > 60:
            return None
        found, (room, size) = [], scope.evaluate(goal)
        for fact in Offer(scope, goal, 1, _LEMMAS.prove).facts:
            if fact.op == "eq" or not all(
                a in goal.atoms() or a not in scope.sums for a in fact.poly.atoms()
            ):
                continue
            for pivot, lead in fact.poly.items():
                for atom, exponent in powers(pivot):
                    if sum(bool(exponent_of(atom, m)) for m in fact.poly) > 1:
                        continue
                    holding = {m: a for m, a in goal.items() if exponent_of(atom, m)}
                    cofactor = Poly(holding).times(-pivot, 1 / lead)
                    if (
                        holding
                        and atom not in cofactor.atoms()
                        and scope.is_evident(cofactor, "ge")
                    ):
                        weaker = goal - cofactor * fact.poly
                        if scope.is_plausible(weaker, op):
                            loss = np.nanmean((room - scope.evaluate(weaker)[0]) / size)
                            found.append(
                                (
                                    len(weaker.atoms()),
                                    round(float(np.nan_to_num(loss)), 6),
                                    len(found),
                                    weaker,
                                    Multiple(cofactor, [fact]),
                                )
                            )
        for *_, weaker, used in sorted(found)[:2]:
            try:
                theorem = self._replace(level=1, size=150, depth=self.depth - 1).close(
                    scope, weaker, op
                )
                return Form(weaker, 0, (used,)).back(scope, goal, theorem)
            except Stuck:
                continue
        return None

    def _split(self, scope: Scope, goal: Term, options: Theorem) -> Theorem | None:
        branches, deeper = [], self.deeper()
        for option in options.formula.args:
            # An equation is met by no sample, whether or not it is possible.
            is_unlikely = option.op != "eq" and not (
                scope.samples.allows(option) and len(scope.samples)
            )
            if is_unlikely and (impossible := deeper.attempt(scope, negation(option))):
                branches.append(steps.resolve(assume(option), impossible))
            elif theorem := deeper.attempt(scope.case(assume(option), about=[goal]), goal):
                branches.append(theorem)
            else:
                return None
        return steps.cases(goal, options, branches)


_LEMMAS = Tactics(1, 150, 2)  # for a fact that a linear program has come to use


def _roots(goal: Poly) -> list[int]:
    """The atoms whose square roots some terms hold and others do not."""
    return [a for a in goal.atoms() if {exponent_of(a, m) % UNIT for m in goal} == {0, UNIT // 2}]


def _inductions(scope: Scope, formula: Term) -> Iterator[tuple[Term, tuple[Term, Term], bool]]:
    """Variables to induct on, where the index does more than pick an entry; with range and way."""
    sums = [node for node in subterms(formula) if node.op == "sum" and not node.loose]
    stated = [
        c for t in scope.universals if is_stated(t.formula) for c in conjuncts(t.formula.args[0])
    ]
    stated = [c for c in stated if any(node.op == "entry" for node in subterms(c))]
    if all(map(is_blockwise, [*(node.args[0] for node in sums), *stated])):
        return
    ranges = [node.args[1:] for node in sums]
    ranges = ranges or [
        (ZERO, n.args[0]) for n in subterms(formula) if n.op == "entry" and not n.loose
    ]
    for is_upward in (True, False):
        names = [n for ends in ranges for n in subterms(ends[is_upward]) if n.op == "int"]
        for variable in dict.fromkeys(names):
            others = dict.fromkeys(ends[not is_upward] for ends in ranges)
            for end, step in product(
                (e for e in others if variable.label not in e.free), (2, 1, 0)
            ):
                bounds = (end + (step - 1), variable) if is_upward else (variable - 1, end - step)
                if not scope.samples.refutes(bind("all", variable, formula, *bounds)):
                    if scope.attempt(variable > bounds[0]) and scope.attempt(variable <= bounds[1]):
                        yield variable, bounds, is_upward
                        break


def _sharings(scope: Scope, form: Form) -> Iterator[tuple[Form, dict[Segment | None, Poly]]]:
    """The ways to share a goal out among its ranges so that each share seems to hold termwise."""
    places = (sum_at(scope, atom) for atom in form.poly.atoms())
    segments = list(dict.fromkeys(p[0] for p in places if p and p[0].around is scope))
    for segment in segments[::-1]:  # the end of a range is its start plus its count
        for atom in segment.count.atoms():
            meaning, end = scope.definition(atom), scope.atoms.numbers.get(segment.last)
            if meaning and end is not None and power(end) in meaning.poly and form.poly:
                form = form.without(scope, end, meaning)
    choices = [_shares(scope, segments, monomial) for monomial in form.poly]
    for choice in islice(product(*choices), 24 if segments else 0):
        shares: dict[Segment | None, Poly] = {}
        for (place, part), factor in zip(choice, form.poly.values(), strict=True):
            shares[place] = shares.get(place, Poly()) + part.times(0, factor)
        if list(shares) != [None] and all((s or scope).is_plausible(p) for s, p in shares.items()):
            yield form, shares
            return


def _shares(
    scope: Scope, segments: list[Segment], monomial: int
) -> list[tuple[Segment | None, Poly]]:
    """The ways to see a monomial as a sum over one of the ranges."""
    found: list[tuple[Segment | None, Poly]] = []
    for atom, exponent in powers(monomial)[::-1]:
        place = sum_at(scope, atom)
        if place and place[0] in segments and exponent >= UNIT:
            found.append((place[0], Poly.of(monomial - power(atom) + place[1])))
    if found:
        return found
    for segment in segments:
        for count, factor in segment.count.items():
            if all(exponent_of(atom, monomial) >= exponent for atom, exponent in powers(count)):
                found.append((segment, Poly.of(monomial - count, 1 / factor)))
    return [*found, (None, Poly.of(monomial))]


def _obstacle(scope: Scope, goal: Poly) -> Theorem | None:
    """A case distinction without which the goal cannot be read in a useful way."""
    for node in (scope.atoms[atom] for atom in reach(scope, goal)):
        if node.op == "pow" and node.args[1].op != "num":
            for atom in scope.reader.read(node.args[0]).atoms():
                if scope.sign(atom) == Sign.NONNEGATIVE:
                    return _zero_or_positive(scope, atom)
    places = [place[0] for atom in reach(scope, goal) if (place := sum_at(scope, atom))]
    cuts = dict.fromkeys(end for segment in places for end in (segment.after, segment.last))
    for a, b in combinations(cuts, 2):
        if scope.samples.refutes(a >= b) and scope.samples.refutes(a <= b):
            return axiom("either", a >= b)
    return None


def _splits(scope: Scope, goal: Poly) -> tuple[list[Theorem], list[Theorem]]:
    """Case distinctions: those that are likely to be needed, and others."""
    near, far = (
        reach(scope, goal),
        reach(scope, *(-f.poly for f in scope.usable() if not _is_bound(scope, f))),
    )
    needed, others, last = [], [], []
    for atom, directions in [*near.items(), *far.items()]:
        node = scope.atoms[atom]
        if node.op in ("min", "max", "abs"):
            either = axiom("either", node.args[0] >= (0 if node.op == "abs" else node.args[1]))
            (needed if (node.op == "min") in directions else last).append(either)
    entries = [n for atom in near if (n := scope.atoms[atom]).label.endswith(" decreasing")]
    for a, b in combinations(dict.fromkeys(entry.args[0] for entry in entries), 2):
        if scope.samples.refutes(a >= b) and scope.samples.refutes(a <= b):
            needed.append(axiom("either", a >= b))
    clauses = (clause for s in scope.chain() for clause in s.clauses)
    needed += [c for c in clauses if not any(map(scope.attempt, c.formula.args))]
    places = [place[0] for atom in near | far if (place := sum_at(scope, atom))]
    counts = [atom for segment in places for atom in segment.count.atoms()]
    firsts = [scope.atoms.number(n) for s in scope.chain() for n in s.defined if n.op == "first"]
    for atom in dict.fromkeys([*firsts, *counts, *near]):
        if (
            scope.sign(atom) == Sign.NONNEGATIVE
            and len(others) < 2
            and goal != Poly.of(power(atom))
        ):
            if (
                atom not in scope.sums
                or scope.sign(next(iter(scope.sums[atom][0].count.atoms()), atom)) == Sign.POSITIVE
            ):
                others.append(_zero_or_positive(scope, atom))
    return needed[:1], others + last[:1]


def _is_bound(scope: Scope, fact: Fact) -> bool:
    return any(fact in pair for s in scope.chain() for pair in s.bounds.values())


def _further_cuts(scope: Scope, goal: Poly) -> list[Term]:
    """The indices of the statement's entries, where they fall inside a range of summation."""
    read, found = scope.reader.read, []
    entries = (n for n in subterms(*scope.subject) if n.op == "entry" and not n.loose)
    for index in dict.fromkeys(node.args[0] for node in entries):
        is_plain = (
            all(node.op != "sum" or node.loose for node in subterms(index)) or index.op == "first"
        )
        if is_plain and all(
            (read(index) - read(cut)).constant not in (0, 1) for cut in scope.cuts()
        ):
            found.append(index)
    return found


def _zero_or_positive(scope: Scope, atom: int) -> Theorem:
    node = scope.atoms[atom]
    zero = steps.squeezed(equal(node, 0), scope.signed(atom)[1](), assume(node <= 0))
    meaning = scope.definition(atom)
    if (
        meaning and node.integer
    ):  # an empty range: say which ends meet, so that one replaces the other
        inside = Poly.of(power(atom)) - meaning.poly
        name = next(
            (
                m
                for m, a in sorted(inside.items())[::-1]
                if abs(a) == 1 and scope.atoms.write(Poly.of(m)).op == "int"
            ),
            None,
        )
        if name is not None:
            scale = Poly.of(0, inside[name])
            terms = [
                Multiple(scale, [scope.given(zero, Poly.of(power(atom)))]),
                Multiple(-scale, [meaning]),
            ]
            write = scope.atoms.write
            zero = scope.restate(
                equal(write(Poly.of(name)), write(Poly.of(name) - inside * scale)),
                scope.derive(inside * scale, "eq", terms),
            )
    options = make("or", node > 0, zero.formula)
    branches = [infer("part", [options], [theorem]) for theorem in (assume(node > 0), zero)]
    return steps.cases(options, axiom("either", node > 0), branches)
