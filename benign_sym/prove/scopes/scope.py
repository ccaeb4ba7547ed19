"""A place in a proof, and the scope of an index inside one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Context, Fact, Multiple
from benign_sym.prove.base.polynomials import Atoms, Poly, Selection, power
from benign_sym.prove.base.samples import Samples
from benign_sym.prove.base.shapes import closed, has_inner_sum, is_stated, outside_binders, subterms
from benign_sym.prove.base.steps import Lazy, assume, axiom
from benign_sym.prove.scopes import closing, defining, learning, signs
from benign_sym.prove.scopes.reading import Reader
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ZERO, Term, at, bind, equal, is_natural, make, spend


class Scope(Context):
    """Reading, learning and proving call one another. Each has its module, and meets here."""

    around: "Scope | None"
    learn = learning.learn
    instantiate_at = learning.instantiate_at
    define, group, usable = defining.define, defining.group, defining.usable
    settle, settle_all = signs.settle, signs.settle_all
    fact, quick, attempt, close = closing.fact, closing.quick, closing.attempt, closing.close

    def __init__(self, atoms: Atoms, samples: Samples, around: "Scope | None" = None) -> None:
        super().__init__(atoms, samples, around)
        self.subject: list[Term] = around.subject if around else []  # what the proof is about
        self.denominators: set[Term] = set(around.denominators) if around else set()
        self.theorems: list[Theorem] = []  # from which a case can be built afresh
        self.known: dict[Term, Theorem] = {}
        self.clauses: list[Theorem] = []
        self.universals: list[Theorem] = []
        self.aliases: dict[Term, Theorem] = {}  # terms that are read as others
        self.pivots: dict[Term, Term] = {}  # for a variable of either sign, a positive sum with it
        self.defined: dict[Term, None] = {}  # its atoms
        self.definitions: dict[int, Fact] = {}  # of its groups
        self.bounds: dict[int, list[Fact]] = {}  # of each min or max, by its arguments
        self.sums: dict[int, tuple[Segment, int]] = {}  # the range and the monomial of each
        self.squares: dict[Any, Fact] = {}  # that were written as squares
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
        """The outermost scope in which the term makes sense."""
        return next(scope for scope in self.chain() if scope.varies(node))

    def lookup(self, formula: Term) -> Theorem | None:
        return self.known.get(formula) or (self.around.lookup(formula) if self.around else None)

    def definition(self, atom: int) -> Fact | None:
        return self.home(self.atoms[atom]).definitions.get(atom)

    def summand(self, atom: int) -> tuple["Segment", int] | None:
        """The range and the monomial of an atom that is a sum."""
        return next((scope.sums[atom] for scope in self.chain() if atom in scope.sums), None)

    def entries(self) -> list[Term]:
        return [node for scope in self.chain() for node in scope.defined if node.op == "entry"]

    def all_universals(self) -> list[Theorem]:
        return [theorem for scope in self.chain() for theorem in scope.universals]

    def start(self, theorems: Sequence[Theorem], about: Sequence[Term]) -> None:
        self.subject = list(dict.fromkeys([*about, *(theorem.formula for theorem in theorems)]))
        self.note_denominators(*self.subject)
        learning.choose_aliases(self, theorems)
        chosen = [*closed("first", *self.subject), *closed("largest", *self.subject)]
        self.learn(*theorems, *(axiom("definition", node) for node in chosen))

    def case(
        self, *theorems: Theorem, about: Sequence[Term] = (), samples: Samples | None = None
    ) -> "Scope":
        """A new scope that knows more, and reads everything afresh."""
        spend(300)
        points = self.samples if samples is None else samples
        new, before = Scope(self.atoms, points.where(*(t.formula for t in theorems))), []
        for scope in list(self.chain())[::-1]:
            new.signs |= scope.signs
            new.pivots |= scope.pivots
            new.known |= scope.known
            before += scope.theorems
        new.start([*before, *theorems], [*self.subject, *about])
        return new

    def note_denominators(self, *roots: Term) -> None:
        """A sum that is divided by, or under a root, is one atom wherever it occurs."""
        stack = [node.args[0] for node in closed("pow", *roots) if not is_natural(node.args[1])]
        while stack:
            node = stack.pop()
            if node.op in ("mul", "pow"):
                stack += node.args if node.op == "mul" else node.args[:1]
            elif node.op == "add" and not node.integer:
                self.denominators.add(node)

    def note_square(self, base: Poly) -> None:
        square = self.square(base)
        if not self.is_evident(square.poly, "ge"):
            self.squares.setdefault(square.key, square)

    @cached_property
    def cuts(self) -> list[Term]:
        """The ends of the ranges in the statement."""
        if self.around:
            return self.around.cuts
        ranges = (node for node in subterms(*self.subject) if node.op == "sum" or is_stated(node))
        ends = dict.fromkeys(end for node in ranges for end in node.args[1:] if not end.loose)
        return [end for end in ends if all(node.op != "sum" for node in outside_binders(end))]

    def cuts_within(self, after: Term, last: Term) -> Iterator[Term]:
        """The cuts that lie inside a range, or just outside an end that is no cut itself."""
        read = self.reader.read
        ends = [read(after), read(last)]
        others = [cut for cut in self.cuts if read(cut) not in ends]
        yield from (c for c in others if self.attempt(c >= after) and self.attempt(c <= last))
        for end in (end for end in ends if all(end != read(cut) for cut in self.cuts)):
            yield from (cut for cut in others if (read(cut) - end).constant in (-2, -1, 1, 2))

    def segment(self, after: Term, last: Term) -> "Segment":
        if (after, last) not in self.segments:
            self.segments[after, last] = new = Segment(self, after, last)
            new.learn(assume(new.index > after), assume(new.index <= last))
        segment = self.segments[after, last]
        for every in self.all_universals():
            if not has_inner_sum(every.formula):
                segment.instantiate_at(every, segment.index)
        return segment


class Segment(Scope):
    """The scope of one index that runs over after < index <= last."""

    around: Scope

    def __init__(self, around: Scope, after: Term, last: Term) -> None:
        samples = around.samples.over(after, last)
        self.index, self.after, self.last = samples.index, after, last
        super().__init__(around.atoms, samples, around)
        self.note_denominators(*(at(node, self.index) for node in closed("sum", *self.subject)))
        self.varying = Selection(self.atoms, lambda atom: self.varies(self.atoms[atom]))

    def varies(self, node: Term) -> bool:
        return self.index.label in node.free

    @cached_property
    def _count(self) -> tuple[Poly, Lazy]:
        reader = self.around.reader
        tree, proof = reader.factored(self.last - self.after)
        return reader.read(tree), Lazy(lambda: steps.chained(proof(), reader.equation(tree)))

    @property
    def count(self) -> Poly:
        """The number of indices, as a single term."""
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
            self.atoms.likes[atom] = [monomial + next(iter(self.count), 0)]
            around.samples.remember(node, self.samples, self.value(monomial))
            spend(60)
            around.settle(atom)
        return self.memo["sum", monomial] if monomial else self.count

    def total(self, poly: Poly) -> Poly:
        """The sum of a polynomial over the range, as a polynomial outside."""
        split = ((self.varying(monomial), monomial, factor) for monomial, factor in poly.items())
        return Poly.added(self.sum_of(moving).times(m - moving, a) for moving, m, a in split)

    def total_equation(self, poly: Poly) -> Theorem:
        node = bind("sum", self.index, self.atoms.write(poly), self.after, self.last)
        spread, count = axiom("linear", node), self.atoms.write(self.count)
        parts = spread.formula.args[1].args
        counted = [p if p.args[0].op == "sum" else make("mul", count, *p.args[1:]) for p in parts]
        if tuple(counted) != parts:
            spread = steps.replace(equal(node, make("add", *counted)), spread, self._count[1]())
        simplified = equal(spread.formula.args[1], self.atoms.write(self.total(poly)))
        return steps.chained(spread, self.around.algebra(simplified, ZERO))

    def sum_up(self, theorem: Theorem, poly: Poly) -> Fact:
        """The sum over the range of a comparison of a written polynomial with 0."""
        every = steps.for_all(theorem, self.index, self.after, self.last)
        sums, total = steps.summed(every, self.around.quick), self.total(poly)
        goal, equations = self.formula(total, theorem.formula.op), (poly, Poly())
        return self.given(steps.replace(goal, sums, *map(self.total_equation, equations)), total)

    def summed(self, fact: Fact, by: int = 0) -> Fact | None:
        """The sum of a monomial multiple of a fact."""
        if (fact, by) not in self.memo:
            sign, poly, self.memo[fact, by] = self.monomial_sign(by), fact.poly.times(by), None
            is_strict = sign == Sign.POSITIVE and self.is_evident(self.count, "gt")
            op = "ge" if fact.op == "gt" and not is_strict else fact.op

            def proof() -> Theorem:
                each = self.derive(poly, op, [Multiple(Poly.of(by), [fact])])
                return self.sum_up(each, poly).proof()

            if sign or (sign is not None and op == "eq"):
                self.memo[fact, by] = Fact(self.total(poly), op, proof, fact.cost)
        return self.memo[fact, by]
