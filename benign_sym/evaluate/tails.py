"""The tail of an infinite sum, by comparison with i^e (ln i)^l."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from flint import arb, fmpq
from sympy import Symbol

from benign_sym.evaluate import balls
from benign_sym.evaluate.balls import Undefined, Unknown
from benign_sym.evaluate.exact import Exact
from benign_sym.evaluate.walk import RANGES, Step

_FAST = fmpq(-40)  # the power that stands in for exponential decay
_ZERO = fmpq(0)


@dataclass(frozen=True)
class Rate:
    """At every i from the start on, the value lies in factor * i^power * (ln i)^logs."""

    factor: arb
    power: fmpq = _ZERO
    logs: fmpq = _ZERO

    @property
    def order(self) -> tuple[Any, Any]:
        return self.power, self.logs

    def __neg__(self) -> "Rate":
        return Rate(-self.factor, *self.order)


def _rate(x: Any) -> Rate:
    return x if isinstance(x, Rate) else Rate(arb(x))


class Tail(Exact):
    """A body at all i >= start, for a start of at least 3."""

    def __init__(self, parent: Exact, index: Symbol, start: int) -> None:
        super().__init__(parent.context, parent, index, Rate(arb(1), fmpq(1)))
        self.start = arb(start)

    def enclosed_sum(self, body: Step) -> arb:
        rate = _rate(self(body))
        if rate.factor == 0:
            return rate.factor
        if rate.order >= (-1, -1):
            if rate.factor > 0 or rate.factor < 0:
                raise Undefined("an infinite sum diverges")
            raise Unknown
        excess, logs, log_start = arb(-1 - rate.power), arb(rate.logs + 1), self.start.log()
        if rate.power == -1:
            integral = -(log_start**logs) / logs
        else:
            integral = (excess * log_start).gamma_upper(logs) / excess**logs
        return balls.finite(rate.factor * (integral + self._vanishing(*rate.order)))

    def _vanishing(self, power: fmpq, logs: fmpq) -> arb:
        """The range of i^power (ln i)^logs, which must be falling from the start on."""
        if power == logs == 0:
            return arb(1)
        if power <= 0 and self.start.log() * power + logs < 0:
            return (self.start ** arb(power) * self.start.log() ** arb(logs)).union(0)
        raise Unknown

    def _against(self, top: tuple[fmpq, fmpq], x: Rate) -> arb:
        return x.factor * self._vanishing(x.power - top[0], x.logs - top[1])

    def evaluate(self, step: Step) -> Any:
        if step.op in ("entry", *RANGES):
            raise Unknown
        return super().evaluate(step)

    def add(self, *values: Any) -> Rate:
        rates = [rate for rate in map(_rate, values) if not rate.factor.is_zero()] or [_rate(0)]
        top = max(rate.order for rate in rates)
        return Rate(sum((self._against(top, rate) for rate in rates), arb(0)), *top)

    def multiply(self, *values: Any) -> Rate:
        def times(a: Rate, b: Rate) -> Rate:
            return Rate(a.factor * b.factor, a.power + b.power, a.logs + b.logs)

        return reduce(times, map(_rate, values))

    def radicand(self, x: Any) -> Any:
        if _rate(x).factor >= 0:
            return x
        raise Unknown

    def power(self, base: Any, exponent: Any) -> Rate:
        if not isinstance(exponent, fmpq):
            return self.exp(self.multiply(self.log(base), exponent))
        rate = _rate(base)
        factor = arb(balls.power(rate.factor, exponent))
        return Rate(factor, rate.power * exponent, rate.logs * exponent)

    def maximum(self, *values: Any) -> Any:
        def larger(a: Any, b: Any) -> Any:
            return a if balls.compare(">=", self.add(a, -b).factor) else b

        return reduce(larger, values)

    def floor(self, x: Any) -> Rate:
        return self.add(x, arb(-1).union(0))

    def log(self, x: Any) -> Rate:
        rate = _rate(x)
        if not (rate.factor > 0 and rate.logs == 0):
            raise Unknown
        return self.add(rate.factor.log(), Rate(arb(rate.power), _ZERO, fmpq(1)))

    def exp(self, x: Any) -> Rate:
        rate = _rate(x)
        if rate.order <= (0, 0):
            return Rate(self._against((_ZERO, _ZERO), rate).exp())
        # exp(-a i^e) / i^_FAST falls once a e i^e passes -_FAST.
        exponent = rate.factor.upper() * self.start ** arb(rate.power)
        if rate.power > 0 and rate.logs >= 0 and exponent * rate.power < _FAST:
            return Rate((exponent.exp() / self.start ** arb(_FAST)).union(0), _FAST)
        raise Unknown
