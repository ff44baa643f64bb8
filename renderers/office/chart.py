"""A native, editable chart: Word and PowerPoint read the same XML."""

import io
from datetime import datetime
from typing import Any

import xlsxwriter
from pptx.chart.chart import Chart as ChartObject
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.oxml.xmlchemy import OxmlElement
from pptx.util import Pt

from docgen.renderers.book.blocks import Chart
from docgen.renderers.office.ooxml import Element
from docgen.renderers.themes import Colors, Theme

_TYPES = {"bar": XL_CHART_TYPE.COLUMN_CLUSTERED, "line": XL_CHART_TYPE.LINE_MARKERS, "pie": XL_CHART_TYPE.PIE}
_THEME_ACCENTS = 6
_MOST_LABELLED_BARS = 12
_NO_FRAME = f"<c:spPr {nsdecls('c', 'a')}><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>"


def chart_xml(chart: Chart, theme: Theme, size: float, themed: bool) -> Element:
    """With `themed`, it takes the font and the accent colours of the file that holds it."""
    colors = theme.colors
    data: Any = CategoryChartData(number_format=_number_format(chart))
    data.categories = [name or " " for name in chart.categories]
    for name, values in chart.series:
        data.add_series(name or " ", values)
    space: Element = parse_xml(data.xml_bytes(_TYPES[chart.kind]))
    for axis in space.xpath(".//c:axId | .//c:crossAx"):  # python-pptx writes negative ids, which the schema forbids
        axis.set("val", axis.get("val").lstrip("-"))
    if not space.xpath("c:roundedCorners"):
        corners = OxmlElement("c:roundedCorners")
        corners.set("val", "0")
        space.insert(len(space.xpath("c:date1904")), corners)

    def paint(color: Any, index: int) -> None:
        if themed and index < _THEME_ACCENTS:
            color.theme_color = getattr(MSO_THEME_COLOR, f"ACCENT_{index + 1}")
        else:
            color.rgb = RGBColor.from_string(colors.of_series(index))

    def fill(shape: Any, index: int) -> None:
        shape.format.fill.solid()
        paint(shape.format.fill.fore_color, index)

    view: Any = ChartObject(space, None)
    view.font.size, view.has_title = Pt(size), False
    if not themed:
        view.font.name, view.font.color.rgb = theme.fonts.body.name, RGBColor.from_string(colors.text)
    is_named = any(name for name, _ in chart.series)
    view.has_legend = not chart.has_few_categories if chart.kind == "pie" else is_named
    if view.has_legend:
        view.legend.position = XL_LEGEND_POSITION.RIGHT if chart.kind == "pie" else XL_LEGEND_POSITION.BOTTOM
        view.legend.include_in_layout = False
    plot = view.plots[0]
    for index, series in enumerate(plot.series):
        if chart.kind == "pie":
            for point in range(len(chart.categories)):
                fill(series.points[point], point)
        elif chart.kind == "line":
            paint(series.format.line.color, index)
            series.format.line.width, series.smooth = Pt(2.25), False
            series.marker.style, series.marker.size = XL_MARKER_STYLE.CIRCLE, 6
            fill(series.marker, index)
            paint(series.marker.format.line.color, index)
        else:
            fill(series, index)
            series.invert_if_negative = False
    _style_plot(view, chart, colors)
    space.chart.addnext(parse_xml(_NO_FRAME))  # or a grey box is drawn around it
    return space


def _number_format(chart: Chart) -> str:
    """The one with the most decimals among the series."""
    return max(
        (cell.format for row in chart.data.rows for cell in row[1:] if cell.value is not None),
        key=len,
        default="General",
    )


def _style_plot(view: Any, chart: Chart, colors: Colors) -> None:
    plot, bars = view.plots[0], len(chart.categories) * len(chart.series)
    if is_labelled := chart.kind == "pie" or (chart.kind == "bar" and bars <= _MOST_LABELLED_BARS):
        plot.has_data_labels = True
        labels = plot.data_labels
        labels.position = XL_LABEL_POSITION.OUTSIDE_END
        labels.show_value, labels.show_percentage = chart.kind == "bar", chart.kind == "pie"
        labels.show_category_name = chart.kind == "pie" and not view.has_legend
    if chart.kind == "pie":
        return
    if chart.kind == "bar":
        plot.gap_width, plot.overlap, plot.vary_by_categories = 50 if bars > 4 else 150, -5, False
    rule = RGBColor.from_string(colors.rule)
    view.value_axis.major_gridlines.format.line.color.rgb = rule
    if is_labelled:  # the bars say their values, and lines would only strike through them
        view.value_axis.visible = view.value_axis.has_major_gridlines = False
    view.value_axis.format.line.fill.background()
    view.value_axis.tick_labels.number_format = _number_format(chart)
    view.category_axis.format.line.color.rgb = rule
    view.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    view.value_axis.major_tick_mark = view.category_axis.major_tick_mark = XL_TICK_MARK.NONE


def chart_workbook(chart: Chart, time: datetime) -> bytes:
    """The data behind "Edit Data". python-pptx's own would turn a label that starts with = into a formula."""
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as workbook:
        workbook.set_properties({"created": time.replace(tzinfo=None)})
        sheet = workbook.add_worksheet()
        for row, name in enumerate(chart.categories, 1):
            sheet.write_string(row, 0, name)
        for column, (name, values) in enumerate(chart.series, 1):
            sheet.write_string(0, column, name)
            sheet.write_column(1, column, values)
    return out.getvalue()
