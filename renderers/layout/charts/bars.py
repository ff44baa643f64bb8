"""What upright bars and lying ones share: how thick they are, and what their labels say."""

from dataclasses import replace

from docgen.renderers.layout.charts.canvas import Canvas, Text
from docgen.renderers.layout.charts.plot import Mark, Plot, Trace
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.themes import ink_on

_FILLED, _GROUP_FILLED = 0.7, 0.78  # of a category's room
_THICKEST = 6  # ems


def bars_of(plot: Plot) -> list[Trace]:
    return [trace for trace in plot.traces if trace.form == "bar"]


def lanes(plot: Plot) -> int:
    """How many bars stand side by side in a category."""
    return 1 if plot.is_stacked else max(len(bars_of(plot)), 1)


def thickness(plot: Plot, slot: float, size: float) -> float:
    return min(slot * (_FILLED if lanes(plot) == 1 else _GROUP_FILLED) / lanes(plot), size * _THICKEST)


def offset(plot: Plot, trace: Trace) -> float:
    """From the middle of the category to the middle of the bar, in bars."""
    return 0 if plot.is_stacked else trace.series - (lanes(plot) - 1) / 2


def value_label(mark: Mark, plot: Plot, scale: float) -> Text:
    is_marked, colors = mark.category in plot.marked, plot.palette.colors
    color = colors.muted if plot.marked and not is_marked else colors.text
    return Text(mark.text, color, is_marked or mark.category in plot.chart.totals, scale)


def sum_label(mark: Mark, plot: Plot) -> Text:
    return value_label(mark, plot, 1)._replace(bold=True)


def with_headroom(sums: Trace, share: float) -> Trace:
    """For an axis, of which this share stays free for the totals."""
    return replace(sums, marks=tuple(replace(mark, end=mark.end / (1 - share)) for mark in sums.marks))


def points_forward(mark: Mark) -> bool:
    """Whether its label stands above it, or to its right."""
    return max(mark.start, mark.end) > 0 or min(mark.start, mark.end) >= 0


def fits_inside(mark: Mark, width: float, height: float, canvas: Canvas) -> bool:
    scale = canvas.choices.label_scale
    return (canvas.span(mark.text) + canvas.size * 0.3) * scale <= width and canvas.line * scale <= height


def label_inside(trace: Trace, mark: Mark, bar: Frame, canvas: Canvas) -> None:
    if mark.value and fits_inside(mark, bar.width, bar.height, canvas):
        text = Text(mark.text, ink_on(mark.color), scale=canvas.choices.label_scale)
        canvas.write(text, bar.x + bar.width / 2, bar.y + bar.height / 2, "center")
        canvas.choices.labels[trace.series, mark.category] = "inside"
