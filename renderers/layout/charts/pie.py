"""A pie, with each slice named beside it, or in a key below it where the page is narrow."""

import math
from itertools import pairwise

from docgen.renderers.layout.charts.canvas import Canvas, Text, spread
from docgen.renderers.layout.charts.plot import Mark, Plot
from docgen.renderers.layout.drawing import Frame, Point

_NARROWEST_WITH_NAMES = 36  # ems
_REACH = 1.6  # ems from the pie to its labels
_LEAST_PAIR = 0.13  # of the pie; two thinner neighbours cannot both have a name, unless these are moved apart


def draw_pie(plot: Plot, canvas: Canvas) -> None:
    marks, size = plot.traces[0].marks, canvas.size
    is_narrow = canvas.width < _NARROWEST_WITH_NAMES * size
    radius = min(canvas.plot_height(canvas.line * 4, ratio=0.36) / 2, canvas.width * (0.3 if is_narrow else 0.19))
    most_beside = max(sum(_is_right(mark) == right for mark in marks) for right in (False, True))
    canvas.height = 2 * radius + size if is_narrow else max(2 * radius + canvas.line * 2, most_beside * _pitch(canvas))
    centre = canvas.width / 2, canvas.height / 2
    canvas.choices.frame = Frame(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
    for mark in marks:
        steps = math.ceil((mark.end - mark.start) * 120) + 1
        arc = [_at(centre, radius, mark.start + (mark.end - mark.start) * step / steps) for step in range(steps + 1)]
        canvas.area([centre, *arc] if len(marks) > 1 else arc, mark.color, edged=True)
    room = canvas.width / 2 - radius - size * _REACH
    is_tight = any(second.end - first.start < _LEAST_PAIR for first, second in pairwise(marks))
    canvas.choices.has_legend = is_narrow or is_tight or canvas.widest(plot.categories) > room
    if is_narrow:
        _key(plot, canvas)
    else:
        for is_right in (False, True):
            _names([mark for mark in marks if _is_right(mark) == is_right], plot, canvas, centre, radius)


def _at(centre: Point, radius: float, turn: float) -> Point:
    return centre[0] + radius * math.sin(turn * math.tau), centre[1] - radius * math.cos(turn * math.tau)


def _is_right(mark: Mark) -> bool:
    return mark.start + mark.end <= 1


def _pitch(canvas: Canvas) -> float:
    return canvas.line * 2.3


def _figures(mark: Mark, plot: Plot) -> str:
    """Values that are the shares already are not said twice."""
    trace, share = plot.traces[0], mark.end - mark.start
    if trace.figures.format.style == "percent" and abs(share - mark.value) < 0.005:
        return mark.text
    return f"{plot.chart.share_figures.text(share)} · {mark.text}"


def _names(marks: list[Mark], plot: Plot, canvas: Canvas, centre: Point, radius: float) -> None:
    size, turns = canvas.size, [(mark.start + mark.end) / 2 for mark in marks]
    wanted = [_at(centre, radius + size * 0.7, turn) for turn in turns]
    placed = spread([y for _, y in wanted], _pitch(canvas), 0, canvas.height)
    room = canvas.width / 2 - radius - size * _REACH
    for mark, turn, elbow, y in zip(marks, turns, wanted, placed, strict=True):
        way, is_marked = 1 if _is_right(mark) else -1, mark.category in plot.marked
        x = centre[0] + way * (radius + size * _REACH)
        leader = [_at(centre, radius, turn), elbow, (x - way * size * 0.9, elbow[1]), (x - way * size * 0.3, y)]
        canvas.rule(leader, plot.palette.grey(0))
        name = Text(canvas.shortened(plot.categories[mark.category], room, is_marked), canvas.colors.text, is_marked)
        figures = Text(canvas.shortened(_figures(mark, plot), room), canvas.colors.muted)
        for text, shift in ((name, -0.5), (figures, 0.5)):
            canvas.write(text, x, y + canvas.line * shift, "left" if way > 0 else "right")


def _key(plot: Plot, canvas: Canvas) -> None:
    size, top = canvas.size, canvas.height
    for mark in plot.traces[0].marks:
        y, is_marked = top + canvas.line * 1.3 * (mark.category + 0.7), mark.category in plot.marked
        figures = canvas.shortened(_figures(mark, plot), canvas.width / 2)
        name = canvas.shortened(
            plot.categories[mark.category], canvas.width - canvas.span(figures) - size * 2.3, is_marked
        )
        canvas.bar(Frame(0, y - size * 0.4, size * 0.8, size * 0.8), mark.color)
        canvas.write(Text(name, canvas.colors.text, is_marked), size * 1.3, y, "left")
        canvas.write(Text(figures, canvas.colors.muted), canvas.width, y, "right")
