"""Blocks into the strips of one column of text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal, assert_never

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Caption, Chart, Code, Figure, Heading, List, Paragraph, Quote, Table
from docgen.renderers.layout import columns
from docgen.renderers.layout.chart_drawing import ChartDrawing, Label, Stroke, box
from docgen.renderers.layout.typesetting import Type, Typesetter
from docgen.renderers.pdf.marks import Mark, PictureMark, Shifted, Strip, TextMark, stack_height, stacked
from docgen.renderers.themes import Theme, ink_on
from docgen.text.cells import Cell
from docgen.text.direction import has_rtl
from docgen.text.inline import Span, Spans, literal, plain

Align = Literal["start", "end", "center", "left", "right"]
_LEADING = 1.5
_MOST_PICTURE_SHRINK = 0.3
_SMALLEST_UPRIGHT_TABLE = 7.5
_TALLEST_UNBROKEN_ROW = 8  # lines


@dataclass(frozen=True)
class Column:
    book: Book
    theme: Theme
    typesetter: Typesetter
    size: float
    width: float
    height: float
    landscape_width: float = 0

    @property
    def body(self) -> Type:
        return Type(self.theme.fonts.body.pdf, self.size)

    @property
    def small(self) -> Type:
        return self.body._replace(size=min(self.size * 0.87, 12))

    def display(self, size: float) -> Type:
        return Type(self.theme.fonts.heading.pdf, size, bold=True)

    def measure(self, text: str) -> float:
        return self.typesetter.width(text, self.theme.fonts.body.pdf)

    def text(
        self,
        spans: Spans,
        type: Type,
        color: str,
        *,
        left: float = 0,
        width: float | None = None,
        align: Align = "start",
        leading: float = _LEADING,
        before: float = 0,
        balanced: bool = False,
    ) -> list[Strip]:
        width = self.width - left if width is None else width
        rtl = self.book.reads_rtl(spans)
        starts_right = rtl or self.book.rtl
        shift = {"left": 0, "right": 1, "center": 0.5, "start": starts_right, "end": not starts_right}[align]
        height = type.size * leading
        baseline = height / 2 + type.size * 0.35
        strips = [
            Strip(height, [TextMark(left + (width - line.width) * shift, baseline, line, color, type.bold)])
            for line in self.typesetter.lines(spans, type, width, rtl and has_rtl(plain(spans)), balanced)
        ]
        strips[0].space_before = before
        if len(strips) > 1:  # no single line alone at the foot or the head of a page
            strips[0].keep_with_next = strips[-2].keep_with_next = True
        return strips

    def strips(self, blocks: Sequence[Block]) -> list[Strip]:
        strips: list[Strip] = []
        for previous, block in zip([None, *blocks], blocks, strict=False):
            added = list(self._strips_of(block))
            if isinstance(previous, Heading):
                added[0].space_before = self.size * (0.8 if isinstance(block, Heading) else 0.55)
            elif isinstance(previous, Table | Figure | Chart | Code | Quote):
                added[0].space_before = max(added[0].space_before, self.size * 1.4)
            elif isinstance(previous, Paragraph) and isinstance(block, List) and plain(previous.spans).endswith(":"):
                strips[-1].keep_with_next = True
            strips += added
        return strips

    def references(self) -> list[Strip]:
        if not self.book.references:
            return []
        strips = list(self._heading(self.book.sources_heading))
        indent = self.small.size * (1.6 + 0.6 * len(str(len(self.book.references))))
        for reference in self.book.references:
            entry = self._hanging(literal(reference.text), f"[{reference.number}]", self.small, indent, indent)
            entry[0].anchor = reference.anchor
            entry[0].space_before += self.size * 0.4 * (reference.number == 1)
            strips += entry
        return strips

    def _strips_of(self, block: Block) -> Iterator[Strip]:
        colors = self.theme.colors
        match block:
            case Heading():
                yield from self._heading(block)
            case Paragraph():
                color = colors.error if block.error else colors.text
                yield from self.text(block.spans, self.body, color, before=self.size * 0.7)
            case List():
                yield from self._list(block)
            case Table():
                yield from self._table(block)
            case Figure():
                yield from self._figure(block)
            case Chart():
                yield from self._chart(block)
            case Code():
                yield from self._code(block)
            case Quote():
                yield from self._quote(block)
            case _:
                assert_never(block)

    def _heading(self, heading: Heading) -> Iterator[Strip]:
        size = self.book.genre.heading_size(heading.level, self.theme.font_size) * self.size / self.theme.font_size
        before = size * (0.8 if self.book.genre.informal else 1.4)
        strips = self.text(
            heading.spans, self.display(size), self.theme.colors.heading, leading=1.3, before=before, balanced=True
        )
        strips[0].heading, strips[0].anchor = heading, heading.anchor
        return (replace(strip, keep_with_next=True) for strip in strips)

    def _hanging(self, spans: Spans, marker: str, type: Type, indent: float, hang: float) -> list[Strip]:
        rtl = self.book.rtl or self.book.reads_rtl(spans)
        side: Align = "right" if rtl else "left"
        colors, width = self.theme.colors, self.width - indent
        strips = self.text(spans, type, colors.text, left=0 if rtl else indent, width=width, align=side)
        line = self.typesetter.lines(literal(marker), type, self.width, rtl)[0]
        x = width + hang - line.width if rtl else indent - hang
        strips[0].marks.insert(0, TextMark(x, type.size * (_LEADING / 2 + 0.35), line, colors.accent, False))
        strips[0].space_before = type.size * 0.25
        return strips

    def _list(self, block: List) -> Iterator[Strip]:
        hang = max(1.5, *(self.measure(item.marker) + 0.5 for item in block.items)) * self.size
        for index, item in enumerate(block.items):
            indent = min(hang * (item.depth + 1), self.width / 2) + self.size * 0.3
            strips = self._hanging(item.spans, item.marker, self.body, indent, hang)
            strips[0].space_before = self.size * (0.25 if index else 0.7)
            yield from strips

    def caption(self, caption: Caption, align: Align = "start") -> list[Strip]:
        if not caption:
            return []
        type = self.small._replace(italic=self.book.genre.informal)
        return self.text(caption.full, type, self.theme.colors.muted, align=align, leading=1.4, before=self.size * 0.6)

    def placeholder(self, figure: Figure, height: float) -> Strip:
        colors = self.theme.colors
        words = literal(self.book.placeholder_text(figure)[:400])
        label = stacked(self.text(words, self.small, colors.muted, left=20, width=self.width - 40, align="center"))
        height = max(height, label.height + 20)
        frame = box(0, 0, self.width, height, colors.tint)
        outline = Stroke([*frame.points, frame.points[0]], colors.rule, 0.75)
        return Strip(height, [frame, outline, Shifted(0, (height - label.height) / 2, label.marks)])

    def _captioned(self, visual: Strip, caption: list[Strip]) -> Iterator[Strip]:
        yield replace(visual, space_before=self.size * 1.8, keep_with_next=bool(caption))
        yield from caption

    def _figure(self, figure: Figure) -> Iterator[Strip]:
        if figure.picture:
            width, height = figure.picture.fit(self.width, self.height * 0.6, least_dpi=72)
            visual = Strip(height, [PictureMark((self.width - width) / 2, 0, width, height, figure.picture)])
            visual.most_shrink = height * _MOST_PICTURE_SHRINK
        else:
            visual = self.placeholder(figure, 80)
        return self._captioned(visual, self.caption(figure.caption, "center"))

    def _chart(self, chart: Chart) -> Iterator[Strip]:
        type = self.small._replace(size=self.small.size * 0.94)
        drawing = ChartDrawing(chart, self.width, type.size, self.theme.colors, self.measure, self.book.language)
        if drawing.height > self.height * 0.9:
            return self._table(self.book.table_of(chart))
        marks: list[Mark] = []
        for shape in drawing.shapes:
            if isinstance(shape, Label):
                line = self.typesetter.lines(literal(shape.text), type, self.width * 2, has_rtl(shape.text))[0]
                x = shape.x - line.width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
                marks.append(TextMark(x, shape.y + type.size * 0.35, line, self.theme.colors.text, False))
            else:
                marks.append(shape)
        return self._captioned(Strip(drawing.height, marks), self.caption(chart.caption, "center"))

    def _code(self, code: Code) -> Iterator[Strip]:
        type, pad = Type(self.theme.fonts.code.pdf, self.small.size * 0.95), self.small.size
        text = literal(code.text.expandtabs(4))
        lines = self.text(text, type, self.theme.colors.text, left=pad, width=self.width - 2 * pad, align="left")
        lines[-1].keep_with_next = True
        for strip in [
            Strip(pad * 0.7, space_before=self.size, keep_with_next=True),
            *lines,
            Strip(pad * 0.7),
        ]:
            # The overlap hides the hairline that viewers draw between two fills.
            strip.marks.insert(0, box(0, 0, self.width, strip.height + 0.6, self.theme.colors.tint))
            yield strip

    def _quote(self, quote: Quote) -> Iterator[Strip]:
        colors, indent = self.theme.colors, self.size * 1.6
        type = Type(self.theme.fonts.heading.pdf, self.size * 1.08, italic=True)
        rtl = self.book.rtl or any(map(self.book.reads_rtl, quote.paragraphs))
        parts = [(spans, type, colors.text) for spans in quote.paragraphs or [()]]
        parts += [((Span("— "), *quote.attribution), self.small, colors.muted)] if quote.attribution else []
        strips: list[Strip] = []
        for spans, style, color in parts:
            if strips:
                strips[-1].keep_with_next = True
                strips.append(Strip(self.size * 0.4, keep_with_next=True))
            strips += self.text(spans, style, color, left=indent, width=self.width - 2 * indent)
        strips[0].space_before = self.size * 1.2
        for strip in strips:
            strip.marks.append(box(self.width - 2 if rtl else 0, 0, 2, strip.height + 0.6, colors.accent))
            yield strip

    def _table(self, table: Table) -> Iterator[Strip]:
        demand = columns.demand(table, self.measure)
        largest = min(self.size * 0.9, 13)
        size = demand.size_that_fits(self.width, largest, _SMALLEST_UPRIGHT_TABLE)
        landscape = size is None and self.landscape_width > self.width
        column = replace(self, width=self.landscape_width) if landscape else self
        size = size or demand.size_that_fits(column.width, largest, 7) or _SMALLEST_UPRIGHT_TABLE
        strips = [replace(strip, keep_with_next=True) for strip in column.caption(table.caption)]
        for index, band in enumerate(demand.bands(column.width, size)):
            rows = list(column._band(table, band, size))
            rows[0].space_before = self.size * (1.3 if index else 0.45)
            strips += rows
        strips[0].space_before = self.size * 1.3
        return (replace(strip, landscape=landscape) for strip in strips)

    def _band(self, table: Table, band: columns.Band, size: float) -> Iterator[Strip]:
        head = None
        if table.header:
            strips = list(self._row(table, table.header, band, size, None))
            head = stacked(strips) if stack_height(strips) < self.height / 4 else None
            yield from (replace(strip, keep_with_next=bool(table.rows)) for strip in strips)
        for index, row in enumerate(table.rows):
            for strip in self._row(table, row, band, size, index):
                strip.table_head = head
                # A table of a few rows stays on one page, and a long one leaves no row alone.
                keep_next = len(table.rows) <= 6 or index in (0, len(table.rows) - 2)
                strip.keep_with_next = keep_next and index < len(table.rows) - 1 and strip.height > size * 2
                yield strip

    def _row(
        self, table: Table, row: Sequence[Cell], band: columns.Band, size: float, index: int | None
    ) -> Iterator[Strip]:
        """The header has no index. A tall row comes line by line, so that a page can end inside it."""
        colors, rtl = self.theme.colors, self.book.table_reads_rtl(table)
        banner = index is None and self.theme.filled
        striped = self.theme.filled and index is not None and index % 2 == 1 and not table.is_total(row)
        stripe = colors.tint if striped else None
        fill = colors.heading if banner else stripe
        ink = ink_on(colors.heading) if banner else colors.text
        type, pad, x = self.body._replace(size=size, bold=index is None), size * columns.PADDING, 0.0
        cells = []
        for column, width in zip(band.columns, band.widths, strict=True):
            left = (self.width - x - width if rtl else x) + pad
            align: Align = "right" if table.numeric[column] != rtl else "left"
            spans = row[column].spans
            cells.append(self.text(spans, type, ink, left=left, width=width - 2 * pad, align=align, leading=1.35))
            x += width
        count, leading = max(map(len, cells)), size * 1.35
        if count <= _TALLEST_UNBROKEN_ROW:
            slices = [Strip(count * leading, [mark for cell in cells for mark in stacked(cell).marks])]
        else:
            slices = [Strip(leading, [m for s in line if s for m in s.marks]) for line in zip_longest(*cells)]
        for strip in slices:
            top, bottom = (size * 0.45 * (strip is end) for end in (slices[0], slices[-1]))
            height = top + strip.height + bottom
            overlap = 0 if bottom else 0.6
            marks: list[Mark] = [box(0, 0, self.width, height + overlap, fill)] if fill else []
            marks.append(Shifted(0, top, strip.marks))
            if bottom and not banner:
                strong = index is None or (table.has_total and index == len(table.rows) - 2)
                color, weight = (colors.heading, 0.9) if strong else (colors.rule, 0.4)
                marks.append(Stroke([(0, height - weight / 2), (self.width, height - weight / 2)], color, weight))
            yield Strip(height, marks)
