"""Workbooks."""

import io
import re
import warnings
import zipfile
from typing import Any

from docgen.sources.collector import Collector
from docgen.sources.delimited import TOO_MANY_CELLS, read_csv
from docgen.sources.grid import MOST_CELLS, GridReader, RawCell, column_letter
from docgen.sources.grid.cells import named_rows
from docgen.sources.model import Unreadable

__all__ = ["read_csv", "read_ods", "read_xls", "read_xlsx"]

_ADDS_A_COLUMN = re.compile(r"=\s*(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)", re.I)
_NO_VALUE = "has a formula with no stored value (open the file in a spreadsheet program and save it)"
_CURRENCY_FORMAT = re.compile(r"\[\$([^\]-]+)[^\]]*\]|(?<!\[)([$€£¥₹]|CHF|USD|EUR|GBP)")
_LINK_TO_EXTRA = re.compile(rb'<Relationship\b[^>]*Type="[^"]*/(?:drawing|pivotTable|comments|table)"[^>]*/>')

_Cells = dict[tuple[int, int], RawCell]
"""By row and column, from 1."""


def read_xlsx(data: bytes, collector: Collector) -> None:
    try:
        values, formulas = _load(data)
    except MemoryError:
        raise
    except Exception:  # openpyxl reads every chart and pivot table, and fails in many ways on those it does not know
        values, formulas = _load(_without_extras(data))
    hidden = []
    for sheet in values.worksheets:
        written = formulas[sheet.title]._cells
        # Formatting can reach to the sheet's last row, so only cells with content are visited.
        cells = {
            place: _raw(sheet._cells.get(place), cell) for place, cell in written.items() if cell.value is not None
        }
        if sheet.sheet_state != "visible":
            hidden += [f'sheet "{sheet.title}"'] if cells else []
            continue
        merged = [(area.min_row, area.min_col, area.max_row, area.max_col) for area in sheet.merged_cells.ranges]
        rows = {row for row, _ in cells if row in sheet.row_dimensions and sheet.row_dimensions[row].hidden}
        spans = [range(span.min, span.max + 1) for span in sheet.column_dimensions.values() if span.hidden]
        columns = {column for column in {column for _, column in cells} if any(column in span for span in spans)}
        if rows:
            hidden.append(f'{named_rows(rows)} of "{sheet.title}"')
        if columns:
            letters = ", ".join(column_letter(column - 1) for column in sorted(columns))
            hidden.append(f'column{"s" * (len(columns) > 1)} {letters} of "{sheet.title}"')
        _spread_merged(cells, merged)
        visible = {place: cell for place, cell in cells.items() if place[0] not in rows and place[1] not in columns}
        collector.grid(
            _grid(visible),
            GridReader(
                collector.name, sheet.title, hidden_rows=rows, hidden_columns={column - 1 for column in columns}
            ),
        )
    _warn_of_hidden(hidden, collector)


def read_xls(data: bytes, collector: Collector) -> None:
    """Calamine gives values alone: no number formats, formulas or hidden rows."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise Unreadable("is protected by a password; save a copy without one") from None
    hidden = []
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        if about.visible != SheetVisibleEnum.Visible:
            hidden.append(f'sheet "{about.name}"')
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MOST_CELLS:
            raise Unreadable(TOO_MANY_CELLS)
        cells = {
            (row, column): RawCell(value)
            for row, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
            for column, value in enumerate(values, 1)
            if value != ""
        }
        areas = sheet.merged_cell_ranges or []
        _spread_merged(cells, [(top + 1, left + 1, bottom + 1, right + 1) for (top, left), (bottom, right) in areas])
        collector.grid(_grid(cells), GridReader(collector.name, about.name))
    _warn_of_hidden(hidden, collector)


read_ods = read_xls


def _load(data: bytes) -> list[Any]:
    """The workbook's stored values, and its formulas."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about features that do not bear on values
        return [load_workbook(io.BytesIO(data), data_only=only, keep_links=False) for only in (True, False)]


def _without_extras(data: bytes) -> bytes:
    """The same cells, with no link to a chart, picture, comment or pivot table."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, _LINK_TO_EXTRA.sub(b"", part) if name.endswith(".rels") else part)
    return out.getvalue()


def _warn_of_hidden(places: list[str], collector: Collector) -> None:
    if places:
        collector.extract.warnings.append(f"{collector.name}: what is hidden is left out: {'; '.join(places)}.")


def _size(cells: _Cells) -> tuple[int, int]:
    height, width = (max((place[axis] for place in cells), default=0) for axis in (0, 1))
    if height * width > MOST_CELLS:
        raise Unreadable(TOO_MANY_CELLS)
    return height, width


def _spread_merged(cells: _Cells, areas: list[tuple[int, int, int, int]]) -> None:
    """A merged label names every row and column that it spans; a merged amount is still one amount."""
    height, width = _size(cells)
    for top, left, bottom, right in areas:
        first = cells.get((top, left))
        if first and (not isinstance(first.value, float | int) or left == 1 == right):
            rows, columns = range(top, min(bottom, height) + 1), range(left, min(right, width) + 1)
            cells |= {(row, column): first for row in rows for column in columns}


def _grid(cells: _Cells) -> list[list[RawCell]]:
    height, width = _size(cells)
    empty = RawCell()
    return [[cells.get((row, column), empty) for column in range(1, width + 1)] for row in range(1, height + 1)]


def _raw(stored: Any, written: Any) -> RawCell:
    value = None if stored is None else stored.value
    formula = written.data_type == "f"
    is_sum = formula and bool(_ADDS_A_COLUMN.match(str(written.value)))
    if formula and value is None and stored.data_type not in ("s", "str"):
        return RawCell(problem=_NO_VALUE, is_sum=is_sum)
    if isinstance(value, str):
        return RawCell(value, indent=int(written.alignment.indent), is_bold=bool(written.font.b))
    pattern = written.number_format
    if isinstance(value, int) and re.fullmatch("00+", pattern):  # a code with leading zeros
        value = str(value).zfill(len(pattern))
    percent = "%" in re.sub(r'"[^"]*"|\\.', "", pattern)
    currency = _CURRENCY_FORMAT.search(re.sub("[_*].", "", pattern))  # "_€" is only a space as wide as the sign
    return RawCell(value, percent, is_sum=is_sum, currency=currency[1] or currency[2] if currency else "")
