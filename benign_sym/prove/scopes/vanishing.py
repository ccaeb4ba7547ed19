"""The Cauchy-Schwarz inequality, and what it says of sums that vanish."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Fact, Multiple
from benign_sym.prove.base.polynomials import UNIT, Poly, numerator, power, powers
from benign_sym.prove.base.steps import Proof, Stuck
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ZERO, Term, equal, make

if TYPE_CHECKING:
    from benign_sym.prove.scopes.scope import Scope, Segment


def cauchy_schwarz(segments: Sequence[Segment], left: int, right: int) -> tuple[Fact, list[Poly]]:
    """first * second >= cross**2, for the sums of two monomials and of their geometric mean."""
    scope, middle = segments[0].around, (left + right) // 2
    first, second, cross = (
        Poly.added(segment.sum_of(monomial) for segment in segments)
        for monomial in (left, right, middle)
    )
    poly, upper = first * second - cross * cross, numerator(left - middle)
    lower, factor, one = upper + middle - left, Poly.of(left - 2 * upper), Poly.of()

    def square(x: Poly, y: Poly) -> Fact:
        """x**2 * first - 2 * x * y * cross + y**2 * second >= 0."""
        root = x.times(upper) - y.times(lower)
        body, reason = root * root * factor, [Multiple(factor, (), root)]
        parts = [segment.sum_up(segment.derive(body, "ge", reason), body) for segment in segments]
        total = Poly.added(part.poly for part in parts)
        return scope.given(scope.derive(total, "ge", [Multiple(one, [p]) for p in parts]), total)

    def proof() -> Theorem:
        excess, two = scope.denial(poly, "ge"), Poly.of(0, 2)
        signs = [scope.given(scope.close(total, "ge"), total) for total in (first, second)]
        terms = [
            Multiple(one, [excess, square(one, cross)]),
            Multiple(one, [square(cross, first)]),
            Multiple(one, [square(second, cross)], cross),
            Multiple(two, [excess, excess]),
            Multiple(two, [excess, *signs]),
        ]
        return scope.refuting(poly, "ge", terms)

    return Fact(poly, "ge", proof), [first, second, cross]


def not_zero(scope: Scope, poly: Poly) -> Theorem | None:
    """poly > 0, where it is evidently >= 0, and something known would fail if it vanished."""
    zeros = _vanishing_with(scope, poly)
    for positive, proof in _positive_polys(scope):
        gone = {m: atom for m in positive for atom, e in powers(m) if atom in zeros and e > 0}
        rest = Poly({m: -factor for m, factor in positive.items() if m not in gone})
        if gone and scope.is_evident(rest, "ge"):
            nodes = {scope.atoms[atom]: zeros[atom] for atom in gone.values()}
            try:
                equations = [
                    steps.squeezed(
                        equal(x, 0), scope.quick(x >= 0), scope.restate(x <= 0, z.proof())
                    )
                    for x, z in nodes.items()
                ]
                without = steps.replace(_zeroed(proof().formula, [*nodes]), proof(), *equations)
            except Stuck:
                continue
            witness = without.formula.args[0] + scope.atoms.write(rest)
            absurd = scope.algebra(ZERO > 0, witness, [without])
            return steps.by_contradiction(scope.formula(poly, "gt"), absurd)
    return None


def _positive_polys(scope: Scope) -> Iterator[tuple[Poly, Proof]]:
    yield from ((fact.poly, fact.proof) for fact in scope.all_facts() if fact.op == "gt")
    for atom in [*scope.sums, *scope.definitions]:
        if scope.sign(atom) == Sign.POSITIVE:
            meaning = scope.definitions.get(atom)
            inside = Poly.of(power(atom)) - (meaning.poly if meaning else Poly())
            yield inside, partial(scope.close, inside, "gt")


def _vanishing_with(scope: Scope, poly: Poly) -> dict[int, Fact]:
    """The atoms that are <= 0 if the polynomial is. With a sum go those of comparable terms."""
    denial, zeros = scope.denial(poly, "gt"), {}
    for monomial, factor in poly.items():
        weak = [pair for pair in powers(monomial) if scope.sign(pair[0]) != Sign.POSITIVE]
        if len(weak) == 1 and weak[0][1] == UNIT:
            alone = power(weak[0][0])
            reason = [Multiple(Poly.of(alone - monomial, 1 / factor), [denial])]
            zeros[weak[0][0]] = scope.derived(-Poly.of(alone), "ge", reason)
    for atom in [atom for atom in zeros if atom in scope.sums]:
        segment, body = scope.sums[atom]
        for other, (place, monomial) in list(scope.sums.items()):
            if place is segment and segment.monomial_sign(body - monomial) == Sign.POSITIVE:
                proof = partial(_also_vanishes, segment, body, monomial, zeros[atom])
                zeros.setdefault(other, Fact(-Poly.of(power(other)), "ge", proof))
    return zeros


def _also_vanishes(segment: Segment, body: int, other: int, zero: Fact) -> Theorem:
    scope, total = segment.around, segment.sum_of(other)
    fact, (_, partner, _) = cauchy_schwarz([segment], body, 2 * other - body)
    terms = [Multiple(Poly.of(), [fact]), Multiple(partner, [zero])]
    square = scope.derive(-(total * total), "ge", terms)
    return scope.from_squares(Poly(), total, scope.derive(Poly(), "ge"), square)


def _zeroed(node: Term, atoms: Sequence[Term]) -> Term:
    if node in atoms:
        return ZERO
    if node.op in ("add", "mul", "gt") or (node.op == "pow" and node.args[0] in atoms):
        return make(node.op, *(_zeroed(arg, atoms) for arg in node.args))
    return node
