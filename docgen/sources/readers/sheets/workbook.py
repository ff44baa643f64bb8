"""What the sheets of every kind of workbook share: hidden parts, merged cells and number formats."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, product, repeat
from operator import itemgetter

from docgen.sources.allowance import Allowance
from docgen.sources.collector import Collector
from docgen.sources.grid import MOST_CELLS, TOO_MANY_CELLS, GridReader, RawCell, column_letter
from docgen.sources.grid.cells import named_rows, without_garbage_collection
from docgen.sources.model import Unreadable

HAS_PASSWORD = "is protected by a password; save a copy without one"
NO_VALUE = "has a formula with no stored value (open the file in a spreadsheet program and save it)"
_CURRENCY_FORMAT = re.compile(r"\[\$([^\[\]-]++)[^\[\]]*\]|(?<!\[)([$€£¥₹]|CHF|USD|EUR|GBP)")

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
    def place(self) -> str:
        return f'sheet "{self.name}"'


@without_garbage_collection()
def add_sheets(sheets: Iterable[Sheet], collector: Collector) -> None:
    hidden = []
    for sheet in sheets:
        if sheet.is_hidden:
            hidden += [sheet.place] if sheet.cells else []
            continue
        rows = sheet.hidden_rows & {row for row, _ in sheet.cells}
        columns = sheet.hidden_columns & {column for _, column in sheet.cells}
        if rows:
            hidden.append(f'{named_rows(rows)} of "{sheet.name}"')
        if columns:
            letters = ", ".join(column_letter(column - 1) for column in sorted(columns))
            hidden.append(f'column{"s" * (len(columns) > 1)} {letters} of "{sheet.name}"')
        if sheet.merged:
            _settle_merged(sheet, collector.allowance)
        visible = sheet.cells
        if rows or columns:
            visible = {at: cell for at, cell in visible.items() if at[0] not in rows and at[1] not in columns}
        filled, width = sorted(set(map(itemgetter(0), visible))), _last(visible, 1)
        if len(filled) * width > MOST_CELLS:
            raise Unreadable(f"{TOO_MANY_CELLS} in {sheet.place}")
        collector.allowance.take_cells(len(filled) * width - len(visible), sheet.place)
        reader = GridReader(
            collector.name,
            sheet.name,
            hidden_rows=rows,
            hidden_columns={column - 1 for column in columns},
            row_numbers=filled,
        )
        collector.grid(_grid(visible, filled, width), reader)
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


def _settle_merged(sheet: Sheet, allowance: Allowance) -> None:
    """A merged label names every row and column that it spans; a merged amount is still one amount."""
    cells, height, width = sheet.cells, _last(sheet.cells, 0), _last(sheet.cells, 1)
    for top, left, bottom, right in sheet.merged:
        rows, columns = range(top, min(bottom, height) + 1), range(left, min(right, width) + 1)
        if not (rows and columns):
            continue
        area = f"{column_letter(left - 1)}{top}:{column_letter(right - 1)}{bottom}"
        allowance.take_cells(len(rows) * len(columns), f"the range {area} of {sheet.place}")
        first = cells.get((top, left))
        if first and (not isinstance(first.value, float | int) or left == 1 == right):
            cells |= dict.fromkeys(product(rows, columns), first)
        else:  # it shows its first cell alone, whatever the others still hold
            for covered in islice(product(rows, columns), 1, None):
                cells.pop(covered, None)


def _grid(cells: _Cells, rows: list[int], width: int) -> list[list[RawCell]]:
    empty, columns = repeat(RawCell()), range(1, width + 1)
    return [list(map(cells.get, zip(repeat(row), columns), empty)) for row in rows]


def _last(cells: _Cells, axis: int) -> int:
    return max(map(itemgetter(axis), cells), default=0)
