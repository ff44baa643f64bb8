"""A chart, drawn for a screen."""

from collections.abc import Iterator

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Chart
from docgen.renderers.layout.charts import draw_chart
from docgen.renderers.layout.drawing import Surface
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.web.style import Style
from docgen.renderers.web.svg import SvgPainter

# In CSS pixels.
_WIDTHS = {"broad": 680, "narrow": 360}  # scaled down to a phone, the broad one could not be read
_TEXT_SIZE = 12.5
_HEIGHT = 900


def chart_html(chart: Chart, book: Book, style: Style) -> Iterator[str]:
    """The style sheet shows one of them."""
    typesetter = Typesetter(book.language, style.theme.fonts.code.pdf)
    for role, width in _WIDTHS.items():
        surface = Surface(
            theme=style.theme, typesetter=typesetter, size=_TEXT_SIZE, width=width, height=_HEIGHT, rtl=book.rtl
        )
        yield f'<div class="chart {role}">{SvgPainter(surface, style).paint(draw_chart(chart, surface))}</div>'
