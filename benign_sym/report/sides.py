"""Both sides of each claim, along one parameter."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benign_sym.exploration.evaluation import IDLE, Line
from benign_sym.exploration.plot import ShownFigure
from benign_sym.language.display import Notation
from benign_sym.language.statement import Statement
from benign_sym.report.words import printable

_LONGEST_LABEL = 38


def plot_sides(
    statement: Statement, parameter: str, found: Mapping[Any, list[Line]], places: Sequence[int]
) -> Figure:
    """One panel for each of these lines."""
    columns = len(places) if len(places) <= 3 else 2 if len(places) == 4 else 3
    rows = -(-len(places) // columns)
    figure = ShownFigure(figsize=(1 + 4 * columns, 0.5 + 3.1 * rows), layout="constrained")
    figure.suptitle(printable(statement.id), parse_math=False)
    xs, text = np.array(list(found), dtype=float), Notation(statement.relations).text
    unmet = np.array([any(map(_is_unmet, lines)) for lines in found.values()])
    for panel, place in enumerate(places, 1):
        axes, lines = figure.add_subplot(rows, columns, panel), [x[place] for x in found.values()]
        sides = np.array([(line.left, line.right) for line in lines], dtype=float).T
        named = zip(sides, lines[0].relation.args, ("left", "right"), ("-", "--"), strict=True)
        for ys, side, word, style in named:
            label = text(side) if len(text(side)) <= _LONGEST_LABEL else f"{word} side"
            axes.plot(xs, ys, style, marker="." if len(xs) < 12 else None, label=f" {label}")
        _scale(axes, xs, sides[np.isfinite(sides)])
        outside = unmet | [line.status == IDLE for line in lines]
        _shade(axes, xs, outside)
        if (fails := ~outside & [line.status == "fails" for line in lines]).any():
            axes.plot(xs[fails], sides[0][fails], "x", color="C3", label=" the claim fails")
        axes.set_title(printable(lines[0].name)[:50], parse_math=False, fontsize="medium")
        axes.set_xlabel({"lam": "λ"}.get(parameter, printable(parameter)), parse_math=False)
        axes.grid(alpha=0.3)
        for entry in axes.legend(fontsize="small").get_texts():
            entry.set_parse_math(False)
    return figure


def _is_unmet(line: Line) -> bool:
    return line.role in ("given", "implicit") and line.status in ("fails", "undefined")


def _scale(axes: Axes, xs: np.ndarray, ys: np.ndarray) -> None:
    if len(xs) > 2 and xs[0] > 0 and xs[-1] > 30 * xs[0] and np.median(xs) < xs[-1] / 4:
        axes.set_xscale("log")
    if len(ys) and 0 < 30 * ys.min() < ys.max():
        axes.set_yscale("log")


def _shade(axes: Axes, xs: np.ndarray, outside: np.ndarray) -> None:
    """Each value shades up to halfway to its neighbours."""
    if outside.any():
        edges = np.concatenate([xs[:1], (xs[1:] + xs[:-1]) / 2, xs[-1:]])
        axes.fill_between(
            np.repeat(edges, 2)[1:-1],
            0,
            1,
            where=np.repeat(outside, 2).tolist(),
            transform=axes.get_xaxis_transform(),
            color="0.88",
            linewidth=0,
            label=" a hypothesis fails",
        )
