"""The canonical form of logarithms, exponentials and symbolic powers, by the laws of exponents.

A log is a sum of logs of atoms. A power is a product of rational powers of `atom**monomial`.
"""

from typing import TYPE_CHECKING

from flint import fmpq
from sympy import factorint

from benign_sym.prove.base import steps
from benign_sym.prove.base.polynomials import UNIT, Poly, exponent_of, power, powers
from benign_sym.prove.base.shapes import mentions
from benign_sym.prove.base.steps import Rewrite, axiom
from benign_sym.prove.trusted.algebra import Sign
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import ZERO, Term, equal, make, term

if TYPE_CHECKING:
    from benign_sym.prove.scopes.reading import Reader


def rewrite_log(reader: "Reader", node: Term) -> Rewrite | None:
    if not (positive := _as_product(reader, node.args[0])):
        return None
    product, proof = positive
    expansion = axiom("logarithm", product)

    def equation() -> Theorem:
        same = steps.congruent(node, make("log", product), proof())
        return steps.chained(same, steps.part(steps.discharge(expansion, reader.scope.quick), 1))

    return (
        None
        if product is node.args[0] and not _is_compound(product)
        else (_value(expansion), equation)
    )


def rewrite_power(reader: "Reader", node: Term) -> Rewrite | None:
    scope, start, same = reader.scope, node, None
    if node.op == "pow":
        base, exponent = node.args
        if base is ZERO:
            implication = steps.part(axiom("power_sign", base, exponent), 2)
            if not scope.attempt(exponent > 0):
                return None
            return ZERO, lambda: steps.discharge(implication, scope.quick)
        if not (positive := _as_product(reader, base)):
            return reader.of_product(node)
        start, same = positive[0] ** exponent, positive[1]
    before = axiom("logarithm", start)
    exponents = _with_logs_out(reader, reader.read(_value(before)))
    factors = [_factor(reader, *pair) for pair in sorted(exponents.items())]
    target = factors[0] if len(factors) == 1 else make("mul", *factors)

    def equation() -> Theorem:
        old, new = (steps.discharge(t, scope.quick) for t in (before, axiom("logarithm", target)))
        logs = [steps.part(theorem, 1) for theorem in (old, new)]
        values = scope.quick(equal(*(theorem.formula.args[1] for theorem in logs)))
        alike = steps.replace(equal(make("log", start), make("log", target)), values, *logs)
        injective = steps.part(axiom("log_order", start, target), 2)
        result = steps.resolve(injective, steps.part(old, 0), steps.part(new, 0), alike)
        return steps.chained(steps.congruent(node, start, same()), result) if same else result

    return target, equation


def _with_logs_out(reader: "Reader", poly: Poly) -> Poly:
    """With each group of logarithms that is a factor written out."""
    for atom in poly.atoms():
        if (meaning := reader.scope.definition(atom)) and mentions(reader.atoms[atom], "log"):
            holding = Poly({m: a for m, a in poly.items() if exponent_of(atom, m) == UNIT})
            poly = poly - holding.times(-power(atom)) * meaning.poly
    return poly


def _value(expansion: Theorem) -> Term:
    return expansion.formula.args[-1].args[1].args[1]


def _is_compound(node: Term) -> bool:
    return node.op in ("mul", "pow", "exp")


def _factor(reader: "Reader", monomial: int, times: fmpq) -> Term:
    """exp(times * monomial)."""
    atoms = reader.atoms
    logs = [(atom, e) for atom, e in powers(monomial) if atoms[atom].op == "log"]
    inside = fmpq(1) if (times * UNIT).q == 1 and abs(times) <= 40 else abs(times)
    if (
        len(logs) == 1
        and logs[0][1] == UNIT
        and reader.scope.attempt(atoms[logs[0][0]].args[0] > 0)
    ):
        base, rest = atoms[logs[0][0]].args[0], Poly.of(monomial - power(logs[0][0]), inside)
        if rest.constant == 1 or (rest.constant is None and not _is_compound(base)):
            whole = base if rest.constant == 1 else base ** atoms.write(rest)
            return whole if times == inside else whole ** (times / inside)
    whole = make("exp", atoms.write(Poly.of(monomial, inside)))
    return whole if times == inside else whole ** (times / inside)


def _as_product(reader: "Reader", node: Term) -> Rewrite | None:
    """The term as a product of powers of primes and of positive atoms, if it is one."""
    tree, proof = reader.factored(node)
    poly, scope = reader.read(tree), reader.scope
    if len(poly) != 1:
        return None
    ((monomial, number),) = poly.items()
    if number < 0 or any(scope.settle(atom) != Sign.POSITIVE for atom, _ in powers(monomial)):
        return None
    factors = []
    for whole, sign in ((number.p, 1), (number.q, -1)):
        primes = sorted(factorint(int(whole), 10**4).items())
        factors += [
            term(int(p)) if sign * e == 1 else term(int(p)) ** (sign * e) for p, e in primes
        ]
    factors += reader.atoms.factors(monomial)
    product = factors[0] if len(factors) == 1 else make("mul", *factors)
    return product, lambda: steps.chained(proof(), reader.continued(reader.equation(tree), product))
