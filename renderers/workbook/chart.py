"""A native Excel chart that follows the cells beside it."""

from typing import Any

from openpyxl.chart import BarChart, LineChart, PieChart, Reference
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.marker import DataPoint
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties

from docgen.renderers.book.blocks import Chart
from docgen.renderers.themes import Colors


def sheet_chart(chart: Chart, sheet: Any, colors: Colors) -> Any:
    """The sheet holds `chart.data` from its first cell on."""
    native = {"bar": BarChart, "line": LineChart, "pie": PieChart}[chart.kind]()
    last_row = len(chart.categories) + 1
    native.add_data(Reference(sheet, 2, 1, len(chart.series) + 1, last_row), titles_from_data=True)
    native.set_categories(Reference(sheet, 1, 2, 1, last_row))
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
