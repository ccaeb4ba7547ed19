"""The value of an expression at a point: one walk, over floats, rationals, balls and mpmath."""

from benign_sym.evaluate.balls import Undefined, Unknown
from benign_sym.evaluate.certified import holds, value
from benign_sym.evaluate.floats import float_margin, float_value
from benign_sym.evaluate.judge import Finding, judge
from benign_sym.evaluate.point import Batch, Point
from benign_sym.evaluate.precise import mpmath_value

__all__ = [
    "Batch",
    "Finding",
    "Point",
    "Undefined",
    "Unknown",
    "float_margin",
    "float_value",
    "holds",
    "judge",
    "mpmath_value",
    "value",
]
