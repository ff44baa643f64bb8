"""Each form of series, with the colours and labels of its points."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from docgen.renderers.layout.charts import bars, lines
from docgen.renderers.layout.charts.canvas import Side
from docgen.renderers.layout.charts.legend import legible, name_color
from docgen.renderers.layout.charts.plot import Mark, Trace
from docgen.renderers.layout.charts.scatter import dot_radius
from docgen.renderers.layout.charts.upright import names_its_category
from docgen.renderers.office.chart.cells import Column
from docgen.renderers.office.chart.design import Design
from docgen.renderers.office.chart.labels import Label, Position, Shown, data_labels
from docgen.renderers.office.chart.markup import C, name_of, reference, signed
from docgen.renderers.office.ooxml import Element
from docgen.renderers.themes import ink_on

_POSITIONS: dict[Side, Position] = {"above": "t", "below": "b", "left": "l", "right": "r", "inside": "ctr"}
_LONGEST_NAME = 30  # characters beside a dot


def _format(trace: Trace, mark: Mark) -> str:
    format = trace.figures.office(mark.value)
    return signed(format) if trace.dips_below_zero else format


@dataclass
class SeriesWriter:
    design: Design
    categories: Column
    count: int = field(default=0, init=False)
    """Of the series written so far."""

    def __post_init__(self) -> None:
        self.plot, self.choices, self.look = self.design.plot, self.design.choices, self.design.look
        self.colors = self.look.theme.colors

    def bar(self, trace: Trace, column: Column) -> Element:
        labels = {mark.category: self.bar_label(trace, mark) for mark in self._labelled(trace)}
        if trace is bars.bars_of(self.plot)[-1]:
            labels = self._partial_signs("inEnd" if self.plot.is_stacked else "outEnd") | labels
        colors = {mark.category: mark.color for mark in trace.marks}
        return self.colored_bar(column, trace.color, colors, self._labels(labels, trace))

    def colored_bar(self, column: Column, color: str | None, colors: Mapping[int, str], labels: Element) -> Element:
        edge = self.colors.paper if self.plot.is_stacked else None
        points = (
            C("dPt", C("idx", val=at), C("invertIfNegative", val=0), self.look.shape(shade, edge, 0.5))
            for at, shade in colors.items()
            if shade != color
        )
        return self._series(column, self.look.shape(color, edge, 0.5), C("invertIfNegative", val=0), *points, labels)

    def bar_label(self, trace: Trace, mark: Mark) -> Label:
        scale = self.choices.label_scale
        if self.plot.is_stacked:
            return Label("ctr", ink_on(mark.color), f"{signed(trace.figures.office(mark.value))};", scale=scale)
        text = bars.value_label(mark, self.plot, scale)
        shift = self.choices.lifts.get((trace.series, mark.category), 0) / self.design.height
        shown: tuple[Shown, ...] = ("SerName", "Val") if mark.category == self.choices.keyed_category else self._shown
        return Label("outEnd", text.color, _format(trace, mark), text.bold, scale, shown, shift=shift)

    def sums(self, trace: Trace, column: Column) -> Element:
        """Unseen but for its labels: a line over upright stacks, or a further bar on those that lie."""
        position: Position = "inBase" if self.choices.lies_down else "t"
        found = {
            mark.category: Label(position, bars.sum_label(mark, self.plot).color, _format(trace, mark), bold=True)
            for mark in trace.marks
        }
        ground = self.colors.paper if self.choices.shows_values else None
        labels = data_labels({at: label._replace(ground=ground) for at, label in found.items()}, self.look)
        if self.choices.lies_down:
            # LibreOffice would hide the wrong entry of the legend, so this one stays, with nothing to show.
            return self._series(column._replace(name=" "), self.look.shape(None), C("invertIfNegative", val=0), labels)
        return self._series(column, C("spPr", self.look.line(None)), self._marker(None), labels)

    def area(self, trace: Trace, column: Column) -> Element:
        return self._series(column, self.look.shape(lines.area_fill(trace, self.plot)))

    def line(self, trace: Trace, column: Column) -> Element:
        plot, look = self.plot, self.look
        width = min(look.size, 12) * lines.line_width(trace, plot)
        dotted, partial = {mark.category: mark for mark in lines.dotted(trace, plot)}, set(plot.partial)
        is_all_dotted = len(dotted) == len(trace.marks)
        # A point's line is the stretch that leads to it.
        dashed = {at for first in partial for at in (first, first + 1) if at < len(plot.categories)}
        points = []
        for at in sorted(dashed | (plot.marked & dotted.keys() if is_all_dotted else dotted.keys())):
            if at in plot.marked and at in dotted:
                marker = self._marker(dotted[at].color, 0.42, hollow=at in partial)
            else:
                marker = self._marker(trace.color if at in dotted else None, hollow=at in partial)
            stretch = C("spPr", look.line(trace.color, width, dashed=True)) if at in dashed else None
            points.append(C("dPt", C("idx", val=at), marker, stretch))
        outline, marker = C("spPr", look.line(trace.color, width)), self._marker(trace.color if is_all_dotted else None)
        series = self._series(column, outline, marker, *points, data_labels(self._line_labels(trace), look))
        series.append(C("smooth", val=0))
        return series

    def dots(self, trace: Trace, column: Column) -> Element:
        plot, radius, labels = self.plot, dot_radius(self.plot), {}
        for mark in self._labelled(trace):
            is_marked, name = mark.category in plot.marked, plot.categories[mark.category]
            color = self.colors.muted if plot.marked and not is_marked else self.colors.text
            words = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
            labels[mark.category] = Label(self._position(trace, mark), color, bold=is_marked, words=words)
        no_line = C("spPr", self.look.line(None))
        usual = next((mark.color for mark in trace.marks if mark.category not in plot.marked), trace.color)
        # LibreOffice heeds the colour of a dot only if its size differs too.
        points = (
            C("dPt", C("idx", val=mark.category), self._marker(mark.color, radius * 1.25))
            for mark in trace.marks
            if mark.color != usual
        )
        content = (no_line, self._marker(usual, radius), *points, data_labels(labels, self.look))
        series = self._series(column, *content, tags=("xVal", "yVal"))
        series.append(C("smooth", val=0))
        return series

    def pie(self, trace: Trace, column: Column) -> Element:
        points = (
            C("dPt", C("idx", val=mark.category), self.look.shape(mark.color, self.colors.paper, 1))
            for mark in trace.marks
        )
        label = Label("outEnd", self.colors.text, self.plot.chart.share_figures.office(0), shows=("Percent",))
        label = label if self.choices.has_legend else label._replace(shows=("CatName", "Percent"))
        labels = {mark.category: label._replace(bold=mark.category in self.plot.marked) for mark in trace.marks}
        return self._series(column, *points, data_labels(labels, self.look, all_points=True))

    def _series(self, column: Column, *content: Element, tags: tuple[str, str] = ("cat", "val")) -> Element:
        index, self.count = self.count, self.count + 1
        data = reference(tags[0], self.categories), reference(tags[1], column)
        return C("ser", C("idx", val=index), C("order", val=index), name_of(column), *content, *data)

    def _marker(self, color: str | None, radius: float = 0.3, *, hollow: bool = False) -> Element:
        if color is None:
            return C("marker", C("symbol", val="none"))
        shape = self.look.shape(self.colors.paper if hollow else color, color, 1.25 if hollow else 0.25)
        return C("marker", C("symbol", val="circle"), C("size", val=round(min(self.look.size, 12) * radius * 2)), shape)

    @property
    def _shown(self) -> tuple[Shown, ...]:
        return ("CatName", "Val") if names_its_category(self.plot, self.choices) else ("Val",)

    def _labelled(self, trace: Trace) -> Iterator[Mark]:
        return (mark for mark in trace.marks if (trace.series, mark.category) in self.choices.labels)

    def _position(self, trace: Trace, mark: Mark) -> Position:
        return _POSITIONS[self.choices.labels[trace.series, mark.category]]

    def _labels(self, labels: Mapping[int, Label], trace: Trace) -> Element:
        return data_labels(labels, self.look, all_points=not self.choices.shows_values and bool(trace.marks))

    def _line_labels(self, trace: Trace) -> dict[int, Label]:
        labels = self._partial_signs("r") if trace is self.plot.traces[0] else {}
        for mark in self._labelled(trace):
            color, format = legible(mark.color, self.colors), _format(trace, mark)
            label = Label(self._position(trace, mark), color, format, bold=True, shows=self._shown)
            labels[mark.category] = label._replace(ground=self.colors.paper if trace.form == "line" else None)
        if self.design.names_ends:
            shift = round(self.choices.end_names[trace.series] / self.design.height, 3)
            is_marked, color = trace.series in self.plot.chart.marked_series, name_color(trace, self.plot)
            labels[trace.marks[-1].category] = Label("r", color, bold=is_marked, shows=("SerName",), shift=shift)
        return labels

    def _partial_signs(self, position: Position) -> dict[int, Label]:
        """Office counts its ticks from the first, so it may skip the label that marks a period as partial."""
        sign = Label(position, self.colors.text, bold=True, words="*")
        return {at: sign for at in self.plot.partial if at % self.choices.stride and self.choices.shows_values}
