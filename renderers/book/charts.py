"""A chart made ready: of a kind that can show its values, and with the same figures as a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from docgen import document as source
from docgen.document import ChartKind, NumberFormat
from docgen.renderers.book.blocks import Block, Chart, Paragraph, Series
from docgen.renderers.book.exhibits import Exhibits
from docgen.text import inline
from docgen.text.formats import decimals_of
from docgen.text.inline import one_line

Values = tuple[float | None, ...]

_MOST_ROUNDING = 0.005  # of a waterfall's level: a total that is further off is a change
_LARGEST = 1e100  # sums and axes of larger values could overflow


def chart_blocks(chart: source.Chart, exhibits: Exhibits) -> Iterator[Block]:
    title, job, label = one_line(chart.title), exhibits.links.job, exhibits.book.labels.figure
    sizes = [abs(value) for series in chart.series for value in series.values if value is not None]
    if not (chart.categories or sizes):
        caption = exhibits.caption(chart.title, label) if exhibits.wanted_as else None
        if spans := caption.full if caption else inline.parse(title, exhibits.links):
            yield Paragraph(spans)
        return
    if not sizes or max(sizes) > _LARGEST:
        job.warn("chart", f'The chart "{title}" has no values that can be drawn, and is shown as a table.')
        yield from exhibits.table(_as_table(chart, _series_of(chart)).model_copy(update={"caption": chart.title}))
        return
    series, xs = _series_of(chart), _numbers(chart)
    kind, obstacle = _fitting_kind(chart.kind, series, xs)
    if obstacle:
        job.warn("chart", f'"{title}" is drawn as a {kind.replace("_", " ")} chart: {obstacle}.')
    totals: frozenset[int] = frozenset()
    if kind == "waterfall":
        values, totals = _with_totals(series[0].values)
        series = [series[0]._replace(values=values)]
    if to_hundred := kind == "stacked_bar" and _are_amounts_to_share(series):
        series = [one._replace(format=None) for one in series]
    caption = exhibits.caption(chart.title, label, chart.origin)
    table = exhibits.grid(_as_table(chart, series), len(series) + 1, caption)
    categories = tuple(one_line(row[0].text) for row in table.rows)
    names = [one_line(cell.text) for cell in table.header[1:]]
    wanted = {_key(name): name for name in chart.highlight or ()}
    for missing in sorted(wanted.keys() - set(map(_key, (*categories, *names)))):
        job.warn("chart", f'The chart "{title}" has no category or series "{one_line(wanted[missing])}" to highlight.')
    if kind != "scatter" or len(series) > 1:
        xs = None
    if xs:  # a spreadsheet plots only numbers
        rows = ((row[0]._replace(value=x), *row[1:]) for row, x in zip(table.rows, xs, strict=True))
        table = replace(table, rows=tuple(rows))
    yield Chart(
        kind=kind,
        categories=categories,
        series=tuple(one._replace(name=name) for one, name in zip(series, names, strict=True)),
        caption=caption,
        data=table,
        language=exhibits.book.language,
        marked_categories=frozenset(index for index, name in enumerate(categories) if _key(name) in wanted),
        marked_series=frozenset(index for index, name in enumerate(names) if _key(name) in wanted),
        totals=totals,
        to_hundred=to_hundred,
        joins_gaps=bool(chart.joins_gaps),
        share_decimals=chart.format.decimals if chart.format and chart.format.style == "percent" else None,
        xs=xs,
    )


def _key(name: str) -> str:
    return one_line(name).rstrip("* ").casefold()


def _series_of(chart: source.Chart) -> list[Series]:
    """All of one length. A date is no format for what is plotted."""
    count = max([len(chart.categories), *(len(series.values) for series in chart.series)])
    found = []
    for series in chart.series:
        format, padding = series.format or chart.format, [None] * (count - len(series.values))
        found.append(Series(series.name, (*series.values, *padding), format if _is_numeric(format) else None))
    return found


def _is_numeric(format: NumberFormat | None) -> bool:
    return format is not None and format.style != "date"


def _as_table(chart: source.Chart, series: Sequence[Series]) -> source.Table:
    return source.Table(
        headers=["", *(one.name for one in series)],
        rows=[list(row) for row in zip_longest(chart.categories, *(one.values for one in series))],
        columnTypes=["text", *["number"] * len(series)],
        columnFormats=[None, *(one.format for one in series)],
    )


def _numbers(chart: source.Chart) -> tuple[float, ...] | None:
    """The categories, if each value has one that is a number."""
    is_number = re.compile(r"\s*[-+]?(\d{1,3}(,\d{3}){1,6}|\d{1,20})(\.\d+)?(e[-+]?\d\d?)?\s*").fullmatch
    if len(chart.categories) < len(chart.series[0].values) or not all(map(is_number, chart.categories)):
        return None
    return tuple(float(name.replace(",", "")) for name in chart.categories)


def _fitting_kind(kind: ChartKind, series: Sequence[Series], xs: Values | None) -> tuple[ChartKind, str]:
    """With what stood in the way of the one that was asked for."""
    values, is_single = [value or 0 for one in series for value in one.values], len(series) == 1
    if kind == "pie" and not (is_single and min(values) >= 0 and any(values)):
        return "bar", "a pie needs one series of positive values"
    if kind == "waterfall" and not (is_single and series[0].values[0] is not None):
        return "bar", "a waterfall needs one series that starts with its opening level"
    if kind == "combo" and is_single:
        return "bar", "a combo needs a second series for its line"
    if kind == "scatter" and is_single and not xs:
        return "bar", "a scatter needs two series, or categories that are numbers"
    if kind == "area" and not is_single and min(values) < 0:
        return "line", "areas with negative values cannot be stacked"
    return kind, ""


def _with_totals(changes: Values) -> tuple[Values, frozenset[int]]:
    """A waterfall's values with its missing totals filled in, and where its totals stand."""
    decimals = max(decimals_of(value) for value in changes if value is not None)
    values, totals, level = [changes[0]], {0}, changes[0] or 0.0
    for index, value in enumerate(changes[1:], 1):
        # Rounded changes do not quite add up to their rounded total.
        tolerance = min(10.0**-decimals * (index + 1) / 2, abs(level) * _MOST_ROUNDING) + abs(level) * 1e-12
        # Straight after a total, its like is a doubling, unless the chart ends there.
        may_be_total = index - 1 not in totals or index == len(changes) - 1
        if value is None or (may_be_total and abs(value - level) <= tolerance):
            level = level if value is None else value
            totals.add(index)
            values.append(level)
        else:
            level = round(level + value, decimals)
            values.append(value)
    return tuple(values), frozenset(totals)


def _are_amounts_to_share(series: Sequence[Series]) -> bool:
    """Whether percentages are asked for, of values that are not fractions already."""
    if len(series) == 1 or not all(one.format and one.format.style == "percent" for one in series):
        return False
    values = [value for one in series for value in one.values if value]
    return any(abs(value) > 1 for value in values) or all(value == 1 for value in values)
