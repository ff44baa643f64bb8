"""XLSX workbooks."""

import io
import re
import warnings
import zipfile
from typing import Any

from docgen.sources.collector import Collector
from docgen.sources.grid import RawCell
from docgen.sources.workbook import NO_VALUE, Sheet, add_sheets, formatted_cell

_ADDS_A_COLUMN = re.compile(r"=\s*(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)", re.I)
_LINK_TO_EXTRA = re.compile(rb'<Relationship\b[^>]*Type="[^"]*/(?:drawing|pivotTable|comments|table)"[^>]*/>')


def read_xlsx(data: bytes, collector: Collector) -> None:
    try:
        values, formulas = _load(data)
    except MemoryError:
        raise
    except Exception:  # openpyxl reads every chart and pivot table, and fails in many ways on those it does not know
        values, formulas = _load(_without_extras(data))
    add_sheets((_sheet(sheet, formulas[sheet.title]) for sheet in values.worksheets), collector)


def _sheet(stored: Any, written: Any) -> Sheet:
    # Formatting can reach to the sheet's last row, so only cells with content are visited.
    filled = ((place, cell) for place, cell in written._cells.items() if cell.value is not None)
    spans = (range(span.min, span.max + 1) for span in stored.column_dimensions.values() if span.hidden)
    return Sheet(
        stored.title,
        is_hidden=stored.sheet_state != "visible",
        cells={place: _raw(stored._cells.get(place), cell) for place, cell in filled},
        merged=[(area.min_row, area.min_col, area.max_row, area.max_col) for area in stored.merged_cells.ranges],
        hidden_rows={number for number, row in stored.row_dimensions.items() if row.hidden},
        hidden_columns={column for span in spans for column in span},
    )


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


def _raw(stored: Any, written: Any) -> RawCell:
    value = None if stored is None else stored.value
    formula = written.data_type == "f"
    is_sum = formula and bool(_ADDS_A_COLUMN.match(str(written.value)))
    if formula and value is None and stored.data_type not in ("s", "str"):
        return RawCell(problem=NO_VALUE, is_sum=is_sum)
    if isinstance(value, str):
        return RawCell(value, indent=int(written.alignment.indent), is_bold=bool(written.font.b))
    return formatted_cell(value, written.number_format, is_sum)
