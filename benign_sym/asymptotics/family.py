"""Reads hypotheses as a family of problems, one for each n, and draws its fixed parameters."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from sympy import (
    Add,
    Basic,
    Eq,
    Expr,
    Indexed,
    IndexedBase,
    Max,
    Min,
    Rational,
    S,
    Sum,
    Symbol,
    exp,
    log,
)

from benign_sym.evaluate import Unknown
from benign_sym.language.asymptotic import infinite_spectrum
from benign_sym.language.statement import Part
from benign_sym.language.symbols import n, p, private_index
from benign_sym.language.terms import (
    Constant,
    DataTerm,
    First,
    ForAll,
    IntegerVariable,
    Largest,
    LimitTerm,
    RealVariable,
    conjuncts,
    is_integer,
    ranged,
    scalars_of,
    sequences_of,
    subterms,
    variables,
)

Parameters = dict[Symbol, Rational]
_REALS = [Rational(quarters, 4) for quarters in (-8, -4, -2, 0, 1, 2, 3, 4, 5, 6, 8, 12, 20)]
_INTEGERS = [Rational(whole) for whole in (-1, 0, 1, 2, 3, 5, 10, 30)]


class Piece(NamedTuple):
    """The entries of a sequence from `first` to `last`, as a formula in `index`."""

    formula: Expr
    index: Symbol
    first: Expr
    last: Expr

    @property
    def bound(self) -> Basic:
        """The formula and its range as one node, in which the index is not free."""
        return Largest(self.formula, self[1:])


class Family:
    """Equations define variables and sequences. What they leave free, beside n, is a parameter.

    Raises Unknown, with the remedy, if the hypotheses do not describe one problem for each n.
    """

    def __init__(self, part: Part) -> None:
        self.definitions: dict[Symbol, Expr] = {}
        self.pieces: dict[Symbol, list[Piece]] = {}
        self.conditions = [each for each in conjuncts(*part.hypotheses) if not self._define(each)]
        if any(isinstance(node, (Constant, DataTerm)) for node in subterms(*part.relations)):
            raise Unknown("a limit cannot hold random data or constant(); use big_o for a constant")
        for name in sequences_of(*part.relations):
            self.pieces[name] = _tiling(name, self.pieces.get(name, []))
        others = [relation for relation in part.relations if relation != (p >= 1)]
        if p not in scalars_of(*others):
            self.conditions = [condition for condition in self.conditions if condition != (p >= 1)]
        # The formulas are complete now, and these are asked again at every draw.
        for question in ("reach", "parameters_of", "grows", "is_costly"):
            setattr(self, question, cache(getattr(self, question)))
        self.standing = list(self._spot_checks())
        self.parameters = self.parameters_of(part.conclusion, *self.conditions, *self.standing)
        self.formulas = (*self.definitions.items(), *(tuple(x) for x in self.pieces.values()))
        self.numbers = _numbers(part.relations)
        comparisons = [node for node in subterms(*part.relations) if node.is_Relational]
        self.edges = {x: _numbers(c for c in comparisons if x in c.args) for x in self.parameters}

    def reach(self, *roots: Basic) -> list[Basic]:
        """The roots, and every formula that their values rest on."""
        found = list(roots)
        for node in found:
            formulas = [self.definitions[x] for x in scalars_of(node) if x in self.definitions]
            for name in sequences_of(node):
                formulas.extend(piece.bound for piece in self.pieces.get(name, []))
            found.extend(formula for formula in formulas if formula not in found)
        return found

    def parameters_of(self, *roots: Basic) -> list[Symbol]:
        return [x for x in scalars_of(*self.reach(*roots)) if x != n and x not in self.definitions]

    def grows(self, node: Basic) -> bool:
        return n in scalars_of(*self.reach(node))

    def is_costly(self, node: Basic) -> bool:
        return any(isinstance(each, (Sum, First)) for each in subterms(*self.reach(node)))

    def is_static(self, relation: Basic) -> bool:
        """Whether it is a plain condition on the parameters."""
        limits = any(isinstance(node, LimitTerm) for node in subterms(relation))
        return not (limits or self.grows(relation) or self.is_costly(relation))

    def may_hide_peak(self, *roots: Basic) -> bool:
        """Whether a summand could peak, at a place that moves with n, where no sample shows it."""
        for node in subterms(*self.reach(*roots)):
            if isinstance(node, (Sum, Largest)):
                body, index, first, _ = ranged(node)
                if any(_is_negated(x) and self.grows(x) for x in Add.make_args(first)):
                    return True
                terms = summands(body) if isinstance(node, Sum) else (body,)
                if any(self._hides_peak(each, index) for each in subterms(*terms)):
                    return True
        return False

    def _hides_peak(self, node: Basic, index: Symbol) -> bool:
        """A difference such as i - n, its like log(i/n), or a hump added to something else."""

        def moves(term: Basic) -> bool:
            return index in variables(term) and self.grows(term)

        if isinstance(node, log) or (node.is_Add and len(set(map(_is_negated, node.args))) > 1):
            return moves(node)
        products = [x for x in node.args if x.is_Mul] if isinstance(node, (Add, Max)) else []
        return any(isinstance(x, (Add, exp, Min, Max)) and moves(x) for x in subterms(*products))

    def _spot_checks(self) -> Iterator[Basic]:
        """The sign and order that the sequences are declared to have, at the ends of each piece."""
        for name, pieces in self.pieces.items():
            entry = IndexedBase(name)
            for _, _, first, last in pieces:
                far = first + n if self.definitions.get(last) is S.Infinity else last
                if name.sign != "any":
                    yield entry[far] > 0 if name.sign == "positive" else entry[far] >= 0
                if name.decreasing:
                    yield entry[first] >= entry[far]
                if name.decreasing and last != p:
                    yield entry[last] >= entry[last + 1]

    def draws(
        self, random: Random, tries: int, meets: Callable[[Basic, Parameters], bool]
    ) -> Iterator[Parameters]:
        """Distinct values of the parameters that meet the static conditions."""
        static = {c: set(self.parameters_of(c)) for c in self.conditions if self.is_static(c)}
        if not all(meets(condition, {}) for condition, needs in static.items() if not needs):
            return
        seen = []
        for _ in range(tries if self.parameters else 1):
            chosen: Parameters = {}
            # One at a time, so that each condition is tried as soon as it has a value.
            for symbol in random.sample(self.parameters, len(self.parameters)):
                known = {symbol, *chosen}
                due = [c for c, needs in static.items() if symbol in needs and needs <= known]
                for candidate in self._candidates(symbol, random):
                    if all(meets(condition, chosen | {symbol: candidate}) for condition in due):
                        chosen[symbol] = candidate
                        break
                else:
                    break
            if len(chosen) == len(self.parameters) and chosen not in seen:
                seen.append(chosen)
                yield chosen

    def _candidates(self, symbol: Symbol, random: Random) -> list[Rational]:
        """Now and then the edges first; then small numbers; last, some for narrow conditions."""
        own = random.sample(self.numbers, min(len(self.numbers), 12))
        whole = isinstance(symbol, IntegerVariable)
        plain = [*(_INTEGERS if whole else _REALS), *(x for x in own if x.q <= 100)]
        nearby = [y for x in own for y in (x, x - 1, x + 1, (x + random.choice(own)) / 2)]
        edges = self.edges[symbol] if random.random() < 1 / 3 else []
        ordered = [*random.sample(edges, len(edges)), *random.sample(plain, len(plain)), *nearby]
        return [x for x in ordered if x.is_Integer or not whole]

    def _define(self, hypothesis: Basic) -> bool:
        if hypothesis == infinite_spectrum:
            if p in self.definitions:
                raise Unknown("p is both infinite and given by a formula")
            self.definitions[p] = S.Infinity
            return True
        if isinstance(hypothesis, ForAll):
            equation, index, first, last = ranged(hypothesis)
            return any(
                self._define_piece(entry, Piece(formula, index, first, last))
                for entry, formula in _readings(equation)
                if isinstance(entry, Indexed) and entry.indices == (index,)
            )
        for unknown, formula in _readings(hypothesis):
            if isinstance(unknown, Indexed):
                at = unknown.indices[0]
                return self._define_piece(unknown, Piece(formula, private_index, at, at))
            if unknown.is_Symbol and self._is_free(unknown, formula):
                if isinstance(unknown, IntegerVariable) and not is_integer(formula):
                    raise Unknown(f"{unknown} is an integer: give it as floor({formula})")
                self.definitions[unknown] = formula
                return True
        return False

    def _is_free(self, symbol: Symbol, formula: Expr) -> bool:
        circular = symbol in scalars_of(*self.reach(formula))
        return symbol != n and symbol not in self.definitions and not circular

    def _define_piece(self, entry: Indexed, piece: Piece) -> bool:
        name = entry.base.label
        if name in sequences_of(*self.reach(piece.bound)):
            raise Unknown(f"the formula for {name} rests on {name} itself: give it in closed form")
        self.pieces.setdefault(name, []).append(piece)
        return True


def summands(body: Expr) -> tuple[Expr, ...]:
    """Terms that cannot cancel are summed apart, so that one does not hide another."""
    return (body,) if any(map(_is_negated, Add.make_args(body))) else Add.make_args(body)


def _is_negated(term: Expr) -> bool:
    return term.could_extract_minus_sign()


def _numbers(roots: Iterable[Basic]) -> list[Rational]:
    return sorted({node for node in subterms(*roots) if node.is_Rational})


def _readings(equation: Basic) -> Iterator[tuple[Expr, Expr]]:
    """The ways to read an equation as `unknown = formula`."""
    if not isinstance(equation, Eq):
        return
    yield from (equation.args, equation.args[::-1])
    gap = equation.lhs - equation.rhs
    for symbol in scalars_of(gap):
        rest, term = gap.as_independent(symbol, as_Add=True)
        if isinstance(symbol, RealVariable) and (slope := term / symbol).is_Rational:
            yield symbol, -rest / slope


def _tiling(name: Symbol, pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces in order, which must run from 1 to p with no gap and no overlap."""
    left, ordered, end = list(pieces), [], S.Zero
    while piece := next((each for each in left if each.first - end == 1), None):
        left.remove(piece)
        ordered.append(piece)
        end = piece.last
    if left or end != p:
        raise Unknown(
            f"a limit needs a formula for each entry of {name}, once: give it as "
            f"ForAll(Eq({name}[i], formula), (i, 1, p)), or in pieces that run from 1 to p"
        )
    return ordered
