"""What is known at one place in a proof: facts, and the signs and sampled values of atoms."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np

from benign_sym.prove.base.polynomials import UNIT, Atoms, Poly, powers
from benign_sym.prove.base.samples import CLEARLY, Array, Samples, to_float
from benign_sym.prove.base.steps import Lazy, Proof, assume, by_contradiction
from benign_sym.prove.trusted.algebra import Sign, gap
from benign_sym.prove.trusted.kernel import Theorem, infer
from benign_sym.prove.trusted.terms import ZERO, Term, is_natural, make, negation, spend


class Fact:
    """`poly` compared with 0. Its proof is made when it is used, and may then fail."""

    def __init__(self, poly: Poly, op: str, proof: Proof, cost: float = 0) -> None:
        self.poly, self.op, self.proof = poly, op, Lazy(proof)
        self.cost = cost  # how unlikely it is to be needed

    @cached_property
    def key(self) -> tuple[tuple[int, int, int], ...]:
        return self.poly.key


class Multiple(NamedTuple):
    """`factor * fact * square**2`. The factor is evidently >= 0, unless the fact is an equation."""

    factor: Poly
    facts: Sequence[Fact] = ()
    square: Poly | None = None

    def times(self, monomial: int, number: Any = 1) -> "Multiple":
        return self._replace(factor=self.factor.times(monomial, number))


class Context:
    def __init__(self, atoms: Atoms, samples: Samples, around: "Context | None") -> None:
        self.atoms, self.samples, self.around = atoms, samples, around
        self.facts: list[Fact] = []  # its own; those of the contexts around it hold too
        self.signs: dict[int, tuple[Sign, Proof]] = {}
        self._stated: set[Any] = set()
        self._values: dict[int, Array] = {}

    def all_facts(self) -> list[Fact]:
        return [*self.around.all_facts(), *self.facts] if self.around else list(self.facts)

    def add(self, fact: Fact) -> Fact:
        if (fact.key, fact.op) not in self._stated and not self.is_evident(fact.poly, fact.op):
            self._stated.add((fact.key, fact.op))
            self.facts.append(fact)
        return fact

    def signed(self, atom: int) -> tuple[Sign, Proof] | None:
        return self.signs.get(atom) or (self.around.signed(atom) if self.around else None)

    def sign(self, atom: int) -> Sign:
        known = self.signed(atom)
        return known[0] if known else Sign.UNKNOWN

    def monomial_sign(self, monomial: int) -> Sign | None:
        """Its evident sign; None if it divides by, or takes a root of, an unsuitable atom."""
        least = Sign.POSITIVE
        for atom, exponent in powers(monomial):
            sign = self.sign(atom)
            if sign != Sign.POSITIVE:
                if exponent < 0 or (sign == Sign.UNKNOWN and exponent % UNIT):
                    return None
                least = min(least, Sign.NONNEGATIVE if exponent % (2 * UNIT) == 0 else sign)
        return least

    def is_evident(self, poly: Poly, op: str) -> bool:
        if op == "eq":
            return not poly
        if any(factor < 0 for factor in poly.values()):
            return False
        signs = [self.monomial_sign(monomial) for monomial in poly]
        return all(signs) and (op == "ge" or Sign.POSITIVE in signs)

    def formula(self, poly: Poly, op: str) -> Term:
        return make(op, self.atoms.write(poly), ZERO)

    def given(self, theorem: Theorem, poly: Poly) -> Fact:
        """A theorem that already compares the written polynomial with 0."""
        return Fact(poly, theorem.formula.op, lambda: theorem)

    def derive(self, poly: Poly, op: str, multiples: Iterable[Multiple] = ()) -> Theorem:
        """`poly op 0`, where poly is the multiples plus an evidently signed remainder."""
        write, summands, premises, rest = self.atoms.write, [], [], poly
        for factor, facts, square in multiples:
            theorems = [fact.proof() for fact in facts]
            pieces = [gap(theorem.formula) for theorem in theorems]
            product = reduce(Poly.__mul__, (fact.poly for fact in facts), factor)
            if square is not None:
                pieces.append(write(square) ** 2)
                product = product * square * square
            pieces = pieces if factor.constant == 1 else [write(factor), *pieces]
            summands.append(pieces[0] if len(pieces) == 1 else make("mul", *pieces))
            premises += theorems
            rest = rest - product
        goal = self.formula(poly, op)
        if len(premises) == 1 and premises[0].formula is goal:
            return premises[0]
        return self.algebra(goal, make("add", *summands, *[write(rest)] * bool(rest)), premises)

    def derived(self, poly: Poly, op: str, multiples: Sequence[Multiple], cost: float = 0) -> Fact:
        return Fact(poly, op, lambda: self.derive(poly, op, multiples), cost)

    def square(self, base: Poly, cost: float = 0) -> Fact:
        return self.derived(base * base, "ge", [Multiple(Poly.of(), (), base)], cost)

    def joined(self, fact: Fact, other: Fact, factor: Poly) -> Fact:
        """An inequality plus a multiple of another."""
        terms = [Multiple(Poly.of(), [fact]), Multiple(factor, [other])]
        return self.derived(fact.poly + other.poly * factor, fact.op, terms)

    def refuting(self, poly: Poly, op: str, multiples: Sequence[Multiple]) -> Theorem:
        """`poly op 0`, from multiples that use its denial, are positive, and add up to 0."""
        return by_contradiction(self.formula(poly, op), self.derive(Poly(), "gt", multiples))

    def from_squares(self, large: Poly, small: Poly, sign: Theorem, squares: Theorem) -> Theorem:
        """Compare two polynomials, given large >= 0 and the same comparison of their squares."""
        op, one = squares.formula.op, Poly.of()
        over = self.denial(large - small, op)
        terms = [
            Multiple(one, [over, over]),
            Multiple(Poly.of(0, 2), [over, self.given(sign, large)]),
            Multiple(one, [self.given(squares, large * large - small * small)]),
        ]
        return self.refuting(large - small, op, terms)

    def algebra(self, goal: Term, witness: Term, premises: Sequence[Theorem] = ()) -> Theorem:
        """The kernel's rule, with the signs of atoms that it will need."""
        stated = {gap(premise.formula) for premise in premises}
        needed: dict[Term, None] = {}
        seen: set[tuple[Term, bool]] = set()

        def walk(node: Term, signed: bool) -> None:
            if (node, signed) in seen:
                return
            seen.add((node, signed))
            signed = signed and node not in stated
            if signed and node in self.atoms.numbers:
                needed[node] = None
            if node.op in ("add", "mul"):
                for arg in node.args:
                    walk(arg, signed)
            elif node.op == "pow" and node.args[1].op == "num":
                walk(node.args[0], signed or not is_natural(node.args[1]))

        walk(gap(goal), False)
        walk(witness, goal.op != "eq")
        signs = (self.signed(self.atoms.numbers[node]) for node in needed)
        theorems = [*premises, *(sign[1]() for sign in signs if sign)]
        # Of two premises about one term the kernel uses the later, so the stronger goes last.
        order = sorted(
            dict.fromkeys(theorems), key=lambda t: ("ge", "gt", "eq").index(t.formula.op)
        )
        if goal.op != "eq" and (same := [t for t in order if t.formula is goal]):
            return same[0]
        return infer("algebra", [goal, witness], order)

    def denial(self, poly: Poly, op: str) -> Fact:
        """The assumption that `poly op 0` fails."""
        opposite, assumed = "gt" if op == "ge" else "ge", assume(negation(self.formula(poly, op)))
        return self.given(self.restate(self.formula(-poly, opposite), assumed), -poly)

    def restate(self, goal: Term, theorem: Theorem) -> Theorem:
        """A comparison whose gap expands as that of the theorem does."""
        if goal is theorem.formula:
            return theorem
        return self.algebra(goal, gap(theorem.formula), [theorem])

    def value(self, monomial: int) -> Array:
        if monomial not in self._values:
            value = np.ones(len(self.samples))
            for atom, exponent in powers(monomial):
                base = self.samples.value(self.atoms[atom])
                value = value * (base if exponent == UNIT else base ** (exponent / UNIT))
            spend(3 + len(powers(monomial)) * (1 + len(value) // 300))
            self._values[monomial] = value
        return self._values[monomial]

    def evaluate(self, poly: Poly) -> tuple[Array, Array]:
        """The value at each sample, and the sum of the sizes of the terms."""
        if not poly:
            return (np.zeros(len(self.samples)),) * 2
        spend(6 + 2 * len(poly))
        terms = np.array([self.value(m) * to_float(factor) for m, factor in poly.items()])
        return terms.sum(axis=0), np.abs(terms).sum(axis=0)

    def is_plausible(self, poly: Poly, op: str = "ge") -> bool:
        """Whether no sample clearly breaks `poly op 0`."""
        value, size = self.evaluate(poly)
        if op == "gt" and ((value == 0) & ((size == 0) | self.atoms.is_integer(poly))).any():
            return False
        return not ((-np.abs(value) if op == "eq" else value) < -CLEARLY * size).any()
