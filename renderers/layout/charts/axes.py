"""The grid of a plot, and the labels of its values."""

from collections.abc import Sequence
from typing import Literal

from docgen.renderers.layout.charts.canvas import Canvas, Text
from docgen.renderers.layout.charts.plot import Trace
from docgen.renderers.layout.charts.scale import Scale

_GAP = 0.6  # ems between a label and the plot
_WIDEST = 0.22  # of the chart


def side_labels(scale: Scale, trace: Trace, canvas: Canvas) -> list[str]:
    return [canvas.shortened(label, canvas.width * _WIDEST) for label in scale.labels(trace.figures)]


def side_width(scale: Scale, trace: Trace, canvas: Canvas) -> float:
    return canvas.widest(side_labels(scale, trace, canvas)) + canvas.size * _GAP


def draw_side(scale: Scale, trace: Trace, canvas: Canvas, side: Literal["left", "right"], color: str) -> None:
    """The left one brings the grid."""
    x, top, width, height = canvas.choices.frame
    for tick, label in zip(scale.ticks, side_labels(scale, trace, canvas), strict=True):
        y = top + height * (1 - scale.share(tick))
        if side == "left":
            canvas.rule([(x, y), (x + width, y)], canvas.colors.rule)
            canvas.write(Text(label, color), x - canvas.size * _GAP, y, "right")
        else:
            canvas.write(Text(label, color), x + width + canvas.size * _GAP, y, "left")


def scale_along(traces: Sequence[Trace], canvas: Canvas, width: float) -> Scale:
    """With as many ticks as have room for their labels side by side."""
    for most_steps in (8, 6, 4, 3, 2):
        scale = Scale.of(traces, most_steps)
        if (canvas.widest(scale.labels(traces[0].figures)) + canvas.size * 2) * len(scale.ticks) <= width:
            break
    return scale


def draw_foot(scale: Scale, labels: Sequence[str], canvas: Canvas) -> None:
    left, top, width, height = canvas.choices.frame
    y = top + height + canvas.size * _GAP + canvas.line / 2
    for tick, label in zip(scale.ticks, labels, strict=True):
        x, text = left + width * scale.share(tick), Text(label, canvas.colors.muted)
        canvas.rule([(x, top), (x, top + height)], canvas.colors.rule)
        if canvas.is_free(canvas.frame_of(text, x, y, "center"), of_marks=False):
            canvas.write(text, x, y, "center")


def foot_height(canvas: Canvas) -> float:
    return canvas.size * _GAP + canvas.line
