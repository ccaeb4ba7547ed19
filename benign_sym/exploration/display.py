"""An exploration in words and tables, for a terminal and for a notebook."""

import html
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from benign_sym.data.entries import Gaussian
from benign_sym.exploration.hypotheses import SINGLE_BLOCKS

if TYPE_CHECKING:
    from benign_sym.exploration.result import Exploration

Block = str | list[list[str]]  # a paragraph, or a table whose first row is its header
BENIGN, TEMPERED = 0.1, 1  # variance, as a share of the noise
WIDTH = 96


def summary(found: "Exploration") -> str:
    n, p, lam, mean = found.problem.n, found.spectrum.p, found.problem.lam, found.variance.mean
    sentences = []
    if mean is not None and not _has_no_mean(found):
        cost = f"fitting the noise adds {mean:.3g} times its variance to the risk"
        if lam or p < n:
            why = f"lam = {lam:g}" if lam else "p < n"
            sentences.append(f"With {why} ridge does not interpolate; {cost}.")
        elif mean < BENIGN:
            sentences.append(f"Overfitting is benign here (variance below {BENIGN}): {cost}.")
        elif mean < TEMPERED:
            span = f"variance from {BENIGN} to {TEMPERED}"
            sentences.append(f"Overfitting is neither benign nor ruinous here ({span}): {cost}.")
        else:
            sentences.append(f"Overfitting is harmful here (variance above {TEMPERED}): {cost}.")
    elif _has_no_mean(found):
        sentences.append(
            "Overfitting is harmful here: p is within 1 of n, the peak of double descent, where "
            "the variance has an infinite mean. The simulated one depends on the seed."
        )
    if found.k_star is None:
        sentences.append(
            "There is no k*: wherever the spectrum is cut, Lambda <= n eig[k+1]. No tail is long "
            "and flat enough to absorb the noise of n points, so the bounds do not apply. "
            f"A k* exists once lam is above {found.theory.least_lam:.4g}."
        )
    elif 2 * found.k_star > n:
        sentences.append(
            f"k* = {found.k_star:,} is above n/2: there are too many large directions for n "
            "points, and the bounds are outside their hypotheses."
        )
    else:
        head = {0: "No direction is", 1: "One direction is"}.get(found.k_star)
        sentences.append(
            f"k* = {found.k_star:,}. {head or f'The first {found.k_star:,} directions are'} fitted "
            "as in low dimension, and the rest of the spectrum acts as more ridge."
        )
    return " ".join(sentences)


def cautions(found: "Exploration") -> list[str]:
    notes = []
    for name, x in found.quantities.items():
        if (
            name != "error"
            and x.mean
            and (x.standard_error or 0) > 1.5 * found.precision * abs(x.mean)
        ):
            notes.append(
                f"The budget ended after {x.draws:,} draws, with the standard error of the {name} "
                f"at {(x.standard_error or 0) / abs(x.mean):.1%} of its mean."
            )
        if x.draws and x.mean is None:
            notes.append(f"The {name} is undefined or out of range on some draws.")
    if found.problem.lam < 0 and found.variance.draws:
        notes.append(
            "With lam < 0 a draw can come close to a pole, so a mean describes typical draws, and "
            "only while its standard error is small."
        )
    if found.simulated is not found.problem and found.variance.draws:
        notes.append("To simulate, long runs of eigenvalues within 10% were set to their mean.")
    if len(found.problem.spectrum.values) > 2 * SINGLE_BLOCKS:
        notes.append(
            f"For the hypotheses, eigenvalues after the first {SINGLE_BLOCKS} were averaged in "
            "narrow groups. k* and the bounds use them all."
        )
    return notes


def as_text(found: "Exploration") -> str:
    def render(block: Block) -> str:
        if isinstance(block, str):
            lines = block.split("\n")
            return "\n".join(textwrap.fill(line, WIDTH, break_on_hyphens=False) for line in lines)
        *widths, _ = (max(map(len, column)) + 2 for column in zip(*block, strict=True))
        starts = ["".join(map(str.ljust, row, widths)) for row in block]
        return "\n".join(
            textwrap.fill(
                row[-1] or "-",
                WIDTH,
                initial_indent=f"  {start}",
                subsequent_indent=" " * (2 + len(start)),
                break_on_hyphens=False,
            )
            for start, row in zip(starts, block, strict=True)
        )

    return "\n\n".join(map(render, _blocks(found)))


def as_html(found: "Exploration") -> str:
    def cells(tag: str, row: list[str]) -> str:
        inside = (f'<{tag} style="text-align:left">{html.escape(x)}</{tag}>' for x in row)
        return f"<tr>{''.join(inside)}</tr>"

    def render(block: Block) -> str:
        if isinstance(block, str):
            return "<p>{}</p>".format(html.escape(block).replace("\n", "<br>"))
        return f"<table>{cells('th', block[0])}{''.join(cells('td', r) for r in block[1:])}</table>"

    return f"<div>{''.join(map(render, _blocks(found)))}</div>"


def _blocks(found: "Exploration") -> Iterator[Block]:
    problem = found.problem
    yield f"n = {problem.n:,}, p = {found.spectrum.p:,}, lam = {problem.lam:g}"
    yield summary(found)
    yield [["effective ranks", "r", "R", "rho"]] + [
        [f"at k = {row['k']:,}", *(_number(row[name]) for name in ("r", "R", "rho"))]
        for row in found.ranks
    ]
    yield [["", "simulated ridge", "draws", "bound (a rate, c = 1)", "from"]] + [
        [
            name,
            _number(x.mean) + ("" if x.mean is None else f" ± {_number(x.standard_error, 2)}"),
            f"{x.draws:,}",
            _number(x.bound),
            x.source or "",
        ]
        for name, x in found.quantities.items()
    ]
    yield (
        f"Hypotheses at k = {found.k_star or 0:,}, with unnamed constants taken as 1 and those "
        "about random data (†) skipped. An open one depends on a parameter or signal not given."
    )
    lists: dict[str, list[str]] = {"hold": [], "open": [], "fail": []}
    for x in found.results:
        name = x.id.replace("-", " ").capitalize().replace(" ", "\xa0")
        lists[x.status].append(
            f"{name} ({x.failed[0]})" if x.failed else name + "†" * bool(x.random)
        )
    yield [["status", "results"]] + [[status, ", ".join(ids)] for status, ids in lists.items()]
    if notes := found.notes:
        yield "\n".join(f"Note: {note}" for note in notes)


def _number(x: float | None, digits: int = 4) -> str:
    return "-" if x is None else f"{x:.{digits}g}"


def _has_no_mean(found: "Exploration") -> bool:
    square = abs(found.spectrum.p - found.problem.n) <= 1
    return square and found.problem.lam == 0 and found.entries == Gaussian()
