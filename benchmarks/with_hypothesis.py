"""The Hypothesis baseline: listed spectra, evaluated in mpmath, and steered by `target`."""

from contextlib import suppress
from fractions import Fraction

from hypothesis import HealthCheck, Phase, given, settings, target
from hypothesis import strategies as st
from sympy.core.relational import Relational

from benign_sym.evaluate import Finding, Point, Undefined, judge, mpmath_value
from benign_sym.language.statement import Part
from benign_sym.language.terms import IntegerVariable, scalars_of, sequences_of

_SIZES = st.floats(-6, 6).map(lambda x: Fraction(10.0**x)) | st.integers(1, 9).map(Fraction)
_BY_SIGN = {"positive": _SIZES, "nonnegative": _SIZES | st.just(Fraction(0))}
_BY_SIGN["any"] = _BY_SIGN["nonnegative"] | _SIZES.map(lambda x: -x)


def refutes(parts: list[Part]) -> bool:
    """Runs until it finds a violation. The caller's clock ends it."""

    @settings(
        max_examples=2000,  # half of each run climbs towards the target
        derandomize=False,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.target],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def holds(data: st.DataObject) -> None:
        part = data.draw(st.sampled_from(parts))
        point = data.draw(_points(part))
        with suppress(Undefined):
            if all(mpmath_value(hypothesis, point, 30) for hypothesis in part.hypotheses):
                if not mpmath_value(part.conclusion, point, 30):
                    assert judge(part, point) is not Finding.FAILS  # rounding is no refutation
                elif isinstance(part.conclusion, Relational):
                    left, right = (mpmath_value(side, point, 30) for side in part.conclusion.args)
                    target(-float(abs(left - right) / (abs(left) + abs(right) or 1)))

    with suppress(AssertionError):
        while True:
            holds()
    return True


@st.composite
def _points(draw: st.DrawFn, part: Part) -> Point:
    p = draw(st.integers(1, 4) | st.integers(1, 40))
    scalars = {"k": Fraction(draw(st.integers(0, p - 1)))}
    for symbol in scalars_of(*part.relations):
        if symbol.name not in ("k", "p"):
            integers = (st.integers(1, p) | st.integers(0, 10**4)).map(Fraction)
            scalars[symbol.name] = draw(
                integers if isinstance(symbol, IntegerVariable) else _BY_SIGN["any"]
            )
    entries = {}
    for label in sequences_of(*part.relations):
        row = draw(st.lists(_BY_SIGN[label.sign], min_size=p, max_size=p))
        entries[label.name] = tuple(sorted(row, reverse=True) if label.decreasing else row)
    return Point(scalars, (1,) * p, entries)
