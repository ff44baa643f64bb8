"""Measuring what a slide holds. PowerPoint shrinks text only after it is edited, so sizes are fixed here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import assert_never

from docgen.renderers.book import Book, Note
from docgen.renderers.book.blocks import Caption, Table
from docgen.renderers.layout import columns
from docgen.renderers.layout.typesetting import Type, Typesetter
from docgen.renderers.slides.font_metrics import FontMetrics, metrics_for
from docgen.renderers.slides.marks import footnote_line, notes_marked_in
from docgen.renderers.slides.model import (
    CALLOUT_MARGINS,
    CAPTION_SIZE,
    CELL_PADDING,
    CODE_SCALE,
    FOOTNOTE_SHARE,
    FOOTNOTE_SIZE,
    INDENT,
    LINE_HEIGHT,
    TEXT_INSET,
    Boxed,
    Drawn,
    Frame,
    Grid,
    Inset,
    SlideParagraph,
    Typeset,
    Visual,
    Zone,
)
from docgen.text.cells import Cell
from docgen.text.inline import Spans, cut, plain

_INSETS = (2 * TEXT_INSET, 8.0)  # a text box's own margins, across and down
_CODE = FontMetrics("Cascadia Mono", 1.02, 1.02)
_MOST_ROWS_BESIDE_TEXT = 8
_WIDEST_LETTER = 1.1  # ems
_FALLBACK_LINE_HEIGHT = 1.45  # fonts for other scripts stand taller
_MATHS_ALLOWANCE = 1.1  # it is measured in one font, and shown in another or as plain text


def _texts_of(table: Table) -> Iterator[Spans]:
    yield table.caption.spans
    yield from (cell.spans for row in table.all_rows for cell in row)


def _largest_size(table: Table) -> float:
    if len(table.rows) > 9 or sum(len(cell.text) for row in table.rows for cell in row) > 700:
        return 14
    return 16 if len(table.rows) > 6 else 20


def inside_callout(frame: Frame, size: float) -> Frame:
    start, end, down = (margin * size for margin in CALLOUT_MARGINS)
    return frame._replace(width=frame.width - _INSETS[0] - start - end, height=frame.height - 2 * down - 2 * _INSETS[1])


class Fitter:
    def __init__(self, book: Book, body_font: str, title_font: str) -> None:
        self.typesetter = Typesetter(book.language, _CODE.family, kerned=False)  # the reader's font kerns otherwise
        self.book = book
        self.body, self.title = metrics_for(body_font), metrics_for(title_font)
        self._width = cache(self._measure)

    def _ends(
        self, spans: Spans, size: float, width: float, bold: bool = False, font: FontMetrics | None = None
    ) -> list[int]:
        font, text = font or self.body, plain(spans)
        if len(text) * size * _WIDEST_LETTER < width and "\n" not in text:
            return [len(text)]
        allowance = font.allowance(text, bold) * (_MATHS_ALLOWANCE if any(span.math for span in spans) else 1)
        width = max(width / allowance, size)
        return self.typesetter.line_ends(spans, Type(font.family, size, bold), width)

    def _measure(self, text: str) -> float:
        return self.typesetter.width(text, self.body.family) * self.body.allowance(text)

    @staticmethod
    def _leading(spans: Spans, size: float) -> float:
        text = plain(spans)
        has_tall_script = not text.isascii() and any("\u0590" <= c < "\u1e00" or c >= "\u2e80" for c in text)
        return size * (_FALLBACK_LINE_HEIGHT if has_tall_script or any(span.math for span in spans) else LINE_HEIGHT)

    def line_ends(self, line: SlideParagraph, size: float, frame: Frame) -> list[int]:
        indent = INDENT * (line.depth + 1) if line.kind in ("bullet", "quote", "attribution") else 0
        font = _CODE if line.kind == "code" else None
        size *= CODE_SCALE if line.kind == "code" else 1
        return self._ends(line.spans, size, frame.width - _INSETS[0] - indent, line.kind == "heading", font)

    def line_leading(self, line: SlideParagraph, size: float) -> float:
        return self._leading(line.spans, size * (CODE_SCALE if line.kind == "code" else 1))

    def line_height(self, line: SlideParagraph, size: float, frame: Frame) -> float:
        """With the space above it. An inset also pays for the margins of the text box that follows it."""
        if line.inset:
            return size * line.space + self.inset_height(line.inset, size, frame) + _INSETS[1] * 1.5
        return size * line.space + len(self.line_ends(line, size, frame)) * self.line_leading(line, size)

    def inset_height(self, inset: Inset, size: float, frame: Frame) -> float:
        width = frame.width - _INSETS[0]
        match inset:
            case Boxed():
                text = self.height(inset.lines, size, inside_callout(frame, size)) - _INSETS[1]
                return text + size * (2 * CALLOUT_MARGINS[2] - inset.lines[0].space)
            case Typeset():
                widest = (width - 2 * inset.margin(size)) / max(inset.formula.width * _MATHS_ALLOWANCE, 1)
                return min(min(size, widest) * inset.height, frame.height * 0.8)
            case Drawn():
                return inset.drawing.height + self.caption_height(inset.caption, width)
            case _:
                assert_never(inset)

    def height(self, lines: Sequence[SlideParagraph], size: float, frame: Frame) -> float:
        return _INSETS[1] + sum(self.line_height(line, size, frame) for line in lines)

    def fits(self, lines: Sequence[SlideParagraph], size: float, frame: Frame) -> bool:
        room = frame.height - _INSETS[1] - self.room_for_footnotes((line.spans for line in lines), frame)
        for line in lines:
            room -= self.line_height(line, size, frame)
            if room < 0 or (isinstance(line.inset, Drawn) and line.inset.drawing.width > frame.width):
                return False
        return True

    def holds(self, visual: Visual, frame: Frame) -> bool:
        """Pictures and charts take the room that there is."""
        room = frame.height - min(self.caption_height(visual.caption, frame.width), frame.height / 2)
        if isinstance(visual, Drawn):
            return visual.drawing.height <= room and visual.drawing.width <= frame.width
        return not isinstance(visual, Grid) or sum(visual.heights) <= room

    def footnotes_height(self, notes: Sequence[Note], width: float) -> float:
        return _INSETS[1] + sum(
            len(self._ends(spans, FOOTNOTE_SIZE, width - _INSETS[0])) * self._leading(spans, FOOTNOTE_SIZE)
            for spans in map(footnote_line, notes)
        )

    def room_for_footnotes(self, texts: Iterable[Spans], frame: Frame) -> float:
        """None for those that are too long for a slide: they go to its notes."""
        most = frame.height * FOOTNOTE_SHARE
        notes = [n for n in notes_marked_in(texts, self.book) if self.footnotes_height([n], frame.width) <= most]
        return min(self.footnotes_height(notes, frame.width), most) if notes else 0

    def size_that_fits(self, lines: Sequence[SlideParagraph], zone: Zone, smallest: float) -> float | None:
        size = zone.size
        while not self.fits(lines, size, zone.frame):
            if (size := size - 2) < min(smallest, zone.size):
                return None
        return size

    def title_size(self, spans: Spans, zone: Zone) -> float:
        size, (_, _, width, height) = zone.size, zone.frame
        while size > 8:
            if (
                len(self._ends(spans, size, width - _INSETS[0], True, self.title)) * self._leading(spans, size)
                <= height - _INSETS[1]
            ):
                break
            size -= 2
        return size

    def caption_height(self, caption: Caption, width: float) -> float:
        if not caption:
            return 0
        lines = len(self._ends(caption.full, CAPTION_SIZE, width - _INSETS[0]))
        return lines * self._leading(caption.full, CAPTION_SIZE) + _INSETS[1] + 4

    def whole_grid(self, table: Table, frame: Frame) -> Grid | None:
        """The table in one piece with no cell wrapped, if the frame holds it so in type that a room can read."""
        if len(table.rows) > _MOST_ROWS_BESIDE_TEXT:
            return None
        size = min(frame.width / sum(columns.demand(table, self._width).ideal) // 1, 18)
        grids = list(self.grids(table, frame, size)) if size >= 14 else []
        return grids[0] if len(grids) == 1 else None

    def grids(self, table: Table, frame: Frame, largest: float | None = None) -> Iterator[Grid]:
        demand = columns.demand(table, self._width)
        size = demand.size_that_fits(frame.width, largest or _largest_size(table), 9) or 11
        room = frame.height - min(self.caption_height(table.caption, frame.width), frame.height / 2)
        room -= self.room_for_footnotes(_texts_of(table), frame)
        for band in demand.bands(frame.width, size):
            head, rest = self._take(table.header, band, size, room / 3, True) if table.header else (((), 0.0), None)
            waiting = [*reversed(table.rows), *([rest] if rest else [])]
            while True:
                rows: list[tuple[tuple[Cell, ...], float]] = []
                free = room - head[1]
                while waiting:
                    taken, rest = self._take(waiting[-1], band, size, free, False)
                    if rows and (taken[1] > free or (rest and free < room / 2)):
                        break
                    waiting[-1:] = [rest] if rest else []
                    rows.append(taken)
                    free -= taken[1]
                ends_in_total = table.has_total and not waiting
                part = replace(table, header=head[0], rows=tuple(row for row, _ in rows), has_total=ends_in_total)
                part.__dict__["numeric"] = table.numeric  # every part aligns as the whole does
                yield Grid(part, band, size, tuple(height for row, height in [head, *rows] if row))
                if not waiting:
                    break

    def _take(
        self, row: tuple[Cell, ...], band: columns.Band, size: float, room: float, bold: bool
    ) -> tuple[tuple[tuple[Cell, ...], float], tuple[Cell, ...] | None]:
        """As much of a row as fits `room`, with its height; and the rest, if there is any."""
        leading = max(self._leading(row[column].spans, size) for column in band.columns)
        padding = 2 * CELL_PADDING * size
        most = max(int((room - padding) / leading), 1)
        shown, rest, count = list(row), [Cell(())] * len(row), 1
        for column, width in zip(band.columns, band.widths, strict=True):
            spans = row[column].spans
            ends = self._ends(spans, size, width - 2 * columns.PADDING * size + 0.1, bold)
            count = max(count, min(len(ends), most))
            if len(ends) > most:
                shown[column] = Cell(cut(spans, 0, ends[most - 1]))
                rest[column] = Cell(cut(spans, ends[most - 1]))
        return (tuple(shown), count * leading + padding), tuple(rest) if any(cell.spans for cell in rest) else None
