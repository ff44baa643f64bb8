"""About how much of a page blocks will take. Word lays out its own pages, so this holds only for the first few."""

import math
from collections.abc import Iterable, Sequence

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Callout, Chart, Diagram, Figure, Heading, List, Panel, Paragraph, Table
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.themes import Theme
from docgen.renderers.word.exhibits import CHART_TYPE
from docgen.renderers.word.place import Place
from docgen.renderers.word.style_specs import style_specs
from docgen.renderers.word.tables import stays_whole
from docgen.text.inline import Spans, literal, plain

_MOST_BLOCKS = 80  # after which the errors have added up
_USUAL_WIDTH = 0.8  # of the generous estimate
_LINE, _CALIBRI_LINE = 1.32, 1.4  # ems
_FOOTNOTE = 11  # points


def can_measure(book: Book) -> bool:
    return not (book.has_cover or book.has_letterhead) and len(book.blocks) <= _MOST_BLOCKS


def is_unbroken(block: Block) -> bool:
    return isinstance(block, Figure | Chart | Diagram) or (isinstance(block, Table) and stays_whole(block))


class Ruler:
    """Heights are in points, with the space around."""

    def __init__(self, book: Book, theme: Theme, size: float, place: Place) -> None:
        self.theme, self.size, self.place = theme, size, place
        self._line = _CALIBRI_LINE if theme.fonts.body.name == "Calibri" else _LINE
        self._sizes = {name: spec.size or size for name, spec in style_specs(book, theme, size).items()}
        self._heights = {id(block): self._measured(block) for block in book.blocks}
        lines = {"Title": book.title if book.shows_title else "", "Subtitle": book.subtitle, "Byline": book.byline}
        title = sum(self._text(literal(text), self._sizes[style]) for style, text in lines.items())
        logo = book.logo.fit(150, 56)[1] if book.logo else 0
        self._start = title + logo + _FOOTNOTE * (len(book.references) + len(book.notes))

    def pages(self, blocks: Iterable[Block]) -> float:
        """That they fill, with the title, if they leave no gaps."""
        return (self._start + sum(map(self.height_of, blocks))) / self.place.height

    def room_after(self, blocks: Sequence[Block]) -> float:
        """On the page on which they end."""
        used = self._start
        for block in blocks:
            used += self.height_of(block)
            if used > self.place.height:
                used = self.height_of(block) if is_unbroken(block) else used % self.place.height
        return self.place.height - used

    def height_of(self, block: Block) -> float:
        return self._heights[id(block)]

    def _measured(self, block: Block) -> float:
        size, place = self.size, self.place
        match block:
            case Heading():
                return self._text(block.spans, self._sizes.get(f"heading {block.level}", size)) + size * 1.2
            case Paragraph():
                return self._text(block.spans, size) + size * 0.7
            case List():
                return sum(self._text(item.spans, size * 1.05) + size * 0.3 for item in block.items)
            case Table():
                rows = (tuple(span for cell in row for span in cell.spans) for row in block.all_rows)
                return sum(self._text(row, size) + size * 0.4 for row in rows) + size * 3.5
            case Figure():
                return (place.fit(block.picture)[1] if block.picture else 0) + size * 4
            case Chart():
                from docgen.renderers.office.chart.design import Room, design_of

                room = Room(place.width, place.chart_height, CHART_TYPE)
                return design_of(block, self.theme, room, themed=False).height + size * 4
            case Callout():
                return sum(map(self._measured, block.blocks)) + size * 4.5
            case _ if isinstance(block, Panel):
                return size * 9
            case _:
                return place.height * (0.4 if isinstance(block, Diagram) else 0.08)

    def _text(self, spans: Spans, size: float) -> float:
        widths = (estimated_width(line) * _USUAL_WIDTH * size for line in plain(spans).split("\n"))
        return sum(math.ceil(width / self.place.width) for width in widths) * size * self._line
