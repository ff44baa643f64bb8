"""A sheet that reads like a page: one column, with a row for each paragraph or picture."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from openpyxl.drawing.xdr import XDRPositiveSize2D
from openpyxl.styles import Alignment, Border, PatternFill, Side
from openpyxl.worksheet.pagebreak import Break

from docgen.files.pictures import Picture
from docgen.renderers.office.ooxml import emu
from docgen.renderers.workbook.sheets import TALLEST_ROW, Sheets, count_lines, in_rows
from docgen.text.inline import Spans, plain

_WIDTH = 84  # digits
_PRINTED_HEIGHT = 640  # points; the page may be A4 or Letter
_MOST_BREAKS = 1000
_MOST_LINES = 14  # of one row: a page cannot end inside it
_BOX_PADDING = 6  # points
_DEEPEST_MARGIN = 16  # indents


class Column:
    def __init__(self, sheets: Sheets, name: str) -> None:
        self.sheets, self.sheet = sheets, sheets.add(name, sheets.book.rtl)
        self.sheet.column_dimensions["A"].width = _WIDTH
        self.alt_texts: list[str] = []
        self._heights: list[float] = []
        self._kept_with_next: set[int] = set()
        self._margin = 0

    def row(self, height: float) -> Any:
        """Returns its cell."""
        self._heights.append(height)
        self.sheet.row_dimensions[len(self._heights)].height = height
        return self.sheet.cell(len(self._heights), 1)

    def keep_with_next(self) -> None:
        self._kept_with_next.add(len(self._heights))

    def text(self, spans: Spans, style: str, indent: int = 0, gap: float = 8) -> Any:
        """Text too long for one row goes on in the next. Returns the last cell."""
        look, indent = self.sheets.styles[style], indent + self._margin
        rtl = style not in ("Code", "Equation") and self.sheets.book.reads_rtl(spans)
        size, leading, width = look.font.sz, look.font.sz * 1.34, (_WIDTH - indent * 1.5) * 1.1
        for piece in in_rows(spans, width, min(int((TALLEST_ROW - gap) / leading), _MOST_LINES), size):
            cell = self.row(count_lines(plain(piece), width, size) * leading + gap)
            self.sheets.put(cell, piece, style)
            if (indent or rtl) and look.alignment.horizontal != "center":
                side, order = ("right", 2) if rtl else ("left", 0)
                cell.alignment = Alignment(
                    side, look.alignment.vertical, wrap_text=True, indent=indent, readingOrder=order
                )
        return cell

    def picture(self, picture: Picture, alt: str, width: float, height: float) -> None:
        """A picture has an empty row of its own height."""
        width, height = picture.fit(width, height, least_dpi=72)
        corner = AnchorMarker(row=self.row(height + 12).row - 1, rowOff=emu(6))
        anchor = OneCellAnchor(corner, XDRPositiveSize2D(emu(width), emu(height)))
        self.sheet.add_image(Image(io.BytesIO(picture.data)), anchor)
        self.alt_texts.append(alt)

    @contextmanager
    def indented(self, steps: int) -> Iterator[None]:
        outer, self._margin = self._margin, min(self._margin + steps, _DEEPEST_MARGIN)
        yield
        self._margin = outer

    @contextmanager
    def boxed(self, fill: str, bar: str) -> Iterator[None]:
        """The rows added meanwhile are tinted, with a bar where their lines start."""
        first = self.row(_BOX_PADDING).row
        self.keep_with_next()
        with self.indented(1):
            yield
        for (cell,) in self.sheet.iter_rows(first, len(self._heights)):
            if cell.border.left is None or not cell.border.left.style:  # a box inside it keeps its own colours
                cell.fill, cell.border = PatternFill("solid", fgColor=fill), Border(left=Side("thick", color=bar))
        self.row(_BOX_PADDING)

    def set_up_pages(self) -> None:
        """Left to itself, a spreadsheet prints a heading at the foot of a page, or a caption without its picture."""
        self.sheet.print_area = f"A1:A{len(self._heights) or 1}"
        start = 0
        for end in range(1, len(self._heights) + 1):
            if sum(self._heights[start:end]) > _PRINTED_HEIGHT and len(self.sheet.row_breaks) < _MOST_BREAKS:
                last = end - 1
                while last - 1 > start and last in self._kept_with_next:
                    last -= 1
                self.sheet.row_breaks.append(Break(id=last))
                start = last
