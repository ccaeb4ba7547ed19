"""Hypothesis strategies. They build what is asked for, and never filter."""

from typing import Any

import numpy as np
from sympy import IndexedBase

from benign_sym.data.spectrum import Spectrum
from benign_sym.errors import InputError
from benign_sym.evaluate import Point
from benign_sym.language.load import load
from benign_sym.language.statement import Statement
from benign_sym.language.terms import is_plain, sequences_of
from benign_sym.search.admissible import Admissible, Seed

try:
    from hypothesis import strategies as st
except ImportError:
    raise ImportError(
        'strategies need Hypothesis: install the "fuzz" extra of benign-sym'
    ) from None

_ANCHORS = 12


@st.composite
def spectra(draw: Any, max_blocks: int = 4, max_p: int = 10**12, decades: float = 12) -> Spectrum:
    """Spectra of at most `max_p` eigenvalues, each within `decades` powers of ten of 1."""
    if min(max_blocks, max_p) < 1 or not 0 <= decades <= 100:
        raise InputError("spectra needs max_blocks >= 1, max_p >= 1 and decades from 0 to 100")
    blocks = draw(st.integers(1, min(max_blocks, max_p)))
    largest = max_p // blocks
    counts = st.floats(0, 1).map(lambda x: min(round(largest**x), largest))
    values = st.floats(-decades, decades).map(lambda x: 10.0**x)
    return Spectrum([draw(values) for _ in range(blocks)], [draw(counts) for _ in range(blocks)])


def points(statement: Statement | str, claim: str | None = None) -> st.SearchStrategy[Point]:
    """Exact points that meet a statement's hypotheses, and those of one claim if it is named.

    Hypotheses about drawn data or limits are left out. A constant is one more positive variable.
    """
    statement = load(statement)
    if claim is not None and claim not in statement.claims:
        raise InputError(f"{statement.id} has no claim {claim!r}; it has {list(statement.claims)}")
    cases = [x.hypotheses for x in statement.parts(claim)] if claim else [statement.assumptions]
    entries = (IndexedBase(label)[1] for label in sequences_of(*statement.relations))
    also = [*statement.scalars, *entries, *filter(is_plain, statement.relations)]
    strategies = []
    for hypotheses in dict.fromkeys(cases):
        positive = (constant > 0 for constant in statement.constants)
        space = Admissible([*filter(is_plain, hypotheses), *positive], also)
        strategies += [_near(space, seed) for seed in space.seeds(_ANCHORS, seed=0)]
    if not strategies:
        raise InputError(
            f"the search found no point that meets the hypotheses of {statement.id}, so there is "
            "nothing to draw; they may contradict each other, or allow no rational point"
        )
    return st.one_of(strategies)


def _near(space: Admissible, anchor: Seed) -> st.SearchStrategy[Point]:
    """Any genes, pulled towards those of a known point for as long as they miss the hypotheses."""

    def decoded(drawn: bytes) -> Point:
        genes = (anchor.genes + np.frombuffer(drawn, np.uint8) / 256) % 1
        tries = (anchor.genes + share * (genes - anchor.genes) for share in (1, 0.3, 0.03))
        return next(filter(None, (space.point_at(anchor, each) for each in tries)), anchor.point)

    size = len(anchor.genes)
    return st.binary(min_size=size, max_size=size).map(decoded)
