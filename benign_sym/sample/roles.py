"""What each occurrence of an unnamed constant does.

A large constant makes "k < n/c" and "1 - c exp(-n/c)" vacuous at any size that can be drawn, so one
value for all its places would pass every claim. But a statement that only weakens as c grows is
true exactly if it is true with a separate c in each place. So the places are told apart:

- in the conclusion, c is *sought*: the sampler estimates the value that is needed;
- in a hypothesis it is a *gate*, held at a value that is raised if the claim seems to fail;
- where it bounds a size, a chance or an index, it is a *size* gate, which is kept smaller.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import sympy
from sympy import Basic, Implies, Indexed, Mul, Not, Pow, Rational, S, Sum
from sympy.core.relational import Relational

from benign_sym.language import matrices as m
from benign_sym.language import measures
from benign_sym.language.chance import Infimum, Probability, Quantile, Statistic
from benign_sym.language.statement import Part, Statement
from benign_sym.language.symbols import p
from benign_sym.language.terms import (
    Binder,
    Constant,
    First,
    Named,
    RealVariable,
    operands,
    subterms,
    variables,
)
from benign_sym.sample.draws.estimates import SOUGHT

GATE, SIZE = "<the gate>", "<the size gate>"
LEVEL, INDEX, QUANTILE = "level", "index", "quantile"  # roles that are settled later
Visit = Callable[[Constant, int, str], Basic]
_INCREASING = (sympy.Add, sympy.Min, sympy.Max, sympy.exp, sympy.log, sympy.And, sympy.Or)


@dataclass(frozen=True)
class Split:
    """A part whose constants are replaced by the variables for their roles."""

    part: Part
    roles: dict[Constant, frozenset[str]]
    powers: dict[Constant, int]  # 1 if a large value is the safe one, and -1 if a small one is
    held: dict[Constant, Basic]  # those that pull both ways, and keep one value
    mixed: bool  # some other constant pulls both ways, so that telling its places apart is unsafe
    guessed: bool  # some constant has no place that says which way it pulls
    levels_sought: bool  # no constant is inside an event, so those of its probability are sought

    def having(self, *roles: str) -> list[Constant]:
        return [c for c, its in self.roles.items() if not its.isdisjoint(roles)]

    def value(self, c: Constant, role: str, gate: int) -> Basic:
        return _value(c, role, S(gate), self.powers[c])


def _value(c: Constant, role: str, gate: Basic, power: int) -> Basic:
    """A stated value is where a gate starts."""
    return c.value * (gate / 4) ** power if role == GATE and c.value else gate**power


def signs_of(statement: Statement) -> dict[Constant, set[int]]:
    """Whether a larger constant weakens (1) or strengthens (-1) each place; 0 if unknown."""
    signs: dict[Constant, set[int]] = defaultdict(set)

    def note(c: Constant, sign: int, role: str) -> Basic:
        signs[c].add(sign * (role != INDEX))
        return c

    for claim in statement.claims if statement.constants else ():
        for part in statement.parts(claim):
            rewritten(part, note)
    return signs


class Retry(NamedTuple):
    """Another way to set the constants, for a claim that has failed at the usual one."""

    common: Basic | None = None  # one value for all the places of each that pulls both ways
    reverse: bool = False  # each whose way is a guess is taken the other way


def split(part: Part, signs: dict[Constant, set[int]], retry: Retry) -> Split:
    found: dict[Constant, set[str]] = defaultdict(set)
    own: dict[Constant, set[int]] = defaultdict(set)
    cutting: dict[Constant, int] = {}  # the sign in the condition that defines a k*

    def note(c: Constant, sign: int, role: str) -> Basic:
        found[c].add(role)
        own[c].add(sign * (role != INDEX))
        if sign and role == INDEX:
            cutting[c] = sign
        return c

    rewritten(part, note)
    held = {
        c: Rational(1, 4) if c.value is None else c.value
        for c, roles in found.items()
        if QUANTILE in roles or (c.value is not None and len(signs[c] - {0}) != 1)
    }
    mixed = [c for c in found if own[c] >= {1, -1} and c not in held]
    unsigned = [c for c in found if own[c] == {0} and c not in held]
    held |= {} if retry.common is None else dict.fromkeys(mixed, retry.common)
    powers = {c: -1 if signs[c] - {0} == {-1} else 1 for c in found}
    powers |= {c: cutting.get(c, -1 if retry.reverse else 1) for c in unsigned}  # most are large
    in_events = any(SOUGHT in roles for c, roles in found.items() if c not in held)
    final: dict[Constant, set[str]] = defaultdict(set)

    def replace(c: Constant, sign: int, role: str) -> Basic:
        if c in held:
            return held[c]
        if role == LEVEL:
            role = SIZE if in_events else SOUGHT
        elif role == INDEX or (role == GATE and INDEX in found[c]):
            role = SIZE
        final[c].add(role)
        return _value(c, role, RealVariable(role), powers[c])

    with_roles = rewritten(part, replace)
    roles = {c: frozenset(final[c]) for c in sorted(final, key=str)}
    return Split(
        with_roles,
        roles,
        powers,
        held,
        bool(mixed),
        any(c not in cutting for c in unsigned),
        not in_events and any(SOUGHT in r for r in roles.values()),
    )


def rewritten(part: Part, visit: Visit) -> Part:
    hypotheses = tuple(_walk(each, -1, GATE, visit) for each in part.hypotheses)
    return Part(hypotheses, _walk(part.conclusion, 1, SOUGHT, visit))


def _walk(node: Basic, sign: int, role: str, visit: Visit) -> Basic:
    """`sign` is 1 if a larger or truer `node` weakens the statement, -1 if it strengthens it."""
    if isinstance(node, Constant):
        return visit(node, sign, role)
    if not any(isinstance(symbol, Constant) for symbol in variables(node)):
        return node
    if isinstance(node, (Named, m.NamedMatrix)):
        body = _walk(node.body, sign, role, visit)
        return node if body is node.body else body
    places = _places(node, sign, role)
    args = [_walk(arg, *place, visit) for arg, place in zip(node.args, places, strict=True)]
    if all(new is old for new, old in zip(args, node.args, strict=True)):
        return node
    unsimplified = isinstance(node, (Relational, sympy.Min, sympy.Max, Not))
    return node.func(*args, evaluate=False) if unsimplified else node.func(*args)


def _places(node: Basic, sign: int, role: str) -> list[tuple[int, str]]:
    """The sign and role of each argument. Factors are taken to be positive, as in a bound."""
    index, rest = (0, QUANTILE if role == QUANTILE else INDEX), len(node.args) - 1
    if isinstance(node, Relational):
        if role == GATE and not _is_spectral(node):
            role = SIZE
        direction = {"<": -sign, ">": sign}.get(node.rel_op[0], 0)
        chance = [_chance_in(side) is not None for side in node.args]
        level = LEVEL if role == SOUGHT else SIZE
        roles = [level if other and not own else role for own, other in (chance, chance[::-1])]
        return list(zip((direction, -direction), roles, strict=True))
    if isinstance(node, Implies):
        return [(-sign, GATE), (sign, role)]
    if isinstance(node, m.Loewner):
        return [(-sign, role), (sign, role), index]
    if isinstance(node, Not) or (isinstance(node, Mul) and node.as_coeff_Mul()[0] < 0):
        sign = -sign
    if isinstance(node, (Not, Mul, m.Scaled, m.MatrixSum, measures.NormalCdf, *_INCREASING)):
        return [(sign, role)] * len(node.args)
    if isinstance(node, Pow):
        return [(-sign if node.exp.could_extract_minus_sign() else sign, role), (0, role)]
    if isinstance(node, First):  # it meets its condition, which thus acts as a hypothesis
        return [(-1, index[1]), index]
    if isinstance(node, (Statistic, Sum, Binder)):
        return [(sign, role), *[(0, QUANTILE) if isinstance(node, Quantile) else index] * rest]
    return [(0, role) if isinstance(node, sympy.Abs) else index] * len(node.args)


def _is_spectral(node: Basic) -> bool:
    """Whether a spectrum can meet the relation, however large its constant, at a small n."""
    if isinstance(node, Indexed) or node == p:
        return True
    return not isinstance(node, First) and any(map(_is_spectral, operands(node)))


def _chance_in(side: Basic) -> Probability | None:
    """The probability that a side is, or is the best or worst value of."""
    while isinstance(side, (Named, Infimum)) or (isinstance(side, Mul) and side.args[:-1] == (-1,)):
        side = side.args[-1] if isinstance(side, Mul) else operands(side)[0]
    return side if isinstance(side, Probability) else None


def chances(conclusion: Basic) -> list[tuple[Probability, Basic, bool]]:
    """Each `P(event) >= level` and `P(event) <= level`, and whether it is of the first kind."""
    found = []
    for node in subterms(conclusion):
        if isinstance(node, Relational) and node.rel_op[0] in "<>":
            if (chance := _chance_in(node.gts)) is not None:
                found.append((chance, node.lts, True))
            elif (chance := _chance_in(node.lts)) is not None:
                found.append((chance, node.gts, False))
    return found


def strength(level: Basic, at_least: bool) -> Basic:
    """How much a level asks for: nothing at 0. A probability inside it is taken at its largest."""
    inner = {node: S.One for node in subterms(level) if isinstance(node, Probability)}
    return level.xreplace(inner) if at_least else 1 - level.xreplace(inner)
