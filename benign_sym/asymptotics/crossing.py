"""The first position of an enormous range at which a condition holds, such as k*.

Probes go up from the start until one meets the condition, and then close in on the crossing. This
takes the condition to change only once between two probes.
"""

from bisect import insort
from collections.abc import Callable
from contextlib import suppress
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

from flint import arb, ctx, fmpq

from benign_sym.evaluate import Unknown, balls
from benign_sym.evaluate.balls import Number

_PROBES = 200


class Probe(NamedTuple):
    u: arb  # the log of the position
    position: Number  # counted from 1
    truth: bool | None
    margin: arb  # log-like, and positive where the condition holds
    miss: arb  # the size of the margin


Test = Callable[[Number], tuple[bool | None, arb]]


def first_position(test: Test, count: Number) -> Number:
    """The least of 1..count that passes the test, or a ball around it."""
    probes = [_probe(test, fmpq(1))]
    end = arb(count).log().mid() if arb(count).is_finite() else arb(2) ** (ctx.prec // 2 - 8)
    if probes[0].truth is None and not probes[0].margin.is_finite():
        raise Unknown
    if probes[0].truth:
        return fmpq(1)
    for turn in range(_PROBES):
        high = next((probe for probe in probes if probe.truth), None)
        if high is None:
            position = _position(_explore(probes, end), count)
        else:
            low = [p for p in probes if p.truth is False and p.u < high.u][-1:] or probes[:1]
            closer = _close_in(probes, low[0], high, turn)
            if closer is None:
                start = low[0].position + (low[0].truth is False)
                return start if start == high.position else arb(start).union(arb(high.position))
            position = closer
        if any(position == probe.position for probe in probes):
            break
        insort(probes, _probe(test, position), key=lambda probe: probe.u)
    raise Unknown("no index was found that meets the condition of First")


def _probe(test: Test, position: Number) -> Probe:
    u = arb(position).log().mid()
    with suppress(Unknown):
        truth, margin = test(position)
        return Probe(u, position, truth, margin, abs(margin.mid()))
    return Probe(u, position, None, arb("-inf"), arb("inf"))


def _position(u: arb, count: Number = None) -> Number:
    """An integer while the precision can tell integers apart."""
    x = u.exp().mid()
    if count is not None and not x < count:
        return count
    return balls.floor((x + 0.5).mid()) if u < (ctx.prec - 32) * 0.69 else x


def _explore(probes: list[Probe], end: arb) -> arb:
    """Where to look while no probe has passed: onwards, and at the end around the best one."""
    last = probes[-1]
    if last.u < end - 1e-9:
        leap = last.u * last.u + 0.7
        aim = _secant(probes[-2], last, _slack(last) + 0.1) if len(probes) > 1 else leap
        step = (last.position + 1 if last.u < 9 else last.u.exp() * 1.001) + arb(0)
        return (aim.max(step.log()) if last.u < aim < leap else leap).min(end).mid()
    low, high = max(pairwise(probes), key=lambda pair: (pair[1].u - pair[0].u).mid())
    if high.u - low.u > end / 7:
        return ((low.u + high.u) / 2).mid()
    best = max(range(len(probes)), key=lambda place: probes[place].margin.mid())
    before, peak, after = (probes[min(max(best + s, 0), len(probes) - 1)] for s in (-1, 0, 1))
    if all(abs(peak.margin - side.margin) < abs(peak.margin) / 100 for side in (before, after)):
        return peak.u
    return _between(before, peak) if peak.u - before.u > after.u - peak.u else _between(peak, after)


def _close_in(probes: list[Probe], low: Probe, high: Probe, turn: int) -> Number | None:
    """The next position between a failure and a pass; None once they are as good as equal."""
    a, b = nsmallest(2, probes, key=lambda probe: probe.miss)
    slack = _slack(a)
    far = max(low, high, key=lambda probe: probe.miss)
    if far.miss < 4 * slack:
        return None
    passes = [probe for probe in probes if probe.truth]
    if turn % 2 and len(passes) > 1:  # the margin may be flat on the side that fails
        a, b = passes[:2]
    aim = _secant(a, b, slack if far is high else -slack)
    tried = [probe.position for probe in probes if probe.truth is None]
    for u in ([aim] if low.u < aim < high.u and turn % 4 else []) + [_between(low, high)]:
        guess = _position(u)
        for position in (guess, guess + 1, guess - 1):
            if low.position < position < high.position and not any(position == x for x in tried):
                return position
    return None


def _slack(probe: Probe) -> arb:
    """A margin that is small, and still has a certain sign."""
    return 2 * probe.margin.rad() + 1e-6


def _secant(a: Probe, b: Probe, margin: arb) -> arb:
    rise = b.margin.mid() - a.margin.mid()
    return (b.u + (margin.mid() - b.margin.mid()) * (b.u - a.u) / rise).mid()


def _between(low: Probe, high: Probe) -> arb:
    wide = high.u > 4 * (low.u + 1)
    return (((low.u + 1) * high.u).sqrt() if wide else (low.u + high.u) / 2).mid()
