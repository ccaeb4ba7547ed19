"""A place in a proof: takes theorems in, and answers the easy questions that reading raises."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from flint import fmpq

from benign_sym.prove import steps
from benign_sym.prove.combine import Combination, at_once, linearly
from benign_sym.prove.context import Context, Fact, Multiple
from benign_sym.prove.polynomials import (
    UNIT,
    Atoms,
    Poly,
    Selection,
    has_inner_sum,
    power,
    powers,
    subterms,
)
from benign_sym.prove.reading import Reader
from benign_sym.prove.samples import Samples
from benign_sym.prove.steps import Lazy, Proof, Stuck, assume, axiom
from benign_sym.prove.sums import not_zero
from benign_sym.prove.trusted.algebra import Sign, gap
from benign_sym.prove.trusted.kernel import Theorem, infer
from benign_sym.prove.trusted.terms import (
    COMPARISONS,
    FALSE,
    ONE,
    ZERO,
    Term,
    at,
    bind,
    equal,
    is_natural,
    make,
    negation,
    spend,
)

Closer = Callable[["Scope", Poly, str], Theorem]
_QUICK = 36  # candidates in the linear program for an easy question


class Scope(Context):
    def __init__(self, atoms: Atoms, samples: Samples, around: "Scope | None" = None) -> None:
        super().__init__(atoms, samples, around)
        self.around = around
        self.subject: list[Term] = around.subject if around else []  # what the proof is about
        self.denominators: set[Term] = set(around.denominators) if around else set()
        self.theorems: list[Theorem] = []  # from which a case can be built afresh
        self.known: dict[Term, Theorem] = {}
        self.clauses: list[Theorem] = []
        self.universals: list[Theorem] = []
        self.aliases: dict[Term, Theorem] = {}
        self.pivots: dict[
            Term, Term
        ] = {}  # a variable of either sign, and the sum that replaces it
        self.defined: dict[Term, None] = {}  # its atoms
        self.definitions: dict[int, Fact] = {}  # of its groups
        self.sums: dict[int, tuple[Segment, int]] = {}  # each one's range and monomial
        self.squares: dict[Any, Fact] = {}
        self.bounds: dict[int, list[Fact]] = {}  # of a min or a max, by its arguments
        self.segments: dict[tuple[Term, Term], Segment] = {}
        self.memo: dict[Any, Any] = {}
        self.reader = Reader(self)

    def chain(self) -> Iterator["Scope"]:
        """This scope and those around it, innermost first."""
        yield self
        yield from self.around.chain() if self.around else ()

    def varies(self, node: Term) -> bool:
        return True

    def home(self, node: Term) -> "Scope":
        return next(scope for scope in self.chain() if scope.varies(node))

    def case(
        self, *theorems: Theorem, about: Sequence[Term] = (), samples: Samples | None = None
    ) -> "Scope":
        """A new scope that knows more, and reads everything afresh."""
        spend(300)
        new = Scope(
            self.atoms,
            (self.samples if samples is None else samples).where(
                *(theorem.formula for theorem in theorems)
            ),
        )
        chain = list(self.chain())[::-1]
        for scope in chain:
            new.signs |= scope.signs
            new.pivots |= scope.pivots
            new.known |= scope.known
        new.start(
            [*(t for scope in chain for t in scope.theorems), *theorems], [*self.subject, *about]
        )
        return new

    def start(self, theorems: Sequence[Theorem], about: Sequence[Term]) -> None:
        self.subject = list(dict.fromkeys([*about, *(theorem.formula for theorem in theorems)]))
        nodes = [node for node in subterms(*self.subject) if not node.loose]
        self.note_denominators(*self.subject)
        given = [leaf for theorem in theorems for leaf in leaves(theorem)]
        for leaf in given:
            self._alias(leaf, ("real", "int"))
        self._choose_pivots(nodes, [leaf.formula for leaf in given])
        chosen = [axiom("definition", node) for node in nodes if node.op in ("first", "largest")]
        self.learn(*given, *chosen)

    def note_denominators(self, *roots: Term) -> None:
        powers = (n for n in subterms(*roots) if n.op == "pow" and not is_natural(n.args[1]))
        stack = [node.args[0] for node in powers]
        while stack:
            node = stack.pop()
            if node.op in ("mul", "pow"):
                stack += node.args if node.op == "mul" else node.args[:1]
            elif node.op == "add" and not node.integer and not node.loose:
                self.denominators.add(node)

    def _alias(self, theorem: Theorem, kinds: Sequence[str]) -> bool:
        """Read one side of an equation as the other from now on."""
        sides = theorem.formula.args if theorem.formula.op == "eq" else ()
        for name, value in (sides, sides[::-1]) if sides else ():
            fits = name.op in kinds and name not in self.aliases and self.varies(name)
            if fits and (value.integer or not name.integer) and not self._leads_to(value, name):
                goal, witness = equal(name, value), gap(theorem.formula)
                flipped = theorem.formula is not goal
                self.aliases[name] = self.algebra(goal, -witness, [theorem]) if flipped else theorem
                return True
        return False

    def _leads_to(self, value: Term, name: Term) -> bool:
        return any(
            (node.label == name.label if name.op == "entry" else node is name)
            or (node in self.aliases and self._leads_to(self.aliases[node].formula.args[1], name))
            for node in subterms(value)
            if not self.pivots.get(node)
        )

    def _choose_pivots(self, nodes: Sequence[Term], known: Sequence[Term]) -> None:
        """Work with lam + tail, which is positive, in place of lam, which need not be."""
        value = self.samples.value
        for variable in (n for n in nodes if n.op == "real" and n not in self.aliases):
            is_bounded = any(f.op in COMPARISONS and variable in f.args for f in known)
            if variable not in self.pivots and (not is_bounded or (value(variable) < 0).any()):
                sums = [
                    n
                    for n in nodes
                    if n.op == "add"
                    and variable in n.args
                    and any(m.op in ("sum", "entry") for m in subterms(n))
                ]
                sums = [n for n in sums if sum(variable.label in arg.free for arg in n.args) == 1]
                sums = [n for n in sums if not (value(n) <= 0).any()]
                if sums:
                    self.pivots[variable] = min(sums, key=lambda n: np.nanmean(np.log(value(n))))
            if (
                variable not in self.pivots
                and (value(variable) < 0).any()
                and not (value(variable) > 0).any()
            ):
                meaning = axiom("definition", make("group", -variable))
                goal = equal(variable, -meaning.formula.args[0])
                self.aliases[variable] = self.algebra(goal, gap(meaning.formula), [meaning])
                self.defined[meaning.formula.args[0]] = None
            elif total := self.pivots.get(variable):
                rest, group = (
                    [arg for arg in total.args if arg is not variable],
                    make("group", total),
                )
                if len(rest) + 1 == len(total.args) and not self._leads_to_pivot(rest):
                    meaning, goal = (
                        axiom("definition", group),
                        equal(variable, group - make("add", *rest)),
                    )
                    self.aliases[variable] = self.algebra(goal, -gap(meaning.formula), [meaning])
                    self.defined[group] = None

    def _leads_to_pivot(self, rest: Sequence[Term]) -> bool:
        return any(
            n in self.pivots or (n.op == "real" and n in self.aliases) for n in subterms(*rest)
        )

    def learn(self, *theorems: Theorem) -> None:
        """Take theorems in, easiest first: reading the hard ones may need the easy ones."""
        given = [leaf for theorem in theorems for leaf in leaves(theorem)]
        fresh = {t.formula: t for t in given if ("learnt", t.formula) not in self.memo}
        self.memo.update({("learnt", formula): True for formula in fresh})
        for formula, theorem in fresh.items():
            self.known.setdefault(formula, theorem)
        self.universals += [
            t for t in fresh.values() if t.formula.op == "all" and not _is_about_indices(t.formula)
        ]
        for theorem in sorted(fresh.values(), key=lambda t: _difficulty(t.formula)):
            if theorem.formula.op == "some":
                self.learn(
                    axiom("definition", make("first", *theorem.formula.args)),
                    *steps.witness(theorem),
                )
            elif theorem.formula.op == "or":
                self._narrow(theorem)
            else:
                self.theorems.append(theorem)
                if theorem.formula.op in COMPARISONS:
                    self._learn_comparison(theorem)
        for clause in list(self.clauses) if len(fresh) > 1 else ():
            if clause in self.clauses:
                self.clauses.remove(clause)
                self.theorems.remove(clause)
                self._narrow(clause)

    def _learn_comparison(self, theorem: Theorem) -> None:
        fact = self.add(self.fact(theorem.formula, lambda: theorem))
        self._take_apart(fact)
        if fact.op != "eq" or not (1 <= len(fact.poly) <= 2):
            return
        # An entry, or a sum that vanishes, is replaced by its value.
        for monomial, factor in fact.poly.items():
            pairs, value = powers(monomial), (Poly.of(monomial) - fact.poly.times(0, 1 / factor))
            name = self.atoms[pairs[0][0]] if len(pairs) == 1 and pairs[0][1] == UNIT else ZERO
            if name.op == "entry" or (name.op in ("sum", "group") and not value):
                written = self.derive(
                    Poly.of(monomial) - value, "eq", [Multiple(Poly.of(0, 1 / factor), [fact])]
                )
                if self._alias(
                    self.restate(equal(name, self.atoms.write(value)), written), [name.op]
                ):
                    self.reader, self.segments = Reader(self), {}
                    return

    def _take_apart(self, fact: Fact) -> None:
        """What exceeds a maximum exceeds each of its arguments, and likewise for a minimum."""
        for monomial, factor in fact.poly.items() if fact.op != "eq" else ():
            for atom, exponent in powers(monomial):
                node, rest = self.atoms[atom], Poly.of(monomial - power(atom), abs(factor))
                if exponent == UNIT and node.op == ("min" if factor > 0 else "max"):
                    for inner in rest.atoms():
                        self.settle(inner)
                    for bound in self.bounds.get(atom, ()) if self.is_evident(rest, "ge") else ():
                        self._take_apart(self.add(self.joined(fact, bound, rest)))
                    fact.cost = 1
                    return

    def joined(self, fact: Fact, other: Fact, factor: Poly) -> Fact:
        """One fact plus a multiple of another."""
        poly, terms = (
            fact.poly + other.poly * factor,
            [Multiple(Poly.of(), [fact]), Multiple(factor, [other])],
        )
        op = "ge" if fact.op == "eq" else fact.op
        return Fact(poly, op, lambda: self.derive(poly, op, terms))

    def _narrow(self, clause: Theorem) -> None:
        """Drop the options of a clause that are easily refuted."""
        options = clause.formula.args
        if any(map(self.lookup, options)):
            return
        if (
            len(options) == 2
            and options[1].op == "eq"
            and options[1].args[1].op == "floor"
            and self.attempt(options[0])
        ):
            return  # the exponent need not be whole, since the base is not negative
        ruled_out = [
            negation(o)
            for o in options
            if self.lookup(negation(o)) or not self.samples.allows(o) or not len(self.samples)
        ]
        proofs = [proof for formula in ruled_out if (proof := self.attempt(formula))]
        narrowed = steps.resolve(clause, *proofs)
        if len(options) == 1:
            narrowed = steps.cases(options[0], clause, [assume(options[0])])
        if narrowed.formula is FALSE:
            self.known[FALSE] = narrowed
        elif narrowed.formula.op == "or" and len(proofs) + 1 < len(options):
            self.clauses.append(narrowed)
            self.theorems.append(narrowed)
        else:
            self.learn(narrowed)

    def lookup(self, formula: Term) -> Theorem | None:
        return self.known.get(formula) or (self.around.lookup(formula) if self.around else None)

    def fact(self, formula: Term, proof: Proof) -> Fact:
        """A comparison as a polynomial, rounded if its terms are integers."""
        reader = self.reader
        loose = Fact(reader.difference(formula), formula.op, lambda: reader.to_written(proof()))
        tight = self.rounded(loose.poly, loose.op)
        if tight is None:
            return loose
        poly, scale = tight
        above = lambda: self.derive(
            poly + Poly.of(), "gt", [Multiple(Poly.of(0, 1 / scale), [loose])]
        )  # noqa: E731
        same = loose.op == "ge" and poly.times(0, scale) == loose.poly
        return loose if same else Fact(poly, "ge", lambda: self.step_down(poly, above()))

    def rounded(self, poly: Poly, op: str) -> tuple[Poly, fmpq] | None:
        """If the monomials are integers: T with `poly op 0` the same as T >= 0, and the scale."""
        moving = Poly({m: a for m, a in poly.items() if m})
        if op == "eq" or not moving or not self.atoms.is_integer(moving):
            return None
        scale = moving.content()
        constant = poly.get(0, fmpq(0)) / scale
        whole = constant.floor() if op == "ge" else constant.ceil() - 1
        return moving.times(0, 1 / scale) + Poly.of(0, whole), scale

    def step_down(self, poly: Poly, above: Theorem) -> Theorem:
        """T >= 0, from T + 1 > 0."""
        stepped = steps.resolve(axiom("discrete", above.formula.args[0], ZERO), above)
        return self.restate(self.formula(poly, "ge"), stepped)

    def add(self, fact: Fact) -> Fact:
        key = ("fact", fact.key, fact.op)
        if key not in self.memo and not self.is_evident(fact.poly, fact.op):
            self.memo[key] = True
            self.facts.append(fact)
        return fact

    def add_theorem(self, theorem: Theorem) -> Fact:
        return self.add(self.fact(theorem.formula, lambda: theorem))

    def note_square(self, base: Poly) -> None:
        square = base * base
        if square.key not in self.squares and not self.is_evident(square, "ge"):
            reason = [Multiple(Poly.of(), (), base)]
            self.squares[square.key] = Fact(square, "ge", lambda: self.derive(square, "ge", reason))

    def group(self, poly: Poly) -> Term:
        node = make("group", self.atoms.write(poly))
        home = self.home(node)
        if node not in home.defined:
            home.defined[node], meaning = None, self.atoms.poly(node) - poly
            self.shapes[self.atoms.number(node)] = [] if node.integer else list(poly)
            proof = lambda: home.restate(home.formula(meaning, "eq"), axiom("definition", node))  # noqa: E731
            home.definitions[self.atoms.number(node)] = home.add(Fact(meaning, "eq", proof))
        return node

    def definition(self, atom: int) -> Fact | None:
        return self.home(self.atoms[atom]).definitions.get(atom)

    def define(self, node: Term) -> None:
        """Take in what holds of a new atom."""
        if node in self.defined:
            return
        self.defined[node], atom = None, self.atoms.number(node)
        if node.op == "entry" and node.args[0] is not ZERO:
            self.shapes[atom] = list(self.atoms.poly(make("entry", ZERO, label=node.label)))
        elif node.op in ("min", "max", "abs", "floor"):
            self.shapes[atom] = [
                monomial for arg in node.args for monomial in self.reader.read(arg)
            ]
        if node.op == "exp" or (node.op == "entry" and node.label.split(" ")[1] != "any"):
            sign = axiom("sign", node)
            level = Sign.POSITIVE if sign.formula.op == "gt" else Sign.NONNEGATIVE
            self.signs[atom] = max(
                self.signs.get(atom, (level, lambda: sign)),
                (level, lambda: sign),
                key=lambda s: s[0],
            )
        elif node.op in ("min", "max", "floor", "pi"):
            parts = (steps.part(axiom("definition", node), place) for place in (0, 1))
            self.bounds[atom] = [self.add_theorem(theorem) for theorem in parts]
        elif node.op in ("first", "largest"):
            self.learn(axiom("definition", node))
        elif node.op == "abs":
            (inner,), meaning = node.args, axiom("definition", node)
            larger = axiom("definition", meaning.formula.args[1])
            for place, side in enumerate((inner, -inner)):
                self.add_theorem(steps.replace(node >= side, steps.part(larger, place), meaning))
            self.add(self.fact(equal(node**2, inner**2), lambda: self._square_of_abs(node)))
        elif node.op == "pow" and is_natural(-node.args[1]):
            self.learn(axiom("inverse", node.args[0], -node.args[1]))

    def _square_of_abs(self, node: Term) -> Theorem:
        (inner,), meaning = node.args, axiom("definition", node)
        larger = meaning.formula.args[1]
        sides = [self.algebra(equal(side**2, inner**2), ZERO) for side in larger.args]
        either = steps.of_either(equal(larger**2, inner**2), larger, *sides)
        return steps.replace(equal(node**2, inner**2), either, meaning)

    def usable(self) -> list[Fact]:
        """The facts that say more than signs do, once entries are ordered and signs are settled."""
        for scope in self.chain():
            scope._order_entries()
        best: dict[Any, Fact] = {}  # of two that differ by a constant, the stronger
        for fact in self.all_facts():
            if not fact.proof.failed and not self.is_evident(fact.poly, fact.op):
                key = fact.op, tuple(entry for entry in fact.key if entry[0] or fact.op == "eq")
                if key not in best or fact.poly.get(0, 0) < best[key].poly.get(0, 0):
                    best[key] = fact
        spend(3 * len(best))
        return list(best.values())

    def _order_entries(self) -> None:
        entries = [n for scope in self.chain() for n in scope.defined if n.op == "entry"]
        if self.memo.get("ordered") == len(entries):
            return
        self.memo["ordered"] = len(entries)
        for own in (n for n in entries if self.varies(n) and n.label.endswith(" decreasing")):
            for other in (n for n in entries if n.label == own.label and n is not own):
                for x, y in ((own, other), (other, own)):
                    if (x, y) not in self.memo:
                        self.memo[x, y] = True
                        self._order(x, y)

    def _order(self, x: Term, y: Term) -> None:
        if not self.samples.refutes(x.args[0] <= y.args[0]):
            poly = self.atoms.poly(x) - self.atoms.poly(y)

            def proof() -> Theorem:
                ordered = steps.discharge(axiom("order", x, y), self.quick)
                return self.restate(self.formula(poly, "ge"), ordered)

            self.add(Fact(poly, "ge", proof))

    def settle_all(self) -> None:
        for scope in list(self.chain())[::-1]:
            for node in list(scope.defined):
                scope.settle(self.atoms.number(node))

    def settle(self, atom: int, needed: Sign | None = None) -> Sign:
        """The best sign that is easily proved for an atom. It is sought again only for a reason."""
        home = self.home(self.atoms[atom])
        if home.sign(atom) >= (needed or Sign.POSITIVE) or ("settling", atom) in home.memo:
            return self.sign(atom)
        tries = home.memo.setdefault(("settled", atom), set())
        if (attempt := (len(home.all_facts()), needed)) not in tries and (needed or len(tries) < 3):
            tries.add(attempt)
            home.memo["settling", atom] = True
            for level, op in ((Sign.NONNEGATIVE, "ge"), (Sign.POSITIVE, "gt")):
                if level > home.sign(atom):
                    if not (proof := home._sign_proof(atom, op, bool(needed))):
                        break
                    home.signs[atom] = level, proof
            del home.memo["settling", atom]
        return self.sign(atom)

    def _sign_proof(self, atom: int, op: str, is_needed: bool) -> Proof | None:
        node, poly = self.atoms[atom], Poly.of(power(atom))
        if ("signless", atom, op) in self.memo or not self.is_plausible(poly, op):
            self.memo["signless", atom, op] = True
            return None
        goal = make(op, node, ZERO)
        if atom in self.sums:
            segment, monomial = self.sums[atom]
            for inner, _ in powers(monomial) + powers(next(iter(segment.count), 0)):
                segment.settle(inner)
            body = Poly.of(monomial)
            if segment.is_evident(body, op) and self.is_evident(segment.count, op):
                return Lazy(lambda: segment.sum_up(segment.derive(body, op), body))
            if not any(atom in fact.poly.atoms() for fact in self.all_facts()):
                theorem = not_zero(self, poly) if op == "gt" and is_needed else None
                return None if theorem is None else lambda: theorem
        if meaning := self.definitions.get(atom):
            inside = poly - meaning.poly
            for inner in inside.atoms():
                self.settle(inner)
            if self.is_evident(inside, op):
                return Lazy(
                    lambda: steps.replace(goal, self.derive(inside, op), axiom("definition", node))
                )
            if theorem := self.attempt_poly(inside, op):
                return lambda: steps.replace(goal, theorem, axiom("definition", node))
        if node.op in ("min", "max"):
            sides = [self.attempt(make(op, arg, ZERO)) for arg in node.args]
            if sides[0] and sides[1]:
                return Lazy(lambda: steps.of_either(goal, node, *sides))  # type: ignore[arg-type]
        if node.op == "log":
            if not (above := self.attempt(make(op, node.args[0], ONE))):
                return None
            ordered = steps.part(axiom("log_order", node.args[0], ONE), op == "gt")
            zero = steps.part(steps.discharge(axiom("logarithm", ONE), self.quick), 1)
            return Lazy(
                lambda: steps.replace(
                    goal, steps.resolve(ordered, above, self.quick(ONE > 0)), zero
                )
            )
        if node.op == "pow" and (base := self.attempt(make(op, node.args[0], ZERO))):
            return lambda: steps.resolve(
                steps.part(axiom("power_sign", *node.args), op == "gt"), base
            )
        theorem = self.attempt_poly(poly, op)
        return None if theorem is None else lambda: theorem

    def cuts_within(self, after: Term, last: Term) -> Iterator[Term]:
        """The bounds of the statement's sums that lie inside a range, or just outside it."""
        read, cuts = self.reader.read, self.cuts()
        ends = [read(after), read(last)]
        for cut in cuts:
            if read(cut) not in ends and self.attempt(cut >= after) and self.attempt(cut <= last):
                yield cut
        for end in (end for end in ends if all(end != read(cut) for cut in cuts)):
            for cut in cuts:
                offset = (read(cut) - end).constant
                if offset is not None and abs(offset) <= 2 and read(cut) not in ends:
                    yield cut

    def cuts(self) -> list[Term]:
        root = list(self.chain())[-1]
        if "cuts" not in root.memo:
            ranges = (
                node for node in subterms(*self.subject) if node.op == "sum" or is_stated(node)
            )
            sums = list(ranges)
            bounds = dict.fromkeys(b for node in sums for b in node.args[1:] if not b.loose)
            root.memo["cuts"] = [
                bound for bound in bounds if not any(n.op == "sum" for n in _outside_binders(bound))
            ]
        return root.memo["cuts"]

    def segment(self, after: Term, last: Term) -> "Segment":
        if (after, last) not in self.segments:
            self.segments[after, last] = segment = Segment(self, after, last)
            segment.learn(assume(segment.index > after), assume(segment.index <= last))
        self.segments[after, last].instantiate()
        return self.segments[after, last]

    def instantiate_at(self, every: Theorem, index: Term) -> None:
        key = ("instance", every.formula, self.reader.read(index).key)
        if key not in self.memo:
            self.memo[key] = True
            _, after, last = every.formula.args
            if self.attempt(index > after) and self.attempt(index <= last):
                self.note_denominators(at(every.formula, index))
                self.learn(steps.instance(every, index, self.quick))

    def attempt(self, formula: Term) -> Theorem | None:
        try:
            return self.quick(formula)
        except Stuck:
            return None

    def quick(self, formula: Term) -> Theorem:
        """Prove a formula with little effort, or raise."""
        if theorem := self.lookup(formula):
            return theorem
        if self.samples.refutes(formula):
            raise Stuck(formula)
        theorem = self.by_form(formula, Scope.quick, Scope.close)
        self.known[formula] = theorem
        return theorem

    def by_form(
        self, formula: Term, prove: Callable[["Scope", Term], Theorem], close: Closer
    ) -> Theorem:
        """Take a formula apart, and prove the pieces with `prove` or, as polynomials, `close`."""
        if absurd := self.lookup(FALSE):
            return steps.cases(formula, absurd, [])
        if formula.op == "and":
            return infer("both", [], [prove(self, conjunct) for conjunct in formula.args])
        if formula.op == "all":
            segment = self.segment(
                *(self.atoms.write(self.reader.read(b)) for b in formula.args[1:])
            )
            segment.note_denominators(body := at(formula, segment.index))
            for known in (t for scope in self.chain() for t in scope.universals):
                if known.formula.args[1:] == formula.args[1:]:
                    segment.recall(known, body)
            every = steps.for_all(prove(segment, body), segment.index, segment.after, segment.last)
            bounds = (
                b
                for b in formula.args[1:]
                if b not in every.formula.args[1:] or segment.after is segment.last
            )
            return steps.replace(formula, every, *map(self.reader.equation, bounds))
        if formula.op in COMPARISONS:
            reader = self.reader
            return reader.from_written(formula, close(self, reader.difference(formula), formula.op))
        for option in formula.args if formula.op == "or" else ():
            try:
                return infer("part", [formula], [prove(self, option)])
            except Stuck:
                continue
        raise Stuck(formula)

    def attempt_poly(self, poly: Poly, op: str) -> Theorem | None:
        try:
            return self.close(poly, op)
        except Stuck:
            return None

    def close(self, poly: Poly, op: str) -> Theorem:
        """Prove `poly op 0` from the facts at hand with little effort, or raise."""
        if self.is_evident(poly, op):
            return self.derive(poly, op)
        formula = self.formula(poly, op)
        if theorem := self.lookup(formula):
            return theorem
        stamp = sum(len(scope.facts) + len(scope.signs) for scope in self.chain())
        if self.memo.get(("open", formula)) == stamp or not self.is_plausible(poly, op):
            raise Stuck(formula)
        self.memo["open", formula] = stamp
        if not (theorem := self._close(poly, op)):
            raise Stuck(formula)
        self.known[formula] = theorem
        return theorem

    def _close(self, poly: Poly, op: str) -> Theorem | None:
        if theorem := at_once(self, poly, op, self.all_facts()):
            return theorem
        if op == "eq":
            return self.both_ways(poly, Scope.close)
        if self.atoms.is_integer(poly):
            linear = [fact for fact in self.all_facts() if self.atoms.is_integer(fact.poly)]
            if theorem := linearly(self, poly, op, linear):
                return theorem
        for atom in poly.atoms():
            self.settle(atom)
        if op == "gt" and self.is_evident(poly, "ge") and (theorem := not_zero(self, poly)):
            return theorem
        return self.with_rounding(
            poly,
            op,
            lambda p, o: (
                at_once(self, p, o, self.usable())
                or Combination(self, p, o, self.usable()).run(_QUICK)
            ),
        )

    def with_rounding(
        self, poly: Poly, op: str, close: Callable[[Poly, str], Theorem | None]
    ) -> Theorem | None:
        """A comparison of integers follows from the strict one with a step to spare."""
        if not (tight := self.rounded(poly, op)):
            return close(poly, op)
        whole, scale = tight
        if not (above := close(whole + Poly.of(), "gt")):
            return None
        fact = self.given(self.step_down(whole, above), whole)
        return self.derive(poly, op, [Multiple(Poly.of(0, scale), [fact])])

    def both_ways(self, poly: Poly, close: Closer) -> Theorem:
        above, below = close(self, poly, "ge"), close(self, -poly, "ge")
        written = self.atoms.write(poly)
        return steps.squeezed(equal(written, 0), above, self.restate(written <= 0, below))

    def from_squares(self, large: Poly, small: Poly, op: str, close: Closer) -> Theorem:
        """large op small, from large >= 0 and the same comparison of their squares."""
        squares = large * large - small * small
        sign = self.given(close(self, large, "ge"), large)
        compared = self.given(close(self, squares, op), squares)
        over, one, two = self.denial(large - small, op), Poly.of(), Poly.of(0, 2)
        terms = [
            Multiple(one, [over, over]),
            Multiple(two, [over, sign]),
            Multiple(one, [compared]),
        ]
        return steps.by_contradiction(
            self.formula(large - small, op), self.derive(Poly(), "gt", terms)
        )

    def by_combining(self, poly: Poly, op: str, facts: Sequence[Fact]) -> Theorem:
        """Prove `poly op 0` from a few facts and the meaning of groups, or raise."""
        atoms = dict.fromkeys(atom for p in (poly, *(f.poly for f in facts)) for atom in p.atoms())
        meanings = [meaning for atom in atoms if (meaning := self.definition(atom))]
        theorem = at_once(self, poly, op, facts)
        if not (theorem := theorem or Combination(self, poly, op, [*facts, *meanings]).run(150)):
            raise Stuck
        return theorem


class Segment(Scope):
    """The scope of one index that runs over after < index <= last."""

    around: Scope

    def __init__(self, around: Scope, after: Term, last: Term) -> None:
        samples = around.samples.over(after, last)
        assert samples.index is not None
        self.index, self.after, self.last = samples.index, after, last
        super().__init__(around.atoms, samples, around)
        self.note_denominators(
            *(at(n, self.index) for n in subterms(*self.subject) if n.op == "sum" and not n.loose)
        )
        self._count: tuple[Poly, Proof] | None = None
        self.varying = Selection(self.atoms, lambda atom: self.varies(self.atoms[atom]))

    def varies(self, node: Term) -> bool:
        return self.index.label in node.free

    def instantiate(self) -> None:
        for every in [t for scope in self.around.chain() for t in scope.universals]:
            if not has_inner_sum(every.formula):
                self.instantiate_at(every, self.index)

    def recall(self, every: Theorem, goal: Term) -> None:
        """Note the instance at this index, without reading it, as far as the goal repeats it."""
        theorem, wanted = steps.instance(every, self.index, self.quick), (goal, *goal.args)
        if theorem.formula.op == "or" and any(option in wanted for option in theorem.formula.args):
            others = (self.attempt(negation(o)) for o in theorem.formula.args if o not in wanted)
            theorem = steps.resolve(theorem, *filter(None, others))
        self.known.update({leaf.formula: leaf for leaf in leaves(theorem)})

    @property
    def count(self) -> Poly:
        """The number of indices, as one term."""
        if self._count is None:
            reader = self.around.reader
            tree, proof = reader.factored(self.last - self.after)
            self._count = (
                reader.read(tree),
                Lazy(lambda: steps.chained(proof(), reader.equation(tree))),
            )
        return self._count[0]

    def sum_of(self, monomial: int) -> Poly:
        """The sum of a monomial in atoms that all vary."""
        if monomial and ("sum", monomial) not in self.memo:
            body = make("mul", *self.atoms.factors(monomial))
            node = bind("sum", self.index, body, self.after, self.last)
            atom, around = self.atoms.number(node), self.around
            self.memo["sum", monomial] = Poly.of(power(atom))
            around.sums.setdefault(atom, (self, monomial))
            around.defined[node] = None
            self.shapes[atom] = [monomial + next(iter(self.count), 0)]
            around.samples.remember(node, self.samples, self.value(monomial))
            spend(40)
            around.settle(atom)
        return self.memo["sum", monomial] if monomial else self.count

    def total(self, poly: Poly) -> Poly:
        """The sum of a polynomial over the range, as a polynomial outside."""
        parts = ((self.varying(m), m, a) for m, a in poly.items())
        return Poly.total(
            pair for v, m, a in parts for pair in self.sum_of(v).times(m - v, a).items()
        )

    def total_equation(self, poly: Poly) -> Theorem:
        node = bind("sum", self.index, self.atoms.write(poly), self.after, self.last)
        spread, written = axiom("linear", node), self.atoms.write(self.count)
        assert self._count is not None
        parts = spread.formula.args[1].args
        counted = [p if p.args[0].op == "sum" else make("mul", written, *p.args[1:]) for p in parts]
        tree, target = make("add", *counted), self.atoms.write(self.total(poly))
        if tuple(counted) != parts:
            spread = steps.replace(equal(node, tree), spread, self._count[1]())
        return steps.chained(spread, self.around.algebra(equal(tree, target), ZERO))

    def sum_up(self, theorem: Theorem, poly: Poly) -> Theorem:
        """The sum over the range of a comparison of a written polynomial with 0."""
        every = steps.for_all(theorem, self.index, self.after, self.last)
        goal = self.formula(self.total(poly), theorem.formula.op)
        sums = steps.summed(every, self.around.quick)
        return steps.replace(goal, sums, self.total_equation(poly), self.total_equation(Poly()))

    def summed(self, fact: Fact, by: int = 0) -> Fact | None:
        """The sum of a monomial multiple of a fact."""
        if (fact, by) not in self.memo:
            sign, poly = self.monomial_sign(by), fact.poly.times(by)
            self.memo[fact, by] = None
            if sign or (sign is not None and fact.op == "eq"):
                strict = sign == Sign.POSITIVE and self.is_evident(self.count, "gt")
                op, reason = (
                    "ge" if fact.op == "gt" and not strict else fact.op,
                    Multiple(Poly.of(by), [fact]),
                )
                total = self.total(poly)
                self.memo[fact, by] = Fact(
                    total, op, lambda: self.sum_up(self.derive(poly, op, [reason]), poly), fact.cost
                )
        return self.memo[fact, by]


def leaves(theorem: Theorem) -> Iterator[Theorem]:
    if theorem.formula.op != "and":
        yield theorem
        return
    for place in range(len(theorem.formula.args)):
        yield from leaves(steps.part(theorem, place))


def is_stated(node: Term) -> bool:
    """Whether it is a "for all" that says something of entries, and is not about a first index."""
    if (
        node.op != "all"
        or has_inner_sum(node)
        or any(n.op == "first" for n in subterms(node.args[2]))
    ):
        return False
    return not _is_about_indices(node)


def _is_about_indices(every: Term) -> bool:
    """Whether it only keeps indices in range, as the definedness of most sums does."""
    return all(
        node.integer or node.op in ("all", "and", "ge", "gt")
        for node in subterms(every)
        if node.loose
    )


def _difficulty(formula: Term) -> tuple[int, int, bool, int]:
    nodes = list(subterms(formula))
    hard = sum(
        node.op == "pow"
        and not is_natural(node.args[1])
        and bool(node.args[0].args)
        and node.args[0].op != "entry"
        for node in nodes
    )
    plain = list(_outside_binders(formula))
    if all(node.integer or node is formula for node in plain):
        return 0, 0, False, len(plain)
    return 1 + hard, any(node.op == "sum" for node in nodes), formula.op != "eq", len(nodes)


def _outside_binders(node: Term) -> Iterator[Term]:
    yield node
    for arg in () if node.op in ("first", "sum", "largest", "all", "some") else node.args:
        yield from _outside_binders(arg)
