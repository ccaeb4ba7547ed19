"""The proof checker. Nothing else can make a claim `proved`. Trusted.

A theorem says: at every point where its assumptions are true, its formula is true. `terms.py`
gives the meaning of formulas. There are eight rules, and each keeps the assumptions of its
premises unless it says otherwise:

    assume      F, assuming F
    both        and(F1, ..., Fn) from each Fj
    part        Fj from and(..., Fj, ...); or(..., Fj, ...) from Fj
    resolve     from or(F1, ..., Fn) and the negations of some Fj, the `or` of the others
    cases       G from or(F1, ..., Fn) and, for each j, G or false with Fj no longer assumed
    generalise  all(F, a, b) from F(v), with v > a and v <= b no longer assumed, if nothing else
                mentions v. For induction, F may also be assumed before v, or else after v
    replace     G from F, if they differ only by terms that other premises show to be equal
    algebra     a comparison whose two sides differ by a term that is evidently signed, such as a
                sum of products of squares and of premises (`algebra.py`)

The axioms are the functions marked `@_axiom`: each returns a formula that is true at every point.

A certificate lists terms and steps, each built from earlier ones. It is accepted if its last step
shows that the conclusion is defined and true, assuming only that hypotheses are.
"""

from collections.abc import Callable, Sequence
from math import factorial
from typing import Any, NamedTuple

from flint import fmpq

from benign_sym import limits
from benign_sym.language.statement import Part
from benign_sym.prove.trusted.algebra import Algebra
from benign_sym.prove.trusted.terms import (
    COMPARISONS,
    FALSE,
    ONE,
    ZERO,
    Exhausted,
    Meaning,
    Rejected,
    Term,
    allowance,
    at,
    bind,
    equal,
    is_natural,
    make,
    need,
    negation,
    spend,
)


class Theorem:
    """The result of one step. Only `infer` makes one."""

    __slots__ = ("assumptions", "formula", "premises", "rule", "terms")
    assumptions: frozenset[Term]
    formula: Term
    rule: str
    terms: Sequence[Term]
    premises: Sequence["Theorem"]


class _Step(NamedTuple):
    formula: Term
    discharged: Sequence[Sequence[Term]] = ()  # for each premise, what is no longer assumed


def accepts(part: Part, certificate: Any) -> bool:
    """Whether the certificate shows the conclusion defined and true wherever the hypotheses are."""
    try:
        with allowance(limits.CERTIFICATE_WORK):
            hypotheses, conclusion = formulas(part)
            last = replay(certificate)
            return last.formula is conclusion and last.assumptions <= set(hypotheses)
    except (Rejected, Exhausted, ArithmeticError, LookupError, RecursionError, TypeError):
        return False
    except ValueError:
        return False


def formulas(part: Part, meaning: Meaning | None = None) -> tuple[list[Term], Term]:
    """The hypotheses and the conclusion. A hypothesis outside the kernel's language is left out."""
    meaning, hypotheses = meaning or Meaning(), []
    conclusion = meaning.truth(part.conclusion)
    for hypothesis in part.hypotheses:
        try:
            hypotheses.append(meaning.truth(hypothesis))
        except Rejected:
            continue
    return hypotheses, conclusion


def replay(certificate: Any) -> Theorem:
    terms: list[Term] = []
    steps: list[Theorem] = []

    def earlier(made: list[Any], places: Any) -> list[Any]:
        need(type(places) is list and all(type(j) is int and j >= 0 for j in places))
        return [made[j] for j in places]

    need(type(certificate) is dict and certificate.keys() == {"terms", "steps"})
    for op, label, args in certificate["terms"]:
        need(type(label) is str)
        terms.append(make(op, *earlier(terms, args), label=label))
    for rule, used, premises in certificate["steps"]:
        steps.append(infer(rule, earlier(terms, used), earlier(steps, premises)))
    return steps[-1]


def infer(rule: str, terms: Sequence[Term], premises: Sequence[Theorem] = ()) -> Theorem:
    """Apply a rule or an axiom, or raise."""
    need(not any(node.loose for node in terms))
    spend(1 + len(terms) + sum(1 + len(premise.assumptions) for premise in premises))
    if rule in AXIOMS:
        need(not premises)
        step = _Step(AXIOMS[rule](*terms))
    else:
        step = _RULES[rule](premises, *terms)
    new = Theorem()
    new.formula, new.rule, new.terms, new.premises = step.formula, rule, terms, premises
    discharged = step.discharged or [()] * len(premises)
    kept = (p.assumptions.difference(gone) for p, gone in zip(premises, discharged, strict=True))
    new.assumptions = frozenset([step.formula] if rule == "assume" else []).union(*kept)
    return new


def _assume(_: Sequence[Theorem], formula: Term) -> _Step:
    return _Step(formula)


def _both(premises: Sequence[Theorem]) -> _Step:
    return _Step(make("and", *(premise.formula for premise in premises)))


def _part(premises: Sequence[Theorem], formula: Term) -> _Step:
    (known,) = (premise.formula for premise in premises)
    spend(len(known.args) + len(formula.args))
    is_conjunct = known.op == "and" and formula in known.args
    need(is_conjunct or (formula.op == "or" and known in formula.args))
    return _Step(formula)


def _resolve(premises: Sequence[Theorem]) -> _Step:
    known, *others = (premise.formula for premise in premises)
    true, false = set(others), {negation(formula) for formula in others}
    if known in false or negation(known) in true:
        return _Step(FALSE)
    need(known.op == "or")
    left = [option for option in known.args if option not in false and negation(option) not in true]
    return _Step(left[0] if len(left) == 1 else make("or", *left))


def _cases(premises: Sequence[Theorem], goal: Term) -> _Step:
    options, *branches = (premise.formula for premise in premises)
    need(options.op == "or" and all(branch is goal or branch is FALSE for branch in branches))
    return _Step(goal, [[], *([option] for option in options.args)])


def _generalise(premises: Sequence[Theorem], goal: Term, index: Term) -> _Step:
    (premise,) = premises
    need(goal.op == "all" and index.op == "int" and premise.formula is at(goal, index))
    body, after, last = goal.args
    before, beyond = make("all", body, after, index - 1), make("all", body, index, last)
    gone = [index > after, index <= last, before if before in premise.assumptions else beyond]
    need(not any(index.label in f.free for f in (goal, *premise.assumptions.difference(gone))))
    return _Step(goal, [gone])


def _replace(premises: Sequence[Theorem], goal: Term) -> _Step:
    known, *equations = (premise.formula for premise in premises)
    need(all(equation.op == "eq" for equation in equations))
    alike = {pair for equation in equations for pair in (equation.args, equation.args[::-1])}

    def match(old: Term, new: Term) -> None:
        if old is not new and (old, new) not in alike:
            spend(1 + len(old.args))
            need((old.op, old.label) == (new.op, new.label))
            for pair in zip(old.args, new.args, strict=True):
                match(*pair)
            alike.add((old, new))

    match(known, goal)
    return _Step(goal)


def _algebra(premises: Sequence[Theorem], goal: Term, witness: Term) -> _Step:
    need(goal.op in COMPARISONS)
    need(Algebra(premise.formula for premise in premises).shows(goal, witness))
    return _Step(goal)


_RULES: dict[str, Callable[..., _Step]] = {
    rule.__name__[1:]: rule
    for rule in (_assume, _both, _part, _resolve, _cases, _generalise, _replace, _algebra)
}
AXIOMS: dict[str, Callable[..., Term]] = {}


def _axiom(schema: Callable[..., Term]) -> Callable[..., Term]:
    AXIOMS[schema.__name__[1:]] = schema
    return schema


def _if(conditions: Sequence[Term], formula: Term) -> Term:
    return make("or", *map(negation, conditions), formula)


@_axiom
def _either(formula: Term) -> Term:
    return make("or", formula, negation(formula))


@_axiom
def _same(x: Term) -> Term:
    return equal(x, x)


@_axiom
def _discrete(a: Term, b: Term) -> Term:
    need(a.integer and b.integer)
    return _if([a > b], a >= b + 1)


@_axiom
def _instance(every: Term, j: Term) -> Term:
    need(every.op == "all")
    return _if([every, j > every.args[1], j <= every.args[2]], at(every, j))


@_axiom
def _definition(x: Term) -> Term:
    """What defines a term, by its outermost operation."""
    match x.op, x.args:
        case "group", (a,):
            return equal(x, a)
        case "min", (a, b):
            return make(
                "and", x <= a, x <= b, _if([a <= b], equal(x, a)), _if([a >= b], equal(x, b))
            )
        case "max", (a, b):
            return make(
                "and", x >= a, x >= b, _if([a >= b], equal(x, a)), _if([a <= b], equal(x, b))
            )
        case "abs", (a,):
            return equal(x, make("max", a, -a))
        case "floor", (a,):
            return make("and", x <= a, x + 1 > a)
        case "pi", ():
            return make("and", x > fmpq(103993, 33102), x < fmpq(104348, 33215))
        case "first", (body, after, last):
            earlier = make("all", negation(body), after, x - 1)
            return make("and", x > after, earlier, _if([x <= last], at(x, x)))
        case "largest", (body, after, last):
            reached = _if([last > after], make("some", body >= x, after, last))
            return make("and", make("all", body <= x, after, last), reached)
    raise Rejected


@_axiom
def _sign(x: Term) -> Term:
    """The sign of an exponential, or of an entry of a sequence that has one."""
    sign = "positive" if x.op == "exp" else x.label.split(" ")[1]
    need(x.op in ("exp", "entry") and sign in ("positive", "nonnegative"))
    return x > 0 if sign == "positive" else x >= 0


@_axiom
def _order(x: Term, y: Term) -> Term:
    need(x.op == y.op == "entry" and x.label == y.label and x.label.endswith(" decreasing"))
    return _if([x.args[0] <= y.args[0]], x >= y)


@_axiom
def _split(total: Term, cut: Term) -> Term:
    need(total.op == "sum")
    body, after, last = total.args
    return equal(total, make("sum", body, after, cut) + make("sum", body, cut, last))


@_axiom
def _single(total: Term) -> Term:
    need(total.op == "sum")
    _, after, last = total.args
    return _if([equal(last, after + 1)], equal(total, at(total, last)))


@_axiom
def _telescope(total: Term) -> Term:
    """Moving the index of a sum by one trades its last term for the one before its first."""
    need(total.op == "sum")
    _, after, last = total.args
    j = make("int", label="#")
    need(j.label not in total.free)
    moved = bind("sum", j, at(total, j - 1), after, last)
    return equal(total + at(total, after), moved + at(total, last))


@_axiom
def _linear(total: Term) -> Term:
    """A sum goes through additions, and past factors that do not vary."""
    need(total.op == "sum")
    body, after, last = total.args
    parts = []
    for summand in body.args if body.op == "add" else [body]:
        factors = summand.args if summand.op == "mul" else [summand]
        varying = [factor for factor in factors if factor.loose]
        inner = make("sum", make("mul", *varying), after, last) if varying else last - after
        parts.append(make("mul", inner, *(factor for factor in factors if not factor.loose)))
    return equal(total, make("add", *parts))


@_axiom
def _termwise(every: Term) -> Term:
    """A comparison of terms gives the same comparison of sums."""
    need(every.op == "all" and every.args[0].op in COMPARISONS)
    body, after, last = every.args
    sums = make(body.op, *(make("sum", side, after, last) for side in body.args))
    return _if([every, last > after if body.op == "gt" else last >= after], sums)


@_axiom
def _inverse(x: Term, m: Term) -> Term:
    need(is_natural(m))
    return make("or", equal(x, 0), equal(x**m * x**-m, 1))


@_axiom
def _power_sign(x: Term, e: Term) -> Term:
    zero = _if([equal(x, 0), e > 0], equal(x**e, 0))
    return make("and", _if([x >= 0], x**e >= 0), _if([x > 0], x**e > 0), zero)


@_axiom
def _power_order(x: Term, y: Term, e: Term) -> Term:
    weak, strict = _if([y >= 0, x >= y, e >= 0], x**e >= y**e), [y >= 0, x > y, e > 0]
    return make("and", weak, _if(strict, x**e > y**e))


@_axiom
def _power_sum(x: Term, d: Term, e: Term) -> Term:
    return _if([x >= 0, d >= 0, e >= 0], equal(x ** (d + e), x**d * x**e))


@_axiom
def _bernoulli(x: Term, e: Term) -> Term:
    tangent = e * (x - 1) + 1
    convex, concave = _if([x >= 0, e >= 1], x**e >= tangent), [x >= 0, e >= 0, e <= 1]
    return make("and", convex, _if(concave, x**e <= tangent), _if([x > 0, e <= 0], x**e >= tangent))


@_axiom
def _taylor(x: Term, degree: Term) -> Term:
    """exp(x) lies above each of its Taylor polynomials of odd degree, and touches only at 0."""
    need(is_natural(degree) and degree.value < 100 and degree.value.p % 2 == 1)
    parts = (x**j * fmpq(1, factorial(j)) for j in range(int(degree.value.p) + 1))
    value, below = make("exp", x), make("add", *parts)
    return make("and", value >= below, make("or", equal(x, 0), value > below))


@_axiom
def _log_order(x: Term, y: Term) -> Term:
    left, right = make("log", x), make("log", y)
    same = _if([x > 0, y > 0, equal(left, right)], equal(x, y))
    return make("and", _if([y > 0, x >= y], left >= right), _if([y > 0, x > y], left > right), same)


@_axiom
def _logarithm(x: Term) -> Term:
    """The logarithm of products, powers and exponentials of positive terms."""
    leaves: dict[Term, None] = {}

    def expanded(node: Term) -> Term:
        if node.op == "mul":
            return make("add", *map(expanded, node.args))
        if node.op == "pow":
            return node.args[1] * expanded(node.args[0])
        if node.op == "exp":
            return node.args[0]
        leaves[node] = None
        spend(1)
        return ZERO if node is ONE else make("log", node)

    value = equal(make("log", x), expanded(x))
    return _if([leaf > 0 for leaf in leaves], make("and", x > 0, value))
