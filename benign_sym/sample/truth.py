"""Puts the two sides of a spectral bound beside the exact quantity that they are about."""

import math
from contextlib import suppress

import numpy as np
from flint import arb, ctx
from sympy.core.relational import Relational

from benign_sym.evaluate import Undefined, Unknown, value
from benign_sym.language.display import text
from benign_sym.language.statement import Part, Statement
from benign_sym.results import Settings
from benign_sym.sample import recheck
from benign_sym.sample.draws.certified import Exactly
from benign_sym.sample.draws.terms import Misfit, Unreachable, term
from benign_sym.sample.trial import Trial

_BITS = 256


def beside_truth(statement: Statement, claim: str, settings: Settings) -> list[str]:
    """For each side of each inequality of the claim, the range of truth / side on drawn data."""
    parts = [part for part in statement.parts(claim) if isinstance(part.conclusion, Relational)]
    if statement.truth is None or statement.constants:
        return []
    with np.errstate(all="ignore"):
        return [note for part in parts for note in _compared(statement, part, settings)]


def _compared(statement: Statement, part: Part, settings: Settings) -> list[str]:
    sides, truth = part.conclusion.args, statement.truth
    together = Part(part.hypotheses, truth >= sum(abs(side) for side in sides))
    trial = Trial(statement, together, settings)
    sites = trial.sites({})
    ratios: list[list[float]] = [[], []]
    start = trial.start(sites, math.ceil(24 * settings.effort), tiny=0)
    for turn, site in enumerate(start):
        reading = trial.read(sites, site, 1, turn=turn)
        with ctx.workprec(_BITS), suppress(Undefined, Unknown, Misfit, Unreachable):
            if reading.scope is None:
                continue
            point, draw, reduced = recheck.instance(
                sites, reading, reading.scope, [term(truth)], (0, 0)
            )
            exact = arb(Exactly.on(point, draw, trial.cuts, reduced)(term(truth)))
            for side, found in zip(sides, ratios, strict=True):
                ratio = exact / value(side, point, _BITS)
                if value(side, point) > 0 and ratio.rel_accuracy_bits() > 50:
                    found.append(float(ratio))
    if not any(ratios):
        return [f"no point small enough to draw data at was found, so {text(truth)} is not shown"]
    return [
        f"true {text(truth)} / {name} side: {min(found):.3g} to {max(found):.3g}, median "
        f"{np.median(found):.3g}, over {len(found)} draws solved in {_BITS}-bit balls"
        for name, found in zip(("left", "right"), ratios, strict=True)
        if found
    ]
