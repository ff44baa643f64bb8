"""All that is decided about a native chart before its XML is written."""

from dataclasses import dataclass
from typing import NamedTuple

from docgen.renderers.book.blocks import Chart
from docgen.renderers.layout.charts import choose_layout
from docgen.renderers.layout.charts.canvas import Choices
from docgen.renderers.layout.charts.plot import Plot, Trace, plot_of
from docgen.renderers.layout.drawing import Surface
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.office.chart.markup import Look
from docgen.renderers.themes import Theme

MARGIN = 0.8
"""In ems: what Office leaves free at each edge."""
_TITLE = 3.2  # ems


class Room(NamedTuple):
    width: float
    height: float
    size: float
    """Of the type."""
    fills: bool = False
    """Whether the chart takes all of the height, or only what it needs."""


@dataclass(frozen=True, kw_only=True)
class Design:
    plot: Plot
    choices: Choices
    look: Look
    width: float
    height: float
    top: float
    """Where the drawing would start, below the title."""
    is_live: bool
    """Whether it stands in a spreadsheet, where it has a title and its values may change."""

    @property
    def has_fixed_axes(self) -> bool:
        """Office chooses the ends of an axis, so that edited values stay in view, unless a label depends on them."""
        plot, choices = self.plot, self.choices
        has_labels_below = not choices.shows_values and any(m.end < 0 for trace in plot.traces for m in trace.marks)
        needs_them = plot.chart.kind in ("waterfall", "combo", "scatter") or self.names_ends or bool(choices.lifts)
        return not self.is_live and (needs_them or has_labels_below or choices.lies_down)

    @property
    def sums(self) -> Trace | None:
        """Those of lying stacks stand on unseen bars, for which an axis that is not fixed would double in length."""
        return self.plot.sums if self.choices.shows_sums and not (self.is_live and self.choices.lies_down) else None

    @property
    def names_ends(self) -> bool:
        """An area has no end to name, and a name that was moved clear of another is lost once the values change."""
        offsets = self.choices.end_names.values()
        return bool(offsets) and not self.plot.is_stacked and not (self.is_live and max(map(abs, offsets)) > 1)


def design_of(chart: Chart, theme: Theme, room: Room, *, themed: bool, is_live: bool = False) -> Design:
    margin = room.size * MARGIN
    top = margin + room.size * _TITLE * bool(is_live and chart.description)
    surface = Surface(
        theme=theme,
        typesetter=Typesetter(chart.language, theme.fonts.code.pdf, kerned=False),
        size=room.size,
        width=max(room.width - 2 * margin, room.size * 8),
        height=room.height - top - margin,
    )
    plot = plot_of(chart, theme.colors, in_thousands=True, is_live=is_live)
    choices = choose_layout(plot, surface, fills=room.fills)
    look = Look(theme, choices.size, themed)
    height = choices.height + top + margin
    return Design(plot=plot, choices=choices, look=look, width=room.width, height=height, top=top, is_live=is_live)
