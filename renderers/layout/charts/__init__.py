"""Charts are laid out here once. PDF and HTML paint the drawing, and native charts follow the choices made for it."""

from dataclasses import replace
from typing import assert_never

from docgen.renderers.book.blocks import Chart
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.charts.canvas import Canvas, Choices
from docgen.renderers.layout.charts.categories import stand_side_by_side
from docgen.renderers.layout.charts.pie import draw_pie
from docgen.renderers.layout.charts.plot import Plot, plot_of
from docgen.renderers.layout.charts.rows import draw_rows
from docgen.renderers.layout.charts.scatter import draw_scatter
from docgen.renderers.layout.charts.upright import draw_upright
from docgen.renderers.layout.drawing import Drawing, Surface

_SMALLEST_TYPE = 7.0  # points


def draw_chart(chart: Chart, surface: Surface) -> Drawing:
    """It is taller than the surface only if its labels need that."""
    canvas = _laid_out(plot_of(chart, surface.theme.colors), Canvas(surface))
    return Drawing(surface.width, canvas.height, canvas.parts, chart.description)


def fill_with_chart(chart: Chart, surface: Surface, job: RenderJob) -> Drawing:
    """As high as the surface, unless its labels need more even in the smallest type."""
    canvas = _fitted(plot_of(chart, surface.theme.colors), surface, fills=True)
    warn_if_crowded(chart, canvas.choices, job)
    return Drawing(surface.width, max(canvas.height, surface.height), canvas.parts, chart.description)


def choose_layout(plot: Plot, surface: Surface, *, fills: bool) -> Choices:
    """For a frame that cannot be taller than the surface, and with `fills` no lower."""
    canvas = _fitted(plot, surface, fills=fills)
    return replace(canvas.choices, height=surface.height if canvas.fills else canvas.height)


def warn_if_crowded(chart: Chart, choices: Choices, job: RenderJob) -> None:
    if choices.is_crowded:
        job.warn("chart", f'The chart "{chart.description}" has too many categories to name them all. Show fewer.')


def _fitted(plot: Plot, surface: Surface, *, fills: bool) -> Canvas:
    """Type shrinks to show each name."""
    canvas = _laid_out(plot, Canvas(surface, fills=fills))
    if not fills and canvas.height > surface.height:
        return _fitted(plot, surface, fills=True)
    if canvas.choices.is_crowded and surface.size - 1 >= _SMALLEST_TYPE:
        return _fitted(plot, replace(surface, size=surface.size - 1), fills=fills)
    return canvas


def _laid_out(plot: Plot, canvas: Canvas) -> Canvas:
    match plot.chart.kind:
        case "pie":
            draw_pie(plot, canvas)
        case "scatter":
            draw_scatter(plot, canvas)
        case "horizontal_bar":
            draw_rows(plot, canvas)
        case "bar" | "stacked_bar" | "waterfall":
            is_upright = plot.runs_in_order or stand_side_by_side(plot, canvas)
            (draw_upright if is_upright else draw_rows)(plot, canvas)
        case "line" | "area" | "combo":
            draw_upright(plot, canvas)
        case _:
            assert_never(plot.chart.kind)
    return canvas
