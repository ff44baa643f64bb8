"""A table on a sheet of its own, ready to be sorted, filtered and printed."""

import copy
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from openpyxl.utils import get_column_letter

from docgen.renderers.book.blocks import Table
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.workbook.sheets import DIGIT, TALLEST_ROW, Sheets, count_lines, in_rows
from docgen.text.cells import Cell
from docgen.text.inline import Spans, plain, uncited

_LONGEST_PRINTED_TITLE = 100  # a header holds 255 characters, and each ampersand is doubled
_NARROWEST, _USUAL_WIDEST, _WIDEST, _WIDEST_UPRIGHT = 11, 70, 255, 90  # digits
_MARGINS, _INDENT = 5, 2
_LINE, _PADDING = 15, 6  # points
_MOST_LINES = (TALLEST_ROW - _PADDING) // _LINE
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _kind_of_row(row: Sequence[Cell], table: Table) -> str:
    if row is table.header:
        return "Heading"
    return "Total" if table.is_total(row) else "Text"


def add_table(table: Table, topic: str, sheets: Sheets) -> Any:
    """A table without a caption is named after its topic."""
    title = plain(uncited(table.caption.spans)) or topic
    sheet = sheets.add(title, sheets.book.table_reads_rtl(table))
    if table.caption.anchor:
        sheets.anchors[table.caption.anchor] = sheet["A1"]
    widths = [_width(column) for column in zip(*table.all_rows, strict=True)]
    for index, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(index)].width = width
    number = 1
    for row in table.all_rows:
        kind = _kind_of_row(row, table)
        styles = [f"Table {kind}{' Number' if numeric else ''}" for numeric in table.numeric]
        for part in _parts(row, widths):
            lines = max(count_lines(cell.text, width - _INDENT) for cell, width in zip(part, widths, strict=True))
            sheet.row_dimensions[number].height = lines * _LINE + _PADDING
            for index, (source, style) in enumerate(zip(part, styles, strict=True), 1):
                _fill(cell := sheet.cell(number, index), source, style, sheets)
                if lines > 2:
                    _align_at_top(cell)
            number += 1
    if table.header:
        sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
        # Sorting must not move a total in among the rows.
        sums = table.totals.count if table.totals else table.has_total
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{number - 1 - sums}"
    header = sheet.oddHeader.right if sheet.sheet_view.rightToLeft else sheet.oddHeader.left
    header.text = "&B" + title[:_LONGEST_PRINTED_TITLE].replace("&", "&&")
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
    sheet.page_setup.orientation = "landscape" if sum(widths) > _WIDEST_UPRIGHT else "portrait"
    return sheet


def _width(column: Sequence[Cell]) -> float:
    """A column grows past the usual width if that keeps its longest text in one cell and in sight."""
    longest = max((cell.text for cell in column), key=len)
    widest = max(estimated_width(line[:200]) for cell in column for line in cell.text.split("\n")) / DIGIT
    usual = min(max(widest + _MARGINS, _NARROWEST), _USUAL_WIDEST)
    wider = (usual, *range(_USUAL_WIDEST, _WIDEST, 10))
    return next((width for width in wider if count_lines(longest, width - _INDENT) <= _MOST_LINES), usual)


def _parts(row: Sequence[Cell], widths: Sequence[float]) -> list[Sequence[Cell]]:
    """What one row cannot show goes on in the rows below."""
    pieces = [in_rows(cell.spans, width - _INDENT, _MOST_LINES) for cell, width in zip(row, widths, strict=True)]
    first, *further = zip_longest(*pieces, fillvalue=())
    if not further:
        return [row]
    opening = [cell._replace(spans=spans) for cell, spans in zip(row, first, strict=True)]
    return [opening, *([Cell(spans) for spans in part] for part in further)]


def _fill(cell: Any, source: Cell, style: str, sheets: Sheets) -> None:
    if source.value is None:
        sheets.put(cell, source.spans, style)
    else:
        cell.style, cell.value = style, source.value
        cell.number_format = source.format
        _emphasise(cell, source.spans)
        sheets.link(cell, source.spans)
        if marks := [span.text for span in source.spans if span.note]:  # in the format, so that it stays a number
            cell.number_format += f'"{" ".join(marks).translate(_RAISED)}"'


def _emphasise(cell: Any, spans: Spans) -> None:
    """A number cannot be rich text, so its whole cell is bold or italic."""
    span = spans[0]
    if span.bold or span.italic:
        font = copy.copy(cell.font)
        font.b, font.i = span.bold or font.b, span.italic
        cell.font = font


def _align_at_top(cell: Any) -> None:
    alignment = copy.copy(cell.alignment)
    alignment.vertical = "top"
    cell.alignment = alignment
