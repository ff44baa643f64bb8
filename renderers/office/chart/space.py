"""The whole of a chart's XML: its groups of series, their axes, the legend and the title."""

from collections.abc import Iterable, Iterator

from lxml import etree

from docgen.renderers.layout.charts import bars
from docgen.renderers.office.chart.axes import FIRST, SECOND, axes_of
from docgen.renderers.office.chart.cells import Source, Workings, plotted
from docgen.renderers.office.chart.design import MARGIN, Design
from docgen.renderers.office.chart.markup import C
from docgen.renderers.office.chart.series import SeriesWriter
from docgen.renderers.office.chart.waterfall import waterfall_series
from docgen.renderers.office.ooxml import NAMESPACES, Element

_TITLE_SCALE = 1.3


def chart_space(design: Design, source: Source, workings: Workings) -> Element:
    """Adds to `workings` what the chart needs beyond its source."""
    plot, look, colors = design.plot, design.look, design.look.theme.colors
    axes = () if plot.chart.kind == "pie" else axes_of(design)
    area = C("plotArea", _layout(design), *_groups(design, source, workings), *axes, look.shape(None))
    title = None
    if design.is_live and plot.chart.description:
        words = look.words(plot.chart.description, colors.heading, bold=True, scale=_TITLE_SCALE)
        title = C("title", words, C("overlay", val=0))
    settings = C("plotVisOnly", val=0), C("dispBlanksAs", val="gap")
    chart = C("chart", title, C("autoTitleDeleted", val=title is None), area, _legend(design), *settings)
    ground = look.shape(colors.paper, colors.rule) if design.is_live else look.shape(None)
    space = C("chartSpace", C("date1904", val=0), C("roundedCorners", val=0), chart, ground, look.text(colors.text))
    etree.cleanup_namespaces(space, top_nsmap={prefix: NAMESPACES[prefix] for prefix in "ac"})
    return space


def _groups(design: Design, source: Source, workings: Workings) -> Iterator[Element]:
    plot, plain = design.plot, C("varyColors", val=0)
    categories, columns = plotted(plot, source, workings)
    writer = SeriesWriter(design, columns[0] if plot.x and not plot.chart.xs else categories)
    traces = {form: [(t, columns[t.series]) for t in plot.traces if t.form == form] for form in _forms(design)}
    stacking = "stacked" if plot.is_stacked else "standard"
    if "slice" in traces:
        yield C("pieChart", C("varyColors", val=1), writer.pie(*traces["slice"][0]), C("firstSliceAng", val=0))
    if "dot" in traces:
        series = (writer.dots(*pair) for pair in traces["dot"])
        yield C("scatterChart", C("scatterStyle", val="lineMarker"), plain, *series, *_ids(FIRST))
    if plot.chart.kind == "waterfall":
        yield _bar_group(design, waterfall_series(writer, source.values[0], workings))
    elif "bar" in traces:
        yield _bar_group(design, (writer.bar(*pair) for pair in traces["bar"]))
    if "area" in traces:
        series = (writer.area(*pair) for pair in traces["area"])
        yield C("areaChart", C("grouping", val=stacking), plain, *series, *_ids(FIRST))
    # An area has no dots and no labels of single points, so a line runs along its edge.
    if edges := traces.get("line") or traces.get("area"):
        series, ids = (writer.line(*pair) for pair in edges), _ids(SECOND if plot.second else FIRST)
        yield C("lineChart", C("grouping", val=stacking), C("varyColors", val=0), *series, C("marker", val=1), *ids)


def _forms(design: Design) -> set[str]:
    return {trace.form for trace in design.plot.traces}


def _ids(ids: Iterable[int]) -> Iterator[Element]:
    return (C("axId", val=id) for id in ids)


def _bar_group(design: Design, series: Iterable[Element]) -> Element:
    plot, choices = design.plot, design.choices
    is_stacked = plot.is_stacked or plot.chart.kind == "waterfall"
    grouping = "stacked" if is_stacked else "clustered"
    slot = (choices.frame.height if choices.lies_down else choices.frame.width) / len(plot.categories)
    thickness = bars.thickness(plot, slot, choices.size)
    return C(
        "barChart",
        C("barDir", val="bar" if choices.lies_down else "col"),
        C("grouping", val="percentStacked" if plot.chart.to_hundred else grouping),
        C("varyColors", val=0),
        *series,
        C("gapWidth", val=min(round((slot / thickness - bars.lanes(plot)) * 100), 500)),
        C("overlap", val=100 if is_stacked else -6),
        *_ids(FIRST),
    )


def _has_legend(design: Design) -> bool:
    return design.choices.has_legend or (bool(design.choices.end_names) and not design.names_ends)


def _legend(design: Design) -> Element | None:
    if not _has_legend(design):
        return None
    plot, look, count = design.plot, design.look, len(design.plot.traces)
    edges = range(count, 2 * count) if plot.chart.kind == "area" else ()
    is_beside = plot.chart.kind == "pie" and design.width > design.height * 1.2
    return C(
        "legend",
        C("legendPos", val="r" if is_beside else "t"),
        *(C("legendEntry", C("idx", val=index), C("delete", val=1)) for index in edges),
        C("overlay", val=0),
        look.text(look.theme.colors.text),
    )


def _layout(design: Design) -> Element:
    """Office makes room for axes and legends, but not for names beside the plot."""
    if _has_legend(design) or not (design.names_ends or design.plot.chart.kind == "pie"):
        return C("layout")
    x, y, width, height = design.choices.frame
    if design.plot.chart.kind == "pie":  # whose names may stand above and below it
        side = min(width, design.choices.height - design.look.size * 6)
        x, y, width, height = x + (width - side) / 2, (design.choices.height - side) / 2, side, side
    shares = {
        "x": (x + design.look.size * MARGIN) / design.width,
        "y": (y + design.top) / design.height,
        "w": width / design.width,
        "h": height / design.height,
    }
    modes = C("layoutTarget", val="inner"), C("xMode", val="edge"), C("yMode", val="edge")
    places = (C(name, val=f"{min(max(share, 0), 1):.4f}") for name, share in shares.items())
    return C("layout", C("manualLayout", *modes, *places))
