"""A scatter: dots between two titled axes, with as many of their names as can be read."""

import math
from dataclasses import replace

from docgen.renderers.layout.charts import axes
from docgen.renderers.layout.charts.canvas import Canvas, Text
from docgen.renderers.layout.charts.legend import draw_legend
from docgen.renderers.layout.charts.plot import Plot
from docgen.renderers.layout.charts.scale import Scale
from docgen.renderers.layout.drawing import Frame, Point

_MOST_NAMES = 24
_MOST_LARGE_DOTS = 80
_CLEARANCE = 0.9  # ems to the next dot; nearer than that, a name could belong to either
_WIDEST_NAME = 0.25  # of the chart


def are_years(plot: Plot) -> bool:
    """Whether the values along the foot are, and so have no mark of thousands."""
    return bool(plot.chart.xs) and all(x.is_integer() and 1000 <= x <= 2200 for x in plot.chart.xs or ())


def dot_radius(plot: Plot) -> float:
    """In ems."""
    return 0.4 if len(plot.categories) <= _MOST_LARGE_DOTS else 0.26


def draw_scatter(plot: Plot, canvas: Canvas) -> None:
    assert plot.x
    first, choices, colors = plot.traces[0], canvas.choices, canvas.colors
    top = draw_legend(plot, canvas)
    if len(plot.traces) == 1 and first.name:
        canvas.write(Text(canvas.shortened(first.name, canvas.width), colors.text), 0, canvas.line / 2, "left")
        top = canvas.line * 1.3
    top += canvas.line * 0.6
    foot = axes.foot_height(canvas) + canvas.line * 1.3 * bool(plot.x.name)
    height = canvas.plot_height(top + foot, ratio=0.5)
    up = choices.scale = Scale.of(plot.traces, 6 if height > canvas.line * 10 else 4)
    left = axes.side_width(up, first, canvas)
    along = choices.second_scale = axes.scale_along([plot.x], canvas, canvas.width - left)
    if are_years(plot) and along.step < 1:
        along = choices.second_scale = replace(along, step=1)
    labels = [f"{tick:.0f}" for tick in along.ticks] if are_years(plot) else along.labels(plot.x.figures)
    right = min(max(canvas.span(labels[-1]) / 2, canvas.size), canvas.width / 6)
    frame = choices.frame = Frame(left, top, canvas.width - left - right, height)
    canvas.height = top + height + foot
    axes.draw_side(up, first, canvas, "left", colors.muted)
    axes.draw_foot(along, labels, canvas)
    title = Text(canvas.shortened(plot.x.name, frame.width), colors.text)
    canvas.write(title, left + frame.width / 2, top + height + foot - canvas.line / 2, "center")

    def place(x: float, y: float) -> Point:
        return left + frame.width * along.share(x), top + height * (1 - up.share(y))

    if up.low <= 0 <= up.high:
        canvas.rule([place(along.low, 0), place(along.high, 0)], colors.muted)
    if along.low <= 0 <= along.high:
        canvas.rule([place(0, up.low), place(0, up.high)], colors.muted)
    xs, dots = {mark.category: mark.value for mark in plot.x.marks}, {}
    for trace in plot.traces:
        for mark in sorted(trace.marks, key=lambda mark: mark.category in plot.marked):
            if mark.category in xs:
                point = dots[trace.series, mark.category] = place(xs[mark.category], mark.value)
                canvas.dot(point, canvas.size * dot_radius(plot), mark.color)
    if dots and not plot.chart.xs:
        _name_dots(dots, plot, canvas)


def _name_dots(dots: dict[tuple[int, int], Point], plot: Plot, canvas: Canvas) -> None:
    """First those that the text is about, and then those furthest out."""
    centre = [sum(axis) / len(dots) for axis in zip(*dots.values(), strict=True)]
    ranked = sorted(dots, key=lambda key: (key[1] not in plot.marked, -math.dist(dots[key], centre)))
    gap = canvas.size * (dot_radius(plot) + 0.1)
    for key in ranked[:_MOST_NAMES]:
        is_marked = key[1] in plot.marked
        neighbours = (point for other, point in dots.items() if other != key)
        if not is_marked and any(math.dist(dots[key], point) < canvas.size * _CLEARANCE for point in neighbours):
            continue
        name = canvas.shortened(plot.categories[key[1]], canvas.width * _WIDEST_NAME, is_marked)
        text = Text(name, canvas.colors.muted if plot.marked and not is_marked else canvas.colors.text, is_marked)
        side = canvas.write_beside(text, dots[key], ("right", "left", "above", "below"), gap, canvas.choices.frame)
        if not side and is_marked:  # better over other dots than not at all
            side = canvas.write_beside(text, dots[key], ("right", "left"), gap, canvas.choices.frame, covers=True)
        if side and name:
            canvas.choices.labels[key] = side
