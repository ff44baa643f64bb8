"""A chart as plain shapes, for the formats that have no charts of their own. Y runs downwards."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from docgen.renderers.book.blocks import Chart
from docgen.renderers.layout.columns import Measure
from docgen.renderers.themes import Colors
from docgen.text.formats import decimals_of, format_number

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]
_NARROWEST_PIE_BESIDE_KEY = 34  # ems


class Area(NamedTuple):
    points: Sequence[Point]
    color: str


class Stroke(NamedTuple):
    points: Sequence[Point]
    color: str
    width: float


class Label(NamedTuple):
    """`y` is the middle of the line of text."""

    x: float
    y: float
    text: str
    anchor: Anchor


Shape = Area | Stroke | Label


def box(x: float, y: float, width: float, height: float, color: str) -> Area:
    return Area([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], color)


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    steps = max(2, math.ceil(abs(end - start) * math.sqrt(radius) * 2))
    angles = (start + (end - start) * step / steps for step in range(steps + 1))
    return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]


def axis_ticks(values: Sequence[float]) -> list[float]:
    """About five round values that cover the data and zero."""
    low, high = min(0, *values), max(0, *values)
    rough = max(high / 5 - low / 5, 1e-12) if high > low else 0.2
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10.0) if power * factor >= rough * 0.999)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]


class ChartDrawing:
    def __init__(self, chart: Chart, width: float, size: float, colors: Colors, measure: Measure, language: str):
        self.chart, self.width, self.size, self.colors, self.language = chart, width, size, colors, language
        self.measure = measure
        self.height = width * 0.46
        self.ticks = axis_ticks([value for _, values in chart.series for value in values if value is not None])
        self.shapes: list[Shape] = []
        if chart.kind == "pie":
            self.shapes += self._pie()
        elif chart.kind == "bar" and self._categories_are_crowded() and len(chart.categories) * len(chart.series) <= 40:
            self.shapes += self._rows(self._legend())
        else:
            self.shapes += self._columns(self._legend())

    def _span(self, text: str) -> float:
        return self.measure(text) * self.size

    def _shortened(self, text: str, width: float) -> str:
        text = text[:200].replace("\n", " ")
        while len(text) > 2 and self._span(text) > width:
            text = text[:-2] + "…"
        return text

    def _categories_are_crowded(self) -> bool:
        return max(map(self._span, self.chart.categories)) > self.width * 0.82 / len(self.chart.categories)

    def _value_text(self, series: int, category: int) -> str:
        return self.chart.data.rows[category][series + 1].text

    def _share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def _legend(self) -> float:
        """Draws the names of the series and returns the height that they take."""
        if not any(name for name, _ in self.chart.series):
            return self.size
        x, y = 0.0, self.size * 0.7
        for index, (name, _) in enumerate(self.chart.series):
            name = self._shortened(name, self.width * 0.9)
            if x and x + self._span(name) + self.size * 1.3 > self.width:
                x, y = 0, y + self.size * 1.5
            self.shapes += self._key(x, y, index, name)
            x += self._span(name) + self.size * 3
        return y + self.size * 2.2

    def _key(self, x: float, y: float, index: int, text: str) -> Iterator[Shape]:
        yield box(x, y - self.size * 0.4, self.size * 0.8, self.size * 0.8, self.colors.of_series(index))
        yield Label(x + self.size * 1.3, y, text, "start")

    def _columns(self, top: float) -> Iterator[Shape]:
        chart, size = self.chart, self.size
        decimals = min(decimals_of(self.ticks[1] - self.ticks[0]), 12)
        labels = [self._shortened(format_number(t, decimals, self.language), self.width / 4) for t in self.ticks]
        left = max(map(self._span, labels)) + size * 0.7
        bottom = top + max(self.width * 0.36, size * 14)
        foot = bottom + size * (2.4 if self.ticks[0] < 0 else 1.4)  # clear of the value under a negative bar
        self.height = foot + size
        slot = (self.width - left) / len(chart.categories)
        bar = min(slot * 0.72 / len(chart.series), size * 6)
        widest = max(self._span(cell.text) for row in chart.data.rows for cell in row[1:])
        # Bars that say their values need no grid, which would only strike through them.
        if is_labelled := chart.kind == "bar" and widest <= (bar if len(chart.series) > 1 else slot * 0.9):
            left, slot = 0, self.width / len(chart.categories)

        def y_of(value: float) -> float:
            return bottom - self._share(value) * (bottom - top)

        for tick, text in [(0.0, "0")] if is_labelled else zip(self.ticks, labels, strict=True):
            color = self.colors.rule if tick else self.colors.muted
            yield Stroke([(left, y_of(tick)), (self.width, y_of(tick))], color, 0.5)
            yield from () if is_labelled else [Label(left - size * 0.6, y_of(tick), text, "end")]
        names = [self._shortened(name, max(slot * 0.95, self.width / 7)) for name in chart.categories]
        stride = math.ceil(max(map(self._span, names)) * 1.04 / slot) or 1
        for index in range(0, len(names), stride):
            half = self._span(names[index]) / 2
            x = min(max(left + slot * (index + 0.5), half), self.width - half)
            yield Label(x, foot, names[index], "middle")

        for series, (_, values) in enumerate(chart.series):
            color = self.colors.of_series(series)
            previous: Point | None = None
            for index, value in enumerate(values):
                point = None if value is None else (left + slot * (index + 0.5), y_of(value))
                if point and chart.kind == "line":
                    yield from [Stroke([previous, point], color, size * 0.22)] if previous else ()
                    yield from [Area(_arc(*point, size * 0.3, 0, math.tau), color)] if slot > size else ()
                elif point and value is not None:
                    x = point[0] + bar * (series - len(chart.series) / 2)
                    yield box(x + bar * 0.04, point[1], bar * 0.92, y_of(0) - point[1], color)
                    if is_labelled:
                        y = point[1] + size * (0.8 if value < 0 else -0.8)
                        yield Label(x + bar / 2, y, self._value_text(series, index), "middle")
                previous = point

    def _rows(self, top: float) -> Iterator[Shape]:
        """Bars that lie on their side leave room for long names."""
        chart, size = self.chart, self.size
        names = [self._shortened(name, self.width * 0.4) for name in chart.categories]
        room = max(self._span(cell.text) for row in chart.data.rows for cell in row[1:]) + size
        edge = max(map(self._span, names)) + size * 0.7
        left = edge + (room if self.ticks[0] < 0 else 0)
        reach = max(self.width - left - room, size)
        bar = size * 1.15
        slot = bar * len(chart.series) + size * 0.5
        self.height = top + slot * len(names)
        zero = left + self._share(0) * reach
        for index, name in enumerate(names):
            yield Label(edge - size * 0.7, top + slot * index + bar * len(chart.series) / 2, name, "end")
            for series, (_, values) in enumerate(chart.series):
                if (value := values[index]) is not None:
                    x, y = left + self._share(value) * reach, top + slot * index + bar * series
                    yield box(zero, y, x - zero, bar * 0.92, self.colors.of_series(series))
                    gap = math.copysign(size * 0.4, value)
                    yield Label(x + gap, y + bar / 2, self._value_text(series, index), "end" if gap < 0 else "start")
        yield Stroke([(zero, top - size * 0.3), (zero, self.height)], self.colors.muted, 0.5)

    def _pie(self) -> Iterator[Shape]:
        shares = self.chart.shares
        if self.width < _NARROWEST_PIE_BESIDE_KEY * self.size:
            radius, line = self.width * 0.26, self.size * 1.7
            x, y, key_x, key_y = self.width / 2, radius, self.size, radius * 2 + line
            self.height = key_y + line * (len(shares) - 0.5)
        else:
            radius = self.width * 0.19
            self.height = min(max(radius * 2 + self.size, len(shares) * self.size * 1.7), self.width * 1.1)
            line = min(self.size * 1.7, self.height / len(shares))
            x, y = self.width * 0.25, self.height / 2
            key_x, key_y = self.width / 2, y - line * (len(shares) - 1) / 2
        angle, room = 0.0, self.width - key_x - self.size * 2
        for index, share in enumerate(shares):
            start, angle = angle, angle + share * math.tau
            outline = _arc(x, y, radius, start, angle) + _arc(x, y, radius * 0.52, angle, start)
            yield Area(outline, self.colors.of_series(index))
            figures = f": {self._value_text(0, index)} ({format_number(share * 100, 0, self.language)}%)"
            name = self._shortened(self.chart.categories[index], room - self._span(figures))
            yield from self._key(key_x, key_y + line * index, index, name + figures)
