"""Facts about sums that do not come from adding up one fact about their terms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from flint import fmpq

from benign_sym.prove import steps
from benign_sym.prove.context import Fact, Multiple
from benign_sym.prove.polynomials import UNIT, Poly, power, powers, subterms
from benign_sym.prove.steps import Stuck, assume, axiom
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ZERO, Term, at, bind, equal, make, term

if TYPE_CHECKING:
    from benign_sym.prove.scope import Scope, Segment

Prove = Callable[["Scope", Term], Theorem]


def cauchy_schwarz(segments: Sequence[Segment], left: int, right: int) -> tuple[Fact, list[Poly]]:
    """first * second >= cross**2, for the sums of two monomials and of their geometric mean."""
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
        excess = scope.denial(poly, "ge")
        signs = [scope.given(scope.close(total, "ge"), total) for total in (first, second)]
        terms = [
            Multiple(one, [excess, square(one, cross)]),
            Multiple(one, [square(cross, first)]),
            Multiple(one, [square(second, cross)], cross),
            Multiple(two, [excess, excess]),
            Multiple(two, [excess, *signs]),
        ]
        return steps.by_contradiction(goal, scope.derive(Poly(), "gt", terms))

    return Fact(poly, "ge", proof), [first, second, cross]


def chebyshev(
    segment: Segment, large: Sequence[int], small: Sequence[int], prove: Prove
) -> Iterator[Fact]:
    """One product of two sums is at least another, because that holds for each pair of indices."""
    scope = segment.around
    (a, b), (c, d) = (map(segment.sum_of, pair) for pair in (large, small))
    poly = a * b - c * d

    def proof() -> Theorem:
        inner, summands = segment.segment(segment.after, segment.last), []
        for sign, pair in ((1, large), (-1, small)):
            for here, there in (pair, pair[::-1]):
                moved = (
                    at(scope.atoms.write(segment.sum_of(there)), inner.index).args if there else ()
                )
                summands.append(make("mul", term(sign), *scope.atoms.factors(here), *moved))
        each = prove(inner, make("add", *summands) >= 0)
        sums = steps.summed(steps.for_all(each, inner.index, inner.after, inner.last), scope.quick)
        spread = [axiom("linear", side) for side in sums.formula.args]
        once = steps.replace(make("ge", *(t.formula.args[1] for t in spread)), sums, *spread)
        twice = segment.summed(segment.fact(once.formula, lambda: once))
        return scope.by_combining(poly, "ge", [twice] if twice else [])

    if scope.is_plausible(poly):
        yield Fact(poly, "ge", proof, 0.5)


def holds_terms(segment: Segment, monomial: int, scope: Scope, index: Term) -> Iterator[Fact]:
    """A sum of terms that are not negative is at least its term at an index.

    If the terms fall, it is at least that term times the number of indices up to there.
    """
    node, after = scope.atoms.write(segment.sum_of(monomial)), segment.after

    def dropped(start: Term, each: Prove) -> Theorem:
        """node >= (index - start) * its term at the index."""
        summand = at(node, segment.index)
        sign = segment.restate(summand >= 0, segment.derive(Poly.of(monomial), "ge"))
        every = steps.for_all(sign, segment.index, after, segment.last)
        head = axiom("split", node, start)
        tail = axiom("split", head.formula.args[1].args[1], index)
        before, (kept, beyond) = head.formula.args[1].args[0], tail.formula.args[1].args
        signs = [_not_negative(scope, every, part) for part in (before, beyond)]
        return steps.linear(
            node >= (index - start) * at(node, index), head, tail, each(scope, kept), *signs
        )

    def single(_: Scope, kept: Term) -> Theorem:
        return steps.discharge(axiom("single", kept), steps.linear)

    def falling(_: Scope, kept: Term) -> Theorem:
        inner = scope.segment(after, index)
        each = inner.quick(at(node, inner.index) >= at(node, index))
        sums = steps.summed(steps.for_all(each, inner.index, after, index), scope.quick)
        constant = axiom("linear", sums.formula.args[1])
        return steps.replace(kept >= constant.formula.args[1], sums, constant)

    for start, each in ((index - 1, single), (after, falling)):
        goal = node >= (index - start) * at(node, index)
        if each is single or (
            scope.reader.read(index - after).constant != 1 and not scope.samples.refutes(goal)
        ):
            yield scope.fact(goal, lambda start=start, each=each: dropped(start, each))  # type: ignore[misc]


def _not_negative(scope: Scope, every: Theorem, total: Term) -> Theorem:
    """total >= 0, where `every` says so of the terms of a range that holds its own."""
    (_, start, end), (_, after, last) = total.args, every.formula.args
    index = make("int", label="#0")
    above = steps.linear(index > after, assume(index > start), scope.quick(start >= after))
    below = steps.linear(index <= last, assume(index <= end), scope.quick(end <= last))
    each = steps.resolve(axiom("instance", every.formula, index), every, above, below)
    sums = steps.summed(steps.for_all(each, index, start, end), scope.quick)
    return steps.linear(total >= 0, sums, axiom("linear", sums.formula.args[1]))


def shifted(segment: Segment, monomial: int) -> Iterator[Fact]:
    """A sum of entries at i + 1, or at i - 1, against the same sum at i."""
    scope, index = segment.around, segment.index
    node = scope.atoms.write(segment.sum_of(monomial))
    entries = (n for n in subterms(at(node, index)) if n.op == "entry" and segment.varies(n))
    offsets = [segment.reader.read(entry.args[0] - index).constant for entry in entries]
    if offsets and None not in offsets and min(offsets):
        ahead = bind("sum", index, at(node, index + 1), segment.after, segment.last)
        theorem = axiom("telescope", node if min(offsets) > 0 else ahead)
        yield scope.fact(theorem.formula, lambda: theorem)


def closed_forms(segment: Segment, monomial: int, prove: Prove) -> Iterator[Fact]:
    """Integral bounds on a sum of powers of the index, and the value of a geometric sum."""
    scope, index, after = segment.around, segment.index, segment.after
    exponent, ratio = ZERO, []
    for atom, units in powers(monomial):
        node, times = scope.atoms[atom], fmpq(units, UNIT)
        if node is index:
            exponent += times
        elif node.op == "pow" and node.args[0] is index and not segment.varies(node.args[1]):
            exponent += node.args[1] * times
        elif node.op in ("pow", "exp") and not any(
            n.op == "entry" and segment.varies(n) for n in subterms(node)
        ):
            ratio.append(at(bind("sum", index, node**times, after, after), term(1)))
        else:
            return
    body = scope.atoms.write(segment.sum_of(monomial))

    def partial(end: Term) -> Term:
        return make("sum", body.args[0], after, end)

    def integral(start: Term, end: Term) -> Term:
        if scope.reader.read(exponent).constant == -1:
            return make("log", end) - make("log", start)
        return (end ** (exponent + 1) - start ** (exponent + 1)) * (exponent + 1) ** -1

    first, claims = at(body, after + 1), []
    if ratio and exponent is ZERO:
        claims = [
            (equal((-make("mul", *ratio) + 1) * partial(index), first - at(body, index + 1)), 1)
        ]
    elif not ratio:
        bounds = [
            integral(after + 1, index + 1),
            integral(after, index),
            first + integral(after + 1, index),
        ]
        has_pole = scope.samples.refutes(after > 0) and scope.samples.refutes(exponent > -1)
        for bound, empty in [*zip(bounds, (1, 1, 0), strict=True)][:: 1 + has_pole]:
            claims += [(partial(index) >= bound, empty), (partial(index) <= bound, empty)]
    for claim, empty in claims:
        every = bind("all", index, claim, after - empty, segment.last)
        if not scope.samples.refutes(every) and not scope.samples.refutes(
            segment.last > after - empty
        ):
            scope.note_denominators(at(every, segment.last))
            yield scope.fact(
                at(every, segment.last),
                lambda every=every: steps.instance(prove(scope, every), segment.last, scope.quick),
            )  # type: ignore[misc]


def not_zero(scope: Scope, poly: Poly) -> Theorem | None:
    """poly > 0, where it is evidently >= 0, and something known would fail if it vanished.

    With a sum go the other sums whose terms vanish where its own do, by Cauchy-Schwarz.
    """
    denial, zeros = scope.denial(poly, "gt"), {}
    for monomial, factor in poly.items():
        weak = [
            (a, e) for a, e in powers(monomial) if not scope.is_evident(Poly.of(power(a)), "gt")
        ]
        if len(weak) == 1 and weak[0][1] == UNIT:
            atom, scale = weak[0][0], Poly.of(power(weak[0][0]) - monomial, 1 / factor)
            zeros[atom] = Fact(
                -Poly.of(power(atom)),
                "ge",
                lambda a=atom, s=scale: scope.derive(
                    -Poly.of(power(a)), "ge", [Multiple(s, [denial])]
                ),
            )  # type: ignore[misc]
    for atom, zero in list(zeros.items()):
        segment, body = scope.sums.get(atom, (None, 0))
        for other, (place, monomial) in list(scope.sums.items()):
            if (
                place is segment
                and other not in zeros
                and place.monomial_sign(2 * monomial - body)
                and place.is_evident(Poly.of(monomial), "ge")
                and _same_support(place, body, monomial)
            ):
                zeros[other] = _vanishing(place, body, monomial, zero)
    known = [(fact.poly, fact.proof) for fact in scope.all_facts() if fact.op == "gt"]
    for atom in (scope.atoms.number(node) for node in scope.defined):
        if scope.is_evident(Poly.of(power(atom)), "gt") and (
            atom in scope.sums or scope.definition(atom)
        ):
            meaning = scope.definition(atom)
            inside = Poly.of(power(atom)) - meaning.poly if meaning else Poly.of(power(atom))
            known.append((inside, lambda inside=inside: scope.close(inside, "gt")))  # type: ignore[misc]
    for positive, proof in known:
        gone = {m: a for m in positive for a, e in powers(m) if a in zeros and e > 0}
        rest = Poly({m: -a for m, a in positive.items() if m not in gone})
        if gone and scope.is_evident(rest, "ge"):
            try:
                atoms = [scope.atoms[atom] for atom in dict.fromkeys(gone.values())]
                equations = [
                    steps.squeezed(
                        equal(n, 0),
                        scope.quick(n >= 0),
                        scope.restate(n <= 0, zeros[scope.atoms.number(n)].proof()),
                    )
                    for n in atoms
                ]
                without = steps.replace(_zeroed(proof().formula, atoms), proof(), *equations)
            except Stuck:
                continue
            witness = without.formula.args[0] + scope.atoms.write(rest)
            return steps.by_contradiction(
                scope.formula(poly, "gt"), scope.algebra(ZERO > 0, witness, [without])
            )
    return None


def _same_support(segment: Segment, one: int, other: int) -> bool:
    return segment.is_evident(Poly.of(one - other), "gt")


def _vanishing(segment: Segment, body: int, other: int, zero: Fact) -> Fact:
    scope, total = segment.around, segment.sum_of(other)

    def proof() -> Theorem:
        fact, (_, partner, _) = cauchy_schwarz([segment], body, 2 * other - body)
        terms = [Multiple(Poly.of(), [fact]), Multiple(partner, [zero])]
        square = scope.derive(-(total * total), "ge", terms)
        return scope.from_squares(
            Poly(), total, "ge", lambda s, p, op: square if p else s.derive(p, op)
        )

    return Fact(-total, "ge", proof)


def _zeroed(node: Term, atoms: Sequence[Term]) -> Term:
    if node in atoms:
        return ZERO
    if node.op in ("add", "mul", "gt") or (node.op == "pow" and node.args[0] in atoms):
        return make(node.op, *(_zeroed(arg, atoms) for arg in node.args))
    return node
