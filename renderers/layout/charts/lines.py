"""Lines and areas. A missing value leaves a gap, and the way to a partial period is dashed."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from docgen.renderers.layout.charts.canvas import Canvas
from docgen.renderers.layout.charts.plot import Mark, Plot, Trace
from docgen.renderers.layout.drawing import Point
from docgen.renderers.themes import mix

Locate = Callable[[int, float], Point]
"""From a category and a value to their place."""

_MOST_DOTS = 16


def line_width(trace: Trace, plot: Plot) -> float:
    """In ems."""
    if plot.chart.marked_series:
        return 0.28 if trace.series in plot.chart.marked_series else 0.15
    return 0.15 if plot.is_stacked else 0.22


def area_fill(trace: Trace, plot: Plot) -> str:
    return mix(trace.color, plot.palette.colors.paper, 0.15 if plot.is_stacked else 0.72)


def dotted(trace: Trace, plot: Plot) -> list[Mark]:
    """The marks that get a dot: all if they are few, and else those that matter or that no line would show."""
    if trace.form == "line" and len(plot.categories) <= _MOST_DOTS and len(plot.traces) <= 3 and not plot.marked:
        return list(trace.marks)
    alone = {run[0].category for run in _runs(trace, plot) if len(run) == 1}
    wanted = alone | plot.marked | set(plot.partial)
    return [mark for mark in trace.marks if mark.category in wanted]


def draw_area(trace: Trace, plot: Plot, canvas: Canvas, locate: Locate) -> None:
    fill = area_fill(trace, plot)
    for marks, is_partial in _stretches(trace, plot):
        edge = [locate(mark.category, mark.end) for mark in marks]
        floor = [locate(mark.category, mark.start) for mark in reversed(marks)]
        canvas.area(edge + floor, mix(fill, canvas.colors.paper, 0.5) if is_partial else fill)


def draw_line(trace: Trace, plot: Plot, canvas: Canvas, locate: Locate) -> None:
    width, partial = canvas.size * line_width(trace, plot), plot.partial
    for marks, is_partial in _stretches(trace, plot):
        points = [locate(mark.category, mark.end) for mark in marks]
        canvas.stroke(points, trace.color, width * 0.6 if is_partial else width, dashed=is_partial)
    for mark in dotted(trace, plot):
        is_marked = mark.category in plot.marked
        radius, color = canvas.size * (0.42 if is_marked else 0.3), mark.color if is_marked else trace.color
        canvas.dot(locate(mark.category, mark.end), radius, color, hollow=mark.category in partial)


def _runs(trace: Trace, plot: Plot) -> Iterator[list[Mark]]:
    for _, run in groupby(enumerate(trace.marks), lambda entry: plot.chart.joins_gaps or entry[1].category - entry[0]):
        yield [mark for _, mark in run]


def _stretches(trace: Trace, plot: Plot) -> Iterator[tuple[list[Mark], bool]]:
    partial = set(plot.partial)
    for run in _runs(trace, plot):
        for is_partial, group in groupby(pairwise(run), lambda pair: any(mark.category in partial for mark in pair)):
            pairs = list(group)
            yield [pairs[0][0], *(end for _, end in pairs)], is_partial
