"""A shared budget for many certified evaluations, whose costs differ a thousandfold."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Allowance:
    """While it is `in_force`, each step draws on it. Once it is spent, ranges are Unknown."""

    def __init__(self, steps: float) -> None:
        self.left = steps

    @contextmanager
    def in_force(self) -> Iterator["Allowance"]:
        token = CURRENT.set(self)
        try:
            yield self
        finally:
            CURRENT.reset(token)


CURRENT: ContextVar[Allowance | None] = ContextVar("allowance", default=None)
