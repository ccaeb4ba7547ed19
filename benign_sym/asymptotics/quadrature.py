"""Long and infinite sums of a smooth term, to about four digits, with an estimate of the error.

A range may hold 2^(2^64) terms. So the sum becomes an integral, and on each panel the integrand is
taken to be geometric, a power of x, or a power of log x over x, whichever fits best. Those three
cost one panel each. The error is an estimate, and no enclosure.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from flint import arb, ctx

from benign_sym.evaluate import Unknown

Term = Callable[[arb], arb]
_TOLERANCE = arb(2) ** -14
_PANELS = 400
_HEAD = 8  # terms that are added one by one


class Sample:
    """The term at x. `scales` has, for x, log x and log log x, that and the log of the density."""

    def __init__(self, term: Term, x: arb) -> None:
        self.u = x.log()
        self.value = term(x)
        self.density = self.value * x
        self.sign = (self.value > 0) - (self.value < 0)
        if self.sign:
            self.noise = self.value.rad() / abs(self.value.mid())
            level, v = abs(self.value.mid()).log(), self.u.log()
            self.scales = ((x, level), (self.u, level + self.u), (v, level + self.u + v))


class Panel(NamedTuple):
    samples: tuple[Sample, Sample, Sample]
    mass: arb
    error: arb  # what splitting the panel would reduce


def long_sum(term: Term, first: arb, count: arb) -> arb:
    """The sum of `count` terms from `first`. Either may be inexact, and `count` may be infinite."""
    if not first >= 1:
        return long_sum(lambda x: term(x + first - 1), arb(1), count)
    start, length = first.mid(), count.mid()
    if not count > 5:
        raise Unknown
    if length < start * arb(2) ** (64 - ctx.prec):
        return count * term(first.union(first + count))
    head = _HEAD if count > _HEAD + 3 else 2
    left = [term(start + step) for step in range(head + 2)]
    total = sum(left[:head]) + _edge(left[-4:]) + left[0] * arb(0, first.rad())
    low = Sample(term, (start + head - 0.5).mid())
    if not count.is_finite():
        far = arb(2) ** (ctx.prec // 2)
        if not low.u < far / 8:
            raise Unknown
        ends = [Sample(term, (far / part).exp().mid()) for part in (4, 2, 1)]
        return _integral(term, low, ends[2], total + _beyond(ends))
    end = start + length
    right = [term(end - step) for step in (4, 3, 2, 1)]
    total += sum(right[2:]) - _edge(right) + right[3] * arb(0, first.rad() + count.rad())
    return _integral(term, low, Sample(term, (end - 2.5).mid()), total)


def _edge(terms: list[arb]) -> arb:
    """The Euler-Maclaurin correction in the middle of four terms."""
    third = terms[3] - 3 * terms[2] + 3 * terms[1] - terms[0]
    return (terms[2] - terms[1]) / 24 - third * 17 / 5760 + arb(0, abs(third).upper() / 500)


def _integral(term: Term, low: Sample, high: Sample, rest: arb) -> arb:
    whole = _panel(term, low, high)
    panels = [_doubting(whole, whole.mass)]
    while True:
        allowed = _TOLERANCE * (abs(rest.mid()) + sum(abs(panel.mass.mid()) for panel in panels))
        error = sum((panel.error for panel in panels), arb(0))
        if error <= allowed or len(panels) > _PANELS:
            return rest + sum(panel.mass for panel in panels) + arb(0, error.upper())
        share, coarse, panels = (allowed / len(panels) / 2).mid(), panels, []
        for panel in coarse:
            panels += [panel] if panel.error <= share else _halves(term, panel)


def _halves(term: Term, panel: Panel) -> list[Panel]:
    halves = [_panel(term, *ends) for ends in pairwise(panel.samples)]
    change = panel.mass.mid() - sum(half.mass.mid() for half in halves)
    return [_doubting(half, change / 4) for half in halves]


def _doubting(panel: Panel, change: arb) -> Panel:
    """Three samples can fit by chance: unless they fit perfectly, a split must bear them out."""
    if panel.error <= abs(panel.mass) * 1e-7:
        return panel
    return panel._replace(error=panel.error.max(abs(change).min(abs(panel.mass))).upper())


def _panel(term: Term, low: Sample, high: Sample) -> Panel:
    width = high.u - low.u
    u = (low.u * high.u).sqrt() if high.u > 4 * low.u else low.u + width / 2
    samples = (low, middle := Sample(term, u.exp().mid()), high)
    # Where nothing fits, a hump may lie between the samples: allow for slopes of several powers.
    tallest = max(abs(sample.density).upper() for sample in samples)
    hump = (2 * width).exp() if all(sample.sign for sample in samples) else 1
    most = (width * tallest * hump).upper()
    if not 0 != low.sign == middle.sign == high.sign:
        simpson = width * (low.density + 4 * middle.density + high.density) / 6
        if width < 1:
            return Panel(samples, simpson, abs((simpson - width * middle.density).mid()))
        return Panel(samples, arb(0), most)
    bend, scale = _fit(samples)
    if not bend < 1:
        return Panel(samples, arb(0), most)
    a, b, c = (sample.scales[scale] for sample in samples)
    mass, rise = _mass(a, b) + _mass(b, c), c[1] - a[1]
    span, split = width if scale == 0 else c[0] - a[0], (b[0] - a[0]) / (c[0] - a[0])
    roughness = ((span * span + rise * rise) / 20 + bend).min(arb(1))
    if roughness < 1:  # the error of a fit grows as the cube of its width, so it can be removed
        kept = split**3 + (1 - split) ** 3
        mass += (mass - _mass(a, c)) * kept / (1 - kept)
    noise = max(sample.noise.upper() for sample in samples)
    return Panel(samples, low.sign * mass * arb(1, noise), (mass * bend * roughness).upper())


def _fit(samples: tuple[Sample, ...]) -> tuple[arb, int]:
    """How far the log of the density is from a line, on the scale where that is least."""
    bends = []
    for scale in range(3):
        (t0, g0), (t1, g1), (t2, g2) = (sample.scales[scale] for sample in samples)
        split = (t1 - t0) / (t2 - t0)
        bend = abs(g1 - g0 - split * (g2 - g0)) / (4 * split * (1 - split))
        bends.append((bend.upper() if bend.is_finite() else arb("inf"), scale))
    return min(bends)


def _mass(low: tuple[arb, arb], high: tuple[arb, arb]) -> arb:
    """The integral of a density whose log is linear between two points."""
    drop = abs(high[1] - low[1])
    shape = -(-drop).expm1() / drop if drop > 1e-9 else 1 - drop / 2
    return (high[0] - low[0]) * high[1].max(low[1]).exp() * shape


def _beyond(ends: list[Sample]) -> arb:
    """The integral from the last sample to infinity, if the term goes on as it ends."""
    last = ends[2]
    if not all(sample.sign for sample in ends):
        return arb(0, abs(last.density * last.u).upper())
    bend, scale = _fit(tuple(ends))
    (t1, g1), (t2, g2) = (sample.scales[scale] for sample in ends[1:])
    drop = g1 - g2 + arb(0, (ends[1].noise + last.noise).upper())
    if not drop > 0:
        raise Unknown("an infinite sum does not seem to converge")
    return last.sign * g2.exp() * (t2 - t1) / drop * arb(1, (8 * bend / drop).min(arb(1)).upper())
