"""The first sheet: the document's text and pictures in one column, with links to its tables and charts."""

import io
from typing import Any, assert_never

from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from openpyxl.drawing.xdr import XDRPositiveSize2D
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.pagebreak import Break

from docgen.files.pictures import Picture
from docgen.renderers.book.blocks import Block, Chart, Code, Figure, Heading, List, Paragraph, Quote, Table
from docgen.renderers.office.ooxml import emu
from docgen.renderers.workbook.chart import sheet_chart
from docgen.renderers.workbook.sheets import TALLEST_ROW, Sheets, count_lines, in_rows
from docgen.renderers.workbook.table import add_table
from docgen.text.inline import Span, Spans, literal, plain

_WIDTH = 84  # digits
_PRINTED_HEIGHT = 640  # points; the page may be A4 or Letter
_MOST_BREAKS = 1000
_MOST_LINES = 14  # of one row: a page cannot end inside it
_RIGHT_TO_LEFT_MARK = "\u200f"


class Overview:
    def __init__(self, sheets: Sheets) -> None:
        self.sheets, self.book = sheets, sheets.book
        self.sheet = sheets.add(self.book.labels.overview, self.book.rtl)
        self.alt_texts: list[str] = []
        self._heights: list[float] = []
        self._kept_with_next: set[int] = set()
        self._topic = ""

    def fill(self) -> None:
        book = self.book
        self.sheet.column_dimensions["A"].width = _WIDTH
        if book.logo:
            self._picture(book.logo, book.author or "Logo", 150, 50)
        self._text(literal(book.title), "Title")
        for text in filter(None, (book.subtitle, book.byline)):
            self._text(literal(text), "Caption")
        for block in book.blocks:
            self._block(block)
        if book.references:
            self._block(book.sources_heading)
            for reference in book.references:
                self._text(literal(f"[{reference.number}] {reference.text}"), "Caption", gap=2)
        self.sheet.print_area = f"A1:A{len(self._heights)}"
        self._break_pages()

    def _break_pages(self) -> None:
        """Left to itself, a spreadsheet prints a heading at the foot of a page, or a caption without its picture."""
        start = 0
        for end in range(1, len(self._heights) + 1):
            if sum(self._heights[start:end]) > _PRINTED_HEIGHT and len(self.sheet.row_breaks) < _MOST_BREAKS:
                last = end - 1
                while last - 1 > start and last in self._kept_with_next:
                    last -= 1
                self.sheet.row_breaks.append(Break(id=last))
                start = last

    def _block(self, block: Block) -> None:
        match block:
            case Heading():
                self._topic = block.text
                self._kept_with_next.add(self._text(block.spans, f"Heading {min(block.level, 3)}", gap=14).row)
            case Paragraph():
                self._text(block.spans, "Error" if block.error else "Text")
            case List():
                for item in block.items:
                    marker = _RIGHT_TO_LEFT_MARK * self.book.reads_rtl(item.spans) + item.marker
                    gap = 8 if item is block.items[-1] else 2
                    self._text((Span(f"{marker} "), *item.spans), "Text", indent=1 + 2 * item.depth, gap=gap)
            case Table():
                self._table(block)
            case Chart():
                sheet = self._table(block.data)
                sheet.page_setup.orientation = "landscape"
                corner = f"{get_column_letter(len(block.series) + 3)}2"
                sheet.add_chart(sheet_chart(block, sheet, self.sheets.theme.colors), corner)
            case Figure():
                self._figure(block)
            case Code():
                self._text(literal(block.text), "Code")
            case Quote():
                for spans in block.paragraphs:
                    self._text(spans, "Quote")
                if block.attribution:
                    self._text((Span("— "), *block.attribution), "Caption", indent=2)
            case _:
                assert_never(block)

    def _table(self, table: Table) -> Any:
        sheet = add_table(table, self._topic, self.sheets)
        arrow = Span("← " if self.book.rtl else "→ ")
        link = self._text((arrow, *(table.caption.full or literal(sheet.title))), "Link")
        link.hyperlink = Hyperlink(link.coordinate, location=f"{quote_sheetname(sheet.title)}!A1")
        return sheet

    def _figure(self, figure: Figure) -> None:
        if figure.picture:
            self._picture(figure.picture, figure.alt, 420, 280)
        else:
            self._text(literal(f"[{self.book.placeholder_text(figure)}]"), "Picture Placeholder", gap=30)
        if figure.caption:
            self._kept_with_next.add(len(self._heights))
            self._text(figure.caption.full, "Caption")

    def _row(self, height: float) -> int:
        self._heights.append(height)
        self.sheet.row_dimensions[len(self._heights)].height = height
        return len(self._heights)

    def _text(self, spans: Spans, style: str, indent: int = 0, gap: float = 8) -> Any:
        """Text too long for one row goes on in the next. Returns the last cell."""
        look, rtl, width = self.sheets.styles[style], self.book.reads_rtl(spans), (_WIDTH - indent * 1.5) * 1.1
        size, leading = look.font.sz, look.font.sz * 1.34
        for piece in in_rows(spans, width, min(int((TALLEST_ROW - gap) / leading), _MOST_LINES), size):
            cell = self.sheet.cell(self._row(count_lines(plain(piece), width, size) * leading + gap), 1)
            self.sheets.put(cell, piece, style)
            if indent or rtl:
                side, order = ("right", 2) if rtl else ("left", 0)
                cell.alignment = Alignment(
                    side, look.alignment.vertical, wrap_text=True, indent=indent, readingOrder=order
                )
        return cell

    def _picture(self, picture: Picture, alt: str, width: float, height: float) -> None:
        """A picture has an empty row of its own height."""
        width, height = picture.fit(width, height, least_dpi=72)
        corner = AnchorMarker(row=self._row(height + 12) - 1, rowOff=emu(6))
        anchor = OneCellAnchor(corner, XDRPositiveSize2D(emu(width), emu(height)))
        self.sheet.add_image(Image(io.BytesIO(picture.data)), anchor)
        self.alt_texts.append(alt)
