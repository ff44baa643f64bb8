"""A table on a sheet of its own, ready to be sorted, filtered and printed."""

import copy
import math
from collections.abc import Sequence
from typing import Any

from openpyxl.utils import get_column_letter

from docgen.renderers.book import Table
from docgen.renderers.cells import Cell
from docgen.renderers.columns import estimated_width
from docgen.renderers.inline import Spans, cut, plain, uncited
from docgen.renderers.workbook.sheets import DIGIT, TALLEST_ROW, Sheets, count_lines

_LONGEST_CELL = 32_767  # Excel's limit
_LONGEST_PRINTED_TITLE = 100  # a header holds 255 characters, and each ampersand is doubled
_NARROWEST, _WIDEST, _MARGINS, _WIDEST_UPRIGHT = 11, 70, 5, 90  # digits
_LINE, _PADDING = 15, 6  # points


def add_table(table: Table, topic: str, sheets: Sheets) -> Any:
    """A table without a caption is named after its topic."""
    title = plain(uncited(table.caption.spans)) or topic
    sheet = sheets.add(title, sheets.book.table_reads_rtl(table))
    widths = [_width(column) for column in zip(*table.all_rows, strict=True)]
    for index, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(index)].width = width
    number = 1
    for row in table.all_rows:
        kind = "Heading" if row is table.header else "Total" if table.is_total(row) else "Text"
        styles = [f"Table {kind}{' Number' if numeric else ''}" for numeric in table.numeric]
        for part in _within_limit(row):
            for index, (source, style) in enumerate(zip(part, styles, strict=True), 1):
                _fill(sheet.cell(number, index), source, style, sheets)
            lines = max(count_lines(cell.text, width - 2) for cell, width in zip(part, widths, strict=True))
            number += _make_room(sheet, number, len(part), lines)
    if table.header:
        sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
        # Sorting must not move a total in among the rows.
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{number - 1 - table.has_total}"
    sheet.oddHeader.left.text = "&B" + title[:_LONGEST_PRINTED_TITLE].replace("&", "&&")
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
    sheet.page_setup.orientation = "landscape" if sum(widths) > _WIDEST_UPRIGHT else "portrait"
    return sheet


def _width(column: Sequence[Cell]) -> float:
    widest = max(estimated_width(line[:200]) for cell in column for line in cell.text.split("\n")) / DIGIT
    return min(max(widest + _MARGINS, _NARROWEST), _WIDEST)


def _within_limit(row: Sequence[Cell]) -> list[Sequence[Cell]]:
    """What a cell cannot hold goes on in the row below."""
    longest = max(len(cell.text) for cell in row)
    if longest <= _LONGEST_CELL:
        return [row]
    return [
        [Cell(cut(c.spans, start, start + _LONGEST_CELL), None if start else c.value, c.format) for c in row]
        for start in range(0, longest, _LONGEST_CELL)
    ]


def _fill(cell: Any, source: Cell, style: str, sheets: Sheets) -> None:
    if source.value is None:
        sheets.put(cell, source.spans, style)
    else:
        cell.style, cell.value = style, source.value
        cell.number_format = source.format
        _emphasise(cell, source.spans)


def _emphasise(cell: Any, spans: Spans) -> None:
    """A number cannot be rich text, so its whole cell is bold, italic or a link."""
    span = spans[0]
    if span.bold or span.italic:
        font = copy.copy(cell.font)
        font.b, font.i = span.bold or font.b, span.italic
        cell.font = font
    if span.link:
        cell.hyperlink = span.link


def _make_room(sheet: Any, first: int, columns: int, lines: int) -> int:
    """Returns how many rows that takes. Text taller than a row can be would be hidden, so its cell spans several."""
    height = lines * _LINE + _PADDING
    count = math.ceil(height / TALLEST_ROW)
    for number in range(first, first + count):
        sheet.row_dimensions[number].height = height / count
    for index in range(1, columns + 1) if lines > 2 else ():
        alignment = copy.copy((cell := sheet.cell(first, index)).alignment)
        alignment.vertical = "top"
        cell.alignment = alignment
        if count > 1:
            sheet.merge_cells(None, first, index, first + count - 1, index)
    return count
