"""Measuring what a slide holds. PowerPoint shrinks text only after it is edited, so sizes are fixed here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from docgen.renderers import columns, fonts
from docgen.renderers.book import Book, Caption, Table
from docgen.renderers.cells import Cell
from docgen.renderers.inline import Spans, cut, plain
from docgen.renderers.picture_book import sentence_ends
from docgen.renderers.slides.model import (
    CAPTION_SIZE,
    CELL_PADDING,
    CODE_SCALE,
    INDENT,
    LINE_HEIGHT,
    SPACE_BEFORE,
    Frame,
    Grid,
    Line,
    Zone,
)
from docgen.renderers.typesetting import Type, Typesetter

_INSETS = (15.0, 8.0)  # a text box's own margins, across and down
# No wider than the font that comes with docgen, so measuring with that one errs on the safe side.
_NARROW = (
    "calibri",
    "calibri light",
    "cambria",
    "arial",
    "aptos",
    "aptos display",
    "times new roman",
    "helvetica",
)
_UNKNOWN_FONT_ALLOWANCE = 0.88
_FALLBACK_LINE_HEIGHT = 1.45  # fonts for other scripts stand taller


class Fitter:
    def __init__(self, book: Book, body_font: str, title_font: str) -> None:
        self.typesetter = Typesetter(book.language, "Cascadia Mono")
        self.body, self.title = self._stand_in(body_font), self._stand_in(title_font)

    @staticmethod
    def _stand_in(family: str) -> tuple[str, float]:
        """A font to measure with, and the share of a box's width to rely on."""
        if family.lower() in _NARROW:
            return fonts.DEFAULT_FAMILY, 0.98
        return (family, 0.97) if fonts.find(family) else (fonts.DEFAULT_FAMILY, _UNKNOWN_FONT_ALLOWANCE)

    def _ends(
        self,
        spans: Spans,
        size: float,
        width: float,
        bold: bool = False,
        font: tuple[str, float] | None = None,
    ) -> list[int]:
        family, share = font or self.body
        text = plain(spans)
        if len(text) * size * 1.05 < width * share and "\n" not in text:  # no letter is wider
            return [len(text)]
        return self.typesetter.line_ends(spans, Type(family, size, bold), max(width * share, size))

    @staticmethod
    def _leading(spans: Spans, size: float) -> float:
        text = plain(spans)
        return size * (
            LINE_HEIGHT
            if text.isascii() or not any("\u0590" <= c < "\u1e00" or c >= "\u2e80" for c in text)
            else _FALLBACK_LINE_HEIGHT
        )

    def _line_ends(self, line: Line, size: float, frame: Frame) -> list[int]:
        indent = INDENT * (line.depth + 1) if line.kind in ("bullet", "quote", "attribution") else 0
        font = ("Cascadia Mono", 0.96) if line.kind == "code" else None
        size *= CODE_SCALE if line.kind == "code" else 1
        return self._ends(line.spans, size, frame.width - _INSETS[0] - indent, line.kind == "heading", font)

    def _line_leading(self, line: Line, size: float) -> float:
        return self._leading(line.spans, size * (CODE_SCALE if line.kind == "code" else 1))

    def fits(self, lines: Sequence[Line], size: float, frame: Frame) -> bool:
        room = frame.height - _INSETS[1]
        for line in lines:
            room -= len(self._line_ends(line, size, frame)) * self._line_leading(line, size) + size * SPACE_BEFORE
            if room < 0:
                return False
        return True

    def size_that_fits(self, lines: Sequence[Line], zone: Zone, smallest: float) -> float | None:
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

    def pages(self, lines: Sequence[Line], size: float, frame: Frame) -> Iterator[list[Line]]:
        """Breaks between paragraphs where it can, and else between sentences."""
        page: list[Line] = []
        room = full = frame.height - _INSETS[1]
        waiting = list(reversed(lines))
        while waiting:
            line = waiting.pop()
            ends, leading = self._line_ends(line, size, frame), self._line_leading(line, size)
            available = int((room - size * SPACE_BEFORE) / leading)
            if len(ends) <= available:
                page.append(line)
                room -= len(ends) * leading + size * SPACE_BEFORE
                continue
            if not page or (available >= 3 and len(ends) * leading > full * 0.5):
                text, limit = plain(line.spans), ends[max(available, 1) - 1]
                stops = (
                    []
                    if line.kind == "code"
                    else [e for e in sentence_ends(text[: limit + 80]) if limit / 2 < e <= limit]
                )
                end = stops[-1] if stops else limit
                page.append(line._replace(spans=cut(line.spans, 0, len(text[:end].rstrip()))))
                if rest := cut(line.spans, end):
                    waiting.append(line._replace(spans=rest, number=None))
            else:
                waiting.append(line)
                if len(page) > 1 and page[-1].kind == "heading":
                    waiting.append(page.pop())
            yield page
            page, room = [], full
        if page:
            yield page

    def caption_height(self, caption: Caption, width: float) -> float:
        if not caption:
            return 0
        lines = len(self._ends(caption.full, CAPTION_SIZE, width - _INSETS[0]))
        return lines * self._leading(caption.full, CAPTION_SIZE) + _INSETS[1] + 4

    def grids(self, table: Table, frame: Frame) -> Iterator[Grid]:
        demand = columns.demand(table, lambda text: self.typesetter.width(text, self.body[0]) / self.body[1])
        bulky = len(table.rows) > 9 or sum(len(cell.text) for row in table.rows for cell in row) > 700
        size = demand.size_that_fits(frame.width, 14 if bulky else 16 if len(table.rows) > 6 else 20, 9) or 11
        room = frame.height - min(self.caption_height(table.caption, frame.width), frame.height / 2)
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
                part = replace(table, header=head[0], rows=tuple(row for row, _ in rows))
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
                shown[column], rest[column] = (
                    Cell(cut(spans, 0, ends[most - 1])),
                    Cell(cut(spans, ends[most - 1])),
                )
        return (tuple(shown), count * leading + padding), tuple(rest) if any(cell.spans for cell in rest) else None
