"""The numbers that are read off matrices."""

from typing import Any

from benign_sym.language.printed import TEXT_BRACKETS, DataNumber, piece


class LargestEntry(DataNumber):
    text, tex = "max(%(0)s)", r"\max\left(%(0)s\right)"


class Trace(DataNumber):
    text, tex = "tr(%(0)s)", r"\operatorname{tr}\left(%(0)s\right)"


class Determinant(DataNumber):
    text, tex = "det(%(0)s)", r"\det\left(%(0)s\right)"


class Rank(DataNumber):
    text, tex = "rank(%(0)s)", r"\operatorname{rank}\left(%(0)s\right)"


class Eigenvalue(DataNumber):
    """The j-th largest eigenvalue of a symmetric matrix."""

    text, tex = "eigenvalue(%(0)s, %(1)s)", r"\mu_{%(1)s}\left(%(0)s\right)"


class OperatorNorm(DataNumber):
    text, tex = "‖%(0)s‖", r"\left\|%(0)s\right\|"


class SquaredNorm(DataNumber):
    """The sum of the squared entries, or tr(M' W M) with a weight W. It stays rational."""

    def _index(self, printer: Any) -> str:
        if len(self.args) == 2:
            return piece(printer, self.args[1], TEXT_BRACKETS)
        return "" if self.args[0].shape[1] == 1 else "F"

    def _sympystr(self, printer: Any) -> str:
        index = self._index(printer)
        return f"‖{printer._print(self.args[0])}‖²" + (index and f"_{index}")

    def _latex(self, printer: Any) -> str:
        inside = printer._print(self.args[0])
        return rf"{{\left\|{inside}\right\|^2_{{{self._index(printer)}}}}}"


class NormalCdf(DataNumber):
    text, tex = "Φ(%(0)s)", r"\Phi\left(%(0)s\right)"
