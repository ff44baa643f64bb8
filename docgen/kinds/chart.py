"""A chart whose figures a model types. One of source data is computed instead."""

from collections.abc import Iterator, Sequence

from docgen.calls import Reply, bounded
from docgen.document import Chart, ChartKind, NumberFormat, Series
from docgen.kinds.kind import Draft, Kind, SectionReply, writing_call


class _Series(Reply):
    name: str
    values: list[float | None]
    format: str = ""


class _Chart(SectionReply):
    title: str
    kind: ChartKind = "bar"
    categories: list[str] = bounded(minItems=1)
    series: list[_Series] = bounded(minItems=1, maxItems=8)
    highlight: list[str] = bounded([], maxItems=4)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        if not self.categories or {len(series.values) for series in self.series} != {len(self.categories)}:
            raise ValueError("each series needs one value for each category")
        values = [value for series in self.series for value in series.values if value is not None]
        if not values or not all(abs(value) < 1e18 for value in values):
            raise ValueError("each value must be an ordinary number")
        names = {*self.categories, *(series.name for series in self.series)}
        chart = Chart(
            kind=self.kind,
            title=self.title,
            categories=self.categories,
            series=[Series(name=one.name, values=one.values, format=_format(one.format)) for one in self.series],
            highlight=[name for name in self.highlight if name in names] or None,
        )
        return Draft([chart])


def _format(words: str) -> NumberFormat | None:
    try:
        return NumberFormat.model_validate(words) if words.strip() else None
    except ValueError:
        raise ValueError(f'"format" is "", "percent" or the code of a currency, and not "{words}"') from None


def _lines(chart: Chart) -> Iterator[str]:
    yield chart.title
    yield " | ".join(chart.categories)
    for series in chart.series:
        yield series.name
        yield " | ".join(str(value) for value in series.values if value is not None)


CHART = Kind(
    name="chart",
    purpose="a trend, a ranking or the parts of a whole",
    element=Chart,
    lines=_lines,
    given_by="series",
    call=writing_call("write_chart", _Chart),
    usual_words=20,
    room=190,
    has_words=False,
    is_exhibit=True,
    shows_data=True,
    takes_query=True,
)
