"""What the sheets of every kind of workbook share: hidden parts, merged cells and number formats."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from operator import itemgetter

from docgen.sources.collector import Collector
from docgen.sources.grid import MOST_CELLS, TOO_MANY_CELLS, GridReader, RawCell, column_letter
from docgen.sources.grid.cells import named_rows, without_garbage_collection
from docgen.sources.model import Unreadable

HAS_PASSWORD = "is protected by a password; save a copy without one"
NO_VALUE = "has a formula with no stored value (open the file in a spreadsheet program and save it)"
_CURRENCY_FORMAT = re.compile(r"\[\$([^\]-]+)[^\]]*\]|(?<!\[)([$€£¥₹]|CHF|USD|EUR|GBP)")

_Cells = dict[tuple[int, int], RawCell]


@dataclass
class Sheet:
    """Rows and columns count from 1."""

    name: str
    is_hidden: bool
    cells: _Cells = field(default_factory=dict)
    """Those with content, by row and column."""
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    """The top, left, bottom and right of each area."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)

    @property
    def size(self) -> tuple[int, int]:
        return _size(self.cells)


@without_garbage_collection()
def add_sheets(sheets: Iterable[Sheet], collector: Collector) -> None:
    hidden = []
    for sheet in sheets:
        if sheet.is_hidden:
            hidden += [f'sheet "{sheet.name}"'] if sheet.cells else []
            continue
        rows = sheet.hidden_rows & {row for row, _ in sheet.cells}
        columns = sheet.hidden_columns & {column for _, column in sheet.cells}
        if rows:
            hidden.append(f'{named_rows(rows)} of "{sheet.name}"')
        if columns:
            letters = ", ".join(column_letter(column - 1) for column in sorted(columns))
            hidden.append(f'column{"s" * (len(columns) > 1)} {letters} of "{sheet.name}"')
        if sheet.merged:
            _spread_merged(sheet.cells, sheet.merged)
        visible = sheet.cells
        if rows or columns:
            visible = {at: cell for at, cell in visible.items() if at[0] not in rows and at[1] not in columns}
        reader = GridReader(
            collector.name, sheet.name, hidden_rows=rows, hidden_columns={column - 1 for column in columns}
        )
        collector.grid(_grid(visible), reader)
    if hidden:
        collector.extract.warnings.append(f"{collector.name}: what is hidden is left out: {'; '.join(hidden)}.")


def formatted_cell(value: object, pattern: str, is_sum: bool = False) -> RawCell:
    """`pattern` is a number format as Excel writes it."""
    digits, percent, currency = _meaning(pattern)
    value = str(value).zfill(digits) if digits and isinstance(value, int) else value
    return RawCell(value, percent, "", is_sum, currency)


@lru_cache(256)
def _meaning(pattern: str) -> tuple[int, bool, str]:
    """The digits of a code with leading zeros, whether it shows a percentage, and its currency."""
    digits = len(pattern) if re.fullmatch("00+", pattern) else 0
    percent = "%" in re.sub(r'"[^"]*"|\\.', "", pattern)
    currency = _CURRENCY_FORMAT.search(re.sub("[_*].", "", pattern))  # "_€" is only a space as wide as the sign
    return digits, percent, currency[1] or currency[2] if currency else ""


def _size(cells: _Cells) -> tuple[int, int]:
    height, width = (max(map(itemgetter(axis), cells), default=0) for axis in (0, 1))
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
    empty, columns = repeat(RawCell()), range(1, width + 1)
    return [list(map(cells.get, zip(repeat(row), columns), empty)) for row in range(1, height + 1)]
