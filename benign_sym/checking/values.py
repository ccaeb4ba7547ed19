"""What it takes to prove a claim at chosen values of its constants."""

from collections.abc import Mapping

from sympy import Basic, Eq, Expr, Mul, Rational, S

from benign_sym.evaluate import Finding, Point, judge
from benign_sym.evaluate.point import read_exact
from benign_sym.language.identity import substituted
from benign_sym.language.statement import Part, Statement
from benign_sym.language.symbols import define
from benign_sym.language.terms import Constant, scalars_of, subterms, variables

Values = Mapping[Constant, Expr]


def constants_in(part: Part) -> list[Constant]:
    return [symbol for symbol in scalars_of(*part.relations) if isinstance(symbol, Constant)]


def plain_hypotheses(part: Part) -> tuple[Basic, ...]:
    """Those that hold no constant."""
    return tuple(h for h in part.hypotheses if not constants_in(Part((), h)))


def at_values(node: Expr, values: Values) -> Expr:
    return substituted(node, {c: define(c.name, value) for c, value in values.items()})


def parts_at(statement: Statement, claim: str, values: Values) -> list[Part]:
    """The claim's parts at these values, and then the parts that say the values are positive."""
    parts, positive = [], []
    for part in statement.parts(claim):
        hypotheses = tuple(at_values(hypothesis, values) for hypothesis in part.hypotheses)
        parts.append(Part(hypotheses, at_values(part.conclusion, values)))
        # A hypothesis that holds a constant cannot vouch for that constant's value.
        plain = plain_hypotheses(part)
        doubtful = (values[c] for c in constants_in(part) if not _is_positive_rational(values[c]))
        positive += [Part(plain, define("c", value) > 0) for value in doubtful]
    return [*parts, *dict.fromkeys(positive)]


def is_undefined_at_any_values(part: Part, point: Point) -> bool:
    """Whether, leaving out all that holds a constant, the point is admissible and has a pole."""
    plain = plain_hypotheses(part)
    free = set(scalars_of(*part.relations)) - set(constants_in(part))
    terms = (x for x in subterms(part.conclusion) if variables(x) <= free)
    claims = (Eq(x, 0, evaluate=False) if isinstance(x, Expr) else x for x in terms)
    return any(judge(Part(plain, claim), point) is Finding.UNDEFINED for claim in claims)


def _is_positive_rational(value: Expr) -> bool:
    return bool(value.is_Rational and value > 0)


def formulas(constant: Constant) -> list[Expr]:
    """The values to try that are not plain numbers: the stated one, then ever larger guesses."""
    stated = [] if constant.value is None else [constant.value]
    # Large wherever a positive parameter is large or small.
    size = Mul(*((1 + x) * (1 + 1 / x) for x in constant.depends_on))
    guesses = [] if size is S.One else [4 * size, size**2, 1 / (4 * size), size**-2]
    return [x for x in stated + guesses if not any(isinstance(s, Constant) for s in variables(x))]


def read_value(constant: Constant, text: str) -> Expr:
    """A saved value. It is looked up or read as a fraction, and never evaluated as code."""
    known = {str(formula): formula for formula in formulas(constant)}
    return known[text] if text in known else Rational(read_exact(text))
