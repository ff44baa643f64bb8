"""A planned deck as sheets, one a slide."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import assert_never

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Heading
from docgen.renderers.deck import plan_deck
from docgen.renderers.deck.model import CELL_PADDING, Chart, Deck, Equation, Group, Image, Item, Line, Row, Table, Text
from docgen.renderers.deck.stage import Stage
from docgen.renderers.deck.structure import (
    Listing,
    NumberedSlide,
    footnote_of,
    is_figure,
    linked_within,
    nested,
    numbered,
    texts_of,
)
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.drawing import Drawing, Surface
from docgen.renderers.layout.typesetting import Type, Typesetter
from docgen.renderers.pdf.column import Align, Column
from docgen.renderers.pdf.drawings import marks_of
from docgen.renderers.pdf.exhibits import chart_alt
from docgen.renderers.pdf.marks import (
    Furniture,
    Graphic,
    Mark,
    PictureMark,
    Sheet,
    Shifted,
    Strip,
    Stroke,
    Tag,
    TextMark,
    box,
    stacked,
)
from docgen.renderers.themes.colors import WHITE, is_dark
from docgen.text.inline import literal

_MOST_VALUES_IN_ALT = 400  # a slide has no other place for a chart's figures
_SHARE_ABOVE = {"top": 0, "middle": 0.5, "bottom": 1}


def lay_out(book: Book, job: RenderJob, typesetter: Typesetter) -> list[Sheet]:
    deck = plan_deck(book, job)
    painter = _DeckPainter(deck, book, replace(job, theme=deck.design.theme), typesetter)
    sheets = list(map(painter.sheet, numbered(deck)))
    for note in book.notes:
        if note.number not in painter.footnotes:
            job.warn("layout", f"Footnote {note.number} is only in the speaker's notes, which the PDF leaves out.")
    return sheets


class _DeckPainter:
    def __init__(self, deck: Deck, book: Book, job: RenderJob, typesetter: Typesetter) -> None:
        self.book, self.design, self.stage = book, deck.design, Stage(book, job, deck.design)
        self.column = Column(book, job, typesetter, job.theme.font_size, deck.design.width, deck.design.height)
        self.anchors = frozenset(anchor for slide in deck.slides for anchor in slide.anchors)
        self.footnotes: set[int] = set()
        """Those that have been shown."""

    def sheet(self, placed: NumberedSlide) -> Sheet:
        slide, whole = placed.slide, Tag("Sect")
        sheet = Sheet(self.design.width, self.design.height, list(self._layout(placed)), is_slide=True)
        name = slide.title or literal(f"{self.book.labels.slide} {placed.number}")
        bookmark = Strip(0, heading=Heading(name, max(placed.level, 1), placed.anchor), anchor=placed.anchor)
        sheet.place([bookmark, *(Strip(0, anchor=anchor) for anchor in placed.anchors)], 0, 0)
        for item in slide.items:
            sheet.marks += self._item(item, placed, whole)
        return sheet

    def _layout(self, placed: NumberedSlide) -> Iterator[Mark]:
        layout, width, height = self.design.layouts[placed.slide.layout], self.design.width, self.design.height
        yield box(-1, -1, width + 2, height + 2, layout.ground)  # or a viewer may leave a white edge
        yield from marks_of(Drawing(width, height, layout.art), self.column)
        if layout.logo and self.book.logo:
            yield PictureMark(*layout.logo, self.book.logo)
        if layout.number:
            number = placed.number_in(layout.number)
            yield Furniture(self._text(number, None), "Footer")

    def _item(self, item: Item, placed: NumberedSlide, parent: Tag) -> list[Mark]:
        match item:
            case Text(slot="title"):
                tag = Tag("H", parent, number=placed.level) if placed.level else Tag("Title", parent)
                return _framed(item, [self._line(line, item, tag) for line in item.lines])
            case Text():
                return self._text(item, parent)
            case Group():
                return [self._group(item, parent)]
            case Table():
                return list(self._table(item, Tag("Table", parent)))
            case Chart():
                return [self._chart(item, parent)]
            case Image():
                return [_image(item, self.design.layouts[placed.slide.layout].ground, parent)]
            case Equation():
                return [self._equation(item, parent)]
            case _:
                assert_never(item)

    def _text(self, text: Text, parent: Tag | None) -> list[Mark]:
        return _framed(text, list(self._paragraphs(nested(text.lines), text, parent)))

    def _paragraphs(self, entries: Sequence[Line | Listing], text: Text, parent: Tag | None) -> Iterator[Strip]:
        for entry in entries:
            if not isinstance(entry, Listing):
                yield self._line(entry, text, self._tag_of(entry, parent))
                continue
            whole = Tag("L", parent, numbering="Decimal" if entry.is_numbered else "Disc")
            for item in entry.items:
                label = Tag("Lbl", Tag("LI", whole))
                body = Tag("LBody", label.parent)
                yield self._line(item.line, text, body, label)
                yield from self._paragraphs(item.deeper, text, body)

    def _tag_of(self, line: Line, parent: Tag | None) -> Tag:
        if (number := footnote_of(line)) and number not in self.footnotes:
            self.footnotes.add(number)
            return Tag("Note", parent, number=number)
        return Tag("Code", Tag("P", parent)) if line.is_code else Tag("P", parent)

    def _line(self, line: Line, text: Text, tag: Tag, label: Tag | None = None) -> Strip:
        rtl = not line.is_code and (self.book.rtl or bool(line.marker and self.book.reads_rtl(line.spans)))
        width = text.frame.width - 2 * text.insets[0] - line.indent
        align: Align = "left" if line.is_code else text.align
        strips = self._set(line, tag, left=0 if rtl else line.indent, width=width, align=align)
        if label:
            (first,) = strips[0].marks
            assert isinstance(first, TextMark)
            type = self.column.body._replace(size=line.size)
            marker = self.column.typesetter.lines(literal(line.marker), type, self.design.width, rtl)[0]
            x = width + line.hang - marker.width if rtl else line.indent - line.hang
            strips[0].marks.insert(
                0, TextMark(x, first.baseline, marker, text.marker_color or line.color, False, label)
            )
        return stacked(strips)

    def _set(self, line: Line, tag: Tag, *, left: float, width: float, align: Align) -> list[Strip]:
        fonts = self.design.theme.fonts
        font = fonts.heading if line.display else fonts.body
        type = Type((fonts.code if line.is_code else font).pdf, line.size, line.bold)
        return self.column.text(
            linked_within(self.anchors, line.spans), type, line.color, tag,
            left=left, width=max(width, line.size), align=align, leading=line.leading / line.size,
            before=line.space_before, balanced=line.display, rtl=False if line.is_code else None,
        )  # fmt: skip

    def _group(self, group: Group, parent: Tag) -> Mark:
        if is_figure(group):
            return Graphic(Tag("Figure", parent, group.drawing.alt), group.frame, marks_of(group.drawing, self.column))
        marks, whole = marks_of(group.drawing.without_text(), self.column), Tag("Div", parent)
        for text in texts_of(group, rtl=self.book.rtl):
            marks += self._text(text, whole)
        return Shifted(group.frame.x, group.frame.y, marks)

    def _table(self, table: Table, whole: Tag) -> Iterator[Mark]:
        x, y, width, _ = table.frame
        tops = list(accumulate((row.height for row in table.rows), initial=y))
        for index, (row, top) in enumerate(zip(table.rows, tops, strict=False)):
            if row.fill:
                yield box(x, top, width, row.height, row.fill)
            cells = self._cells(table, row, Tag("TR", whole), is_header=table.has_header and not index)
            yield Shifted(x, top, list(cells))
        for row, bottom in zip(table.rows, tops[1:], strict=True):
            yield Stroke([(x, bottom), (x + width, bottom)], *row.rule)

    def _cells(self, table: Table, row: Row, whole: Tag, *, is_header: bool) -> Iterator[Mark]:
        down, edges = table.size * CELL_PADDING[1], pairwise(accumulate(table.widths, initial=0.0))
        cells = list(zip(row.cells, edges, table.paddings, table.aligns, strict=True))
        for spans, (left, right), (before, after), align in reversed(cells) if self.book.rtl else cells:
            tag = Tag("TH", whole, scope="Column") if is_header else Tag("TD", whole)
            line = self.stage.line(spans, table.size, row.color, bold=row.bold)
            width = right - left - before - after + 0.1
            cell = stacked(self._set(line, tag, left=left + before, width=width, align=align))
            yield Shifted(0, (row.height - cell.height) / 2 if row.is_centred else down, cell.marks)

    def _chart(self, item: Chart, parent: Tag) -> Graphic:
        from docgen.renderers.layout.charts import fill_with_chart

        frame, column = item.frame, self.column
        surface = Surface(
            theme=column.theme, typesetter=column.typesetter, size=item.size,
            width=frame.width, height=frame.height, rtl=self.book.rtl,
        )  # fmt: skip
        drawing = fill_with_chart(item.chart, surface, column.job)
        tag = Tag("Figure", parent, chart_alt(item.chart, _MOST_VALUES_IN_ALT) or self.book.labels.figure)
        scale = min(frame.height / drawing.height, 1)
        frame = frame._replace(x=frame.x + frame.width * (1 - scale) / 2, width=frame.width * scale)
        return Graphic(tag, frame, marks_of(drawing, column), scale)

    def _equation(self, item: Equation, parent: Tag) -> TextMark:
        frame, formula = item.frame, item.formula
        line = self.column.typesetter.formula_line(item.latex, formula, self.column.body._replace(size=item.size))
        baseline = frame.y + (frame.height + (formula.ascent - formula.descent) * item.size) / 2
        return TextMark(frame.x + (frame.width - line.width) / 2, baseline, line, item.color, False, Tag("P", parent))


def _framed(text: Text, paragraphs: Sequence[Strip]) -> list[Mark]:
    (x, y, _, height), (across, down), whole = text.frame, text.insets, stacked(paragraphs)
    spare = height - 2 * down - whole.space_before - whole.height
    words = Shifted(x + across, y + down + whole.space_before + spare * _SHARE_ABOVE[text.anchor], whole.marks)
    return [box(*text.frame, text.fill), words] if text.fill else [words]


def _image(image: Image, ground: str, parent: Tag) -> Graphic:
    _, _, width, height = image.frame
    marks: list[Mark] = [PictureMark(0, 0, width, height, image.picture, image.crop)]
    if is_dark(ground):  # what is transparent was drawn for a light page
        marks.insert(0, box(0.5, 0.5, width - 1, height - 1, WHITE))
    return Graphic(Tag("Figure", parent, image.alt), image.frame, marks)
