"""A chart whose figures a model types. One of source data is computed instead."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, get_args

from docgen.calls import Reply, bounded
from docgen.document import Chart, ChartKind, Series
from docgen.kinds.kind import Draft, Kind, SectionReply, writing_call
from docgen.kinds.outright import Outright, rows_of, split_title
from docgen.text.cells import as_read
from docgen.text.formats import format_named

_FORM = (
    'cells of a table that is written here, and no typed figures: a line "# Title", a line "kind | id!A2:A13" with the '
    'range of its categories, then a line "name | id!B2:B13" for each series; '
    f"the kinds are {', '.join(get_args(ChartKind))}"
)


class _Series(Reply):
    name: str
    values: list[float | None] = []
    range: str = ""
    format: str = ""


class _Chart(SectionReply):
    title: str
    kind: ChartKind = "bar"
    categories: list[str] = []
    category_range: str = ""
    series: list[_Series] = bounded(minItems=1, maxItems=8)
    highlight: list[str] = bounded([], maxItems=4)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        chart = self._of_cells() if self.category_range else self._of_figures()
        names = {*chart.categories, *(series.name for series in chart.series)}
        # The categories of a range are not known yet.
        highlight = [name for name in self.highlight if name in names or self.category_range]
        return Draft([chart.model_copy(update={"highlight": highlight or None})])

    def _of_cells(self) -> Chart:
        if not all(series.range for series in self.series):
            raise ValueError("each series needs a range of cells, as the categories have")
        series = [Series(name=one.name, range=one.range, format=format_named(one.format)) for one in self.series]
        return Chart(kind=self.kind, title=self.title, categoryRange=self.category_range, series=series)

    def _of_figures(self) -> Chart:
        if not self.categories or {len(series.values) for series in self.series} != {len(self.categories)}:
            raise ValueError("each series needs one value for each category")
        values = [value for series in self.series for value in series.values if value is not None]
        if not values or not all(abs(value) < 1e18 for value in values):
            raise ValueError("each value must be an ordinary number")
        series = [Series(name=one.name, values=one.values, format=format_named(one.format)) for one in self.series]
        return Chart(kind=self.kind, title=self.title, categories=self.categories, series=series)


def _read(text: str) -> dict[str, Any]:
    title, lines = split_title(text)
    rows = rows_of(lines)
    if len(rows) < 2 or not all(len(row) == 2 and "!" in row[1] for row in rows):
        raise ValueError(f"a chart is written as {_FORM}")
    (kind, categories), *series = ((name, cells.lstrip("=")) for name, cells in rows)
    ranges = [{"name": name, "range": cells} for name, cells in series]
    return {"title": title, "kind": kind.lower(), "category_range": categories, "series": ranges}


def _lines(chart: Chart) -> Iterator[str]:
    yield chart.title
    yield " | ".join(["", *(series.name for series in chart.series)])
    columns = [as_read(series.values, series.format or chart.format) for series in chart.series]
    for category, *values in zip_longest(chart.categories, *columns):
        if not chart.joins_gaps or any(value is not None for value in values):
            yield " | ".join("" if cell is None else str(cell) for cell in (category, *values))


CHART = Kind(
    name="chart",
    purpose="a trend, a ranking or the parts of a whole",
    element=Chart,
    lines=_lines,
    given_by="series",
    call=writing_call("write_chart", _Chart),
    outright=Outright(_FORM, _read, needs_cells=True),
    usual_words=20,
    room=190,
    has_words=False,
    is_exhibit=True,
    shows_data=True,
    takes_query=True,
)
