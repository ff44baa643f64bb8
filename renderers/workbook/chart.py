"""A native Excel chart that follows its cells."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from openpyxl.chart import Reference
from openpyxl.chart._chart import ChartBase

from docgen.renderers.book.blocks import Chart
from docgen.renderers.office.ooxml import Element
from docgen.renderers.workbook.sheets import Sheets
from docgen.text.inline import literal

if TYPE_CHECKING:
    from docgen.renderers.office.chart.design import Design

_WIDTH, _TALLEST, _TYPE = 520, 900, 9.5  # points
_POINTS_PER_CM = 72 / 2.54


class ChartCells(NamedTuple):
    """Where a chart's figures stand, on any sheets. Each range is one row or one column, a cell per category."""

    categories: Reference
    values: Sequence[Reference]
    """One range for each series."""
    names: Sequence[Reference] = ()
    """One cell for each series. Without them the names are fixed text."""

    @classmethod
    def of_table(cls, chart: Chart, sheet: Any, header_row: int = 1) -> "ChartCells":
        """For a sheet that holds `chart.data` from its first column on."""
        first, last, columns = header_row + 1, header_row + len(chart.categories), range(2, len(chart.series) + 2)
        return cls(
            Reference(sheet, 1, first, 1, last),
            [Reference(sheet, column, first, column, last) for column in columns],
            [Reference(sheet, column, header_row) for column in columns],
        )


def design_for_sheet(chart: Chart, sheets: Sheets, width: float = _WIDTH, tallest: float = _TALLEST) -> "Design":
    """It is as tall as it needs to be. Lengths are in points."""
    from docgen.renderers.office.chart.design import Room, design_of

    return design_of(chart, sheets.theme, Room(width, tallest, _TYPE), themed=False, is_live=True)


def add_chart(design: "Design", cells: ChartCells, sheets: Sheets, *, sheet: Any, corner: str) -> None:
    """Puts it on `sheet` from the cell `corner` on. Formulas that it needs beyond its cells get a hidden sheet."""
    from docgen.renderers.office.chart.cells import Range, Source, Workings, needs_workings
    from docgen.renderers.office.chart.space import chart_space

    def range_of(cells: Reference) -> Range:
        across = cells.max_col > cells.min_col
        return Range(cells.worksheet.title, cells.min_col, cells.min_row, len(cells), across)

    source = Source(range_of(cells.categories), list(map(range_of, cells.values)), list(map(range_of, cells.names)))
    if not needs_workings(design.plot):
        space = chart_space(design, source, Workings(""))
    else:
        hidden = sheets.add(f"_{sheets.book.labels.figure}", rtl=False)
        hidden.sheet_state = "hidden"
        space = chart_space(design, source, workings := Workings(hidden.title))
        for column, derived in enumerate(workings.columns, 1):
            sheets.put(hidden.cell(1, column), literal(derived.name), "Text")
            for row, (formula, value) in enumerate(zip(derived.formulas, derived.values, strict=True), 2):
                sheets.live.stored.setdefault(hidden.title, {})[hidden.cell(row, column, formula).coordinate] = value
    sheet.add_chart(_Written(space, design.width, design.height), corner)


class _Written(ChartBase):  # type: ignore[misc]
    """Lets openpyxl place and store XML that it did not make."""

    def __init__(self, space: Element, width: float, height: float) -> None:
        super().__init__()
        self._space, self.width, self.height = space, width / _POINTS_PER_CM, height / _POINTS_PER_CM

    def _write(self) -> Element:
        return self._space
