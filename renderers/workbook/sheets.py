"""A workbook in the making: its sheets, named and set up for print, and text that stays text in their cells."""

import math
import re
from bisect import bisect_right
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.hyperlink import Hyperlink

from docgen.renderers.book import Book
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.themes import Theme
from docgen.renderers.workbook.formulas import LiveCells
from docgen.renderers.workbook.styles import TEXT_SIZE, named_styles
from docgen.text.inline import Span, Spans, cut, plain

TALLEST_ROW = 409  # points; Excel's limit
DIGIT = 0.53  # ems; Excel counts widths in digits
_LONGEST_NAME, _LONGEST_CELL = 31, 32_767  # Excel's limits
_LONGEST_LINK = 80  # characters


def count_lines(text: str, width: float, size: float = TEXT_SIZE) -> int:
    room = width * DIGIT * TEXT_SIZE
    return sum(math.ceil(estimated_width(line) * size / room) or 1 for line in text.split("\n"))


def in_rows(spans: Spans, width: float, most_lines: int, size: float = TEXT_SIZE) -> list[Spans]:
    """A row hides what is taller than it can be, so such text is cut: after a line, a sentence or a word."""
    text, pieces, start = plain(spans), [], 0
    while count_lines(rest := text[start : start + _LONGEST_CELL], width, size) > most_lines:
        fitting = bisect_right(range(1, len(rest)), most_lines, key=lambda end: count_lines(rest[:end], width, size))
        stops = (
            found + len(stop) for stop in ("\n", ". ", " ") if (found := rest.rfind(stop, 0, fitting)) > fitting / 2
        )
        end = start + next(stops, fitting)
        pieces.append(cut(spans, start, end))
        start = end
    return [*pieces, cut(spans, start)] if pieces else [spans]


def followed_target(spans: Spans) -> str | None:
    """A link takes the whole cell, and LibreOffice does not wrap it. So only a short text leads to its reference."""
    anchor = next((span.target for span in spans if span.target), None)
    return anchor if anchor and len(plain(spans)) <= _LONGEST_LINK and not any(span.link for span in spans) else None


def _as_typed(span: Span) -> Span:
    """A cell cannot typeset maths."""
    return span._replace(text=f"${span.text}$", math=False) if span.math else span


def _location(cell: Any) -> str:
    return f"{quote_sheetname(cell.parent.title)}!{cell.coordinate}"


class Sheets:
    def __init__(self, book: Book, theme: Theme) -> None:
        self.book, self.theme = book, theme
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.active)
        self.styles = {style.name: style for style in named_styles(theme)}
        for style in self.styles.values():
            self.workbook.add_named_style(style)
        self._names = {"history"}  # Excel keeps this one for itself
        self.anchors: dict[str, Any] = {}
        """The cell that each heading, caption and equation stands in."""
        self._references: list[tuple[Any, str]] = []
        self.live = LiveCells(book.calculation, book.language)
        self.inputs = book.calculation.inputs() if book.genre.marks_inputs else set()
        self.tables_with_inputs = {place.table for place in self.inputs}
        self.order_matters = {
            reference.table
            for place, formula in book.calculation.formulas.items()
            for reference in formula.references
            if not reference.is_range and (reference.table, reference.first.row) != (place.table, place.row)
        }
        """The tables in which a formula reads one cell of another row."""

    def add(self, wanted_name: str, rtl: bool) -> Any:
        sheet = self.workbook.create_sheet(self._name(wanted_name))
        sheet.sheet_view.showGridLines, sheet.sheet_view.rightToLeft = False, rtl
        is_letter = 215 < self.theme.page.size[0] < 217
        sheet.page_setup.paperSize = sheet.PAPERSIZE_LETTER if is_letter else sheet.PAPERSIZE_A4
        sheet.page_setup.orientation = "portrait"
        sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "&P / &N"
        return sheet

    def _name(self, wanted: str) -> str:
        base = " ".join(re.sub(r"[\[\]:*?/\\]", " ", wanted).split()).strip("' ") or self.book.labels.table
        number, suffix = 1, ""
        while True:
            room = _LONGEST_NAME - len(suffix)
            short = base.encode("utf-16-le")[: room * 2].decode("utf-16-le", "ignore")
            if base[len(short) :][:1].isalnum() and " " in short[room // 2 :]:
                short = short.rpartition(" ")[0]
            if short != base:  # a name that was cut does not end on "in" or "of the"
                short = re.sub(r"( [a-z]{1,3})+ ?$", "", short)
            name = short.rstrip("' ,") + suffix
            if name.casefold() not in self._names:
                self._names.add(name.casefold())
                return name
            number += 1
            suffix = f" ({number})"

    def put(self, cell: Any, spans: Spans, style: str) -> None:
        cell.style = style
        spans = tuple(map(_as_typed, spans))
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
        self.link(cell, spans)
        if any(span.cell for span in spans):
            self.live.quote(cell, spans)

    def link(self, cell: Any, spans: Spans) -> None:
        """A cell holds one link: its first address, or else a cross-reference."""
        if address := next((span.link for span in spans if span.link), None):
            cell.hyperlink = address
        elif anchor := followed_target(spans):
            self._references.append((cell, anchor))

    def link_references(self) -> None:
        """Once every cell is filled, since they may refer ahead."""
        for cell, anchor in self._references:
            if anchor in self.anchors:
                cell.hyperlink = Hyperlink(cell.coordinate, location=_location(self.anchors[anchor]))

    def _rich(self, spans: Spans, base: Any) -> Any:
        blocks: list[Any] = []
        followed = followed_target(spans)
        for span in spans:
            if blocks and span.text.isspace():  # openpyxl does not protect a run of spaces alone
                blocks[-1].text += span.text
                continue
            indent = blocks.pop().text if blocks and blocks[-1].text.isspace() else ""
            is_link = bool(span.link or (followed and span.target == followed))
            font = InlineFont(
                rFont=self.theme.fonts.code.name if span.code else base.name, sz=base.sz,
                b=span.bold or base.b, i=span.italic or base.i, u="single" if is_link else None,
                strike=span.strike or None, color=self.theme.colors.accent if is_link else span.color or base.color,
                vertAlign="superscript" if span.is_mark else None,
            )  # fmt: skip
            blocks.append(TextBlock(font, indent + span.text))
        return CellRichText(blocks)
