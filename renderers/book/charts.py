"""A chart made ready: of a kind that can show its values, and with the same figures as a table."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from docgen import document as source
from docgen.renderers.book.blocks import Block, Chart
from docgen.renderers.book.exhibits import Exhibits
from docgen.text.inline import one_line


def chart_blocks(chart: source.Chart, exhibits: Exhibits) -> Iterator[Block]:
    rows: list[tuple[Any, ...]] = list(zip_longest(chart.categories, *(series.values for series in chart.series)))
    data = source.Table(
        headers=["", *(series.name for series in chart.series)],
        rows=[list(row) for row in rows],
        columnTypes=["text", *["number"] * len(chart.series)],
    )
    if all(value is None for row in rows for value in row[1:]):
        exhibits.links.job.warn("chart", f'The chart "{one_line(chart.title)}" has no values and is shown as a table.')
        yield from exhibits.table(data.model_copy(update={"caption": chart.title}))
        return
    caption = exhibits.caption(chart.title, exhibits.book.labels.figure, chart.origin)
    table = exhibits.grid(data, len(data.headers), caption)
    series = tuple(
        (table.header[index].text, tuple(row[index] for row in rows)) for index in range(1, len(data.headers))
    )
    kind, first = chart.kind, [value or 0 for value in series[0][1]]
    if kind == "pie" and (len(series) > 1 or min(first) < 0 or not sum(first)):
        kind = "bar"
        exhibits.links.job.warn("chart", f'A pie cannot show the values of "{one_line(chart.title)}", so it has bars.')
    yield Chart(kind, tuple(row[0].text for row in table.rows), series, caption, table)
