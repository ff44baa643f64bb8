"""A native Excel chart that follows the cells beside it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from openpyxl.chart import BarChart, LineChart, PieChart, Reference, Series
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.marker import DataPoint
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties

from docgen.renderers.book.blocks import Chart
from docgen.renderers.themes import Colors
from docgen.renderers.workbook.sheets import Sheets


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


def add_chart(chart: Chart, cells: ChartCells, sheets: Sheets, *, sheet: Any, corner: str) -> tuple[float, float]:
    """Puts it on `sheet` from the cell `corner` on, and returns its width and height in points."""
    sheet.add_chart(native := _native(chart, cells, sheets.theme.colors), corner)
    return native.width * 72 / 2.54, native.height * 72 / 2.54


def _native(chart: Chart, cells: ChartCells, colors: Colors) -> Any:
    native = {"line": LineChart, "pie": PieChart}.get(chart.kind, BarChart)()
    for (name, _), values in zip(chart.series, cells.values, strict=True):
        native.series.append(Series(values, title=name))
    native.set_categories(cells.categories)
    native.width, native.height, native.roundedCorners = 18, 10, False
    if chart.description:
        native.title = chart.description
        native.title.overlay = False
        native.title.tx.rich.p[0].r[0].rPr = CharacterProperties(sz=1300, b=True, solidFill=colors.heading)
    if chart.kind == "pie":
        fills = (GraphicalProperties(solidFill=colors.of_series(index)) for index in range(len(chart.categories)))
        native.series[0].dPt = [DataPoint(idx=index, spPr=fill) for index, fill in enumerate(fills)]
        hidden = dict.fromkeys(("showVal", "showSerName", "showLegendKey"), False)
        named = chart.has_few_categories
        native.dataLabels = DataLabelList(showPercent=True, showCatName=named, dLblPos="outEnd", **hidden)
        native.legend = None if named else native.legend
        return native
    native.legend.position, native.varyColors = "b", False
    native.x_axis.delete = native.y_axis.delete = False
    native.x_axis.axPos, native.x_axis.tickLblPos = "b", "low"
    native.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill=colors.rule))
    for index, series in enumerate(native.series):
        series.graphicalProperties.line.solidFill = colors.of_series(index)
        if chart.kind == "bar":
            series.graphicalProperties.solidFill, series.invertIfNegative = colors.of_series(index), False
        else:
            series.smooth = False
    return native
