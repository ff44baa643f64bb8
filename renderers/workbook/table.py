"""A table in cells, on a sheet of its own or among other things, ready to be sorted, filtered and printed."""

import copy
from collections.abc import Sequence
from itertools import cycle, zip_longest
from typing import Any

from openpyxl.chart import Reference as SheetRange
from openpyxl.utils import get_column_letter

from docgen.formulas.references import Reference
from docgen.renderers.book.blocks import Chart, Table, Totals
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.workbook.chart import ChartCells
from docgen.renderers.workbook.column import Column
from docgen.renderers.workbook.rules import limit_inputs
from docgen.renderers.workbook.sheets import DIGIT, TALLEST_ROW, Sheets, count_lines, in_rows
from docgen.text.cells import Cell
from docgen.text.inline import Spans, plain, uncited

_LONGEST_PRINTED_TITLE = 100  # a header holds 255 characters, and each ampersand is doubled
_NARROWEST, _USUAL_WIDEST, _WIDEST, _WIDEST_UPRIGHT = 11, 70, 255, 90  # digits
_MARGINS, _INDENT, _WIDEST_HEADER = 5, 3, 18
_LINE, _PADDING = 15, 6  # points
_MOST_LINES = (TALLEST_ROW - _PADDING) // _LINE
_SANS_SERIF = 2  # the class of font that stands in for a missing one
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _kind_of_row(index: int, table: Table) -> str:
    """The header has the index -1."""
    if index < 0:
        return "Heading"
    if table.has_total and index == len(table.rows) - 1:
        return "Total"
    return "Text" if index < table.item_count else "Subtotal"


def add_table(table: Table, topic: str, sheets: Sheets) -> Any:
    """A table without a caption is named after its topic."""
    title = plain(uncited(table.caption.spans)) or topic
    sheet = sheets.add(title, sheets.book.table_reads_rtl(table))
    if table.caption.anchor:
        sheets.anchors[table.caption.anchor] = sheet["A1"]
    rows = write_rows(table, Column(sheets, sheet, widths := column_widths(table)), sheets)
    if table.header:
        sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
        filter_rows(table, sheet, rows, sheets)
    header = sheet.oddHeader.right if sheet.sheet_view.rightToLeft else sheet.oddHeader.left
    header.text = "&B" + title[:_LONGEST_PRINTED_TITLE].replace("&", "&&")
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
    sheet.page_setup.orientation = "landscape" if sum(widths) > _WIDEST_UPRIGHT else "portrait"
    return sheet


def write_rows(table: Table, column: Column, sheets: Sheets, reach: int = 0) -> list[int]:
    """Returns the sheet's row for each of the table's, and the one after them. Its last column runs on to `reach`."""
    count, rows, turns = len(table.numeric), [], cycle((True, False))
    widths = [*column.widths[: count - 1], sum(column.widths[count - 1 : max(count, reach)])]
    # Years would stand far from the edge of a column that another table has made wide.
    is_flush = widths[0] > 2 * column_widths(table)[0] if reach else False
    are_right = [table.numeric[0] and not is_flush, *table.numeric[1:]]
    for number, row in enumerate(table.all_rows, 1):
        kind = _kind_of_row(number - 1 - bool(table.header), table)
        kinds = ["Input" if (table.name, number, index + 1) in sheets.inputs else kind for index in range(len(row))]
        styles = [f"Table {kind}{' Number' * numeric}" for kind, numeric in zip(kinds, are_right, strict=True)]
        for continues, part in enumerate(_parts(row, widths)):
            lines = max(
                count_lines(cell.text, (width - _INDENT) * 1.1) for cell, width in zip(part, widths, strict=True)
            )
            last = column.row(lines * _LINE + _PADDING).row
            rows += [] if continues else [last]
            for index, (source, style) in enumerate(zip(part, styles, strict=True), 1):
                _fill(cell := column.sheet.cell(last, index), source, style, sheets)
                if source.spans and style.endswith("Number") and next(turns):
                    _set_apart(cell)
                if index > 1 and are_right[index - 2] and not are_right[index - 1]:
                    _align(cell, indent=2)  # clear of the figures before it
                if lines > 2:
                    _align(cell, vertical="top")
                if column.sheet.sheet_view.rightToLeft and not style.endswith("Number"):
                    _align(cell, horizontal=None, indent=0)
            if reach > count:
                column.sheet.merge_cells(start_row=last, end_row=last, start_column=count, end_column=reach)
            if table.totals and kind in ("Subtotal", "Total"):
                _bring_label_to_amount(column.sheet, last, table.totals)
    if table.name:
        sheets.live.place(table.name, column.sheet, rows)
        limit_inputs(table, column.sheet, rows, sheets.book.calculation)
    for index, reference in enumerate(table.ranges, 1):
        for number, place in zip(rows[1:], reference.places if reference else (), strict=False):
            sheets.live.copy(column.sheet.cell(number, index), place)
    return [*rows, last + 1]


def _bring_label_to_amount(sheet: Any, row: int, totals: Totals) -> None:
    _align(sheet.cell(row, totals.label_column + 1), horizontal="right")
    if totals.amount_column - totals.label_column > 1:
        sheet.merge_cells(
            start_row=row, end_row=row, start_column=totals.label_column + 1, end_column=totals.amount_column
        )


def filter_rows(table: Table, sheet: Any, rows: Sequence[int], sheets: Sheets) -> None:
    """Sorting must not move a total in among the rows, nor a row away from the formulas that read it."""
    if table.name not in sheets.order_matters and not any(table.ranges):
        sums = table.totals.count if table.totals else table.has_total
        sheet.auto_filter.ref = f"A{rows[0]}:{get_column_letter(len(table.numeric))}{rows[-1 - sums] - 1}"
        for cell, is_numeric in zip(sheet[rows[0]], table.numeric, strict=False):
            if is_numeric:  # at the right, it would be covered by the filter's button
                _align(cell, horizontal="center")


def cells_of_chart(chart: Chart, sheets: Sheets) -> ChartCells | None:
    """If all that it shows stands in the document's tables."""

    def native(reference: Reference) -> Any:
        sheet, moved = sheets.live.on_sheet(reference)
        return SheetRange(sheet, moved.columns[0], moved.rows[0], moved.columns[-1], moved.rows[-1])

    ranges = [native(reference) for reference in chart.data.ranges if reference]
    return ChartCells(ranges[0], ranges[1:]) if len(ranges) == len(chart.series) + 1 else None


def column_widths(table: Table) -> list[float]:
    columns = zip(zip(*table.all_rows, strict=True), table.numeric, strict=True)
    return [_width(cells, has_header_over_figures=is_numeric and bool(table.header)) for cells, is_numeric in columns]


def _width(column: Sequence[Cell], *, has_header_over_figures: bool) -> float:
    """A column grows past the usual width if that keeps its longest text in one cell and in sight."""
    longest = max((cell.text for cell in column), key=len)
    first, *others = (max(estimated_width(line[:200]) for line in cell.text.split("\n")) / DIGIT for cell in column)
    if has_header_over_figures and first > _WIDEST_HEADER and " " in column[0].text:
        first = max(first * 0.6, *(estimated_width(word) / DIGIT for word in column[0].text.split()))  # on two lines
    usual = min(max(max([first, *others]) + _MARGINS, _NARROWEST), _USUAL_WIDEST)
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
        if source.format != "General":
            cell.number_format = source.format
    else:
        cell.style, cell.value = style, source.value
        # A whole number may be changed to 2.5, which must not read 3.
        cell.number_format = "General" if "Input" in style and source.format == "0" else source.format
        _emphasise(cell, source.spans)
        sheets.link(cell, source.spans)
        if source.spans[0].cell:
            sheets.live.quote(cell, source.spans)
        if marks := [span.text for span in source.spans if span.note]:  # in the format, so that it stays a number
            cell.number_format += f'"{" ".join(marks).translate(_RAISED)}"'


def _emphasise(cell: Any, spans: Spans) -> None:
    """A number cannot be rich text, so its whole cell is bold or italic."""
    span = spans[0]
    if span.bold or span.italic:
        font = copy.copy(cell.font)
        font.b, font.i = span.bold or font.b, span.italic
        cell.font = font


def _set_apart(cell: Any) -> None:
    """LibreOffice drops the indent of a figure in the same font as the one before. This difference cannot be seen."""
    font = copy.copy(cell.font)
    font.family = _SANS_SERIF
    cell.font = font


def _align(cell: Any, **changes: Any) -> None:
    alignment = copy.copy(cell.alignment)
    for name, value in changes.items():
        setattr(alignment, name, value)
    cell.alignment = alignment
