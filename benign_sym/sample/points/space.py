"""Sites: points that are small enough to draw data at, and the moves between them.

A site is a column of numbers, and a move multiplies each by a power of one factor. The same moves
repair a site that breaks a hypothesis, push it towards a worse case, and make the ladders.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from sympy import Basic, Eq, Symbol, exp
from sympy.core.relational import Relational

from benign_sym.evaluate import Batch, Point, Undefined, Unknown, balls, float_value, value
from benign_sym.language.display import text
from benign_sym.language.matrices import Arbitrary
from benign_sym.language.symbols import eig, n, p
from benign_sym.language.terms import IntegerVariable, scalars_of, sequences_of, subterms, variables
from benign_sym.sample.draws.floats import COLUMN_SCALE
from benign_sym.sample.draws.terms import drawn_as, holds_data, subterms_of, term

HEAD, BLOCKS = 3, 7  # k is the size of the first three blocks; any block may be empty
IN_HEAD = np.arange(BLOCKS) < HEAD
_STANDING = p >= 1
SIGMA_X = 2.0


class Move(NamedTuple):
    name: str
    powers: np.ndarray
    grows_n: bool
    stride: float  # the factor between rungs
    main: bool  # whether its ladder is tried even where nothing looks wrong

    def with_(self, powers: np.ndarray, words: str) -> "Move":
        return self._replace(name=f"{self.name} ({words})", powers=self.powers + powers)


class Space:
    """`fixed` names what the constants depend on. `coarse` keeps every number to a few bits."""

    def __init__(
        self, hypotheses: list[Basic], others: list[Basic], fixed: set[str], coarse: bool
    ) -> None:
        everything = [*hypotheses, *others]
        symbols = [s for s in scalars_of(*everything) if not s.name.startswith("<")]
        self.names = {"n"} | {s.name for s in symbols} - {"p"}
        self.whole = {"n"} | {s.name for s in symbols if isinstance(s, IntegerVariable)} - {"p"}
        self.fixed, self.coarse = fixed, coarse
        # Variables that meet n with no spectrum between them, as in t < n or exp(-n t²).
        sized = (x for x in subterms(*everything) if isinstance(x, (Relational, exp)))
        groups = [variables(x) for x in sized if not (holds_data(x) or sequences_of(x))]
        self.beside_n = {s.name for group in groups if n in group for s in group}
        self.solved = dict(_solved(hypotheses))
        self.sequences = {s.name: s for s in sequences_of(*everything, eig[1])}
        self.used = sorted(s.name for s in sequences_of(*everything))
        named = {s.name for s in scalars_of(*(each for each in everything if each != _STANDING))}
        self.uses_blocks = bool(self.used or named & {"p", "k"})
        free = [s for s in symbols if s.name not in ("n", "p", "k", "lam", "sigma_x", *self.solved)]
        self.integers = [s.name for s in free if isinstance(s, IntegerVariable)]
        self.reals = [s.name for s in free if s.name not in self.integers]
        self.shown_reals = {text(Symbol(name)) for name in self.reals}
        nodes = [each.node for each in subterms_of(*map(term, everything))]
        self.scales = sorted({drawn_as(node) for node in nodes if isinstance(node, Arbitrary)})
        # lam is kept as a share of the tail, so that it follows the spectrum through the moves.
        single = ["n", "law", "rounded", "lam", "beyond", *self.integers, *self.reals, *self.scales]
        self.row: dict[str, slice] = {name: slice(at, at + 1) for at, name in enumerate(single)}
        for at, name in enumerate(["count", COLUMN_SCALE, *self.sequences]):
            self.row[name] = slice(len(single) + at * BLOCKS, len(single) + (at + 1) * BLOCKS)
        self.height = len(single) + (2 + len(self.sequences)) * BLOCKS
        self.exact: dict[bytes, Point] = {}  # sites that came as points

    def moves(self, scaled_columns: bool) -> list[Move]:
        return [
            Move(name, powers, "n" in parts, 3 if COLUMN_SCALE in parts else 50, main)
            for main, moves in ((True, self._main_moves()), (False, self._moves(scaled_columns)))
            for name, parts in moves
            if (powers := self._powers(parts)).any()
        ]

    def _powers(self, parts: dict) -> np.ndarray:
        powers = np.zeros(self.height)
        for name, power in parts.items():
            powers[self.row[name]] = power
        return powers

    def _main_moves(self) -> Iterator[tuple[str, dict]]:
        yield "the scale of Σ and λ", {"eig": 1}
        yield "the size of the spikes", {"eig": IN_HEAD}
        yield "p", {"count": ~IN_HEAD}
        yield "p (at a fixed tail sum)", {"count": ~IN_HEAD, "eig": -1.0 * ~IN_HEAD}
        if "lam" in self.names and "lam" not in self.solved:
            yield "λ", {"lam": 1}
        for name, label in self.sequences.items():
            if name != "eig":
                yield f"the signal {text(label)}", {name: 1}
        for name in (*self.reals, *self.integers):
            if name not in self.fixed:
                yield text(Symbol(name)), {name: 1}

    def _moves(self, scaled_columns: bool) -> Iterator[tuple[str, dict]]:
        block, head, tail = np.arange(BLOCKS), IN_HEAD, ~IN_HEAD
        for last in (0, 1, 3, 4, 5):
            yield "the top of the spectrum", {"eig": block <= last}
        yield "the number of smallest eigenvalues", {"count": block == BLOCKS - 1}
        yield "k", {"count": head}
        for name, label in self.sequences.items():
            if name != "eig":
                yield f"the head of {text(label)}", {name: head}
                yield f"the tail of {text(label)}", {name: tail}
                yield f"the scale of Σ, λ and {text(label)}²", {"eig": 1, name: 0.5}
        for name in self.scales:
            yield f"the scale of {name[1:-1]}", {name: 1}
        if scaled_columns:
            yield "the head of Z", {COLUMN_SCALE: head}
            yield "the tail of Z", {COLUMN_SCALE: tail}
            yield "the scale of Z", {COLUMN_SCALE: 1}
            yield "the head of Z, with the tail as its square", {COLUMN_SCALE: 1.0 + tail}
        yield "n", {"n": 1}
        yield "n, with p in proportion", {"n": 1, "count": tail}
        yield "n, with k and p in proportion", {"n": 1, "count": 1}
        for name in sorted(self.beside_n.intersection(self.reals) - self.fixed):
            for power, shown in ((1, "n"), (0.5, "√n"), (-0.5, "1/√n")):
                words = f"n, with {text(Symbol(name))} as {shown}"
                yield words, {"n": 1, "count": tail, name: power}

    def is_silent(self, sites: np.ndarray) -> np.ndarray:
        """Where the sites have signals, and all are zero."""
        signals = [sites[self.row[name]] for name in self.sequences.keys() - {"eig"}]
        heard = (np.array(signals) * sites[self.row["count"]].round()).any((0, 1)) if signals else 1
        return np.logical_not(heard)

    def batch(self, sites: np.ndarray, gates: dict[str, np.ndarray]) -> Batch:
        is_rounded = sites[self.row["rounded"]][0] != 0
        all_rounded = is_rounded.all()

        def read(name: str, bits: int) -> np.ndarray:
            return rounded(sites[self.row[name]], bits)

        def rounded(x: np.ndarray, bits: int) -> np.ndarray:
            mantissa, exponent = np.frexp(x)
            bits = min(bits, 4) if self.coarse else bits
            short = np.ldexp(np.rint(mantissa * 2.0**bits), exponent - bits)
            return short if all_rounded else np.where(is_rounded, short, x)

        counts = np.rint(sites[self.row["count"]])
        # Eigenvalues are squares, so that X = Z sqrt(Sigma) is rational.
        entries = {"eig": rounded(np.sqrt(sites[self.row["eig"]]), 6) ** 2}
        entries[COLUMN_SCALE] = read(COLUMN_SCALE, 1 if self.coarse else 4)
        for name, label in self.sequences.items():
            x = entries[name] if name == "eig" else read(name, 8)
            x = x if label.sign == "any" else abs(x)
            entries[name] = np.maximum.accumulate(x[::-1])[::-1] if label.decreasing else x
        scalars = {name: np.rint(sites[self.row[name]][0]) for name in ("n", *self.integers)}
        scalars |= {name: read(name, 8)[0] for name in self.reals}
        scalars |= {name: read(name, 1)[0] for name in self.scales}
        share, beyond = sites[self.row["lam"]][0], sites[self.row["beyond"]][0]
        share = np.where(share < 0, beyond * share / (1 + abs(share)), share)
        energy = counts * entries["eig"] * entries[COLUMN_SCALE] ** 2
        scalars["lam"] = rounded(share * energy[HEAD:].sum(0), 36)
        scalars |= {"k": counts[:HEAD].sum(0), "sigma_x": np.full(1, SIGMA_X), **gates}
        batch = Batch(scalars, counts, entries)
        for name, solution in self.solved.items():
            found = float_value(solution, batch)
            if name == "p":
                counts[-1] = np.maximum(np.nan_to_num(found).round() - counts[:-1].sum(0), 0)
            else:
                scalars[name] = found.round() if name in self.whole else found
        return batch

    def point(self, site: np.ndarray, gates: dict[str, np.ndarray]) -> Point:
        """The site in exact numbers."""
        if site.tobytes() in self.exact:
            held = {name: Fraction(x[0]) for name, x in gates.items()}
            return self.exact[site.tobytes()].with_scalars(**held)
        batch = self.batch(site[:, None], gates)
        names = [name for name in batch.scalars if name in self.names or name in gates]
        entries = {
            s: tuple(map(Fraction, batch.entries[s][:, 0])) for s in sorted({"eig", *self.used})
        }
        point = Point({name: Fraction(batch.scalars[name][0]) for name in names}, (), entries)
        point = point.with_counts(map(int, batch.counts[:, 0]))
        point = point if self.uses_blocks else Point(point.scalars, (1,), {"eig": (Fraction(1),)})
        for name in [name for name in self.solved if name != "p"]:
            with suppress(Undefined, Unknown):
                point = point.with_scalars(
                    **{name: balls.fraction(value(self.solved[name], point))}
                )
        return point

    def contains(self, point: Point) -> bool:
        """Whether each variable and sequence has a value of its own kind."""
        return (
            self.names <= point.scalars.keys()
            and point.respects(self.sequences.values())
            and all(point.scalars[name].denominator == 1 for name in self.whole)
            and point.scalars.get("sigma_x", SIGMA_X) == SIGMA_X
        )

    def site(self, point: Point) -> np.ndarray | None:
        """A point as a site, if it has few enough blocks."""
        k, site = int(point.scalars.get("k", 0)), np.ones(self.height)
        ends = sorted({*point.edges, k})
        sizes, blocks = np.diff(ends), np.searchsorted(point.edges, ends[1:]) - 1
        head = ends.index(k)
        if head > HEAD or len(sizes) - head > BLOCKS - HEAD:
            return None
        places = [*range(HEAD - head, HEAD), *range(BLOCKS - len(sizes) + head, BLOCKS)]
        site[self.row["count"]], site[self.row["rounded"]], site[self.row["law"]] = 0, 0, 0
        site[self.row["count"]][places] = sizes
        nearest = blocks[np.searchsorted(places, range(BLOCKS))]
        for name in self.sequences.keys() & point.entries.keys():
            site[self.row[name]] = np.array(point.entries[name], dtype=float)[nearest]
        for name in point.scalars.keys() & self.row.keys():
            site[self.row[name]] = float(point.scalars[name])
        share = (
            site[self.row["lam"]] / (site[self.row["count"]] * site[self.row["eig"]])[HEAD:].sum()
        )
        site[self.row["lam"]], site[self.row["beyond"]] = (
            (-1, -2 * share) if share < 0 else (share, 1)
        )
        self.exact[site.tobytes()] = point
        return site


def _solved(hypotheses: Iterable[Basic]) -> Iterator[tuple[str, Basic]]:
    """Variables that a hypothesis gives outright: no search would hit an equation by chance."""
    used: set[Basic] = set()
    for hypothesis in hypotheses:
        sides = (hypothesis.args, hypothesis.args[::-1]) if isinstance(hypothesis, Eq) else ()
        for side, other in sides:
            is_free = isinstance(side, Symbol) and side.name not in ("k", "sigma_x")
            if is_free and side.name[0] != "<" and side not in used | variables(other):
                used |= {side} | variables(other)
                yield side.name, other
                break
