"""A chart as SVG."""

from collections.abc import Iterator
from html import escape
from typing import assert_never

from docgen.renderers.book.blocks import Chart
from docgen.renderers.layout import columns
from docgen.renderers.layout.chart_drawing import Area, ChartDrawing, Label, Shape, Stroke
from docgen.renderers.themes import Theme

_WIDTHS = {"broad": 680, "narrow": 360}  # scaled down to a phone, the broad one could not be read


def chart_svgs(chart: Chart, theme: Theme, language: str) -> Iterator[str]:
    """The style sheet shows one of them."""
    for role, width in _WIDTHS.items():
        drawing = ChartDrawing(chart, width, 13, theme.colors, columns.estimated_width, language)
        label = escape(chart.description)
        yield f'<svg class="chart {role}" viewBox="0 0 {width} {drawing.height:.0f}" role="img" aria-label="{label}">'
        yield from (_shape(shape, theme) for shape in drawing.shapes)
        yield "</svg>"


def _shape(shape: Shape, theme: Theme) -> str:
    if isinstance(shape, Label):
        return f'<text x="{shape.x:.1f}" y="{shape.y:.1f}" text-anchor="{shape.anchor}">{escape(shape.text)}</text>'
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
    match shape:
        case Area():
            return f'<polygon points="{points}" fill="#{shape.color}"/>'
        case Stroke():
            grid = ' class="grid"' if shape.color == theme.colors.rule else ""
            return f'<polyline{grid} points="{points}" stroke="#{shape.color}" stroke-width="{max(shape.width, 1):g}"/>'
        case _:
            assert_never(shape)
