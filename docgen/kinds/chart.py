"""A chart whose figures a model types. One of source data is computed instead."""

from collections.abc import Iterator, Sequence

from docgen.calls import Reply, bounded
from docgen.document import Chart, ChartKind
from docgen.kinds.kind import Draft, Kind, SectionReply, writing_call


class _Series(Reply):
    name: str
    values: list[float]


class _Chart(SectionReply):
    title: str
    kind: ChartKind = "bar"
    categories: list[str] = bounded(minItems=1)
    series: list[_Series] = bounded(minItems=1, maxItems=8)

    def as_draft(self, headings: Sequence[str]) -> Draft:
        if not self.categories or {len(series.values) for series in self.series} != {len(self.categories)}:
            raise ValueError("each series needs one value for each category")
        if not all(abs(value) < 1e18 for series in self.series for value in series.values):
            raise ValueError("each value must be an ordinary number")
        return Draft([Chart.model_validate(self.model_dump())])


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
)
