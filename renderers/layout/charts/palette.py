"""The colours of a chart: what the text is about stands out, and the rest steps back."""

from dataclasses import dataclass
from functools import cached_property

from docgen.renderers.book.blocks import Chart
from docgen.renderers.layout.callouts import callout_look
from docgen.renderers.themes import Colors, mix
from docgen.renderers.themes.palette import is_same_hue

# Shares of the paper in a colour.
_MUTED = 0.68
_GREYS = (0.6, 0.8, 0.48, 0.7, 0.87, 0.38)  # neighbours differ most
_PALED = 0.62
_PARTIAL = 0.5
_LEAST_HUE = 32  # of 255, between the channels


def is_partial(category: str) -> bool:
    """A period that has not ended."""
    return category.endswith("*")


def _is_grey(color: str) -> bool:
    return max(channels := bytes.fromhex(color)) - min(channels) < _LEAST_HUE


@dataclass(frozen=True)
class Palette:
    chart: Chart
    colors: Colors
    is_live: bool = False
    """Whether its values may change, while its colours cannot."""

    def grey(self, rank: int) -> str:
        return mix(self.colors.text, self.colors.paper, _GREYS[rank % len(_GREYS)])

    def standing_out(self, rank: int) -> str:
        return self.colors.of_series(rank) if rank else self.colors.accent

    def of_series(self, index: int) -> str:
        marked = sorted(self.chart.marked_series)
        if not marked and self.chart.kind == "combo" and index == len(self.chart.series) - 1:
            # A grey line would be lost on the bars.
            return self.colors.of_series(index + _is_grey(self.colors.of_series(index)))
        if self.tells_signs:  # a red theme would draw gains like losses
            unlike = (color for color in (self.colors.accent, *self.colors.chart) if not is_same_hue(color, self.fall))
            return next(unlike, self.rise)
        if not marked:
            return self.colors.accent if self._has_one_colour else self.colors.of_series(index)
        if index in marked:
            return self.standing_out(marked.index(index))
        return self.grey(index - sum(other < index for other in marked))

    def of_point(self, color: str, category: int) -> str:
        """Several series, and rises and falls, keep their hues and only pale."""
        if self.chart.marked_categories and category not in self.chart.marked_categories:
            grey = mix(self.colors.text, self.colors.paper, _MUTED)
            color = grey if self._has_one_colour and not self.tells_signs else mix(color, self.colors.paper, _PALED)
        return mix(color, self.colors.paper, _PARTIAL) if is_partial(self.chart.categories[category]) else color

    @cached_property
    def tells_signs(self) -> bool:
        """Whether bars below zero have a colour of their own: one series, with both gains and losses."""
        values = [value or 0 for value in self.chart.series[0].values]
        is_one_series = self.chart.kind in ("bar", "horizontal_bar") and len(self.chart.series) == 1
        return is_one_series and not self.is_live and min(values) < 0 < max(values)

    @property
    def rise(self) -> str:
        return mix(callout_look("tip", self.colors).accent, self.colors.paper, 0.12)

    @property
    def fall(self) -> str:
        return mix(self.colors.error, self.colors.paper, 0.18)

    @property
    def total(self) -> str:
        return self.colors.accent if self.chart.marked_categories & self.chart.totals else self.colors.muted

    @property
    def _has_one_colour(self) -> bool:
        """Whether colour is free to say which categories matter."""
        chart = self.chart
        plotted = len(chart.series) - (chart.kind == "scatter" and not chart.xs)
        return bool(chart.marked_categories) and plotted == 1 and chart.kind != "waterfall"
