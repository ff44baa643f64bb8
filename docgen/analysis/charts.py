"""An answer as a chart: which columns name the categories, which are drawn, and as what kind."""

from collections.abc import Sequence
from itertools import takewhile

from docgen.analysis.answers import Answer, is_subtotal
from docgen.analysis.compiling import MOST_SERIES
from docgen.analysis.database import BadQuery
from docgen.analysis.exhibits import with_note
from docgen.analysis.fields import Field
from docgen.analysis.ordering import Row, by_time
from docgen.analysis.periods import periods_of
from docgen.analysis.profile import Datum
from docgen.analysis.timeline import by_month, evenly_spaced
from docgen.document import Chart, ChartKind, NumberFormat, Series
from docgen.text import prose
from docgen.text.formats import Figures

_ALONG_TIME = ("line", "area", "combo")
_RATIOS = ("ratio", "percent", "hundredths")
_FEWEST_FOR_A_LINE = 7
_MOST_UPRIGHT, _LONGEST_UPRIGHT = 8, 14  # bars, and characters in a name


def as_chart(
    found: Answer,
    title: str,
    kind: ChartKind | None,
    *,
    pivots: bool,
    format: NumberFormat | None = None,
    highlight: Sequence[str] = (),
) -> tuple[Chart, list[str]]:
    """The chart, and the columns that it cannot show. With `pivots`, a second column of names makes series."""
    found = by_month(found)
    fields, rows = found.fields, [row for row in found.rows if not is_subtotal(row, found)]
    labels = [fields[0], *takewhile(lambda field: not field.is_figure, fields[1:])]
    if len(rows) == 1 and fields[0].is_figure:
        categories, series = _across(found)
    else:
        rows = by_time(rows, labels, found.language) if kind in _ALONG_TIME and labels[0].is_time else rows
        categories, series = _down(rows, labels, found, pivots)
        if fields[0].is_figure and fields[0].format and kind != "scatter" and len(labels) == 1:
            categories = _as_figures([row[0] for row in rows], fields[0], found.language)
    if not series:
        raise BadQuery("a chart needs a column of names and a column of numbers")
    if len(series) > MOST_SERIES:
        raise BadQuery(f"a chart has at most {MOST_SERIES} series, and this would have {len(series)}")
    kind = kind or _fitting_kind(labels[0], categories, series)
    alike = _on_one_axis(series, found.fields, "" if kind == "combo" else title)
    others = [one for one in series if one not in alike]
    drawn = series if kind == "scatter" else alike + others[:1] * (kind == "combo")
    left_out = [one.name for one in series if one not in drawn]
    usual = drawn[0].format
    chart = Chart(
        kind=kind,
        title=with_note(title, found),
        categories=categories,
        series=[one if one.format != usual else Series(name=one.name, values=one.values) for one in drawn],
        format=format or usual,
        highlight=[_as_labelled(name, labels[0], found) for name in highlight] or None,
        origin=found.origin,
    )
    return evenly_spaced(chart, found), left_out


def _as_labelled(name: str, axis: Field, found: Answer) -> str:
    """A period may be named in another way than the axis has it, such as "1998-05" for "May 1998*"."""
    named = periods_of([name.rstrip("*")], found.language)
    same = (value for value, period in axis.periods.items() if named and period.start <= named[0].start <= period.end)
    return next((axis.label(value, found.language) for value in same), name)


def _as_figures(values: Sequence[Datum], field: Field, language: str) -> list[str]:
    numbers = list(map(field.number, values))
    figures = Figures.of(field.format or NumberFormat(), filter(None, numbers), language)
    return [field.label(None, language) if number is None else figures.text(number) for number in numbers]


def _across(found: Answer) -> tuple[list[str], list[Series]]:
    """One row of figures: its headers are the categories."""
    pairs = [(field, value) for field, value in zip(found.fields, found.rows[0], strict=True) if field.is_figure]
    values = [field.number(value) for field, value in pairs]
    return [field.header for field, _ in pairs], [Series(values=values, format=pairs[0][0].format)]


def _down(rows: list[Row], labels: Sequence[Field], found: Answer, pivots: bool) -> tuple[list[str], list[Series]]:
    def names(count: int) -> list[str]:
        return [
            " ".join(f.label(value, found.language) for f, value in zip(labels, row[:count], strict=False))
            for row in rows
        ]

    figures = [(place, field) for place, field in enumerate(found.fields) if place and field.is_figure]
    firsts = names(1)
    repeats = len(set(firsts)) < len(firsts)
    # A year and its quarter are one axis.
    if pivots and repeats and len(labels) == 2 and figures and not (labels[0].is_time and labels[1].is_time):
        place, figure = figures[0]
        parts: dict[str, dict[str, float | None]] = {}
        for category, row in zip(firsts, rows, strict=True):
            parts.setdefault(labels[1].label(row[1], found.language), {})[category] = figure.number(row[place])
        categories = list(dict.fromkeys(firsts))
        return categories, [
            Series(name=name, values=list(map(values.get, categories)), format=figure.format)
            for name, values in parts.items()
        ]
    return names(len(labels)) if repeats or not pivots else firsts, [
        Series(name=field.header, values=[field.number(row[place]) for row in rows], format=field.format)
        for place, field in figures
    ]


def _scale(series: Series) -> tuple[str, str | None]:
    """Series share an axis only if this is the same."""
    format = series.format or NumberFormat()
    return format.style, format.currency


def _on_one_axis(series: Sequence[Series], fields: Sequence[Field], title: str) -> list[Series]:
    """Those in the unit of the first that the title names, or else of the first. No count stands beside an average."""
    counts = {field.header for field in fields if field.unit.kind == "count"}
    averages = {field.header for field in fields if field.unit.summary == "statistic" or field.unit.kind in _RATIOS}
    said = set(prose.words(title))
    leading = next((one for one in series if one.name and said.issuperset(prose.words(one.name))), series[0])
    alike = [one for one in series if _scale(one) == _scale(leading)]
    if leading.name in counts:
        return [one for one in alike if one.name in counts or one.name not in averages]
    return [one for one in alike if one.name not in counts or leading.name not in averages]


def _fitting_kind(axis: Field, categories: Sequence[str], series: Sequence[Series]) -> ChartKind:
    if axis.is_time:
        is_mixed = len(set(map(_scale, series))) > 1
        return "combo" if is_mixed else "line" if len(categories) >= _FEWEST_FOR_A_LINE else "bar"
    is_crowded = len(categories) > _MOST_UPRIGHT or max(map(len, categories)) > _LONGEST_UPRIGHT
    return "horizontal_bar" if is_crowded else "bar"
