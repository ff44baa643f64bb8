"""An axis of values: its round ticks, and their labels."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from docgen.renderers.layout.charts.plot import Trace
from docgen.text.formats import Figures, decimals_of, with_minus

_LEAST_SPAN = 1e-9  # of the values; floats cannot count in finer steps
_FINEST_STEP = 1e-12
_COST_OF_A_STEP = 0.1  # an axis gets one more only if the data then fill that much more of the other


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float

    @classmethod
    def of(cls, traces: Iterable[Trace], most_steps: int = 6) -> "Scale":
        low, high = extent(traces)
        for step in _round_steps((high - low) / most_steps):
            first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
            if last - first <= most_steps:
                break
        return cls(_tidy(first * step), _tidy(max(last, first + 1) * step), step)

    @classmethod
    def with_room(cls, traces: Iterable[Trace], before: float, after: float) -> "Scale":
        """For an axis that is not shown: these shares of its length stay free for labels."""
        low, high = extent(traces)
        span = (high - low) / max(1 - before - after, 0.1)
        return cls(low - span * before, high + span * after, span)

    def paired(self, trace: Trace) -> tuple["Scale", "Scale"]:
        """This one and a second, with their ticks and their zeros level. It grows if that squeezes the second less."""
        low, high = extent([trace])
        low, high, steps = min(low, 0), max(high, 0), len(self.ticks) - 1
        pairs = []
        for below, above in product(range(3), repeat=2):
            first, count = round(self.low / self.step) - below, steps + below + above
            if (low < 0 and first == 0) or (high > 0 and first + count == 0):
                continue
            least = max(low / first if first else 0, high / (first + count) if first + count else 0)
            step = next(_round_steps(least * (1 - 1e-9)))
            filled = min(steps / count, (high - low) / (step * count))
            scales = [Scale(_tidy(first * unit), _tidy((first + count) * unit), unit) for unit in (self.step, step)]
            pairs.append((filled - _COST_OF_A_STEP * (below + above), scales))
        one, other = max(pairs, key=lambda pair: pair[0])[1]
        return one, other

    @property
    def ticks(self) -> list[float]:
        first = round(self.low / self.step)
        return [_tidy((first + index) * self.step) for index in range(round((self.high - self.low) / self.step) + 1)]

    @property
    def largest(self) -> float:
        return max(-self.low, self.high)

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def labels(self, figures: Figures) -> list[str]:
        """Each is exact. A compact one has the unit of its own size, and so only the decimals that it needs."""
        return [
            with_minus(exact(figures, tick, self.step if figures.divisor(self.largest) == 1 else tick).text(tick))
            for tick in self.ticks
        ]


def exact(figures: Figures, size: float, step: float) -> Figures:
    """With the decimals that show multiples of `step`, in the unit of `size`."""
    shown = step * 100 if figures.format.style == "percent" else step / figures.divisor(size)
    decimals = min(decimals_of(shown), 12)
    if decimals == 1 and figures.format.style == "currency" and figures.divisor(size) == 1:
        decimals = 2
    return replace(figures, format=figures.format.model_copy(update={"decimals": decimals}), decimals=decimals)


def extent(traces: Iterable[Trace]) -> tuple[float, float]:
    """Bars and areas stand on zero. Lines and dots leave it out if that would flatten them."""
    traces = list(traces)
    ends = [mark.end for trace in traces for mark in trace.marks]
    low, high = min(ends, default=0), max(ends, default=0)
    is_far = low > high / 2 > 0 or high < low / 2 < 0
    floats = all(trace.form in ("line", "dot") for trace in traces)
    if not (floats and is_far and high - low > abs(high) * _LEAST_SPAN):
        low, high = min(low, 0), max(high, 0)
    return (low, high) if high - low > _FINEST_STEP else (0, 1)


def _round_steps(least: float) -> Iterator[float]:
    exponent = math.floor(math.log10(least))
    while True:
        steps = (float(f"{factor}e{exponent}") for factor in (1, 2, 2.5, 5))
        # Counts have no ticks at 2.5 and 7.5.
        yield from (step for step in steps if step >= least and step != 2.5)
        exponent += 1


def _tidy(value: float) -> float:
    return float(f"{value:.13g}")
