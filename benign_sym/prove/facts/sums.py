"""Facts about sums that do not come from adding up one fact about their terms."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from flint import fmpq

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Fact
from benign_sym.prove.base.polynomials import UNIT, Poly, powers
from benign_sym.prove.base.shapes import closed
from benign_sym.prove.base.steps import assume, axiom
from benign_sym.prove.facts.algebraic import HALF, rooted
from benign_sym.prove.scopes.closing import Prover, by_combining
from benign_sym.prove.scopes.scope import Scope, Segment
from benign_sym.prove.scopes.vanishing import cauchy_schwarz
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ONE, ZERO, Term, at, bind, equal, make, term


def cauchy(segments: Sequence[Segment], left: int, right: int, roots: bool) -> Iterator[Fact]:
    """The Cauchy-Schwarz inequality and, if asked, its square root."""
    scope, (fact, (*sides, cross)) = segments[0].around, cauchy_schwarz(segments, left, right)
    yield fact
    if roots:
        one, other = (scope.reader.read(scope.atoms.write(side) ** HALF) for side in sides)
        for signed in [cross] if scope.is_evident(cross, "ge") else [cross, -cross]:
            yield rooted(scope, one * other, signed, fact)


def chebyshev(
    segment: Segment, large: Sequence[int], small: Sequence[int], prove: Prover
) -> Iterator[Fact]:
    """One product of two sums is at least another, because that holds for each pair of indices."""
    scope, atoms = segment.around, segment.atoms
    (a, b), (c, d) = (map(segment.sum_of, pair) for pair in (large, small))
    poly = a * b - c * d

    def proof() -> Theorem:
        inner, summands = segment.segment(segment.after, segment.last), []
        for sign, pair in ((1, large), (-1, small)):
            for here, there in (pair, pair[::-1]):
                moved = at(atoms.write(segment.sum_of(there)), inner.index).args if there else ()
                summands.append(make("mul", term(sign), *atoms.factors(here), *moved))
        each = prove(inner, make("add", *summands) >= 0)
        sums = steps.summed(steps.for_all(each, inner.index, inner.after, inner.last), scope.quick)
        spread = [axiom("linear", side) for side in sums.formula.args]
        once = steps.replace(make("ge", *(t.formula.args[1] for t in spread)), sums, *spread)
        twice = segment.summed(segment.fact(once.formula, steps.ready(once)))
        return by_combining(scope, poly, "ge", [twice] if twice else [])

    if scope.is_plausible(poly):
        yield Fact(poly, "ge", proof, 0.5)


def compared(segment: Segment, large: int, small: int, prove: Prover) -> Iterator[Fact]:
    """One sum is at least another, where the samples suggest that each of its terms is."""
    poly = Poly.of(large) - Poly.of(small)

    def proof() -> Theorem:
        return segment.sum_up(prove(segment, segment.formula(poly, "ge")), poly).proof()

    if len(segment.samples) > 20 and segment.is_plausible(poly):
        yield Fact(segment.total(poly), "ge", proof)


def holds_terms(segment: Segment, monomial: int, scope: Scope, index: Term) -> Iterator[Fact]:
    """A sum of terms that are not negative is at least its term at an index.

    If the terms fall, it is at least that term times the number of indices up to there.
    """
    node, after = scope.atoms.write(segment.sum_of(monomial)), segment.after

    def dropped(goal: Term, start: Term) -> Theorem:
        summand = at(node, segment.index)
        sign = segment.restate(summand >= 0, segment.derive(Poly.of(monomial), "ge"))
        every = steps.for_all(sign, segment.index, after, segment.last)
        head = axiom("split", node, start)
        before, rest = head.formula.args[1].args
        tail = axiom("split", rest, index)
        kept, beyond = tail.formula.args[1].args
        signs = [_not_negative(scope, every, part) for part in (before, beyond)]
        single = axiom("single", kept)
        bound = falling(kept) if start is after else steps.discharge(single, steps.linear)
        return steps.linear(goal, head, tail, bound, *signs)

    def falling(kept: Term) -> Theorem:
        inner = scope.segment(after, index)
        each = inner.quick(at(node, inner.index) >= at(node, index))
        sums = steps.summed(steps.for_all(each, inner.index, after, index), scope.quick)
        constant = axiom("linear", sums.formula.args[1])
        return steps.replace(kept >= constant.formula.args[1], sums, constant)

    for start in (
        [index - 1] if scope.reader.read(index - after).constant == 1 else [index - 1, after]
    ):
        goal = node >= (index - start) * at(node, index)
        if not scope.samples.refutes(goal):
            yield scope.fact(goal, partial(dropped, goal, start))


def _not_negative(scope: Scope, every: Theorem, total: Term) -> Theorem:
    """total >= 0, where `every` says so of the terms of a range that holds its own."""
    (_, start, end), (_, after, last) = total.args, every.formula.args
    index = steps.SPARE_INDEX
    above = steps.linear(index > after, assume(index > start), scope.quick(start >= after))
    below = steps.linear(index <= last, assume(index <= end), scope.quick(end <= last))
    each = steps.resolve(axiom("instance", every.formula, index), every, above, below)
    sums = steps.summed(steps.for_all(each, index, start, end), scope.quick)
    return steps.linear(total >= 0, sums, axiom("linear", sums.formula.args[1]))


def shifted(segment: Segment, monomial: int) -> Iterator[Fact]:
    """A sum of entries at i + 1, or at i - 1, against the same sum at i."""
    scope, index = segment.around, segment.index
    node = scope.atoms.write(segment.sum_of(monomial))
    entries = filter(segment.varies, closed("entry", at(node, index)))
    offsets = [segment.reader.read(entry.args[0] - index).constant for entry in entries]
    if offsets and all(offsets):
        ahead = bind("sum", index, at(node, index + 1), segment.after, segment.last)
        theorem = axiom("telescope", node if min(filter(None, offsets)) > 0 else ahead)
        yield scope.fact(theorem.formula, steps.ready(theorem))


def closed_forms(segment: Segment, monomial: int, prove: Prover) -> Iterator[Fact]:
    """Integral bounds on a sum of powers of the index, and the value of a geometric sum."""
    scope, last = segment.around, segment.last

    def proof(every: Term) -> Theorem:
        return steps.instance(prove(scope, every), last, scope.quick)

    for claim, start in _partial_sums(segment, monomial):
        every = bind("all", segment.index, claim, start, last)
        if not scope.samples.refutes(every) and not scope.samples.refutes(last > start):
            scope.note_denominators(at(every, last))
            yield scope.fact(at(every, last), partial(proof, every))


def _partial_sums(segment: Segment, monomial: int) -> Iterator[tuple[Term, Term]]:
    """Guesses about the sum up to the index, each with the index after which it may hold."""
    scope, index, after = segment.around, segment.index, segment.after
    exponent, ratio = ZERO, []
    for atom, units in powers(monomial):
        node, times = scope.atoms[atom], fmpq(units, UNIT)
        if node is index:
            exponent += times
        elif node.op == "pow" and node.args[0] is index and not segment.varies(node.args[1]):
            exponent += node.args[1] * times
        elif node.op in ("pow", "exp") and not any(map(segment.varies, closed("entry", node))):
            ratio.append(at(bind("sum", index, node**times, after, after), ONE))
        else:
            return
    whole = scope.atoms.write(segment.sum_of(monomial))
    partial_sum, first = make("sum", whole.args[0], after, index), at(whole, after + 1)
    if ratio:
        if exponent is ZERO:
            scaled_sum = (ONE - make("mul", *ratio)) * partial_sum
            yield equal(scaled_sum, first - at(whole, index + 1)), after - 1
        return

    def integral(start: Term, end: Term) -> Term:
        if scope.reader.read(exponent).constant == -1:
            return make("log", end) - make("log", start)
        return (end ** (exponent + 1) - start ** (exponent + 1)) * (exponent + 1) ** -1

    bounds = [
        (integral(after + 1, index + 1), after - 1),
        (first + integral(after + 1, index), after),
    ]
    if not (scope.samples.refutes(after > 0) and scope.samples.refutes(exponent > -1)):
        bounds.append((integral(after, index), after - 1))
    for bound, start in bounds:
        yield from ((partial_sum >= bound, start), (partial_sum <= bound, start))
