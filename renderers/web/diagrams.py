"""A diagram, drawn for a screen."""

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Diagram
from docgen.renderers.layout.diagrams import draw_diagram
from docgen.renderers.layout.drawing import Box, Surface
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.web.style import Style
from docgen.renderers.web.svg import SvgPainter

# In CSS pixels.
_TEXT_SIZE = 16
_SMALLEST_TEXT = 10
_WIDTH = 736
_HEIGHT = 2000


def diagram_html(diagram: Diagram, book: Book, style: Style) -> str:
    """It shrinks with the window while it can be read, and then scrolls. Raises ValueError if it cannot be drawn."""
    typesetter = Typesetter(book.language, style.theme.fonts.code.pdf)
    surface = Surface(
        theme=style.theme, typesetter=typesetter, size=_TEXT_SIZE, width=_WIDTH, height=_HEIGHT, rtl=book.rtl
    )
    drawing = draw_diagram(diagram, surface)
    sizes = [passage.size for part in drawing.parts if isinstance(part, Box) for passage in part.text]
    least_width = drawing.width * _SMALLEST_TEXT / min(sizes, default=_TEXT_SIZE)
    widths = f"--width:{drawing.width / _TEXT_SIZE:.2f};--least:{least_width:.0f}px"
    svg = SvgPainter(surface, style).paint(drawing, diagram.alt)
    return f'<div class="diagram" tabindex="0" style="{widths}">{svg}</div>'
