"""The kernel's terms as expressions of the statement language again, for display only."""

from contextlib import suppress
from typing import Any

import sympy

from benign_sym.language import terms as language
from benign_sym.language.display import text
from benign_sym.language.statement import Part
from benign_sym.language.symbols import define
from benign_sym.prove.base.shapes import subterms
from benign_sym.prove.trusted.kernel import Theorem
from benign_sym.prove.trusted.terms import BINDERS, COMPARISONS, ZERO, Meaning, Rejected, Term

_FUNCTIONS = {"add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow, "exp": sympy.exp}
_UNEVALUATED = {"min": sympy.Min, "max": sympy.Max, "abs": sympy.Abs, "floor": sympy.floor}
_UNEVALUATED |= {"log": sympy.log, "and": sympy.And, "or": sympy.Or}
_RANGED = {"sum": sympy.Sum, "first": language.First, "largest": language.Largest}
_RELATIONS = {"ge": sympy.Le, "gt": sympy.Lt, "eq": sympy.Eq}
_INLINE = 40  # a group of more characters than this gets a name


class Expressions:
    def __init__(self, part: Part, is_naming: bool = False) -> None:
        """With `is_naming`, long terms get names, which are listed in `invented`."""
        meaning, self.is_naming = Meaning(), is_naming
        self.names: dict[Term, sympy.Basic] = {}
        self.unnamed: dict[Term, sympy.Basic] = {}
        self.invented: list[language.Named] = []
        for node in language.subterms(*part.relations):
            if isinstance(node, language.Named) and node.body.is_Atom is False:
                with suppress(Rejected):
                    self.names.setdefault(meaning.number(node)[0], node)
        for node in language.subterms(*part.relations):  # an index with no name is long to repeat
            if isinstance(node, language.First):
                with suppress(Rejected):
                    self.unnamed[meaning.number(node)[0]] = node
        scalars = language.scalars_of(*part.relations)
        self.symbols = {s.name: s for s in (*scalars, *language.sequences_of(*part.relations))}
        letters = [*"ijlmqrsuvw", *(f"i{count}" for count in range(60))]
        self.indices = [language.IntegerVariable(x) for x in letters if x not in self.symbols]
        self._made: dict[tuple[Term, tuple[Any, ...]], Any] = {}

    def learn_name(self, theorem: Theorem) -> None:
        """A group that equals a named quantity goes by that name."""
        if theorem.formula.op == "eq":
            left, right = theorem.formula.args
            if right.op == "group" and left in self.names:
                self.names.setdefault(right, self.names[left])

    def index(self, variable: Term) -> sympy.Symbol:
        return self.indices[max(int(variable.label[1:]), 1) - 1]

    def of(self, node: Term, bound: tuple[Any, ...] = ()) -> Any:
        key = node, bound if node.loose else ()
        if key not in self._made:
            self._made[key] = self.names[node] if node in self.names else self._of(*key)
        return self._made[key]

    def _of(self, node: Term, bound: tuple[Any, ...]) -> Any:
        op = node.op
        if op == "num":
            return sympy.Rational(int(node.value.p), int(node.value.q))
        if op in ("real", "int"):
            is_index = node.label.startswith("#")
            return self.index(node) if is_index else language.RealVariable(node.label)
        if op in ("bound", "pi"):
            return sympy.pi if op == "pi" else bound[int(node.label)]
        if node in self.unnamed and self.is_naming:
            return self._invent(self.unnamed[node])
        if op in BINDERS:
            return self._ranged(node, bound)
        if op in COMPARISONS:
            large, small = self.sides(node, bound)
            sides = (large, small) if op == "eq" else (small, large)
            return _RELATIONS[op](*sides, evaluate=False)
        args = [self.of(arg, bound) for arg in node.args]
        if op == "entry":
            return sympy.IndexedBase(self.symbols[node.label.split(" ")[0]])[args[0]]
        if op == "group":
            if node.loose or node.integer or not self.is_naming or len(text(args[0])) <= _INLINE:
                return args[0]
            return self._invent(args[0])
        if op in _FUNCTIONS:
            return _FUNCTIONS[op](*args)
        return _UNEVALUATED[op](*args, evaluate=len(args) < 2 and op in ("and", "or"))

    def _invent(self, body: sympy.Basic) -> sympy.Basic:
        indices = [index for index in self.indices if index in language.variables(body)]
        self.invented.append(define(f"D_{len(self.invented) + 1}", body, *indices))
        return self.invented[-1]

    def sides(self, comparison: Term, bound: tuple[Any, ...] = ()) -> tuple[Any, Any]:
        """The larger side and the smaller. A polynomial's negative terms change sides."""
        left, right = comparison.args
        if right is not ZERO or left.op not in ("add", "mul") or left in self.names:
            return self.of(left, bound), self.of(right, bound)
        terms = [self.of(arg, bound) for arg in (left.args if left.op == "add" else [left])]
        below = [term for term in terms if term.as_coeff_Mul()[0] < 0]
        return sympy.Add(*(term for term in terms if term not in below)), -sympy.Add(*below)

    def _ranged(self, node: Term, bound: tuple[Any, ...]) -> Any:
        free = [self.index(n) for n in subterms(node) if n.op == "int" and n.label.startswith("#")]
        index = next(letter for letter in self.indices if letter not in (*bound, *free))
        body = self.of(node.args[0], (index, *bound))
        limits = (index, self.of(node.args[1], bound) + 1, self.of(node.args[2], bound))
        if node.op == "some":
            return sympy.Not(language.ForAll(sympy.Not(body), limits))
        return _RANGED.get(node.op, language.ForAll)(body, limits)
