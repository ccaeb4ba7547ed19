"""Checks claims about matrices and random data, on draws. It never returns `proved`."""

from benign_sym.sample.claims import check_claims, replay
from benign_sym.sample.saved import rebuilt
from benign_sym.sample.truth import beside_truth

__all__ = ["beside_truth", "check_claims", "rebuilt", "replay"]
