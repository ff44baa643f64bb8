"""A sheet that reads like a page: one column, with a row for each paragraph or picture."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor, TwoCellAnchor
from openpyxl.drawing.xdr import XDRPositiveSize2D
from openpyxl.styles import Alignment, Border, PatternFill, Side
from openpyxl.utils import get_column_letter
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
    def __init__(self, sheets: Sheets, sheet: Any, widths: Sequence[float] = (_WIDTH,), span: int = 1) -> None:
        """Text runs across the first `span` of the sheet's columns."""
        self.sheets, self.sheet, self.widths, self.span = sheets, sheet, widths, span
        for index, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(index)].width = width
        self.alt_texts: list[str] = []
        self._heights: list[float] = []
        self._kept_with_next: set[int] = set()
        self._margin = 0

    @property
    def height(self) -> float:
        return sum(self._heights)

    def row(self, height: float, is_merged: bool = False) -> Any:
        """Returns its first cell."""
        self._heights.append(height)
        number = len(self._heights)
        self.sheet.row_dimensions[number].height = height
        if is_merged and self.span > 1:
            self.sheet.merge_cells(start_row=number, end_row=number, start_column=1, end_column=self.span)
        return self.sheet.cell(number, 1)

    def stretch(self, chart: Any, corner: str, height: float) -> None:
        """Across the text's columns, however wide a program draws them."""
        row = self.sheet[corner].row - 1
        chart.anchor = TwoCellAnchor(
            "oneCell", AnchorMarker(row=row), AnchorMarker(col=self.span, row=row, rowOff=emu(height))
        )

    def keep_with_next(self) -> None:
        self._kept_with_next.add(len(self._heights))

    def text(self, spans: Spans, style: str, indent: int = 0, gap: float = 8) -> Any:
        """Text too long for one row goes on in the next. Returns the last cell."""
        look, indent = self.sheets.styles[style], indent + self._margin
        rtl = style not in ("Code", "Equation") and self.sheets.book.reads_rtl(spans)
        size, leading, width = look.font.sz, look.font.sz * 1.34, (sum(self.widths[: self.span]) - indent * 1.5) * 1.1
        for piece in in_rows(spans, width, min(int((TALLEST_ROW - gap) / leading), _MOST_LINES), size):
            cell = self.row(count_lines(plain(piece), width, size) * leading + gap, is_merged=True)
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
        first = self.row(_BOX_PADDING, is_merged=True).row
        self.keep_with_next()
        with self.indented(1):
            yield
        for (cell,) in self.sheet.iter_rows(first, len(self._heights), max_col=1):
            if cell.border.left is None or not cell.border.left.style:  # a box inside it keeps its own colours
                cell.fill, cell.border = PatternFill("solid", fgColor=fill), Border(left=Side("thick", color=bar))
        self.row(_BOX_PADDING)

    def set_up_pages(self, height: float = _PRINTED_HEIGHT) -> None:
        """Left to itself, a spreadsheet prints a heading at the foot of a page, or a caption without its picture."""
        self.sheet.print_area = f"A1:{get_column_letter(len(self.widths))}{len(self._heights) or 1}"
        start = 0
        for end in range(1, len(self._heights) + 1) if self.height > height else ():
            if sum(self._heights[start:end]) > height and len(self.sheet.row_breaks) < _MOST_BREAKS:
                last = end - 1
                while last - 1 > start and last in self._kept_with_next:
                    last -= 1
                self.sheet.row_breaks.append(Break(id=last))
                start = last
