"""Ridge regression in rationals, or to any number of digits with a rigorous error bound."""

from benign_sym.ridge.solve import Fit, solve_ridge

__all__ = ["Fit", "solve_ridge"]
