"""What a table does when its inputs change: they keep within their limits, and a schedule ends with its term."""

from collections.abc import Sequence
from typing import Any

from openpyxl.formatting.rule import Rule
from openpyxl.styles import Border, Font, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat as SheetFormat
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from docgen.document import DetailedCell, NumberFormat
from docgen.formulas.calculation import Calculation
from docgen.formulas.references import Place
from docgen.renderers.book.blocks import Table
from docgen.text.formats import Figures

_FAINT = "BFBFBF"
_UNSEEN_ID = 999  # of a number format; those of cells count up from 164


def limit_inputs(table: Table, sheet: Any, rows: Sequence[int], calculation: Calculation) -> None:
    """`rows` are the sheet's for each of the table's. A number shown without decimals has to be whole."""
    grid = calculation.grids[table.name or ""]
    for number, row in enumerate(grid.table.rows, grid.first_row):
        for column, cell in enumerate(row, 1):
            if not (isinstance(cell, DetailedCell) and cell.limits):
                continue
            format = grid.stated_format(Place(grid.name, number, column)) or NumberFormat()
            is_whole = (format.style, format.decimals) == ("number", 0) and all(end % 1 == 0 for end in cell.limits)
            figures = Figures.of(format.model_copy(update={"decimals": None}), cell.limits, grid.language)
            least, most, span = *(f"{end:.15g}" for end in cell.limits), " – ".join(map(figures.text, cell.limits))
            rule = DataValidation(
                "whole" if is_whole else "decimal", least, most, operator="between",
                showInputMessage=True, prompt=span, showErrorMessage=True, error=span,
            )  # fmt: skip
            rule.add(sheet.cell(rows[number - 1], column))
            sheet.add_data_validation(rule)


def hide_idle_rows(table: Table, sheet: Any, rows: Sequence[int], calculation: Calculation) -> None:
    """A schedule has rows for the longest term. Those after its last amount step back until the term reaches them."""
    numbers = range(2, len(table.rows) - table.has_total + 2)
    if not (table.header and (columns := _idle_columns(table, numbers, calculation))):
        return
    first, last = rows[numbers[1] - 1], rows[numbers[-1] - 1]
    amounts = ",".join(f"${letter}{first}:${letter}${last}" for letter in map(get_column_letter, columns))
    unseen = DifferentialStyle(
        numFmt=SheetFormat(_UNSEEN_ID, ";;;"), border=Border(bottom=Side("thin", color="FFFFFF"))
    )
    if table.has_total:  # a gap above it would look like a fault
        unseen = DifferentialStyle(font=Font(color=_FAINT))
    cells = f"A{first}:{get_column_letter(sheet.max_column)}{last}"
    sheet.conditional_formatting.add(cells, Rule("expression", formula=[f"SUMSQ({amounts})=0"], dxf=unseen))


def _idle_columns(table: Table, numbers: range, calculation: Calculation) -> list[int]:
    """Those with money, if the table counts periods, is all formulas, and has no amount left in its last row."""
    name, columns = table.name or "", range(2, len(table.header) + 1)
    periods = [calculation.value_of(Place(name, number, 1)) for number in numbers]
    if len(periods) < 3 or not isinstance(first := periods[0], int | float):
        return []
    last_row = [Place(name, numbers[-1], column) for column in columns]
    if periods != [first + step for step in range(len(periods))] or not set(last_row) <= calculation.formulas.keys():
        return []
    money = [place for place in last_row if (format := calculation.format_of(place)) and format.style == "currency"]
    return [] if any(map(calculation.value_of, money)) else [place.column for place in money]
