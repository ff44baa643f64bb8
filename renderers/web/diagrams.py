"""A diagram, drawn for a screen."""

from dataclasses import replace

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Diagram
from docgen.renderers.layout.diagrams import draw_diagram
from docgen.renderers.layout.drawing import Box, Drawing, Surface
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.web.style import Style
from docgen.renderers.web.svg import SvgPainter

# In CSS pixels.
_TEXT_SIZE = 16
_SMALLEST_TEXT = 10
_WIDTH = 736
_PHONE_WIDTH = 350
_HEIGHT = 2000

_WORTH_A_SECOND = 0.85  # a phone gets another drawing if that needs less than this share of the width


def diagram_html(diagram: Diagram, book: Book, style: Style) -> str:
    """It shrinks with the window while it can be read, and then scrolls. Raises ValueError if it cannot be drawn."""
    typesetter = Typesetter(book.language, style.theme.fonts.code.pdf)
    surface = Surface(
        theme=style.theme, typesetter=typesetter, size=_TEXT_SIZE, width=_WIDTH, height=_HEIGHT, rtl=book.rtl
    )
    painter, broad = SvgPainter(surface, style), draw_diagram(diagram, surface)
    if _least_width(broad) > _PHONE_WIDTH:
        narrow = draw_diagram(diagram, replace(surface, width=_PHONE_WIDTH))
        if _least_width(narrow) < _least_width(broad) * _WORTH_A_SECOND:
            return _framed(broad, painter, "diagram broad") + _framed(narrow, painter, "diagram narrow")
    return _framed(broad, painter, "diagram")


def _least_width(drawing: Drawing) -> float:
    sizes = [passage.size for part in drawing.parts if isinstance(part, Box) for passage in part.text]
    return drawing.width * _SMALLEST_TEXT / min(sizes, default=_TEXT_SIZE)


def _framed(drawing: Drawing, painter: SvgPainter, classes: str) -> str:
    widths = f"--width:{drawing.width / _TEXT_SIZE:.2f};--least:{_least_width(drawing):.0f}px"
    return f'<div class="{classes}" tabindex="0" style="{widths}">{painter.paint(drawing)}</div>'
