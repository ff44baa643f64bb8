"""The whole of a chart's XML: its groups of series, their axes, the legend and the title."""

from collections.abc import Iterable, Iterator

from lxml import etree

from docgen.renderers.layout.charts import bars
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.office.chart.axes import FIRST, SECOND, axes_of
from docgen.renderers.office.chart.cells import Source, Workings, has_edges, plotted, stack_totals, stacked_edge
from docgen.renderers.office.chart.design import MARGIN, Design
from docgen.renderers.office.chart.markup import C
from docgen.renderers.office.chart.series import SeriesWriter
from docgen.renderers.office.chart.waterfall import waterfall_series
from docgen.renderers.office.ooxml import NAMESPACES, Element

_TITLE_SCALE = 1.3
_NARROWEST_SLOT = 0.6  # ems


def chart_space(design: Design, source: Source, workings: Workings) -> Element:
    """Adds to `workings` what the chart needs beyond its source."""
    plot, look, colors = design.plot, design.look, design.look.theme.colors
    axes = () if plot.chart.kind == "pie" else axes_of(design)
    area = C("plotArea", _layout(design), *_groups(design, source, workings), *axes, look.shape(None))
    title = None
    if design.is_live and plot.chart.description:
        words = look.words(plot.chart.description, colors.heading, bold=True, scale=_TITLE_SCALE)
        title = C("title", words, C("overlay", val=0))
    settings = C("plotVisOnly", val=0), C("dispBlanksAs", val="span" if plot.chart.joins_gaps else "gap")
    chart = C("chart", title, C("autoTitleDeleted", val=title is None), area, _legend(design), *settings)
    ground = look.shape(colors.paper, colors.rule) if design.is_live else look.shape(None)
    space = C("chartSpace", C("date1904", val=0), C("roundedCorners", val=0), chart, ground, look.text(colors.text))
    etree.cleanup_namespaces(space, top_nsmap={prefix: NAMESPACES[prefix] for prefix in "ac"})
    return space


def _groups(design: Design, source: Source, workings: Workings) -> Iterator[Element]:
    plot, plain = design.plot, C("varyColors", val=0)
    categories, columns = plotted(plot, source, workings)
    is_thinned = design.choices.stride > 1 and not design.is_live
    if is_thinned and design.choices.frame.width < len(plot.categories) * design.look.size * _NARROWEST_SLOT:
        # LibreOffice thins labels only until they no longer overlap, so among very many they would touch.
        categories = categories._replace(values=[_padded(name) for name in categories.values])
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
        stacks = [writer.bar(*pair) for pair in traces["bar"]]
        sums = [writer.sums(design.sums, stack_totals(design.sums, source, workings))] if design.sums else []
        yield _bar_group(design, stacks + sums if design.choices.lies_down else stacks)
        if sums and not design.choices.lies_down:
            yield C("lineChart", C("grouping", val="standard"), C("varyColors", val=0), *sums, *_ids(FIRST))
    if "area" in traces:
        series = (writer.area(*pair) for pair in traces["area"])
        yield C("areaChart", C("grouping", val=stacking), plain, *series, *_ids(FIRST))
    if edges := traces.get("area" if has_edges(plot) else "line"):
        if plot.is_stacked:
            edges = [(trace, stacked_edge(trace, source, workings)) for trace, _ in edges]
        series, ids = (writer.line(*pair) for pair in edges), _ids(SECOND if plot.second else FIRST)
        yield C("lineChart", C("grouping", val="standard"), C("varyColors", val=0), *series, C("marker", val=1), *ids)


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
    has_line_of_sums = bool(design.sums) and not design.choices.lies_down
    unnamed = range(count, 2 * count if has_edges(plot) else count + has_line_of_sums)
    is_beside = plot.chart.kind == "pie" and design.width > design.height * 1.2
    return C(
        "legend",
        C("legendPos", val="r" if is_beside else "t"),
        *(C("legendEntry", C("idx", val=index), C("delete", val=1)) for index in unnamed),
        C("overlay", val=0),
        look.text(look.theme.colors.text),
    )


def _layout(design: Design) -> Element:
    if not (frame := _frame(design)):
        return C("layout")
    shares = {
        "x": (frame.x + design.look.size * MARGIN) / design.width,
        "y": (frame.y + design.top) / design.height,
        "w": frame.width / design.width,
        "h": frame.height / design.height,
    }
    modes = C("layoutTarget", val="inner"), C("xMode", val="edge"), C("yMode", val="edge")
    places = (C(name, val=f"{min(max(share, 0), 1):.4f}") for name, share in shares.items())
    return C("layout", C("manualLayout", *modes, *places))


def _frame(design: Design) -> Frame | None:
    """Office places the plot, unless names depend on it: it makes no room for some, and too much for others."""
    choices, kind, size = design.choices, design.plot.chart.kind, design.choices.size
    x, y, width, height = choices.frame
    if choices.lies_down and choices.has_legend:  # Office's legend is taller than ours
        return Frame(x, y + size, width, height - size) if y < size * 3 else None
    if _has_legend(design):
        return None
    if kind == "pie":  # its names may stand above and below it
        side = max(min(width, choices.height - size * 6), size)
        return Frame(x + (width - side) / 2, (choices.height - side) / 2, side, side)
    if kind == "scatter":  # its title stands beside the axis, and not above
        return Frame(x + size * 2, size / 2, width - size * 2, height + y - size)
    return choices.frame if choices.lies_down or design.names_ends else None


def _padded(name: float | str | None) -> float | str | None:
    return f"\u2002{name}\u2002" if isinstance(name, str) else name
