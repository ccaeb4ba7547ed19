"""Rewrites a term as a polynomial in canonical atoms, and can prove that the two are equal.

Sums are cut into segments and reduced to sums of monomials; a denominator or a radicand becomes a
`group`; a Min or an Abs goes if its case is known.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sympy import factorint

from benign_sym.prove.base import steps
from benign_sym.prove.base.polynomials import Poly, exact_root, power, powers, scaled
from benign_sym.prove.base.steps import Lazy, Proof, Rewrite, axiom
from benign_sym.prove.scopes.exponentials import rewrite_log, rewrite_power
from benign_sym.prove.trusted.algebra import Sign, gap
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ZERO, Term, at, equal, is_natural, make, spend

if TYPE_CHECKING:
    from benign_sym.prove.scopes.scope import Scope


_WRITTEN_OUT = 6  # a sum of at most this many terms


class Reader:
    def __init__(self, scope: "Scope") -> None:
        self.scope, self.atoms = scope, scope.atoms
        self.outer = scope.around.reader if scope.around else None
        self._polys: dict[Term, Poly] = {}
        self._steps: dict[Term, Lazy] = {}  # node = written polynomial, unless by plain algebra
        self._open: set[Term] = set()

    def _home(self, node: Term) -> "Reader":
        return self.outer._home(node) if self.outer and not self.scope.varies(node) else self

    def read(self, node: Term) -> Poly:
        home = self._home(node)
        if node not in home._polys:
            spend(12)
            poly = home._read(node)
            home._polys.setdefault(node, poly)
        return home._polys[node]

    def difference(self, comparison: Term) -> Poly:
        return self.read(comparison.args[0]) - self.read(comparison.args[1])

    def equation(self, node: Term) -> Theorem:
        """node = the written form of its polynomial."""
        home, poly = self._home(node), self.read(node)
        return home._steps[node]() if node in home._steps else home._by_algebra(node, poly)

    def to_written(self, theorem: Theorem) -> Theorem:
        """A comparison, as its polynomial compared with 0."""
        formula, used = theorem.formula, {}  # type: ignore[var-annotated]
        middle = steps.replace(self._inside(formula, used), theorem, *used)
        return self.scope.restate(self.scope.formula(self.difference(formula), formula.op), middle)

    def from_written(self, formula: Term, theorem: Theorem) -> Theorem:
        used: dict[Theorem, None] = {}
        middle = self.scope.restate(self._inside(formula, used), theorem)
        return steps.replace(formula, middle, *used)

    def _by_algebra(self, node: Term, poly: Poly) -> Theorem:
        used: dict[Theorem, None] = {}
        middle = node if node in self.scope.defined else self._inside(node, used)
        return self.continued(steps.congruent(node, middle, *used), self.atoms.write(poly))

    def continued(self, equation: Theorem, target: Term) -> Theorem:
        middle = equation.formula.args[1]
        if middle is target:
            return equation
        return steps.chained(equation, self.scope.algebra(equal(middle, target), ZERO))

    def _inside(self, node: Term, used: dict[Theorem, None]) -> Term:
        """The node with each operand that needs more than algebra replaced by its written form."""
        args = []
        for arg in node.args:
            home = self._home(arg)
            if arg in home._steps:
                used[theorem := home._steps[arg]()] = None
                args.append(theorem.formula.args[1])
            else:
                args.append(arg if arg in home.scope.defined else home._inside(arg, used))
        return make(node.op, *args, label=node.label)

    def _via(self, node: Term, target: Term, proof: Proof) -> Poly:
        self._open.add(node)
        poly = self.read(target)
        self._open.discard(node)
        self._steps[node] = Lazy(lambda: steps.chained(proof(), self.equation(target)))
        return poly

    def _read(self, node: Term) -> Poly:
        scope, op = self.scope, node.op
        if op == "num":
            return Poly.of(0, node.value)
        if alias := scope.aliases.get(node):
            return self._via(node, alias.formula.args[1], lambda: alias)
        if node in scope.defined:
            return self.atoms.poly(node)
        if op == "add":
            poly = Poly.total(pair for arg in node.args for pair in self.read(arg).items())
            if node in scope.denominators and len(poly) > 1:
                return self._via(node, *self._grouped(poly, lambda: self._by_algebra(node, poly)))
            return poly
        if op in ("mul", "pow") and (rewrite := self._counted(node)):
            return self._via(node, *rewrite)
        if op == "mul":
            product = Poly.of()
            for arg in node.args:
                product = product * self.read(arg)
            return product
        if op == "pow" and node.args[1].op == "num":
            if (raised := self._raised(self.read(node.args[0]), node.args[1])) is not None:
                return raised
            rewrite = self.of_product(node) or self._operands(node)
        else:
            rewrite = self._operands(node) or _REWRITES.get(op, lambda *_: None)(self, node)
        if rewrite and node not in scope.defined and rewrite[0] not in (node, *self._open):
            return self._via(node, *rewrite)
        self._polys[node] = self.atoms.poly(node)
        scope.define(node)
        return self._polys[node]

    def _counted(self, node: Term) -> Rewrite | None:
        """A factor such as p - k, the distance between two cuts, is one atom like other counts."""
        for place, arg in enumerate(node.args if node.op == "mul" else node.args[:1]):
            if arg.op == "add" and arg.integer and len(arg.free) > 1 and not node.integer:
                cuts = [self.read(cut) for cut in self.scope.cuts]
                if len(poly := self.read(arg)) > 1 and any(poly + cut in cuts for cut in cuts):
                    tree, proof = self.factored(arg)
                    target = make(node.op, *node.args[:place], tree, *node.args[place + 1 :])
                    return target, partial(_congruent, node, target, proof)
        return None

    def _operands(self, node: Term) -> Rewrite | None:
        if node.op in ("first", "largest", "group"):
            return None
        kept = int(node.op == "sum")
        written = [self.atoms.write(self.read(arg)) for arg in node.args[kept:]]
        changed = [
            old for old, new in zip(node.args[kept:], written, strict=True) if old is not new
        ]
        target = make(node.op, *node.args[:kept], *written, label=node.label)
        if not changed or target in self._open:
            return None
        return target, lambda: steps.congruent(node, target, *map(self.equation, changed))

    def _raised(self, base: Poly, exponent: Term) -> Poly | None:
        """The power, if the kernel's algebra can work it out."""
        e = exponent.value
        if is_natural(exponent):
            if e == 2 and len(base) > 1:
                self.scope.note_square(base)
            return base ** int(e.p)
        if len(base) != 1:
            return Poly() if not base and e > 0 else None
        ((monomial, factor),) = base.items()
        least = Sign.POSITIVE if e < 0 else Sign.NONNEGATIVE
        if any(self.scope.settle(atom, least) < least for atom, _ in powers(monomial)):
            return None
        root, raised = exact_root(factor, int(e.q)), scaled(monomial, e)
        return None if root is None or raised is None else Poly.of(raised, root ** int(e.p))

    def of_product(self, node: Term) -> Rewrite | None:
        """The same power of a product of groups."""
        base, exponent = node.args
        poly, (tree, proof) = self.read(base), self.factored(base)
        if tree is base and len(poly) == 1 and exponent.op == "num":
            tree, proof = self._grouped(poly, lambda: self.equation(base), int(exponent.value.q))
            if self.read(tree) == poly:
                return None
        target = tree**exponent
        if target in self._open or target is node:
            return None
        return target, partial(_congruent, node, target, proof)

    def factored(self, node: Term) -> Rewrite:
        """The term as a product, with a group for each factor that is a sum."""
        if node.op == "mul" or (node.op == "pow" and is_natural(node.args[1])):
            parts = [self.factored(arg) for arg in node.args]
            tree = make(node.op, *(part[0] for part in parts))
            changed = [p for arg, (new, p) in zip(node.args, parts, strict=True) if new is not arg]
            return tree, lambda: steps.congruent(node, tree, *(proof() for proof in changed))
        if len(poly := self.read(node)) < 2:
            return node, lambda: axiom("same", node)
        return self._grouped(poly, lambda: self.equation(node))

    def _grouped(self, poly: Poly, equation: Proof, degree: int = 1) -> Rewrite:
        """A monomial times a group; and groups of primes, if a root of this degree is to come."""
        scope, write = self.scope, self.atoms.write
        common = sum(power(atom, poly.least(atom)) for atom in poly.atoms() if scope.settle(atom))
        factor = poly.content()
        value = scope.evaluate(poly)[0]
        if ((value < 0).any() and not (value > 0).any()) or poly.times(-common).constant == -factor:
            factor = -factor
        inside = poly.times(-common, 1 / factor)
        pieces = []
        if list(inside.items()) == [(power(a), 1) for a in inside.atoms()][:1]:
            common += next(iter(inside))
        elif inside.constant is None:
            pieces.append(inside)
        if degree > 1 and factor > 0:
            for prime, times in factorint(int(factor.p * factor.q ** (degree - 1)), 10**4).items():
                pieces += [Poly.of(0, prime)] * (times % degree)
                factor /= prime ** (times % degree)
        outside, groups = write(Poly.of(common, factor)), [scope.group(piece) for piece in pieces]
        target, plain = make("mul", outside, *groups), make("mul", outside, *map(write, pieces))

        def proof() -> Theorem:
            known = self.continued(equation(), plain)
            definitions = (axiom("definition", group) for group in dict.fromkeys(groups))
            return steps.replace(equal(known.formula.args[0], target), known, *definitions)

        return target, proof

    def _group(self, node: Term) -> Rewrite:
        """A group from another scope, which may read differently here."""
        poly = self.read(node.args[0])
        if not poly:
            return node.args[0], partial(axiom, "definition", node)
        if node.args[0].op == "num":
            self.scope.group(poly)
        tree, proof = self._grouped(poly, lambda: self.equation(node.args[0]))
        return tree, lambda: steps.chained(axiom("definition", node), proof())

    def _selected(self, node: Term) -> Rewrite | None:
        """The argument that a min or a max is known to take."""
        for place, arg in enumerate(node.args, 2):
            implication = steps.part(axiom("definition", node), place)
            if known := self.scope.attempt(*steps.conditions(implication)):
                return arg, partial(steps.resolve, implication, known)
        return None

    def _absolute(self, node: Term) -> Rewrite | None:
        (inner,) = node.args
        if self.scope.attempt(inner >= 0) or self.scope.attempt(inner <= 0):
            return make("max", inner, -inner), lambda: axiom("definition", node)
        return None

    def _sum(self, node: Term) -> Rewrite:
        body, after, last = node.args
        length = (self.read(last) - self.read(after)).constant
        if length == 0:
            halves = axiom("split", node, after)
            return ZERO, lambda: self.scope.algebra(equal(node, 0), -gap(halves.formula), [halves])
        if length == 1:
            return at(node, last), lambda: steps.discharge(axiom("single", node), self.scope.quick)
        if length is not None and -_WRITTEN_OUT <= length < 0:
            halves = axiom("split", make("sum", body, after, after), last)
            target = halves.formula.args[0] - make("sum", body, last, after)
            witness = -gap(halves.formula)
            return target, lambda: self.scope.algebra(equal(node, target), witness, [halves])
        is_short = length is not None and 0 < length <= _WRITTEN_OUT
        for cut in [after + 1] if is_short else self.scope.cuts_within(after, last):
            cut = self.atoms.write(self.read(cut))
            if self._open.isdisjoint((make("sum", body, after, cut), make("sum", body, cut, last))):
                halves = axiom("split", node, cut)
                return halves.formula.args[1], steps.ready(halves)
        segment = self.scope.segment(after, last)
        inner, summand = segment.reader, at(node, segment.index)
        poly = inner.read(summand)
        total = segment.total(poly)

        def proof() -> Theorem:
            if summand is self.atoms.write(poly):
                return segment.total_equation(poly)
            every = steps.for_all(inner.equation(summand), segment.index, after, last)
            return steps.chained(
                steps.summed(every, self.scope.quick), segment.total_equation(poly)
            )

        return self.atoms.write(total), proof


def _congruent(node: Term, target: Term, proof: Proof) -> Theorem:
    return steps.congruent(node, target, proof())


_REWRITES: dict[str, Callable[[Reader, Term], Rewrite | None]] = {
    "group": Reader._group,
    "min": Reader._selected,
    "max": Reader._selected,
    "abs": Reader._absolute,
    "sum": Reader._sum,
    "log": rewrite_log,
    "exp": rewrite_power,
    "pow": rewrite_power,
}
