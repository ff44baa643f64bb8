"""The names of the series: in a legend above the plot, or at the ends of their lines."""

from collections.abc import Callable

from docgen.renderers.layout.charts.canvas import Canvas, Text, spread
from docgen.renderers.layout.charts.plot import Plot, Trace
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.themes import Colors, mix
from docgen.renderers.themes.colors import legible_on

_WIDEST_END_NAME = 0.26  # of the chart
_MOST_END_NAMES = 12
_END_GAP = 1.1  # ems


def legible(color: str, colors: Colors) -> str:
    """The colour of a line, drawn towards that of the text far enough to be read."""
    return legible_on(colors.paper, mix(color, colors.text, 0.15))


def name_color(trace: Trace, plot: Plot) -> str:
    colors = plot.palette.colors
    return colors.muted if plot.chart.marked_series and not _is_marked(trace, plot) else legible(trace.color, colors)


def draw_legend(plot: Plot, canvas: Canvas) -> float:
    """Returns the height that it takes."""
    if not plot.needs_names:
        return 0
    canvas.choices.has_legend = True
    size, x, y = canvas.size, 0.0, canvas.line / 2
    for trace in plot.traces:
        key = size * (1.5 if trace.form == "line" else 0.8)
        name = canvas.shortened(trace.name, canvas.width - key - size)
        width = key + size * 0.45 + canvas.span(name)
        if x and x + width > canvas.width:
            x, y = 0, y + canvas.line * 1.2
        if trace.form == "line":
            canvas.stroke([(x, y), (x + key, y)], trace.color, size * 0.22)
        else:
            canvas.bar(Frame(x, y - key / 2, key, key), trace.color)
        canvas.write(Text(name, canvas.colors.text), x + key + size * 0.45, y, "left")
        x += width + size * 1.5
    return y + canvas.line * 1.1


def room_for_end_names(plot: Plot, canvas: Canvas) -> float:
    """Nothing, unless every line reaches the right edge and has a name that fits there."""
    last = len(plot.categories) - 1
    reach = all(trace.form != "bar" and trace.marks and trace.marks[-1].category == last for trace in plot.traces)
    most = min(_MOST_END_NAMES, canvas.plot_height(canvas.line * 5) / canvas.line)
    if not (plot.needs_names and reach and 1 < len(plot.traces) <= most):
        return 0
    widest = max(canvas.span(trace.name[:100], _is_marked(trace, plot)) for trace in plot.traces)
    return widest + canvas.size * _END_GAP if widest <= canvas.width * _WIDEST_END_NAME else 0


def draw_end_names(plot: Plot, canvas: Canvas, x: float, y_of: Callable[[float], float]) -> None:
    """A name that had to move has a leader to its line. That of an area stands beside its middle."""
    ends, frame = [trace.marks[-1] for trace in plot.traces], canvas.choices.frame
    wanted = [y_of((end.start + end.end) / 2 if plot.is_stacked else end.end) for end in ends]
    placed = spread(wanted, canvas.line, frame.y - canvas.line / 2, frame.y + frame.height + canvas.size * 0.3)
    for trace, end, near, y in zip(plot.traces, ends, wanted, placed, strict=True):
        if abs(y - near) > canvas.size * 0.4:
            canvas.rule([(x + canvas.size * 0.4, near), (x + canvas.size * (_END_GAP - 0.15), y)], trace.color)
        name = Text(trace.name, name_color(trace, plot), _is_marked(trace, plot))
        canvas.write(name, x + canvas.size * _END_GAP, y, "left", backed=True)
        canvas.choices.end_names[trace.series] = y - y_of(end.end)


def _is_marked(trace: Trace, plot: Plot) -> bool:
    return trace.series in plot.chart.marked_series
