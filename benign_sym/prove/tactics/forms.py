"""Other ways to write a goal: with groups written out, or shared out among its ranges."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from benign_sym.prove.base.context import Fact, Multiple
from benign_sym.prove.base.polynomials import UNIT, Poly, exponent_of, power, powers
from benign_sym.prove.base.shapes import subterms
from benign_sym.prove.base.steps import Stuck
from benign_sym.prove.facts.offer import reach
from benign_sym.prove.scopes.closing import Closer
from benign_sym.prove.scopes.scope import Scope, Segment
from benign_sym.prove.trusted.kernel import Theorem

Shares = dict[Segment | None, Poly]  # what is to hold at each index of a range, and what is left
_LONGEST = 300


class Form(NamedTuple):
    """goal * shift = poly + multiples of facts, where the monomial `shift` is positive."""

    poly: Poly
    shift: int = 0
    used: tuple[Multiple, ...] = ()

    def back(self, scope: Scope, goal: Poly, theorem: Theorem) -> Theorem:
        """The goal, from the same comparison of this form."""
        terms = [Multiple(Poly.of(), [scope.given(theorem, self.poly)]), *self.used]
        return scope.derive(goal, theorem.formula.op, [term.times(-self.shift) for term in terms])

    def times(self, monomial: int) -> Form:
        used = tuple(term.times(monomial) for term in self.used)
        return Form(self.poly.times(monomial), self.shift + monomial, used)

    def without(self, scope: Scope, atom: int, equation: Fact) -> Form:
        """With whole powers of an atom replaced by what an equation says it is."""
        form = self.times(power(atom, -min(self.poly.least(atom) // UNIT, 0) * UNIT))
        poly, cofactor, lead = form.poly, Poly(), equation.poly[power(atom)]
        while holding := Poly({m: a for m, a in poly.items() if exponent_of(atom, m) >= UNIT}):
            part = holding.times(-power(atom), 1 / lead)
            poly, cofactor = poly - part * equation.poly, cofactor + part
            if len(poly) > _LONGEST:
                return self
        return (
            Form(poly, form.shift, (*form.used, Multiple(cofactor, [equation])))
            if cofactor
            else self
        )


def forms(scope: Scope, goal: Poly) -> tuple[list[Form], list[Form]]:
    """The goal with ever more groups written out, largest first; and the main ones of these.

    Those are the goal itself, the last before groups inside sums go, and the last of all.
    """
    atoms = scope.atoms
    divisors = (
        atom
        for atom in goal.atoms()
        if goal.least(atom) < 0 and atoms[atom].op not in ("group", "pow")
    )
    found = [Form(goal).times(-sum(power(atom, goal.least(atom)) for atom in divisors))]
    for atom in goal.atoms():  # the square of the root of a number is that number
        if not atoms[atom].free and (meaning := scope.definition(atom)):
            found = [found[0].without(scope, atom, meaning)]
    kept = set(subterms(*(atoms[atom] for atom in reach(scope, goal) if scope.summand(atom))))
    main, done = [found[0]], set()
    for is_thorough in (False, True):
        while groups := {
            atom: meaning
            for atom in found[-1].poly.atoms()
            if atom not in done and (meaning := scope.definition(atom))
            if is_thorough or not (atoms[atom] in kept or atoms[atom].integer)
        }:
            done.add(atom := max(groups, key=lambda atom: len([*subterms(atoms[atom])])))
            if (form := found[-1].without(scope, atom, groups[atom])) is not found[-1]:
                found.append(form)
        if found[-1] is not main[-1]:
            main.append(found[-1])
    return found, main


def sharings(scope: Scope, forms: Sequence[Form]) -> Iterator[tuple[Form, Shares]]:
    """Ways to share a goal out among its ranges so that each share seems to hold termwise.

    Last come ways in which only some ranges get a share, and the others stay summed.
    """
    partly: list[tuple[Form, Shares]] = []
    for form in forms:
        sums = [a for a in form.poly.atoms() if a in scope.sums and form.poly.least(a) < UNIT]
        places = (scope.sums[atom][0] for atom in sums)  # a common factor is no use taken apart
        segments = list(dict.fromkeys(places))
        for segment in segments[::-1]:  # the end of a range is its start plus its count
            end = scope.atoms.numbers.get(segment.last)
            for meaning in filter(None, map(scope.definition, segment.count.atoms())):
                if end is not None and power(end) in meaning.poly and form.poly:
                    form = form.without(scope, end, meaning)
        choices = [_as_sums(scope, sums, segments, monomial) for monomial in form.poly]
        for choice in islice(product(*choices), 24 if segments else 0):
            shares: Shares = {}
            for (place, part), factor in zip(choice, form.poly.values(), strict=True):
                shares[place] = shares.get(place, Poly()) + part.times(0, factor)
            is_plausible = all((s or scope).is_plausible(poly) for s, poly in shares.items())
            if any(shares) and is_plausible and not _is_circular(scope, shares):
                yield form, shares
                break
            if not partly and form.poly is forms[0].poly:
                partly = [(form, fewer) for fewer in _partly(scope, shares)]
    yield from partly


def _partly(scope: Scope, shares: Shares) -> Iterator[Shares]:
    kept: Shares = {s: p for s, p in shares.items() if s and p.side(-1) and s.is_plausible(p)}
    rest = Poly.added(s.total(p) if s else p for s, p in shares.items() if s not in kept)
    if kept and scope.is_plausible(rest) and not _is_circular(scope, kept):
        yield kept | {None: rest}


def _is_circular(scope: Scope, shares: Shares) -> bool:
    """Whether a sum that is taken apart also stays whole, inside a share."""
    for segment, poly in shares.items():
        whole = [scope.summand(atom) for atom in reach(segment, poly)] if segment else []
        if segment and any((segment, segment.varying(monomial)) in whole for monomial in poly):
            return True
    return False


def _as_sums(
    scope: Scope, sums: list[int], segments: list[Segment], monomial: int
) -> list[tuple[Segment | None, Poly]]:
    """The ways to see a monomial as a sum over one of the ranges."""
    found: list[tuple[Segment | None, Poly]] = []
    for atom, exponent in powers(monomial)[::-1]:
        if atom in sums and exponent >= UNIT:
            segment, body = scope.sums[atom]
            found.append((segment, Poly.of(monomial - power(atom) + body)))
    if found:
        return found
    for segment in segments:
        for count, factor in segment.count.items():
            if all(exponent_of(atom, monomial) >= exponent for atom, exponent in powers(count)):
                found.append((segment, Poly.of(monomial - count, 1 / factor)))
    return [*found, (None, Poly.of(monomial))]


def termwise(scope: Scope, goal: Poly, op: str, shares: Shares, close: Closer) -> Theorem:
    facts, needed = [], op
    for segment, poly in shares.items():
        place, is_filled = segment or scope, not segment or scope.is_evident(segment.count, "gt")
        is_strict = needed == "gt" and is_filled and place.is_plausible(poly, "gt")
        theorem = close(place, poly, "gt" if is_strict else "ge")
        needed = "ge" if is_strict else needed
        facts.append(segment.sum_up(theorem, poly) if segment else scope.given(theorem, poly))
    if needed == "gt":
        raise Stuck
    return scope.derive(goal, op, [Multiple(Poly.of(), [fact]) for fact in facts])
