"""Each rule of the kernel rejects its misuse, and each axiom is true at exact random points."""

import ast
import math
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest
from flint import fmpq

from benign_sym.prove.trusted import kernel
from benign_sym.prove.trusted.kernel import AXIOMS, infer
from benign_sym.prove.trusted.terms import FALSE, ONE, ZERO, Rejected, at, bind, equal, make, term

x, y = (make("real", label=name) for name in "xy")
a, b, j = (make("int", label=name) for name in "abj")
HALF = term(fmpq(1, 2))


def entry(index, label="eig positive decreasing"):
    return make("entry", term(index), label=label)


def signed(index):
    return entry(index, "mu any any")


def assume(formula):
    return infer("assume", [formula])


def every(body):
    return bind("all", j, body, a, b)


def total(body):
    return bind("sum", j, body, a, b)


EITHER = make("or", x > 0, y > 0)
BEFORE, BEYOND = (bind("all", j, signed(j) > 0, *ends) for ends in ((a, j - 1), (j, b)))
MISUSES = {
    "a part of an or": ("part", [x > 0], [EITHER]),
    "an and from one part": ("part", [make("and", x > 0, y > 0)], [x > 0]),
    "resolving what is no clause": ("resolve", [], [x > 0, y > 0]),
    "a missing case": ("cases", [x > 0], [EITHER, x > 0]),
    "a case with another goal": ("cases", [x > 0], [EITHER, x > 0, y > 0]),
    "cases of an and": ("cases", [x > 0], [make("and", x > 0, y > 0), x > 0, x > 0]),
    "an index that is assumed about": ("generalise", [every(signed(j) > 0), j], [signed(j) > 0]),
    "an index in the goal": ("generalise", [bind("all", b, b <= j, a, j + 1), j], [j <= j]),
    "replacing by an inequality": ("replace", [y > 0], [x > 0, x >= y]),
    "replacing another term": ("replace", [y > 0], [x > 0, equal(a, y)]),
    "replacing the relation": ("replace", [x > 0], [x >= 0, equal(x, x)]),
    "replacing the sequence": ("replace", [signed(1) > 0], [entry(1) > 0]),
    "a false identity": ("algebra", [x * x - 1 >= 0, x**2], []),
    "a witness of no sign": ("algebra", [x >= 0, x], []),
    "strict from weak": ("algebra", [x > 0, x], [x >= 0]),
    "a strict square": ("algebra", [x**2 > 0, x**2], []),
    "an equation from an inequality": ("algebra", [equal(x, 0), x], [x >= 0]),
    "a negative weight": ("algebra", [-x >= 0, -x], [x >= 0]),
    "an odd power": ("algebra", [x**3 >= 0, x**3], []),
    "cancelling what may be zero": ("algebra", [equal(x * x**-1, 1), ZERO], [x >= 0]),
    "the root of a square": ("algebra", [equal((x**2) ** HALF, x), ZERO], []),
    "the square of a root": ("algebra", [equal((x**HALF) ** 2, x), ZERO], []),
    "an inexact root": ("algebra", [equal(term(2) ** HALF, 1), ZERO], []),
    "a root of a negative": ("algebra", [equal(term(-8) ** fmpq(1, 3), -2), ZERO], []),
    "a gap between reals": ("discrete", [x, y], []),
    "a gap between halves": ("discrete", [a * HALF, b], []),
    "an instance at a real": ("instance", [every(signed(j) > 0), x], []),
    "an instance of some": ("instance", [bind("some", j, signed(j) > 0, a, b), a], []),
    "the sign of a signed entry": ("sign", [signed(1)], []),
    "the sign of a variable": ("sign", [make("real", label="x positive any")], []),
    "the order of a signed sequence": ("order", [signed(1), signed(2)], []),
    "the order of two sequences": ("order", [entry(1), entry(2, "s any decreasing")], []),
    "a cut at a real": ("split", [total(entry(j)), x], []),
    "splitting a maximum": ("split", [bind("largest", j, entry(j), a, b), a], []),
    "summing an or": ("termwise", [every(make("or", signed(j) > 0, x > 0))], []),
    "an even Taylor polynomial": ("taylor", [x, term(2)], []),
    "the inverse of a root": ("inverse", [x, HALF], []),
    "an axiom with premises": ("same", [x], [x > 0]),
    "an index without its binder": ("assume", [total(entry(j)).args[0] > 0], []),
}


@pytest.mark.parametrize("rule, terms, premises", MISUSES.values(), ids=MISUSES)
def test_misuse_is_rejected(rule, terms, premises):
    with pytest.raises((Rejected, ValueError)):
        infer(rule, terms, [assume(formula) for formula in premises])


def test_resolving_removes_only_what_is_denied():
    assert infer("resolve", [], [assume(EITHER), assume(x <= 0)]).formula is (y > 0)
    assert infer("resolve", [], [assume(EITHER), assume(x < 0)]).formula is EITHER
    assert infer("resolve", [], [assume(x > 0), assume(x <= 0)]).formula is FALSE


def test_a_case_discharges_only_its_own_option():
    theorem = infer("cases", [y > 0], [assume(EITHER), assume(y > 0), assume(y > 0)])
    assert theorem.assumptions == {EITHER, y > 0}


def test_induction_may_not_run_both_ways_at_once():
    def from_assumptions(*formulas):
        absurd = infer("part", [FALSE], [infer("both", [], [*map(assume, (FALSE, *formulas))])])
        return infer("cases", [signed(j) > 0], [absurd])

    goal = every(signed(j) > 0)
    assert infer("generalise", [goal, j], [from_assumptions(BEYOND)]).assumptions == {FALSE}
    with pytest.raises(Rejected):
        infer("generalise", [goal, j], [from_assumptions(BEFORE, BEYOND)])


def evaluate(node, point):
    """The meaning that `terms.py` describes, written again: exact, but for exp, log and roots."""
    op, args = node.op, node.args
    if op in ("sum", "largest", "first", "all", "some"):
        low, high = (int(evaluate(end, point)) for end in args[1:])
        span = (
            range(min(low, high) + 1, max(low, high) + 1)
            if op == "sum"
            else range(low + 1, high + 1)
        )
        values = [evaluate(at(node, term(index)), point) for index in span]
        if op == "first":
            return low + 1 + [*values, True].index(True)
        if op == "sum":
            return sum(values) * (1 if high >= low else -1)
        return max(values, default=0) if op == "largest" else {"all": all, "some": any}[op](values)
    if not args and op not in ("and", "or", "add", "mul"):
        return Fraction(node.label) if op == "num" else point[node.label]
    values = [evaluate(arg, point) for arg in args]
    if op == "entry":
        return point[node.label][min(max(int(values[0]), 1), 4) - 1]
    return OPERATIONS[op](*values)


def rounded(function, *numbers):
    with mpmath.workdps(60):
        value = function(*(mpmath.mpf(q.numerator) / q.denominator for q in map(Fraction, numbers)))
        return Fraction(mpmath.nstr(value, 55))


def raised(base, exponent):
    if (base == 0 and exponent < 0) or (base < 0 and exponent % 1):
        return 0
    return (
        rounded(mpmath.power, base, exponent) if exponent % 1 else Fraction(base) ** int(exponent)
    )


TINY = Fraction(1, 10**45)
OPERATIONS = {
    "add": lambda *values: sum(values),
    "mul": lambda *values: math.prod(values),
    "and": lambda *values: all(values),
    "or": lambda *values: any(values),
    "ge": lambda left, right: left > right - TINY,
    "gt": lambda left, right: left >= right + TINY,
    "eq": lambda left, right: abs(left - right) < TINY,
    "exp": lambda value: rounded(mpmath.exp, value),
    "log": lambda value: rounded(mpmath.log, value) if value > 0 else 0,
    "floor": lambda value: value // 1,
    "group": lambda value: value,
    "pow": raised,
    "min": min,
    "max": max,
    "abs": abs,
}
z = make("real", label="z")
BODY = signed(j) * x * j + entry(j + 1) + y
INSTANCES = {
    "either": [[equal(x, y)], [every(make("or", signed(j) > x, equal(j, a)))]],
    "same": [[x]],
    "discrete": [[a, b]],
    "instance": [[every(signed(j) > x), a + b]],
    "definition": [
        *([make(op, x, y)] for op in ("min", "max")),
        *([make(op, x)] for op in ("group", "abs", "floor")),
        [make("pi")],
        [bind("first", j, signed(j) > x, a, b)],
        [bind("largest", j, BODY, a, b)],
    ],
    "sign": [[entry(a)], [make("exp", x)]],
    "order": [[entry(a), entry(b)]],
    "split": [[total(BODY), a * b]],
    "single": [[total(BODY)]],
    "telescope": [[total(BODY)]],
    "linear": [[total(make("add", make("mul", x, signed(j), j), y, entry(j)))], [total(x)]],
    "termwise": [[every(make(op, signed(j), x))] for op in ("ge", "gt", "eq")],
    "inverse": [[x, term(2)]],
    "power_sign": [[x, y]],
    "power_order": [[x, y, z]],
    "power_sum": [[x, y, z]],
    "bernoulli": [[x, y]],
    "taylor": [[x, ONE], [x, term(5)]],
    "log_order": [[x, y]],
    "logarithm": [[make("mul", x**y, make("exp", z), ONE, z**-2)]],
}


@pytest.mark.parametrize("name", AXIOMS)
def test_axiom_is_true_everywhere(name):
    numbers = [Fraction(sixths, 6) for sixths in (-12, -6, -3, 0, 0, 2, 3, 6, 6, 12, 15)]
    draw = random.Random(name)
    for terms in INSTANCES[name]:
        formula = infer(name, terms).formula
        for _ in range(150):
            point = {letter: draw.choice(numbers) for letter in "xyz"}
            point |= {letter: draw.randint(-1, 4) for letter in "ab"}
            point["mu any any"] = draw.choices(numbers, k=4)
            point["eig positive decreasing"] = sorted(draw.choices(numbers[5:], k=4))[::-1]
            point[""] = rounded(lambda: +mpmath.pi)
            assert evaluate(formula, point), point


def test_the_trusted_code_imports_no_solver_and_holds_no_float():
    allowed = {"collections.abc", "contextlib", "contextvars", "enum", "math", "typing", "weakref"}
    allowed |= {"flint", "sympy", "benign_sym", "benign_sym.language"}
    allowed |= {"benign_sym.language.statement", "benign_sym.language.symbols"}
    allowed |= {f"benign_sym.prove.trusted.{name}" for name in ("terms", "algebra")}
    for path in Path(kernel.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                assert {alias.name for alias in node.names} <= allowed
            if isinstance(node, ast.ImportFrom):
                assert node.module in allowed
            assert not (isinstance(node, ast.Constant) and isinstance(node.value, float))
            assert not (isinstance(node, ast.Name) and node.id in ("float", "eval", "exec"))


def test_checking_loads_no_search():
    code = "import sys; from benign_sym.prove import accepts; print(*sys.modules)"
    output = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    loaded = set(output.stdout.split())
    assert "highspy" not in loaded
    assert all("trusted" in name for name in loaded if name.startswith("benign_sym.prove."))
