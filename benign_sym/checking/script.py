"""A counterexample as a short program that needs only mpmath. No text of the user's enters it."""

import builtins
import keyword
import re
from itertools import count

from sympy import Symbol

from benign_sym.evaluate import Point
from benign_sym.evaluate.walk import Step, compiled, shape
from benign_sym.language.statement import Part
from benign_sym.language.terms import Named, scalars_of, sequences_of, subterms

# Each helper is included only if the program calls it.
_HELPERS = {
    "gap": """
def gap(a, b):  # a - b, or 0 if they agree to all but the last digits
    return 0 if mp.almosteq(a, b, mp.eps * 1e30, 0) else a - b
""",
    "floor": """
def floor(x):
    return mp.floor(x + abs(x) * mp.eps * 1e30)
""",
    "real": """
def real(x):
    if mp.im(x) or not mp.isfinite(x):
        raise ArithmeticError("not a real number")
    return mp.re(x)
""",
    "entry": """
def entry(values, i):
    if not 1 <= i <= p:
        raise IndexError("an index is outside 1..p")
    return values[sum(i > edge for edge in edges[1:])]
""",
    "pieces": """
def pieces(first, last, shifts=()):  # ranges on which each entry i + shift stays in one block
    if first > last + 1:
        raise IndexError("a range is reversed")
    ends = {first - 1, last} | {edge - shift for edge in edges for shift in shifts}
    ends = sorted(end for end in ends if first - 1 <= end <= last)
    return [(a + 1, b) for a, b in zip(ends, ends[1:])]
""",
    "total": """
def total(f, ranges):  # f is constant on each range
    return mp.fsum((b - a + 1) * f(a) for a, b in ranges)
""",
    "series": """
def series(f, ranges):  # the first terms of each range one by one, the rest by Euler-Maclaurin
    result = 0
    for a, b in ranges:
        stop = int(min(b + 1, a + 2000))
        result += mp.fsum(f(mp.mpf(i)) for i in range(int(a), stop))
        if stop <= b:
            with mp.workdps(30):
                top = min(mp.log(b), 2000)
                logs = [u for u in (mp.log(stop) * 1.3**j for j in range(22)) if u < top] + [top]
                result += mp.quad(lambda u: f(min(max(mp.exp(u), stop), b)) * mp.exp(u), logs)
                for end, inward in [(mp.mpf(stop), 1)] + [(mp.mpf(b), -1)] * (stop < b < mp.inf):
                    result += f(end) / 2 + (f(end) - f(end + inward)) / 12
    return result
""",
    "indices": """
def indices(ranges):  # all of a short range; of a long one, its ends and a grid between them
    for a, b in ranges:
        steps = range(int(b - a) + 1) if b - a < 20000 else (int(1.01**j) - 1 for j in range(9999))
        yield from (mp.mpf(i) for i in sorted({a + j for j in steps if a + j < b} | {b}))
""",
    "least": """
def least(met, ranges):  # bisects between the last index that fails and the first that is met
    low = None
    for high in indices(ranges):
        if met(high):
            while low is not None and high - low > 1:
                middle = mp.floor((low + high) / 2)
                low, high = (low, middle) if met(middle) else (middle, high)
            return high
        low = high
    raise ArithmeticError("no index meets the condition")
""",
}
_TAKEN = {*_HELPERS, *keyword.kwlist, *dir(builtins)}
_TAKEN |= {"mp", "cache", "edges", "counts", "left", "right", "cause"}
_FORMS = {
    "power": "real(mp.power({}))",
    "radicand": "real(mp.sqrt({})) ** 2",
    "minimum": "min({})",
    "maximum": "max({})",
    "absolute": "abs({})",
    "floor": "floor({})",
    "ceiling": "(-floor(-({})))",
    "log": "real(mp.log({}))",
    "exp": "mp.exp({})",
    "negation": "(not {})",
}
_JOINS = {"add": " + ", "multiply": " * ", "all_of": " and ", "any_of": " or "}


def script(part: Part, point: Point, defined: bool) -> str:
    """It checks the hypotheses, and shows that the claim fails there or has no value."""
    writer = _Writer(part)
    data = [f"counts = {list(point.counts)}  # blocks of equal entries"]
    data.append("edges = [sum(counts[:j]) for j in range(len(counts) + 1)]\np = mp.mpf(edges[-1])")
    for label in sequences_of(*part.relations):
        entries = ", ".join(f'"{x}"' for x in point.entries[label.name])
        data.append(f"{writer.name(label.name)} = [mp.mpf(x) for x in [{entries}]]")
    for symbol in scalars_of(*part.relations):
        if symbol.name != "p":
            data.append(f'{writer.name(symbol.name)} = mp.mpf("{point.scalars[symbol.name]}")')
    for hypothesis in part.hypotheses:
        line = f"assert {writer.code(compiled(hypothesis))}"
        writer.lines.append(line)
    ending = (_failure if defined else _pole)(writer, compiled(part.conclusion))
    writer.lines += ending
    body = "\n".join(writer.lines)
    longest = max(map(len, re.findall(r"\d+", body + "".join(data))))
    calls = body + _HELPERS["least"] * ("least(" in body)
    helpers = [text for name, text in _HELPERS.items() if f"{name}(" in calls]
    head = f"from functools import cache\n\nfrom mpmath import mp\n\nmp.dps = {80 + 4 * longest}\n"
    return "\n".join([head, *data, "".join(helpers), body, ""])


def _failure(writer: "_Writer", claim: Step) -> list[str]:
    verdict = 'print("the hypotheses hold, and the claim fails")'
    if claim.op != "compare":
        return [f"assert not {writer.code(claim)}", verdict]
    left, right = map(writer.code, claim.operands)
    return [
        f"left = {left}\nright = {right}",
        'print("left ", mp.nstr(left, 30))\nprint("right", mp.nstr(right, 30))',
        f"assert not gap(left, right) {claim.label} 0",
        verdict,
    ]


def _pole(writer: "_Writer", claim: Step) -> list[str]:
    return [
        f"try:\n    print({writer.code(claim)})",
        "except (ArithmeticError, IndexError) as cause:",
        '    print("the hypotheses hold, and the claim has no value:", repr(cause))',
    ]


class _Writer:
    """Python for each step. A named quantity is written once, as a function of no arguments."""

    def __init__(self, part: Part) -> None:
        self.lines: list[str] = []
        self.names = {"p": "p"}
        free = set(scalars_of(*part.relations))
        named = (node for node in subterms(*part.relations) if isinstance(node, Named))
        self.titles = {compiled(x): x.name for x in named if compiled(x).free <= free}
        self.written: dict[Step, str] = {}

    def name(self, key: str, wanted: str | None = None) -> str:
        if key not in self.names:
            stem = re.sub(r"[^A-Za-z0-9_]", "", (wanted or key).replace("*", "_star")).strip("_")
            stem = stem if stem[:1].isalpha() else f"x{stem}"
            options = (stem + "_" * j for j in count())
            self.names[key] = next(x for x in options if x not in {*_TAKEN, *self.names.values()})
        return self.names[key]

    def code(self, step: Step, bound: frozenset[Symbol] = frozenset()) -> str:
        if step not in self.titles or step.free & bound or not step.operands:
            return self._expression(step, bound)
        if step not in self.written:
            body = self._expression(step, frozenset())
            self.written[step] = self.name(f"quantity {len(self.written)}", self.titles[step])
            self.lines.append(f"{self.written[step]} = cache(lambda: {body})")
        return f"{self.written[step]}()"

    def _expression(self, step: Step, bound: frozenset[Symbol]) -> str:
        if step.op == "variable":
            return self.name(step.label)
        if step.op == "number":
            known = {"pi": "mp.pi", "E": "mp.e", "oo": "mp.inf"}
            plain = step.node.is_Integer and abs(step.node) < 1000
            return known.get(str(step.node), str(step.node) if plain else f'mp.mpf("{step.node}")')
        if isinstance(step.label, Symbol):
            return self._range(step, bound)
        operands = [self.code(operand, bound) for operand in step.operands]
        if step.op == "entry":
            return f"entry({self.name(step.label)}, {operands[0]})"
        if step.op == "compare":
            return f"gap({operands[0]}, {operands[1]}) {step.label} 0"
        if step.op == "power" and step.operands[1].node.is_Integer:
            nested = step.operands[0].op in ("power", "number", "radicand")
            return ("mp.mpf({})**{}" if nested else "{}**{}").format(*operands)
        if step.op in _JOINS:
            return f"({_JOINS[step.op].join(operands) or step.op == 'all_of'})"
        return _FORMS[step.op].format(", ".join(operands))

    def _range(self, step: Step, bound: frozenset[Symbol]) -> str:
        body, index = step.operands[0], step.label
        first, last = (self.code(end, bound) for end in step.operands[1:])
        anchors, degree = shape(body, index)
        offsets = [anchor.node - index for anchor in anchors]
        shifts = [self.code(compiled(x), bound) for x in offsets if not x.has_free(index)]
        ranges = f"pieces({first}, {last}, [{', '.join(shifts)}])"
        function = f"lambda {self.name(index.name)}: {self.code(body, bound | {index})}"
        constant = degree == 0 and len(shifts) == len(offsets)
        if step.op == "total":
            return f"{'total' if constant else 'series'}({function}, {ranges})"
        if step.op == "first":
            return f"least({function}, {ranges})"
        places = f"[a for a, b in {ranges}]" if constant else f"indices({ranges})"
        return f"{'all' if step.op == 'for_all' else 'max'}(map({function}, {places}))"
