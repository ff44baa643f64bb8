"""OpenDocument workbooks. A cell stores its value beside the text that it shows, so no number format is parsed."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import product
from typing import Any

from docgen.sources.allowance import Allowance
from docgen.sources.collector import Collector
from docgen.sources.grid import RawCell
from docgen.sources.model import Unreadable
from docgen.sources.numbers import currency_in
from docgen.sources.readers.open_document import OFFICE, STYLE, TABLE, TEXT, is_encrypted, repeats_of
from docgen.sources.readers.package import parse_xml, tag_of
from docgen.sources.readers.sheets.workbook import HAS_PASSWORD, NO_VALUE, Sheet, add_sheets

_ADDS_A_COLUMN = re.compile(r"\w*:?=\s*(?:SUM\(|SUBTOTAL\(\d+;)\[\.\$?([A-Z]+)\$?\d+:\.\$?\1\$?\d+\]\)", re.I)
_POINTS_IN = {"pt": 1, "in": 72, "cm": 28.35, "mm": 2.835}
_INDENT = 10  # points to a level
_MOST_COLUMNS = 16_384

_Styles = dict[str, dict[str, str]]
"""The properties of each style, by their names without a namespace."""


def read_ods(data: bytes, collector: Collector) -> None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if is_encrypted(archive):
        raise Unreadable(HAS_PASSWORD)
    content = parse_xml(archive.read("content.xml"))
    styles = {
        style.get(f"{STYLE}name"): {name.rpartition("}")[2]: value for part in style for name, value in part.items()}
        for style in content.iter(f"{STYLE}style")
    }
    tables = content.iterfind(f".//{OFFICE}spreadsheet/{TABLE}table")
    add_sheets((_sheet(table, styles, collector.allowance) for table in tables), collector)


def _sheet(table: Any, styles: _Styles, allowance: Allowance) -> Sheet:
    is_hidden = styles.get(table.get(f"{TABLE}style-name"), {}).get("display") == "false"
    sheet = Sheet(table.get(f"{TABLE}name", ""), is_hidden)
    column_styles: dict[int, str] = {}
    for column, columns in _numbered(table.iter(f"{TABLE}table-column"), "columns"):
        columns = range(columns.start, min(columns.stop, _MOST_COLUMNS + 1))
        column_styles |= dict.fromkeys(columns, column.get(f"{TABLE}default-cell-style-name"))
        if _is_hidden(column):
            sheet.hidden_columns.update(columns)
    for row, rows in _numbered(table.iter(f"{TABLE}table-row"), "rows"):
        for cell, columns in _numbered(row, "columns"):
            style = styles.get(cell.get(f"{TABLE}style-name") or column_styles.get(columns.start, ""), {})
            if tag_of(cell) == "table-cell" and (raw := _raw(cell, style)):
                allowance.take_span(len(rows) * len(columns), f"row {rows.start} of {sheet.place}")
                sheet.cells |= dict.fromkeys(product(rows, columns), raw)
                sheet.merged += _merged(cell, rows, columns)
                if _is_hidden(row):
                    sheet.hidden_rows.update(rows)
    return sheet


def _numbered(elements: Iterable[Any], axis: str) -> Iterator[tuple[Any, range]]:
    """One element stands for a run of equal rows or columns."""
    start = 1
    for element in elements:
        stop = start + repeats_of(element, axis)
        yield element, range(start, stop)
        start = stop


def _is_hidden(line: Any) -> bool:
    return line.get(f"{TABLE}visibility") in ("collapse", "filter")


def _merged(cell: Any, rows: range, columns: range) -> list[tuple[int, int, int, int]]:
    down, across = (int(cell.get(f"{TABLE}number-{axis}-spanned", 1)) - 1 for axis in ("rows", "columns"))
    return [(top, left, top + down, left + across) for top, left in product(rows, columns)] if down or across else []


def _raw(cell: Any, style: dict[str, str]) -> RawCell | None:
    text = "\n".join(map(_text, cell.iterchildren(f"{TEXT}p")))
    kind, formula = cell.get(f"{OFFICE}value-type"), cell.get(f"{TABLE}formula", "")
    is_sum = bool(_ADDS_A_COLUMN.match(formula))
    match kind:
        case "float" if re.fullmatch(r"0\d+", text):  # a code with leading zeros
            return RawCell(text)
        case "float" | "currency" | "percentage" if not re.fullmatch(r"#.*[A-Z].*", text):  # unless it shows an error
            currency = currency_in(text) or cell.get(f"{OFFICE}currency", "")
            return RawCell(float(cell.get(f"{OFFICE}value")), kind == "percentage", is_sum=is_sum, currency=currency)
        case "date":
            return RawCell(datetime.fromisoformat(cell.get(f"{OFFICE}date-value")))
        case "boolean":
            return RawCell(cell.get(f"{OFFICE}boolean-value") == "true")
        case None if formula and not len(cell):
            return RawCell(problem=NO_VALUE, is_sum=is_sum)
    text = text or cell.get(f"{OFFICE}string-value")
    return RawCell(text, indent=_indent(style), is_bold=style.get("font-weight") == "bold") if text else None


def _text(element: Any) -> str:
    if tag_of(element) in ("s", "tab", "line-break"):
        return " " * min(int(element.get(f"{TEXT}c", 1)), 100)
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)


def _indent(style: dict[str, str]) -> int:
    margin = re.fullmatch(r"([\d.]+)(pt|in|cm|mm)", style.get("margin-left", ""))
    return round(float(margin[1]) * _POINTS_IN[margin[2]] / _INDENT) if margin else 0
