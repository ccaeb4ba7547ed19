"""Limits and rates, read from ladders of enormous n."""

from benign_sym.asymptotics.check import check_claims

__all__ = ["check_claims"]
