"""The bases of the terms about data, which print themselves through templates."""

from typing import Any

from sympy import Add, Basic, Expr
from sympy.core.symbol import Str

from benign_sym.language.terms import DataTerm


class Printed(DataTerm):
    """Prints through two templates, in which `%(0)s` is the first argument."""

    text = ""
    tex = ""
    tight = True  # needs no brackets as a factor
    bracketed: tuple[int, ...] = ()  # the arguments that are bracketed unless they are tight

    def _pieces(self, printer: Any, brackets: str) -> dict[str, str]:
        return {
            str(place): piece(printer, arg, brackets if place in self.bracketed else "%s")
            for place, arg in enumerate(self.args)
        }

    def _sympystr(self, printer: Any) -> str:
        return self.text % self._pieces(printer, TEXT_BRACKETS)

    def _latex(self, printer: Any) -> str:
        return self.tex % self._pieces(printer, TEX_BRACKETS)


TEXT_BRACKETS, TEX_BRACKETS = "(%s)", r"\left(%s\right)"


def piece(printer: Any, node: Basic, brackets: str) -> str:
    if isinstance(node, Str):
        return node.name
    loose = isinstance(node, Add) or not getattr(node, "tight", True)
    return brackets % printer._print(node) if loose else printer._print(node)


class DataNumber(Printed, Expr):
    """A number that is read off drawn data."""

    is_commutative = True
    is_number = False

    def _eval_evalf(self, precision: int) -> None:
        return None

    def doit(self, **hints: Any) -> Expr:
        return self
