"""Workbooks and CSV files."""

import csv
import io
import re
import warnings
from collections import Counter
from typing import Any

from docgen.sources.collector import Collector
from docgen.sources.grid import MOST_CELLS, GridReader, RawCell
from docgen.sources.model import Unreadable

_TOO_MANY_CELLS = f"has more than the limit of {MOST_CELLS:,} cells"
_ADDS_A_COLUMN = re.compile(r"=\s*(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)", re.I)
_NO_VALUE = "has a formula with no stored value (open the file in a spreadsheet program and save it)"


def read_xlsx(data: bytes, collector: Collector) -> None:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about features that do not bear on values
        values, formulas = (load_workbook(io.BytesIO(data), data_only=only, keep_links=False) for only in (True, False))
    for sheet in values.worksheets:
        if sheet.sheet_state != "visible":
            continue
        written = formulas[sheet.title]._cells
        # Formatting can reach to the sheet's last row, so only cells with content are visited.
        cells = {
            place: _raw(sheet._cells.get(place), cell) for place, cell in written.items() if cell.value is not None
        }
        height, width = (max((place[axis] for place in cells), default=0) for axis in (0, 1))
        if height * width > MOST_CELLS:
            raise Unreadable(_TOO_MANY_CELLS)
        for merged in sheet.merged_cells.ranges:
            first = cells.get((merged.min_row, merged.min_col))
            if (first and not isinstance(first.value, float | int)) or (
                first and merged.min_col == 1 == merged.max_col
            ):
                # A merged label names every row it spans; a merged amount is still one amount.
                cells |= {place: first for place in merged.cells if place[0] <= height and place[1] <= width}
        empty = RawCell()
        grid = [[cells.get((row, column), empty) for column in range(1, width + 1)] for row in range(1, height + 1)]
        collector.grid(grid, GridReader(collector.name, sheet.title))


def _raw(stored: Any, written: Any) -> RawCell:
    value = None if stored is None else stored.value
    formula = written.data_type == "f"
    if formula and value is None and stored.data_type not in ("s", "str"):
        return RawCell(problem=_NO_VALUE, is_sum=bool(_ADDS_A_COLUMN.match(str(written.value))))
    if isinstance(value, int) and re.fullmatch("00+", written.number_format):  # a code with leading zeros
        value = str(value).zfill(len(written.number_format))
    percent = "%" in re.sub(r'"[^"]*"|\\.', "", written.number_format)
    return RawCell(value, percent, is_sum=formula and bool(_ADDS_A_COLUMN.match(str(written.value))))


def read_csv(data: bytes, collector: Collector) -> None:
    text = collector.decoded(data)
    declared = re.match(r'"?sep=(.)"?\s*?\n', text)
    text = "\n" + text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else max(";\t,|", key=lambda candidate: _regularity(text, candidate))
    if text.count(delimiter) + text.count("\n") > MOST_CELLS:
        raise Unreadable(_TOO_MANY_CELLS)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, start = [], 1
    try:
        for row in reader:
            if reader.line_num - start > 1 and text.count('"') % 2 and any(cell.count(delimiter) > 1 for cell in row):
                raise Unreadable(f"has a quotation mark in line {start} that is never closed")
            rows.append(row)
            start = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(f"is not valid CSV from line {start} on: {error}") from None
    _check_widths(rows, delimiter)
    grid = [[RawCell(re.sub(r'^="(.*)"$', r"\1", cell)) for cell in row] for row in rows]
    collector.grid(grid, GridReader(collector.name, likely_point="," if delimiter == ";" else "."))


def _regularity(text: str, delimiter: str) -> int:
    """How many of the first lines agree on a number of columns above one."""
    try:
        widths = Counter(map(len, csv.reader(text[:50_000].splitlines()[:200], delimiter=delimiter)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _check_widths(rows: list[list[str]], delimiter: str) -> None:
    """A value such as 1,200 without quotes shifts the rest of its row, which would go unnoticed."""
    widths = [max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0) for row in rows]
    usual = Counter(len(row) for row, width in zip(rows, widths, strict=True) if width > 1).most_common(1)
    for number, width in enumerate(widths, 1):
        if (
            usual
            and usual[0][1] > 2
            and width > usual[0][0]
            and number > 1
            and len(rows[number - 2]) == usual[0][0]
            and any(rows[number - 2])
        ):
            raise Unreadable(
                f"has {width} values in row {number} but {usual[0][0]} in the others; "
                f'put values that hold "{delimiter}" in quotes'
            )
