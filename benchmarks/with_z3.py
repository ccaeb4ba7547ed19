"""The z3 baseline: a claim written out at a fixed p, with one query for each k."""

import operator
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import count, pairwise
from typing import Any

import z3
from sympy import Symbol

from benign_sym.evaluate.walk import Step, Walk, compiled
from benign_sym.language.statement import Part
from benign_sym.language.symbols import k
from benign_sym.language.terms import IntegerVariable, scalars_of, sequences_of

_COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}


def proves(parts: list[Part], p: int = 8) -> bool:
    return all(_answer(part, p, cut) == z3.unsat for part in parts for cut in _cuts(part, p))


def refutes(parts: list[Part]) -> bool:
    """Tries p = 1, 2, 3 and so on. The caller's clock ends it."""
    return any(
        _answer(part, p, cut, milliseconds=1000) == z3.sat
        for p in count(1)
        for part in parts
        for cut in _cuts(part, p)
    )


def _cuts(part: Part, p: int) -> range:
    return range(p if k in scalars_of(*part.relations) else 1)


def _answer(part: Part, p: int, cut: int, milliseconds: int = 10_000) -> z3.CheckSatResult:
    # Over the reals z3 has a complete method, so integers are asked for only if that says sat.
    for integers in (False, True):
        terms = _Terms(part, p, cut, integers)
        solver = z3.Solver()
        solver.set(timeout=milliseconds)
        solver.add(*(terms(compiled(h)) for h in part.hypotheses))
        solver.add(z3.Not(terms(compiled(part.conclusion))), *terms.facts)
        if (answer := solver.check()) != z3.sat:
            break
    return answer


class _Terms(Walk):
    def __init__(self, part: Part, p: int, cut: int, integers: bool) -> None:
        super().__init__()
        self.p, self.facts, self.position = p, [], 0
        self.scalars = {
            x.name: z3.ToReal(z3.Int(x.name))
            if integers and isinstance(x, IntegerVariable)
            else z3.Real(x.name)
            for x in scalars_of(*part.relations)
        } | {"p": z3.RealVal(p), "k": z3.RealVal(cut)}
        self.entries = {}
        for label in sequences_of(*part.relations):
            row = self.entries[label.name] = z3.RealVector(label.name, p)
            self.facts += [
                x > 0 if label.sign == "positive" else x >= 0 for x in row if label.sign != "any"
            ]
            self.facts += [a >= b for a, b in pairwise(row) if label.decreasing]

    def _inside(self, index: Symbol, position: int) -> "_Terms":
        scope = object.__new__(_Terms)
        scope.__dict__ = self.__dict__ | {"position": position}
        Walk.__init__(scope, self, index)
        return scope

    def number(self, step: Step) -> Any:
        return z3.RealVal(Fraction(step.node.p, step.node.q))

    def variable(self, step: Step) -> Any:
        return z3.RealVal(self.position) if self.parent else self.scalars[step.label]

    def entry(self, step: Step) -> Any:
        row, at = self.entries[step.label], self(step.operands[0])
        return z3.simplify(
            reduce(lambda rest, j: z3.If(at == j + 1, row[j], rest), range(self.p), row[0])
        )

    def add(self, *values: Any) -> Any:
        return z3.Sum(values)

    def multiply(self, *values: Any) -> Any:
        return z3.Product(values)

    def power(self, base: Any, exponent: Any) -> Any:
        if not z3.is_rational_value(exponent):
            return base**exponent
        top, bottom = exponent.as_fraction().as_integer_ratio()
        if bottom > 1:
            root = z3.FreshReal()
            self.facts += [root >= 0, z3.Product([root] * bottom) == base]
            base = root
        product = z3.Product([base] * abs(top))
        return product if top > 0 else 1 / product

    def radicand(self, x: Any) -> Any:
        return x

    def maximum(self, *values: Any) -> Any:
        return reduce(lambda a, b: z3.If(a >= b, a, b), values)

    def minimum(self, *values: Any) -> Any:
        return reduce(lambda a, b: z3.If(a <= b, a, b), values)

    def absolute(self, x: Any) -> Any:
        return self.maximum(x, -x)

    def floor(self, x: Any) -> Any:
        return z3.ToReal(z3.ToInt(x))

    def ceiling(self, x: Any) -> Any:
        return -self.floor(-x)

    def negation(self, truth: Any) -> Any:
        return z3.Not(truth)

    def compare(self, step: Step) -> Any:
        return getattr(operator, _COMPARISONS[step.label])(*map(self, step.operands))

    def all_of(self, step: Step) -> Any:
        return z3.And(*map(self, step.operands))

    def any_of(self, step: Step) -> Any:
        return z3.Or(*map(self, step.operands))

    def _instances(self, step: Step) -> Iterator[tuple[int, Any, Any]]:
        """Each index from 0 to p that may be in the range, whether it is, and the body there."""
        first, last = map(self, step.operands[1:])
        for j in range(self.p + 1):
            if not z3.is_false(inside := z3.simplify(z3.And(first <= j, j <= last))):
                yield j, inside, self._inside(step.label, j)(step.operands[0])

    def total(self, step: Step) -> Any:
        terms = [
            x if z3.is_true(inside) else z3.If(inside, x, 0)
            for _, inside, x in self._instances(step)
        ]
        return z3.Sum(terms) if terms else z3.RealVal(0)

    def for_all(self, step: Step) -> Any:
        return z3.And([z3.Implies(inside, x) for _, inside, x in self._instances(step)])

    def largest(self, step: Step) -> Any:
        top, instances = z3.FreshReal(), list(self._instances(step))
        self.facts += [z3.Implies(inside, top >= x) for _, inside, x in instances]
        self.facts.append(z3.Or([z3.And(inside, top == x) for _, inside, x in instances]))
        return top

    def first(self, step: Step) -> Any:
        met = [(j, z3.And(inside, x)) for j, inside, x in self._instances(step)]
        self.facts.append(z3.Or([condition for _, condition in met]))
        return reduce(lambda rest, pair: z3.If(pair[1], pair[0], rest), met[::-1], z3.RealVal(0))
