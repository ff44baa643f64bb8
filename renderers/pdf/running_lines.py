"""The head and the foot of a page."""

from collections.abc import Iterator

from docgen.renderers.pdf.column import Align, Column
from docgen.renderers.pdf.marks import Furniture, Sheet, Shifted, Stroke
from docgen.text.inline import Span, Spans, cut, literal, plain, uncited

_SIZE = 8
_BETWEEN = 24  # points, at least, between the title and the chapter


def running_lines(sheet: Sheet, column: Column, chapter: Spans, number: int) -> Iterator[Furniture]:
    """Only a long document names its chapter, which has the line to itself if the title would crowd it."""
    book, inset, colors = column.book, column.theme.page.inset, column.theme.colors
    type, width = column.body._replace(size=_SIZE), sheet.width - 2 * inset
    near: Align = "right" if book.rtl else "left"
    far: Align = "left" if book.rtl else "right"

    def line(spans: Spans, side: Align, y: float) -> Shifted:
        ends = column.typesetter.line_ends(spans, type, width - _SIZE)
        if len(ends) > 1:
            spans = (*cut(spans, 0, len(plain(spans)[: ends[0]].rstrip())), Span("…"))
        return Shifted(inset, y, column.text(spans, type, colors.muted, None, width=width, align=side)[0].marks)

    if book.genre.has_running_heads:
        title = literal(book.title if book.shows_title else "")
        chapter = tuple(Span(span.text, math=span.math) for span in uncited(chapter)) if book.has_cover else ()
        if chapter and column.measure(plain(title + chapter)) * _SIZE + _BETWEEN > width:
            title = ()
        y = inset * 0.58
        rule = Stroke([(inset, y + 15), (inset + width, y + 15)], colors.rule, 0.4)
        yield Furniture([line(title, near, y), line(chapter, far, y), rule], "Header")
    yield Furniture([line(literal(str(number)), far, sheet.height - inset * 0.58 - 10)], "Footer")
