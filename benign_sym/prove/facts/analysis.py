"""Facts about exp, log and powers: tangent lines, Bernoulli, monotonicity and enclosures."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from math import log

from flint import fmpq

from benign_sym.prove.base import steps
from benign_sym.prove.base.context import Fact, Multiple
from benign_sym.prove.base.polynomials import UNIT, Poly, power, powers
from benign_sym.prove.base.steps import axiom
from benign_sym.prove.facts.algebraic import cached
from benign_sym.prove.linear.program import rational
from benign_sym.prove.scopes.scope import Scope
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ONE, Term, make, term

_POOL = 5  # exponents or bases that are compared with one another


def analytic_facts(
    scope: Scope, polys: Sequence[Poly], facts: Sequence[Fact], means: Sequence[int], level: int
) -> list[Fact]:
    """For the atoms of `polys`. `means` are terms over their means, for Jensen's inequality."""
    found: list[Fact] = []
    for atom in dict.fromkeys(atom for poly in polys for atom in poly.atoms()):
        found += _enclosure(scope, scope.atoms[atom])
    if any(node.op == "exp" for node in _nodes(scope, polys)):
        found += [each for fact in facts for each in cached(scope, _exponentiated, scope, fact)]
    for point, degree in _tangents(scope, polys, level):
        found += _instances(scope, "taylor", scope.atoms.write(point), term(degree))
    for exponent, bases in _raised(scope, polys, level).items():
        found += _of_powers(scope, exponent, bases, facts, means, level)
    return found


def _instances(scope: Scope, name: str, *terms: Term) -> list[Fact]:
    """Those weak comparisons of an axiom whose conditions seem to hold."""
    if (name, terms) not in scope.memo:
        theorem, found = axiom(name, *terms), []
        for place in range(3 if name == "bernoulli" else 1):
            part = steps.part(theorem, place)
            if part.formula.op != "or":
                found.append(scope.fact(part.formula, steps.ready(part)))
            elif not any(map(scope.samples.refutes, steps.conditions(part))):
                found.append(scope.fact(part.formula.args[-1], _discharging(scope, part)))
        scope.memo[name, terms] = [fact for fact in found if fact.poly]
    return scope.memo[name, terms]


def _discharging(scope: Scope, implication: Theorem) -> steps.Proof:
    return lambda: steps.discharge(implication, scope.quick)


def _enclosure(scope: Scope, node: Term) -> list[Fact]:
    """Rational bounds on exp or log of a number."""
    if (
        node.op not in ("exp", "log")
        or node.args[0].op != "num"
        or not 0 < node.args[0].value < 10**8
    ):
        return []
    number, found = node.args[0].value, []
    if node.op == "log":
        number = rational(log(int(number.p) / int(number.q)), 1e-5)
        for exponent in (node - number, -node + number):
            found += _instances(scope, "taylor", exponent, ONE)
    for sign in (1, -1) if abs(number) < 20 else ():
        degree = term(15 + 4 * int(abs(number).ceil()))
        found += [
            _shortened(scope, f) for f in _instances(scope, "taylor", term(sign * number), degree)
        ]
    return found


def _shortened(scope: Scope, fact: Fact) -> Fact:
    """The fact with its constant rounded to eight digits."""
    if ("shortened", fact) not in scope.memo:
        constant = fact.poly.get(0, fmpq(0))
        scale = fmpq(10) ** (8 - len(str(constant.p)) + len(str(constant.q)))
        poly = fact.poly + Poly.of(0, (constant * scale).ceil() / scale - constant)
        reason = [Multiple(Poly.of(), [fact])]
        scope.memo["shortened", fact] = Fact(poly, "ge", lambda: scope.derive(poly, "ge", reason))
    return scope.memo["shortened", fact]


def _exponentiated(scope: Scope, fact: Fact) -> Iterator[Fact]:
    """exp(x) >= 1 from a fact x >= 0 that is linear in its logarithms, which are then gone."""
    logs = [power(atom) for atom in fact.poly.atoms() if scope.atoms[atom].op == "log"]
    if fact.op != "eq" and logs and all(monomial in fact.poly for monomial in logs):
        unit = Poly.of(0, 1 / min(abs(fact.poly[monomial]) for monomial in logs))
        x = fact.poly * unit
        for tangent in _instances(scope, "taylor", scope.atoms.write(x), ONE):
            terms = [Multiple(Poly.of(), [tangent]), Multiple(unit, [fact])]
            yield scope.derived(tangent.poly + x, fact.op, terms)


def _tangents(scope: Scope, polys: Sequence[Poly], level: int) -> Iterator[tuple[Poly, int]]:
    """The points x at which exp(x) >= 1 + x may help: exponents, logarithms, their differences."""
    read, pool, logs = scope.reader.read, {}, []
    for poly in polys:
        by_cofactor: dict[int, Poly] = {}
        for monomial, factor in poly.items():
            exponent = Poly()
            for atom, units in powers(monomial):
                node = scope.atoms[atom]
                if node.op == "log" and units == UNIT:
                    rest = monomial - power(atom)
                    by_cofactor[rest] = by_cofactor.get(rest, Poly()) + Poly.of(power(atom), factor)
                if node.op == "log":
                    logs.append(node)
                elif _is_power(scope, node) and node.free:
                    inside = node.args[0] if node.op == "exp" else make("log", node)
                    if (
                        node.op == "exp"
                        or level > 1
                        or any(n.op in ("exp", "log") for n in _nodes(scope, polys))
                    ):
                        pool[read(inside).key] = read(inside)
                        exponent += read(inside).times(0, fmpq(units, UNIT))
            pool[exponent.key] = exponent
        for combination in by_cofactor.values():
            scaled = combination.times(0, 1 / combination.content())
            pool[scaled.key] = scaled
    for node in dict.fromkeys(logs):
        pool[read(node).key] = read(node)
        meaning = scope.definition(scope.atoms.numbers.get(node.args[0], -1))
        for monomial, factor in meaning.poly.side(-1).items() if meaning else ():
            ratio = read(node - make("log", scope.atoms.write(Poly.of(monomial, factor))))
            pool[ratio.key] = ratio
    chosen = [poly if poly[max(poly)] > 0 else -poly for poly in pool.values() if poly]
    chosen = [*{poly.key: poly for poly in chosen if poly.constant is None}.values()][: 2 * _POOL]
    for exponent in (side for poly in chosen for side in (poly, -poly)):
        yield exponent, 1
        if level:
            yield exponent - Poly.of(), 1
            yield (exponent.times(0, fmpq(1, 2)), 1) if logs else (exponent, 3)
    for one, other in permutations(chosen[: _POOL + level], 2) if level else ():
        yield one - other, 1
        if not logs:
            yield (one + other).times(0, 1 if one.key < other.key else -1), 1


def _nodes(scope: Scope, polys: Sequence[Poly]) -> list[Term]:
    return [scope.atoms[atom] for poly in polys for atom in poly.atoms()]


def _is_power(scope: Scope, node: Term) -> bool:
    """Whether it is an exponential, or a symbolic power of something positive."""
    is_symbolic = node.op == "pow" and node.args[1].op != "num"
    return node.op == "exp" or (is_symbolic and bool(scope.attempt(node.args[0] > 0)))


def _raised(scope: Scope, polys: Sequence[Poly], level: int) -> dict[Term, dict[Term, None]]:
    """For each exponent that is symbolic, or a fraction but no half, what is raised to it."""
    found: dict[Term, dict[Term, None]] = {}
    for monomial in (monomial for poly in polys for monomial in poly):
        together: dict[Term, list[Term]] = {}
        for atom, units in powers(monomial):
            node = scope.atoms[atom]
            if node.op == "pow" and node.args[1].op != "num":
                found.setdefault(node.args[1], {})[node.args[0]] = None
                together.setdefault(node.args[1], []).append(node.args[0] ** fmpq(units, UNIT))
            elif units % (UNIT // 2) or (level > 1 and abs(units) > UNIT and units % UNIT):
                found.setdefault(term(fmpq(abs(units), UNIT)), {})[node] = None
        for exponent, factors in together.items():
            if len(factors) > 1:
                found[exponent][make("mul", *factors)] = None
    return found


def _of_powers(
    scope: Scope,
    exponent: Term,
    bases: dict[Term, None],
    facts: Sequence[Fact],
    means: Sequence[int],
    level: int,
) -> Iterator[Fact]:
    write, simple = scope.atoms.write, list(bases)[:_POOL]
    positive = [base for base in simple if scope.attempt(base > 0)]
    ratios = [a * b**-1 for a, b in combinations(positive, 2)] + [write(Poly.of(m)) for m in means]
    shifted = [exponent, -exponent + 1, *[exponent + 1] * bool(level)]
    for base in simple:
        yield from _instances(scope, "bernoulli", base, exponent)
        yield from _instances(scope, "power_order", ONE, base, exponent)
        yield from _instances(scope, "power_order", base, ONE, exponent)
    for base in [*positive, *ratios] if level else ():
        for side in (base, base**-1):
            for shift in shifted:
                yield from _instances(scope, "bernoulli", side, shift)
    raised = {atom for base in simple for atom in scope.reader.read(base).atoms()}
    for fact in facts:
        for poly in [fact.poly, -fact.poly] if fact.op == "eq" else [fact.poly]:
            large = poly.side(1)
            if len(large) == 1 and raised.intersection(poly.atoms()):
                for small in (Poly.of(*pair) for pair in poly.side(-1).items()):
                    if all(scope.sign(atom) == Sign.POSITIVE for atom in (large + small).atoms()):
                        for shift in [*shifted[:2], -exponent, exponent - 1]:
                            yield from _instances(
                                scope, "power_order", write(large), write(small), shift
                            )
