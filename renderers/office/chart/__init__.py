"""A native, editable chart: Word, PowerPoint and Excel read the same XML."""

import io
from datetime import datetime
from typing import NamedTuple

from lxml import etree

from docgen.renderers.book.blocks import Chart
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.charts import warn_if_crowded
from docgen.renderers.office.chart.cells import Range, Source, Workings
from docgen.renderers.office.chart.design import Design, Room, design_of
from docgen.renderers.office.chart.markup import C
from docgen.renderers.office.chart.space import chart_space
from docgen.renderers.themes import Theme

_SHEET = "Sheet1"


class EmbeddedChart(NamedTuple):
    xml: bytes
    workbook: bytes
    """The data behind "Edit Data". It must be the first part that the chart is related to."""
    height: float


def embedded_chart(chart: Chart, theme: Theme, room: Room, job: RenderJob, *, themed: bool) -> EmbeddedChart:
    """With `themed`, it takes the font and the accent colours of the file that holds it."""
    design = design_of(chart, theme, room, themed=themed)
    warn_if_crowded(chart, design.choices, job)
    count, columns = len(chart.categories), range(2, len(chart.series) + 2)
    source = Source(
        Range(_SHEET, 1, 2, count),
        [Range(_SHEET, column, 2, count) for column in columns],
        [Range(_SHEET, column, 1) for column in columns],
    )
    space = chart_space(design, source, workings := Workings(_SHEET, columns.stop + 1))
    space.append(C("externalData", C("autoUpdate", val=0), r_id="rId1"))
    xml = etree.tostring(space, xml_declaration=True, encoding="UTF-8", standalone=True)
    return EmbeddedChart(xml, _workbook(design, workings, job.time), design.height)


def _workbook(design: Design, workings: Workings, time: datetime) -> bytes:
    import xlsxwriter

    chart = design.plot.chart
    # A label that starts with = stays text.
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(out := io.BytesIO(), options) as workbook:
        workbook.set_properties({"created": time.replace(tzinfo=None)})
        sheet = workbook.add_worksheet(_SHEET)
        if chart.xs:
            sheet.write_column(1, 0, chart.xs)
        for row, name in enumerate(() if chart.xs else chart.categories, 1):
            sheet.write_string(row, 0, name)
        for column, series in enumerate(chart.series, 1):
            sheet.write_string(0, column, series.name)
            sheet.write_column(1, column, series.values)
        for column, derived in enumerate(workings.columns, workings.first_column - 1):
            sheet.write_string(0, column, derived.name)
            for row, (formula, value) in enumerate(zip(derived.formulas, derived.values, strict=True), 1):
                sheet.write_formula(row, column, formula, None, value)
    return out.getvalue()
