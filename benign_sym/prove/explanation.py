"""A certificate as a proof to read: numbered lines, each with its reason.

Rewriting, and bookkeeping about indices, is checked by the kernel but not shown.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sympy

from benign_sym.language.display import Notation, Phrase, latex_text
from benign_sym.language.statement import Part
from benign_sym.prove.expressions import Expressions
from benign_sym.prove.trusted.algebra import gap
from benign_sym.prove.trusted.kernel import AXIOMS, Theorem, formulas, replay
from benign_sym.prove.trusted.terms import COMPARISONS, FALSE, ZERO, Term

_AXIOM_WORDS = {
    "order": "the order of the entries",
    "split": "splitting the range",
    "bernoulli": "Bernoulli's inequality",
    "taylor": "Taylor's lower bound on exp",
    "log_order": "the monotonicity of log",
    "logarithm": "the laws of logarithms",
    "power_order": "the monotonicity of powers",
    "power_sum": "the laws of exponents",
    "inverse": "the meaning of a quotient",
    "telescope": "shifting the index",
}
_DEFINED = {"min": "Min", "max": "Max", "abs": "the absolute value", "floor": "floor", "pi": "pi"}
_DEFINED |= {"first": "the least index", "largest": "the maximum"}


class Step(NamedTuple):
    depth: int
    text: str
    latex: str


def explain(part: Part, certificate: Any) -> list[Step]:
    """The proof in a certificate that the kernel accepts for this part."""
    teller = _Teller(part, replay(certificate))
    named = teller.expressions.invented
    lines = [(0, ("Write ", sympy.Eq(name, name.body, evaluate=False), ".")) for name in named]
    lines += teller.lines
    shown = [piece for _, phrase in lines for piece in phrase if not isinstance(piece, str)]
    notation = Notation([*part.relations, *shown])
    return [
        Step(
            depth,
            "".join(x if isinstance(x, str) else notation.text(x) for x in phrase),
            " ".join(latex_text(x) if isinstance(x, str) else notation.latex(x) for x in phrase),
        )
        for depth, phrase in lines
    ]


class _Teller:
    def __init__(self, part: Part, theorem: Theorem) -> None:
        self.expressions, self.hypotheses = (
            Expressions(part, is_naming=True),
            set(formulas(part)[0]),
        )
        self.lines: list[tuple[int, Phrase]] = []
        self.depth = self._count = 0
        self.ranges: dict[str, Term] = {}  # the "for all" that each index is running over
        self.supposed: dict[Term, Phrase] = {}
        self._labels: dict[Any, str] = {}
        self._reasons: dict[Theorem, list[Phrase]] = {}
        for step in _steps(theorem):
            self.expressions.learn_name(step)
        claim = theorem.premises[-1] if theorem.rule == "both" and theorem.premises else theorem
        reasons = self.reasons(claim)
        self._say("Hence ", part.conclusion, *_because(reasons), ".")
        if claim is not theorem:
            self._say("The kernel has also checked that each term of the claim is defined.")

    def _say(self, *phrase: Any) -> None:
        self.lines.append((self.depth, phrase))

    def _number(self, theorem: Theorem, *why: Any) -> str:
        """State the theorem on a new line, under the ranges that it depends on."""
        self._count += 1
        label, formula = f"({self._count})", theorem.formula
        self._labels[theorem] = self._labels[label] = label
        is_absurd = formula is FALSE or formula is (ZERO > ZERO)
        names = sorted(formula.free.union(*(assumed.free for assumed in theorem.assumptions)))
        ranges = [self._range(name) for name in names if name in self.ranges]
        prefix = [piece for words in ranges for piece in ("For ", *words, ": ")]
        shown = "A contradiction" if is_absurd else self.expressions.of(formula)
        self._say(f"{label} ", *prefix, shown, *why, ".")
        return label

    def _range(self, name: str) -> Phrase:
        index, (_, after, last) = (
            self.expressions.indices[max(int(name[1:]), 1) - 1],
            self.ranges[name].args,
        )
        return index, " from ", self.expressions.of(after) + 1, " to ", self.expressions.of(last)

    def line(self, theorem: Theorem) -> str:
        """The number of a line that states the theorem."""
        if theorem not in self._labels:
            reasons = self.reasons(theorem)
            if len(reasons) == 1 and len(reasons[0]) == 1 and reasons[0][0] in self._labels:
                return str(reasons[0][0])
            is_identity = theorem.formula.op == "eq" and not reasons
            self._number(theorem, *_because([("rearranging",)] if is_identity else reasons))
        return self._labels[theorem]

    def reasons(self, theorem: Theorem) -> list[Phrase]:
        if theorem not in self._reasons:
            self._reasons[theorem] = list(dict.fromkeys(self._find_reasons(theorem)))
        return self._reasons[theorem]

    def _from(self, premises: Iterable[Theorem]) -> list[Phrase]:
        return [why for p in premises if not _is_routine(p.formula) for why in self.reasons(p)]

    def _find_reasons(self, theorem: Theorem) -> list[Phrase]:
        rule, formula, premises = theorem.rule, theorem.formula, theorem.premises
        if rule == "assume":
            if formula in self.hypotheses:
                return [("hypothesis",)]
            return [self.supposed[formula]] if formula in self.supposed else []
        if rule == "definition":
            op = theorem.terms[0].op
            return [(f"the definition of {_DEFINED[op]}",)] if op in _DEFINED else []
        if rule in AXIOMS:
            return [(_AXIOM_WORDS[rule],)] if rule in _AXIOM_WORDS else []
        if rule == "algebra":
            return self._algebra(theorem)
        if rule == "cases":
            return self._cases(theorem)
        if rule == "generalise":
            return self._generalised(theorem)
        if rule == "resolve" and premises[0].rule == "termwise" and formula.op != "eq":
            return self._summed(premises[1])
        if rule == "resolve" and formula.op == "eq" and formula.args[0].op in ("min", "max"):
            why = self._from(premises[1:])
            return [(self._number(theorem, *_because(why)),)]
        sources = [source.rule for source in premises[0].premises] if premises else []
        if formula.op == "eq" and sources == ["log_order"]:
            return [("the laws of exponents",)]
        return [*self.reasons(premises[0]), *self._from(premises[1:])] if premises else []

    def _summed(self, every: Theorem) -> list[Phrase]:
        if every.rule != "generalise":
            return [("summing",), *self.reasons(every)]
        name, around = every.terms[1].label, dict(self.ranges)
        self.ranges[name] = every.formula
        phrase = (f"summing {self.line(every.premises[0])} over ", *self._range(name))
        self.ranges = around
        return [phrase]

    def _generalised(self, theorem: Theorem) -> list[Phrase]:
        (premise,), name, around = theorem.premises, theorem.terms[1].label, dict(self.ranges)
        self.ranges[name] = theorem.formula
        earlier = [f for f in premise.assumptions - theorem.assumptions if f.op == "all"]
        if earlier:
            way = "Induct" if earlier[0].args[1] is theorem.formula.args[1] else "Induct downwards"
            self._say(f"{way} on ", *self._range(name), ".")
            self.supposed[earlier[0]] = ("the induction hypothesis",)
            del self.ranges[name]
        reasons = self.reasons(premise)
        self.ranges = around
        return reasons

    def _algebra(self, theorem: Theorem) -> list[Phrase]:
        formula, witness = theorem.terms
        by_gap = {gap(p.formula): p for p in theorem.premises if not _is_sign(p.formula)}
        is_restated = witness in by_gap or witness.op != "add" or formula.op == "eq"
        if is_restated or all(map(_is_routine, (formula, *(p.formula for p in theorem.premises)))):
            used = [
                p for p in theorem.premises if not _is_sign(p.formula) or gap(p.formula) is witness
            ]
            return [why for premise in used for why in self.reasons(premise)]
        if any(premise.rule == "split" for premise in theorem.premises):
            return [("dropping terms that are not negative",)]
        pieces = []
        for summand in witness.args:
            factors = [summand] if summand in by_gap or summand.op != "mul" else summand.args
            facts = [by_gap[factor] for factor in factors if factor in by_gap]
            if any(map(_is_definition, facts)):
                continue
            rest = sympy.Mul(*(self.expressions.of(f) for f in factors if f not in by_gap))
            labels = " × ".join(self.line(fact) for fact in facts)
            pieces.append(
                (labels,)
                if rest == 1 and facts
                else (*_bracketed(rest), " × " * bool(facts) + labels)
            )
        why: Phrase = (": the difference is ", *_joined(pieces, " + ")) if pieces else ()
        if formula is (ZERO > ZERO):
            why = (": ", *_joined(pieces, " + "), " is positive, and also zero")
        elif len(pieces) == 1 and re.fullmatch(r" × \(\d+\)", pieces[0][-1]):
            why = (f", multiplying {pieces[0][-1][3:]} by ", *pieces[0][:-1])
        elif len(pieces) == len(pieces[0] if pieces else ()) == 1:
            why = (", by ", *pieces[0]) if " " not in pieces[0][0] else why
        return [(self._number(theorem, *why),)]

    def _cases(self, theorem: Theorem) -> list[Phrase]:
        options, *branches = theorem.premises
        live = [
            (o, b)
            for o, b in zip(options.formula.args, branches, strict=True)
            if b.rule != "assume"
        ]
        if len(live) == 1 and len(branches) == 2:
            return self._indirect(theorem, *live[0])
        denied = branches[-1].premises[1:] if branches and branches[-1].formula is FALSE else ()
        if options.rule == "either" and denied:  # the second case is impossible
            self.supposed[options.formula.args[0]] = (self.line(denied[0]),)
            return self.reasons(branches[0])
        is_dichotomy = theorem.formula.op == "or" and all(b.rule == "part" for b in branches)
        if _is_sign(theorem.formula) or is_dichotomy or not live:
            return self._from([options])
        labels = []
        for option, branch in live:
            self._say("Case ", self.expressions.of(option), ":")
            self.supposed[option] = ("the case",)
            self.depth += 1
            labels.append(self.line(branch))
            self.depth -= 1
        return [("the cases " + " and ".join(labels),), *self._from([options])]

    def _indirect(self, theorem: Theorem, denial: Term, absurd: Theorem) -> list[Phrase]:
        """A proof by contradiction. Two that recur are known by their shape, and named."""
        clash = absurd.premises[0] if absurd.rule == "resolve" else absurd
        if clash.rule != "algebra" or _is_routine(theorem.formula):
            return self._from(absurd.premises)
        summands = clash.terms[1].args
        if any(s.op == "mul" and len(s.args) > 1 and s.args[-1] is s.args[-2] for s in summands):
            if len(summands) == 5:
                return [("the Cauchy-Schwarz inequality",)]
            squares = next(p for p in clash.premises if gap(p.formula) is summands[-1])
            return [(f"taking square roots in {self.line(squares)}",)]
        self._say("Suppose that ", self.expressions.of(denial), ".")
        self.supposed[denial] = ("the supposition",)
        self.depth += 1
        label = self.line(clash)
        self.depth -= 1
        return [(f"the contradiction {label}",)]


def _steps(theorem: Theorem) -> list[Theorem]:
    found, stack = {theorem: None}, [theorem]
    while stack:
        fresh = [premise for premise in stack.pop().premises if premise not in found]
        found.update(dict.fromkeys(fresh))
        stack += fresh
    return list(found)


def _is_definition(theorem: Theorem) -> bool:
    """Whether it only says what a group stands for."""
    sources = [premise for premise in theorem.premises if not _is_sign(premise.formula)]
    is_restated = theorem.rule == "algebra" and len(sources) == 1
    return is_restated and sources[0].rule == "definition" and sources[0].terms[0].op == "group"


def _is_sign(formula: Term) -> bool:
    """Whether it gives the sign of one quantity."""
    return (
        formula.op in ("ge", "gt")
        and formula.args[1] is ZERO
        and formula.args[0].op not in ("add", "mul")
    )


def _is_routine(formula: Term) -> bool:
    """Whether it is only about integers, or a sign."""
    is_whole = formula.op in COMPARISONS and all(side.integer for side in formula.args)
    return is_whole or _is_sign(formula)


def _bracketed(expression: Any) -> Phrase:
    return ("(", expression, ")") if expression.is_Add else (expression,)


def _joined(phrases: Sequence[Phrase], between: str) -> Phrase:
    return tuple(piece for phrase in phrases for piece in (between, *phrase))[1:]


def _because(reasons: Sequence[Phrase]) -> Phrase:
    return (", by ", *_joined(reasons, " and ")) if reasons else ()
