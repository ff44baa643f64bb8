"""What a chart shows, before it has a size: marks with their extents, colours and figures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from docgen.document import NumberFormat
from docgen.renderers.book.blocks import Chart
from docgen.renderers.layout.charts.palette import Palette, is_partial
from docgen.renderers.themes import Colors
from docgen.text import prose
from docgen.text.formats import Figures, locale_of, with_minus
from docgen.text.labels import labels_for

Form = Literal["bar", "line", "area", "dot", "slice"]
Values = Sequence[float | None]

_LEAST_COMPACT = 100_000
_LEAST_WHOLE = 1000  # among such figures, decimals are noise
_MOST_ROUNDING = 0.015  # of shares that make a whole
_MOST_SLICES, _THINNEST_SLICE = 6, 0.03
# With a year in it, or like "Q3", "W12", "10-19" and "7月".
_ORDERED = re.compile(r".{0,14}\b(1[89]|20)\d\d(?!\d).{0,12}|\W?[^\W\d]{0,2}[\d\W]*\d\W*[^\W\d]{0,2}[\d\W]*")


@dataclass(frozen=True, kw_only=True)
class Mark:
    category: int
    value: float
    start: float
    end: float
    color: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Trace:
    """A series as it is drawn. A missing value has no mark."""

    series: int
    name: str
    form: Form
    color: str
    figures: Figures
    marks: tuple[Mark, ...]

    @cached_property
    def dips_below_zero(self) -> bool:
        return any(mark.value < 0 for mark in self.marks)


@dataclass(frozen=True, kw_only=True)
class Plot:
    chart: Chart
    palette: Palette
    categories: tuple[str, ...]
    traces: tuple[Trace, ...]
    marked: frozenset[int]
    slices: tuple[tuple[int, ...], ...] = ()
    """The categories of the chart that each slice of a pie stands for."""
    x: Trace | None = None
    """What a scatter has along its foot."""

    @property
    def is_stacked(self) -> bool:
        return self.chart.kind in ("stacked_bar", "area") and len(self.traces) > 1

    @cached_property
    def sums(self) -> Trace | None:
        """The total of each stack of bars, if its parts are of one unit and sign and do not just make 100%."""
        chart, first = self.chart, self.traces[0]
        if chart.kind != "stacked_bar" or not self.is_stacked or chart.to_hundred:
            return None
        if any(trace.dips_below_zero or trace.figures != first.figures for trace in self.traces):
            return None
        ends = {mark.category: mark.end for trace in self.traces for mark in trace.marks}
        whole = 1 if first.figures.format.style == "percent" else 100
        if all(abs(end / whole - 1) <= _MOST_ROUNDING for end in ends.values()):
            return None
        marks = (
            Mark(category=at, value=end, start=0, end=end, color="", text=first.figures.text(end))
            for at, end in sorted(ends.items())
        )
        return replace(first, series=len(self.traces), name="Total", marks=tuple(marks))

    @property
    def second(self) -> Trace | None:
        """What has an axis of its own."""
        return self.traces[-1] if self.chart.kind == "combo" else None

    @property
    def on_first_axis(self) -> tuple[Trace, ...]:
        return self.traces[:-1] if self.second else self.traces

    @property
    def partial(self) -> list[int]:
        return [index for index, name in enumerate(self.categories) if is_partial(name)]

    @property
    def needs_names(self) -> bool:
        """A lone series is named only if nothing else says what it is."""
        if len(self.traces) > 1:
            return any(trace.name for trace in self.traces)
        caption = self.chart.description.lower()
        is_in_caption = all(word in caption for word in prose.words(self.traces[0].name))
        is_said = bool(self.chart.caption.spans) and (is_in_caption or self.chart.is_on_a_slide)
        return bool(self.traces[0].name) and not is_said and self.chart.kind not in ("waterfall", "scatter")

    @cached_property
    def runs_in_order(self) -> bool:
        """Whether the categories are periods or numbers, so that a reader can supply those that have no label."""
        if all(map(_ORDERED.fullmatch, self.categories)):
            return True
        months = {
            name.casefold().rstrip(".")
            for language in (self.chart.language, "en")
            for width in ("abbreviated", "wide")
            for name in locale_of(language).months["stand-alone"][width].values()
        }
        return all(name.casefold().strip("0123456789*.,'’-/ ") in months for name in self.categories)


def plot_of(chart: Chart, colors: Colors, *, in_thousands: bool = False, is_live: bool = False) -> Plot:
    """With `in_thousands`, figures are compact only where the language counts in thousands, as Office must."""
    palette, figures = Palette(chart, colors, is_live), _figures(chart, in_thousands)
    plot = Plot(chart=chart, palette=palette, categories=chart.categories, traces=(), marked=chart.marked_categories)
    if chart.kind == "pie":
        return _pie(plot, figures[0])
    if chart.kind == "waterfall":
        return replace(plot, traces=(_waterfall(chart, palette, figures[0]),))
    traces = tuple(_traces(chart, palette, figures))
    if chart.xs:
        along = _for_labels(None, chart.xs, chart.language, in_thousands)
        marks = (Mark(category=at, value=x, start=0, end=x, color="", text="") for at, x in enumerate(chart.xs))
        return replace(plot, traces=traces, x=replace(traces[0], name="", figures=along, marks=tuple(marks)))
    return replace(plot, traces=traces[1:], x=traces[0]) if chart.kind == "scatter" else replace(plot, traces=traces)


def _figures(chart: Chart, in_thousands: bool) -> list[Figures]:
    """Series that share an axis and a format show their figures alike."""
    if chart.to_hundred:
        return [chart.share_figures] * len(chart.series)
    apart = {"combo": len(chart.series) - 1, "scatter": 0}.get(chart.kind)
    keys = [(index == apart, repr(series.format)) for index, series in enumerate(chart.series)]
    values: dict[tuple[bool, str], list[float]] = {key: [] for key in keys}
    for key, series in zip(keys, chart.series, strict=True):
        values[key] += [value for value in series.values if value is not None]
    formats = {key: series.format for key, series in zip(keys, chart.series, strict=True)}
    figures = {key: _for_labels(formats[key], values[key], chart.language, in_thousands) for key in values}
    return [figures[key] for key in keys]


def _for_labels(format: NumberFormat | None, values: Sequence[float], language: str, in_thousands: bool) -> Figures:
    """A label is read at a glance, so it is shorter than the same figure in a table."""
    format, largest = format or NumberFormat(), max(map(abs, values), default=0)
    if format.compact is None and largest >= _LEAST_COMPACT:
        format = format.model_copy(update={"compact": True, "decimals": None})
    figures = Figures.of(format, values, language)
    if in_thousands and str(figures.divisor(largest)).count("0") % 3:
        format = format.model_copy(update={"compact": False, "decimals": None})
        figures = Figures.of(format, values, language)
    if format.compact and format.decimals is None and _need_no_decimal(figures, values):
        return Figures.of(format.model_copy(update={"decimals": 0}), values, language)
    is_whole = format.decimals is None and largest * (100 if format.style == "percent" else 1) >= _LEAST_WHOLE
    return replace(figures, decimals=0) if is_whole else figures


def _need_no_decimal(figures: Figures, values: Sequence[float]) -> bool:
    """Or "40.0K" would stand beside "180K"."""
    sizes = [abs(value) for value in values if value]
    unit = figures.divisor(max(sizes, default=0))
    return unit > 1 and min(sizes) >= 10 * unit and max(sizes) >= 100 * unit


def _traces(chart: Chart, palette: Palette, figures: Sequence[Figures]) -> Iterator[Trace]:
    columns: Sequence[Values] = chart.shares if chart.to_hundred else [series.values for series in chart.series]
    stacks: dict[tuple[int, bool], float] = {}
    for index, (series, values) in enumerate(zip(chart.series, columns, strict=True)):
        form, color = _form(chart, index), palette.of_series(index)
        if form == "dot" and not (chart.xs or chart.marked_series):
            color = palette.of_series(max(index - 1, 0))
        if form == "area" and len(columns) > 1:  # a gap would tear all the areas above it
            values = [value or 0 for value in values]
        marks = []
        for at, value in enumerate(values):
            if value is not None:
                start = stacks.get((at, value < 0), 0)
                if chart.kind in ("stacked_bar", "area"):
                    stacks[at, value < 0] = start + value
                shade = palette.fall if value < 0 and palette.tells_signs else color
                shade = palette.of_point(shade, at) if form in ("bar", "dot") else color
                text = with_minus(figures[index].text(value))
                marks.append(Mark(category=at, value=value, start=start, end=start + value, color=shade, text=text))
        yield Trace(series=index, name=series.name, form=form, color=color, figures=figures[index], marks=tuple(marks))


def _form(chart: Chart, index: int) -> Form:
    if chart.kind == "line" or (chart.kind == "combo" and index == len(chart.series) - 1):
        return "line"
    if chart.kind == "area":
        return "area"
    return "dot" if chart.kind == "scatter" else "bar"


def _waterfall(chart: Chart, palette: Palette, figures: Figures) -> Trace:
    marks, level = [], 0.0
    for at, value in enumerate(value or 0 for value in chart.series[0].values):
        if at in chart.totals:
            start, color, sign = 0.0, palette.total, ""
        else:
            start, color, sign = level, palette.rise if value > 0 else palette.fall, "+" * (value > 0)
        level, shade, text = start + value, palette.of_point(color, at), sign + with_minus(figures.text(value))
        marks.append(Mark(category=at, value=value, start=start, end=level, color=shade, text=text))
    name = chart.series[0].name
    return Trace(series=0, name=name, form="bar", color=palette.total, figures=figures, marks=tuple(marks))


def _pie(plot: Plot, figures: Figures) -> Plot:
    chart, palette, other = plot.chart, plot.palette, labels_for(plot.chart.language).other
    values = [value or 0 for value in chart.series[0].values]
    small = _small_slices(chart, other)
    kept = [at for at, value in enumerate(values) if value and at not in small]
    slices = [(at,) for at in kept] + ([tuple(sorted(small))] if small else [])
    marked = [place for place, at in enumerate(kept) if at in chart.marked_categories]
    marks, whole, start = [], sum(values), 0.0
    for place, members in enumerate(slices):
        if marked:
            color = palette.standing_out(marked.index(place)) if place in marked else palette.grey(place)
        else:
            color = palette.colors.of_series(place) if place < len(kept) else palette.grey(1)
        value = sum(values[at] for at in members)
        end = start + value / whole
        marks.append(Mark(category=place, value=value, start=start, end=end, color=color, text=figures.text(value)))
        start = end
    trace = Trace(
        series=0, name=chart.series[0].name, form="slice", color=marks[0].color, figures=figures, marks=tuple(marks)
    )
    names = (*(chart.categories[at] for at in kept), *([other] if small else []))
    return replace(plot, categories=names, traces=(trace,), slices=tuple(slices), marked=frozenset(marked))


def _small_slices(chart: Chart, other: str) -> set[int]:
    """Those that become one. A lone small slice may as well keep its name."""
    shares = {at: share for at, share in enumerate(chart.shares[0]) if share}
    rest = {at for at in shares if chart.categories[at].casefold() == other.casefold()}
    ranked = sorted(shares.keys() - rest, key=lambda at: (at not in chart.marked_categories, -shares[at], at))
    small = rest | {at for rank, at in enumerate(ranked) if rank >= _MOST_SLICES or shares[at] < _THINNEST_SLICE}
    small -= set(ranked[:1]) | chart.marked_categories
    return small if len(small) > 1 else set()
