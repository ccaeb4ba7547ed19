"""Expressions as one line of text or as LaTeX, in the thesis's notation.

A node from another module takes part through sympy's `_sympystr` and `_latex` methods.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from sympy import Basic, Indexed, Mul, Pow, S, Sum, Symbol
from sympy.core.relational import Relational
from sympy.printing.latex import LatexPrinter, greek_letters_set
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from benign_sym.language.matrices import Vector
from benign_sym.language.measures import SquaredNorm
from benign_sym.language.terms import Binder, Named, SequenceName, ranged, subterms

Phrase = tuple[Any, ...]  # words and expressions
_LETTERS = {"lam": "λ", "eig": "λ", "Lambda": "Λ", "Delta": "Δ", "Sigma": "Σ", "Diamond": "◇"} | {
    name: unicodedata.lookup(f"greek small letter {name}")
    for name in greek_letters_set - {"lambda", "lamda"}
}
_TEX_NAMES = {"lam": "lambda", "eig": "lambda"}
_TEX_ESCAPES = str.maketrans(
    {char: rf"\{char}" for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)
_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}
_POWERS = {2: "²", 3: "³", 4: "⁴"}
# All that `latex=` may use. TeX can also make links, set styles, define macros and leave a formula.
_TEX_COMMANDS = {
    *greek_letters_set,
    *(letter.capitalize() for letter in greek_letters_set),
    *re.findall(
        r"\w+",
        """varepsilon varphi vartheta varrho varsigma ell infty partial nabla Diamond diamond star
        ast dagger prime top perp parallel circ bullet cdot times pm mp le ge leq geq ne neq in mid
        to sim approx wedge vee cap cup oplus otimes ldots dots quad sum prod sqrt frac left right
        langle rangle lfloor rfloor lceil rceil lvert rvert lVert rVert min max inf sup log ln exp
        det dim bar hat tilde dot ddot check breve vec mathring overline underline widehat widetilde
        mathrm mathit mathbf mathsf mathtt mathbb mathcal mathscr mathfrak boldsymbol operatorname
        text""",
    ),
}


class Notation:
    """Prints the expressions of one statement, so that a name means one thing in all of them."""

    def __init__(self, expressions: Iterable[Basic]) -> None:
        self.definitions = [node for node in subterms(*expressions) if isinstance(node, Named)]
        seen: Counter[tuple[Any, ...]] = Counter()
        primes = {}
        for node in self.definitions:
            primes[node] = "'" * seen[node.name, node.subscripts]
            seen[node.name, node.subscripts] += 1
        self.text = cache(_Text(primes).doprint)
        self.latex = cache(_Latex(primes).doprint)


def text(expression: Basic) -> str:
    return Notation([expression]).text(expression)


def latex(expression: Basic) -> str:
    return Notation([expression]).latex(expression)


def latex_text(words: str) -> str:
    """Users' words inside a formula."""
    return rf"\text{{{words.translate(_TEX_ESCAPES)}}}"


def traits_of(label: SequenceName) -> str:
    """What is assumed of a sequence, in words; empty if nothing is."""
    traits = [label.sign] * (label.sign != "any") + ["non-increasing"] * label.decreasing
    return " and ".join(traits)


def _is_plain_math(tex: str) -> bool:
    """Whether a user's LaTeX is only symbols, with every group closed."""
    depth = 0
    for token in re.findall(r"\\[a-zA-Z]+|\\?.", tex, re.DOTALL):
        depth += (token in ("{", r"\left")) - (token in ("}", r"\right"))
        if len(token) == 1:
            allowed = token.isprintable() and token not in "\\$%&#`"
        else:
            allowed = token[1:] in _TEX_COMMANDS or token[1:] in "|{},;:! _"
        if depth < 0 or not allowed:
            return False
    return bool(tex.strip()) and depth == 0


def _is_name(factor: Basic) -> bool:
    """Whether it is one name, or a power of one."""
    return isinstance(factor.as_base_exp()[0], (Symbol, Named, Indexed))


def _letters(name: str) -> str:
    return "_".join(_LETTERS.get(word, word) for word in name.split("_"))


class _Text(StrPrinter):
    def __init__(self, primes: dict[Named, str]) -> None:
        super().__init__()
        self.primes = primes

    def _print(self, expr: Any, **settings: Any) -> str:
        if not isinstance(expr, Named):
            return super()._print(expr, **settings)
        name = _letters(expr.name).replace("*", "⋆") + self.primes.get(expr, "")
        inside = ", ".join(map(self._print, expr.subscripts))
        return f"{name}({inside})" if inside else name

    def _print_Symbol(self, expr: Symbol) -> str:
        return _letters(expr.name)

    def _print_Mul(self, expr: Basic) -> str:
        return super()._print_Mul(expr).replace("*", "·")

    def _print_Pow(self, expr: Pow, rational: bool = False) -> str:
        if expr.exp is S.Half:
            return f"√{self.parenthesize(expr.base, PRECEDENCE['Pow'])}"
        if expr.exp.is_Rational and expr.exp < 0:
            inverse = expr.base if expr.exp == -1 else Pow(expr.base, -expr.exp, evaluate=False)
            return f"1/{self.parenthesize(inverse, PRECEDENCE['Mul'])}"
        base, power = (self.parenthesize(arg, PRECEDENCE["Pow"]) for arg in expr.args)
        return base + _POWERS.get(expr.exp, f"^{power}")

    def _print_Abs(self, expr: Basic) -> str:
        return f"|{self._print(expr.args[0])}|"

    def _print_Relational(self, expr: Relational) -> str:
        sign = _SIGNS.get(expr.rel_op, expr.rel_op)
        return f"{self._print(expr.lhs)} {sign} {self._print(expr.rhs)}"

    def _clause(self, expr: Basic) -> str:
        return self._print(expr) if isinstance(expr, Relational) else f"({self._print(expr)})"

    def _print_And(self, expr: Basic) -> str:
        return " and ".join(map(self._clause, expr.args))

    def _print_Or(self, expr: Basic) -> str:
        return " or ".join(map(self._clause, expr.args))

    def _print_Not(self, expr: Basic) -> str:
        return f"not {self._clause(expr.args[0])}"

    def _print_Implies(self, expr: Basic) -> str:
        return f"if {self._print(expr.args[0])}, then {self._clause(expr.args[1])}"

    def _range(self, template: str, expr: Sum | Binder) -> str:
        return template.format(*map(self._print, ranged(expr)))

    def _print_Sum(self, expr: Sum) -> str:
        return self._range("Σ({0}, {1} = {2}..{3})", expr)

    def _print_ForAll(self, expr: Binder) -> str:
        return self._range("for all {1} = {2}..{3}: {0}", expr)

    def _print_First(self, expr: Binder) -> str:
        return self._range("min{{{1} = {2}..{3}: {0}}}", expr)

    def _print_Largest(self, expr: Binder) -> str:
        return self._range("max({0}, {1} = {2}..{3})", expr)

    def _print_Infinity(self, expr: Basic) -> str:
        return "∞"


class _Latex(LatexPrinter):
    def __init__(self, primes: dict[Named, str]) -> None:
        super().__init__({"ln_notation": True})
        self.primes = primes

    def _print(self, expr: Any, **settings: Any) -> str:
        if isinstance(expr, Vector) and expr.args[0].base.label.name == "eig":
            return r"\lambda_{1:p}"  # λ alone is the ridge parameter
        return super()._print(expr, **settings)

    def _name(self, name: str) -> str:
        if not name.rstrip("'").isidentifier():
            return latex_text(name)
        head, *rest = name.split("_")
        if not head or not all(rest):
            return latex_text(name)
        printed = super()._print_Symbol(Symbol("_".join([_TEX_NAMES.get(head, head), *rest])))
        # A word is upright, or it would read as a product of letters.
        return re.sub(r"(?<![\\A-Za-z])[A-Za-z]{2,}", r"\\mathrm{\g<0>}", printed)

    def _print_Symbol(self, expr: Symbol, style: str = "plain") -> str:
        return self._name(expr.name)

    def _subscripted(self, name: str, subscripts: Iterable[Basic]) -> str:
        inside = ",".join(map(self._print, subscripts))
        if not inside:
            return name
        return f"{{{name}}}_{{{inside}}}" if "_" in name else f"{name}_{{{inside}}}"

    def _print_Indexed(self, expr: Indexed) -> str:
        return self._subscripted(self._print(expr.base.label), expr.indices)

    def _as_ordered_terms(self, expr: Basic, order: Any = None) -> list[Basic]:
        terms = super()._as_ordered_terms(expr, order)
        return sorted(terms, key=lambda term: term.could_extract_minus_sign())

    def _print_Pow(self, expr: Pow) -> str:
        if expr.exp is S.Half and isinstance(expr.base, SquaredNorm):
            return (
                rf"{{\left\|{self._print(expr.base.args[0])}\right\|_{{{expr.base._index(self)}}}}}"
            )
        return super()._print_Pow(expr)

    def _print_Mul(self, expr: Mul) -> str:
        """A sum stands after its coefficient, at full size, and not on top of it."""
        sums = [factor for factor in expr.args if isinstance(factor, Sum)]
        rest = [factor for factor in expr.args if not isinstance(factor, Sum)]
        divides = any(factor.is_Pow and factor.exp.is_negative for factor in rest)
        if len(sums) != 1 or not divides or not all(x.is_Atom or _is_name(x) for x in rest):
            return super()._print_Mul(expr)
        return f"{self._print(Mul(*rest, evaluate=False))} {self._print(sums[0])}"

    def _needs_mul_brackets(self, expr: Basic, first: bool = False, last: bool = False) -> bool:
        # sympy brackets whatever holds a Sum, even one that a name hides.
        shown = expr.replace(lambda node: isinstance(node, Named), lambda node: Symbol(node.name))
        return super()._needs_mul_brackets(shown, first, last)

    def _print_Named(self, expr: Named) -> str:
        name = expr.latex if _is_plain_math(expr.latex) else self._name(expr.name)
        if primes := self.primes.get(expr):
            name = f"{{{name}}}{primes}"
        name = self._subscripted(name, expr.subscripts)
        # A second superscript, as in a square, needs a group.
        return f"{{{name}}}" if {"^", "'"} & set(name) else name

    def _range(self, template: str, expr: Binder) -> str:
        return template % dict(zip("bifl", map(self._print, ranged(expr)), strict=True))

    def _print_ForAll(self, expr: Binder) -> str:
        return self._range(r"\left(\forall\, %(f)s \le %(i)s \le %(l)s:\ %(b)s\right)", expr)

    def _print_First(self, expr: Binder) -> str:
        return self._range(r"\min\left\{%(f)s \le %(i)s \le %(l)s:\ %(b)s\right\}", expr)

    def _print_Largest(self, expr: Binder) -> str:
        return self._range(r"\max_{%(f)s \le %(i)s \le %(l)s}\left(%(b)s\right)", expr)
