"""Will overfitting be benign for this spectrum? The thesis's bounds beside simulated ridge."""

from benign_sym.exploration.result import Exploration, explore

__all__ = ["Exploration", "explore"]
