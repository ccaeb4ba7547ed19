"""The one walk of an expression. An arithmetic is a `Walk` with a method for each op."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import sympy
from sympy import Basic, Indexed, Pow, S, Sum, Symbol
from sympy.core.relational import Relational

from benign_sym.language.terms import (
    Binder,
    First,
    ForAll,
    Largest,
    Named,
    operands,
    ranged,
    variables,
)

OPS = {
    sympy.Add: "add",
    sympy.Mul: "multiply",
    Pow: "power",
    sympy.Min: "minimum",
    sympy.Max: "maximum",
    sympy.Abs: "absolute",
    sympy.floor: "floor",
    sympy.ceiling: "ceiling",
    sympy.log: "log",
    sympy.exp: "exp",
    sympy.And: "all_of",
    sympy.Or: "any_of",
    sympy.Not: "negation",
    Indexed: "entry",
    Sum: "total",
    ForAll: "for_all",
    First: "first",
    Largest: "largest",
}
RANGES = ("total", "for_all", "first", "largest")
# These get their step, and evaluate only the operands that they need.
_LAZY = frozenset([*RANGES, "all_of", "any_of", "compare", "entry", "variable", "number"])


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """One node, ready to evaluate. `label` is a name, an index, a comparison or a number."""

    op: str
    operands: tuple["Step", ...]
    free: frozenset[Symbol]
    node: Basic
    label: Any = None


@lru_cache(maxsize=200_000)
def compiled(node: Basic) -> Step:
    """Equal nodes share one step, so a quantity that occurs twice is evaluated once."""
    if isinstance(node, (Named, sympy.re, sympy.conjugate)):
        return compiled(operands(node)[0])
    steps, free = tuple(map(compiled, operands(node))), variables(node)
    if isinstance(node, sympy.im):
        return Step("multiply", (compiled(S.Zero), *steps), free, node)
    if isinstance(node, sympy.Implies):
        return Step(
            "any_of", (Step("negation", steps[:1], steps[0].free, node), steps[1]), free, node
        )
    if isinstance(node, Relational):
        return Step("compare", steps, free, node, node.rel_op)
    if isinstance(node, Symbol):
        return Step("variable", (), free, node, node.name)
    if node in (S.true, S.false):
        return Step("all_of" if node else "any_of", (), free, node)
    if not steps:
        return Step("number", (), free, node, node)
    if isinstance(node, Pow) and node.exp.is_even and _is_square_root(steps[0]):
        # The square of a named root stays rational, and still needs its root to exist.
        inside = Step("radicand", steps[0].operands[:1], free, node)
        return Step("power", (inside, compiled(node.exp / 2)), free, node)
    label = node.base.label.name if isinstance(node, Indexed) else None
    if isinstance(node, (Sum, Binder)):
        label = ranged(node).variable
    return Step(OPS[type(node)], steps, free, node, label)


def _is_square_root(step: Step) -> bool:
    return step.op == "power" and step.operands[1].label is S.Half


class Walk:
    """Evaluates steps where `index` is bound, and hands up those that do not depend on it."""

    def __init__(self, parent: "Walk | None" = None, index: Symbol | None = None) -> None:
        self.parent, self.index = parent, index
        self.known: dict[Step, Any] = {}

    def __call__(self, step: Step) -> Any:
        if self.parent is not None and self.index not in step.free:
            return self.parent(step)
        result = self.known.get(step)
        if result is None:
            result = self.known[step] = self.evaluate(step)
        return result

    def evaluate(self, step: Step) -> Any:
        method = getattr(self, step.op)
        return method(step) if step.op in _LAZY else method(*map(self, step.operands))


class Shape(NamedTuple):
    """How a step depends on an index.

    Each anchor is an affine function of the index that points into the sequences. While no anchor
    changes block, the step is a polynomial in the index of at most this degree, if it has one.
    """

    anchors: tuple[Step, ...]
    degree: int | None


@lru_cache(maxsize=200_000)
def shape(step: Step, index: Symbol) -> Shape:
    if index not in step.free:
        return Shape((), 0)
    if step.op == "variable":
        return Shape((), 1)
    if step.op == "entry":
        return Shape(step.operands, 0) if _is_affine(step.operands[0], index) else Shape((), None)
    if step.op in RANGES:
        return _range_shape(step, index)
    inner = [shape(operand, index) for operand in step.operands]
    anchors = tuple(dict.fromkeys(anchor for each in inner for anchor in each.anchors))
    degrees = [each.degree for each in inner if each.degree is not None]
    if len(degrees) < len(inner):
        return Shape(anchors, None)
    if step.op == "add" or not any(degrees):
        return Shape(anchors, max(degrees))
    if step.op == "multiply":
        return Shape(anchors, sum(degrees))
    power = step.operands[-1].node
    if step.op == "power" and power.is_Integer and 0 <= power <= 16:
        return Shape(anchors, degrees[0] * int(power))
    return Shape(anchors, None)


def _is_affine(step: Step, index: Symbol) -> bool:
    return shape(step, index) == Shape((), 1)


def _range_shape(step: Step, index: Symbol) -> Shape:
    body, *bounds = step.operands
    anchors, degree = Shape((), 0) if step.label == index else shape(body, index)
    moving = tuple(bound for bound in bounds if index in bound.free)
    if any(step.label in anchor.free for anchor in anchors):
        return Shape((), None)
    if not all(_is_affine(bound, index) for bound in moving):
        return Shape(anchors, None)
    anchors += moving
    if degree is None or (step.op != "total" and (moving or degree)):
        return Shape(anchors, None)
    if not moving:
        return Shape(anchors, degree)
    own = shape(body, step.label)
    if own.degree is None or bounds[1].node is S.Infinity:
        return Shape(anchors, None)
    by_block = all(anchor.node == step.label for anchor in own.anchors)
    return Shape(anchors, degree + own.degree + 1 if by_block else None)
