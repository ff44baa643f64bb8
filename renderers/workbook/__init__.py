"""XLSX: an overview sheet that holds the text and pictures, and one sheet per table or chart."""

import io
import math
import re
from typing import Any, assert_never

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from openpyxl.drawing.xdr import XDRPositiveSize2D
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.pagebreak import Break
from openpyxl.writer.excel import ExcelWriter

from docgen.renderers.book import Block, Book, Chart, Code, Figure, Heading, List, Paragraph, Quote, Table
from docgen.renderers.columns import estimated_width
from docgen.renderers.inline import Span, Spans, cut, literal, plain, uncited
from docgen.renderers.job import File, Job
from docgen.renderers.ooxml import emu
from docgen.renderers.pictures import Picture
from docgen.renderers.themes import Theme, ink_on
from docgen.renderers.workbook.archive import WorkbookArchive
from docgen.renderers.workbook.chart import sheet_chart

MIME_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LONGEST_NAME, _LONGEST_CELL, _TALLEST_ROW = 31, 32_767, 409  # Excel's limits
_OVERVIEW_WIDTH, _WIDEST_COLUMN = 84, 70  # in digits, as Excel counts
_DIGIT = 0.53  # ems
_ROW, _PRINTED_HEIGHT = 15, 640  # points; the page may be A4 or Letter
_MOST_BREAKS = 1000
_LONGEST_ROW_OF_PROSE = 1200  # characters that a row shows whole in any script


def write(book: Book, job: Job) -> list[File]:
    sheets = _Sheets(book, job)
    sheets.fill()
    properties = sheets.workbook.properties
    properties.title, properties.creator, properties.language = book.title, book.author, book.language
    properties.created = properties.modified = job.time.replace(tzinfo=None)
    ExcelWriter(sheets.workbook, archive := WorkbookArchive(job.time, sheets.descriptions)).write_data()
    return [job.file("xlsx", MIME_TYPE, archive.finish())]


def _styles(theme: Theme) -> list[Any]:
    colors, body, display = theme.colors, theme.fonts.body.name, theme.fonts.heading.name
    wrapped = Alignment(wrap_text=True, vertical="top")

    def style(name: str, size: float = 11, color: str = colors.text, font: str = body, **more: Any) -> Any:
        face = Font(name=font, sz=size, color=color, b=more.pop("bold", False), i=more.pop("italic", False))
        return NamedStyle(name, font=face, **{"alignment": wrapped, **more})

    low = Alignment(wrap_text=True, vertical="bottom")
    rule, strong = (Border(bottom=Side("thin", color=color)) for color in (colors.rule, colors.heading))
    banner = {"fill": PatternFill("solid", fgColor=colors.heading)} if theme.filled else {}
    head_ink = ink_on(colors.heading) if theme.filled else colors.text
    return [
        style("Title", 22, colors.heading, display, bold=True, alignment=low),
        *(
            style(f"Heading {n}", s, colors.heading, display, bold=True, alignment=low)
            for n, s in enumerate((16, 13, 11), 1)
        ),
        style("Text"),
        style("Caption", 10, colors.muted),
        style("Link", color=colors.accent),
        style("Error", color=colors.error),
        style("Quote", italic=True, alignment=Alignment(wrap_text=True, vertical="top", indent=2)),
        style("Code", 10, font=theme.fonts.code.name, fill=PatternFill("solid", fgColor=colors.tint)),
        style("Table Heading", color=head_ink, bold=True, border=strong, **banner),
        style("Table Text", border=rule),
    ]


def _lines(text: str, width: float, size: float) -> int:
    return sum(math.ceil(estimated_width(line) * size / (width * _DIGIT * 11)) or 1 for line in text.split("\n"))


class _Sheets:
    def __init__(self, book: Book, job: Job) -> None:
        self.book, self.job, self.theme = book, job, job.theme
        self.workbook = Workbook()
        self.styles = {style.name: style for style in _styles(job.theme)}
        for style in self.styles.values():
            self.workbook.add_named_style(style)
        self.names = {"history"}  # Excel keeps this one for itself
        self.overview = self.workbook.active
        self.overview.title = self._name(book.labels.overview)
        self.row = 0
        self.topic = ""
        self.descriptions: list[str] = []

    def fill(self) -> None:
        book = self.book
        self._set_up(self.overview, book.rtl, landscape=False)
        self.overview.column_dimensions["A"].width = _OVERVIEW_WIDTH
        if book.logo:
            self._picture(book.logo, book.author or "Logo", 150, 50)
        self._line(literal(book.title), "Title")
        for text in filter(None, (book.subtitle, book.byline)):
            self._line(literal(text), "Caption")
        for block in book.blocks:
            self._block(block)
        if book.references:
            self._block(book.sources_heading)
            for reference in book.references:
                self._line(literal(f"[{reference.number}] {reference.text}"), "Caption", gap=2)
        self.overview.print_area = f"A1:A{self.row}"
        self._break_pages()

    def _break_pages(self) -> None:
        """Left to itself, a spreadsheet prints a heading at the foot of a page."""
        sheet, start = self.overview, 1
        for row in range(1, self.row + 1):
            if sum(sheet.row_dimensions[own].height for own in range(start, row + 1)) > _PRINTED_HEIGHT:
                first = row
                while first - 1 > start and sheet.cell(first - 1, 1).style.startswith("Heading"):
                    first -= 1
                if len(sheet.row_breaks) < _MOST_BREAKS:
                    sheet.row_breaks.append(Break(id=first - 1))
                start = first

    def _block(self, block: Block) -> None:
        match block:
            case Heading():
                self.topic = block.text
                self._line(block.spans, f"Heading {min(block.level, 3)}", gap=14)
            case Paragraph():
                self._line(block.spans, "Error" if block.error else "Text")
            case List():
                for item in block.items:
                    gap = 8 if item is block.items[-1] else 2
                    self._line((Span(f"{item.marker} "), *item.spans), "Text", indent=1 + 2 * item.depth, gap=gap)
            case Table():
                self._table_sheet(block)
            case Chart():
                sheet = self._table_sheet(block.data)
                sheet.page_setup.orientation = "landscape"
                sheet.add_chart(
                    sheet_chart(block, sheet, self.theme.colors),
                    f"{get_column_letter(len(block.series) + 3)}2",
                )
            case Figure():
                if block.picture:
                    self._picture(block.picture, block.alt, 420, 280)
                else:
                    self._line(literal(f"[{self.book.placeholder_text(block)}]"), "Caption")
                if block.caption:
                    self._line(block.caption.full, "Caption")
            case Code():
                self._line(literal(block.text), "Code")
            case Quote():
                for spans in block.paragraphs:
                    self._line(spans, "Quote")
                if block.attribution:
                    self._line((Span("— "), *block.attribution), "Caption", indent=2)
            case _:
                assert_never(block)

    def _line(self, spans: Spans, style: str, indent: int = 0, gap: float = 8) -> Any:
        """Text too long for one row goes on in the next. Returns the last cell."""
        text, size, start = plain(spans), self.styles[style].font.sz, 0
        while True:
            end = start + _LONGEST_ROW_OF_PROSE
            if len(rows := text[start:end].split("\n")) > 12:
                end = start + len("\n".join(rows[:12])) + 1
            elif end < len(text):
                end = text.rfind(". ", start, end) + 2 if ". " in text[start:end] else text.rfind(" ", start, end) + 1
                end = end if end > start else start + _LONGEST_ROW_OF_PROSE
            self.row += 1
            cell = self.overview.cell(self.row, 1)
            self._put(cell, cut(spans, start, end), style)
            rtl = self.book.reads_rtl(spans)
            if indent or rtl:
                side, order = ("right", 2) if rtl else ("left", 0)
                cell.alignment = Alignment(side, "top", wrap_text=True, indent=indent, readingOrder=order)
            lines = _lines(text[start:end], (_OVERVIEW_WIDTH - indent * 1.5) * 1.1, size)
            self.overview.row_dimensions[self.row].height = min(lines * size * 1.34 + gap, _TALLEST_ROW)
            if (start := end) >= len(text):
                return cell

    def _put(self, cell: Any, spans: Spans, style: str) -> None:
        cell.style = style
        links = [span.link for span in spans if span.link]
        if len(set(links)) > 1:  # a cell holds one link, so the others are spelt out
            spans = tuple(
                s._replace(text=f"{s.text} ({s.link})") if s.link not in (None, links[0]) else s for s in spans
            )
        if any(any(span[1:]) for span in spans):
            cell.value = self._rich(spans, self.styles[style].font)
        elif spans:
            cell.value = plain(spans)
        if spans:
            cell.data_type = "s"  # openpyxl would take =… for a formula and #N/A for an error
            if spans[0].text[0] in "=+-@":
                cell.quotePrefix = True
        if links:
            cell.hyperlink = links[0]

    def _rich(self, spans: Spans, base: Any) -> Any:
        blocks: list[Any] = []
        for span in spans:
            if blocks and span.text.isspace():  # openpyxl does not protect a run of spaces alone
                blocks[-1].text += span.text
                continue
            font = InlineFont(
                rFont=self.theme.fonts.code.name if span.code else base.name, sz=base.sz,
                b=span.bold or base.b, i=span.italic or base.i, u="single" if span.link else None,
                color=self.theme.colors.accent if span.link else base.color,
                vertAlign="superscript" if span.reference else None,
            )  # fmt: skip
            blocks.append(TextBlock(font, span.text))
        return CellRichText(blocks)

    def _picture(self, picture: Picture, alt: str, width: float, height: float) -> None:
        """A picture has an empty row of its own height."""
        width, height = picture.fit(width, height, least_dpi=72)
        image = Image(io.BytesIO(picture.data))
        self.row += 1
        self.overview.row_dimensions[self.row].height = height + 8
        corner, size = AnchorMarker(row=self.row - 1, rowOff=emu(4)), XDRPositiveSize2D(emu(width), emu(height))
        self.overview.add_image(image, OneCellAnchor(corner, size))
        self.descriptions.append(alt)

    def _name(self, wanted: str) -> str:
        base = " ".join(re.sub(r"[\[\]:*?/\\]", " ", wanted).split()).strip("' ") or self.book.labels.table
        number, suffix = 1, ""
        while True:
            room = _LONGEST_NAME - len(suffix)
            short = base.encode("utf-16-le")[: room * 2].decode("utf-16-le", "ignore")
            if base[len(short) :][:1].isalnum() and " " in short[room // 2 :]:
                short = short.rpartition(" ")[0]
            name = short.rstrip("' ,") + suffix
            if name.casefold() not in self.names:
                self.names.add(name.casefold())
                return name
            number += 1
            suffix = f" ({number})"

    def _set_up(self, sheet: Any, rtl: bool, landscape: bool) -> None:
        sheet.sheet_view.showGridLines, sheet.sheet_view.rightToLeft = False, rtl
        sheet.sheet_properties.pageSetUpPr.fitToPage = sheet is not self.overview  # which would ignore its breaks
        sheet.page_setup.fitToHeight = 0
        sheet.page_setup.orientation = "landscape" if landscape else "portrait"
        sheet.page_setup.paperSize = (
            sheet.PAPERSIZE_LETTER if 215 < self.theme.page.size[0] < 217 else sheet.PAPERSIZE_A4
        )
        sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "&P / &N"

    def _table_sheet(self, table: Table) -> Any:
        sheet = self.workbook.create_sheet(self._name(plain(uncited(table.caption.spans)) or self.topic))
        link = self._line((Span("→ "), *(table.caption.full or literal(sheet.title))), "Link")
        link.hyperlink = Hyperlink(link.coordinate, location=f"{quote_sheetname(sheet.title)}!A1")
        rows = [[_cell_pieces(cell.spans) for cell in row] for row in table.all_rows]
        widths = []
        for index, column in enumerate(zip(*table.all_rows, strict=True), 1):
            widest = max(estimated_width(line[:200]) for cell in column for line in cell.text.split("\n")) / _DIGIT
            widths.append(min(max(widest + 4, 10), _WIDEST_COLUMN))  # with room for the filter's button
            sheet.column_dimensions[get_column_letter(index)].width = widths[-1]
        number, at_end = 0, Alignment("right", "top", wrap_text=True)
        for row, pieces in zip(table.all_rows, rows, strict=True):
            style = "Table Heading" if number == 0 and table.header else "Table Text"
            for part in range(max(map(len, pieces))):
                number += 1
                for index, source in enumerate(row):
                    cell = sheet.cell(number, index + 1)
                    if source.value is None or part:
                        self._put(cell, pieces[index][part] if part < len(pieces[index]) else (), style)
                        if table.numeric[index]:
                            cell.alignment = at_end
                    else:
                        cell.style, cell.value = style, source.value
                        cell.number_format = source.format
                lines = max(_lines(cell.text, width, 11) for cell, width in zip(row, widths, strict=True))
                sheet.row_dimensions[number].height = min(lines * _ROW + 2, _TALLEST_ROW)
        self._set_up(sheet, self.book.table_reads_rtl(table), landscape=sum(widths) > 90)
        if table.header:
            sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
            sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{number}"
        return sheet


def _cell_pieces(spans: Spans) -> list[Spans]:
    length = sum(len(span.text) for span in spans)
    return (
        [spans]
        if length <= _LONGEST_CELL
        else [cut(spans, s, s + _LONGEST_CELL) for s in range(0, length, _LONGEST_CELL)]
    )
