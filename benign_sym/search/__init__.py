"""Searches over points: for counterexamples, for extremes, and for any that are admissible."""

from benign_sym.search.admissible import admissible_points
from benign_sym.search.hunt import Hunt

__all__ = ["Hunt", "admissible_points"]
