"""Bars that lie on their side, the first on top, which leaves room for long names."""

import math
from itertools import pairwise

from docgen.renderers.layout.charts import axes, bars
from docgen.renderers.layout.charts.canvas import Align, Canvas, Text
from docgen.renderers.layout.charts.legend import draw_legend
from docgen.renderers.layout.charts.plot import Mark, Plot, Trace
from docgen.renderers.layout.charts.scale import Scale, extent
from docgen.renderers.layout.drawing import Frame

_WIDEST_NAME = 0.38  # of the chart
_WIDEST_VALUE, _WIDEST_KEY = 0.2, 0.3
_LABEL_SCALES = (1, 0.88, 0.8)
_GAP, _LABEL_GAP = 0.7, 0.35  # ems
_USUAL_LANE, _WIDEST_SLOT = 1.9, 5  # ems


def draw_rows(plot: Plot, canvas: Canvas) -> None:
    _Rows(plot, canvas).draw()


class _Rows:
    def __init__(self, plot: Plot, canvas: Canvas) -> None:
        self.plot, self.canvas, self.choices = plot, canvas, canvas.choices
        top, room, count = 0.0, canvas.width * _WIDEST_NAME, len(plot.categories)
        self.slot = self._slot_within(canvas.surface.height, room)
        self.choices.keyed_category = self._keyed_category()
        if self.choices.keyed_category is None:
            top = draw_legend(plot, canvas)
            self.slot = self._slot_within(canvas.surface.height - top - axes.foot_height(canvas), room)
        self.thickness = bars.thickness(plot, self.slot, canvas.size / 2)
        self.choices.lies_down, self.choices.stride = True, math.ceil(canvas.line / self.slot - 1e-9)
        self.choices.is_crowded = self.choices.stride > 1
        most_lines = min(max(int(self.slot / canvas.line), 1), 3)
        self.names = {
            at: canvas.wrapped(plot.categories[at], room, most_lines, at in plot.marked)
            for at in range(0, count, self.choices.stride)
        }
        left = max(canvas.widest(lines, at in plot.marked) for at, lines in self.names.items()) + canvas.size * _GAP
        top += max(canvas.line - self.slot, 0) / 2
        self.choices.frame = Frame(left, top, canvas.width - left, self.slot * count)
        canvas.height = top + self.slot * count
        self.sums_share = self._share_for_sums()
        self.choices.shows_sums = bool(self.sums_share)
        self.scale = self.choices.scale = self._scale_for_labels() or self._scale_for_axis()

    def draw(self) -> None:
        plot, canvas, frame = self.plot, self.canvas, self.choices.frame
        for at, lines in self.names.items():
            for row, line in enumerate(lines):
                y = self._y(at) + canvas.line * (row - (len(lines) - 1) / 2)
                canvas.write(
                    Text(line, canvas.colors.text, at in plot.marked), frame.x - canvas.size * _GAP, y, "right"
                )
        if self.choices.shows_values:
            axes.draw_foot(self.scale, self.scale.labels(plot.traces[0].figures), canvas)
        if plot.chart.kind == "waterfall":
            for mark, following in pairwise(plot.traces[0].marks):
                x, half = self._x(mark.end), self.thickness / 2
                canvas.rule(
                    [(x, self._y(mark.category) - half), (x, self._y(following.category) + half)], plot.palette.grey(0)
                )
        for trace in plot.traces:
            for mark in trace.marks:
                canvas.bar(bar := self._bar(trace, mark), mark.color, edged=plot.is_stacked)
                if plot.is_stacked:
                    bars.label_inside(trace, mark, bar, canvas)
        for trace in () if plot.is_stacked else plot.traces:
            for mark in trace.marks:
                if not self.choices.shows_values or mark.category in plot.marked:
                    self._label(trace, mark, self._bar(trace, mark))
        for mark in plot.sums.marks if plot.sums and self.sums_share else ():
            x, y = self._x(mark.end) + canvas.size * _LABEL_GAP, self._y(mark.category)
            canvas.write(bars.sum_label(mark, plot), x, y, "left", backed=self.choices.shows_values)
        canvas.rule([(self._x(0), frame.y), (self._x(0), frame.y + frame.height)], canvas.colors.muted)

    def _share_for_sums(self) -> float:
        """Of the plot's width, or none if the totals do not fit."""
        if not self.plot.sums or self.choices.is_crowded:
            return 0
        room = self.canvas.widest((mark.text for mark in self.plot.sums.marks), bold=True) + self.canvas.size * _GAP
        return room / self.choices.frame.width if room <= self.canvas.width * _WIDEST_VALUE else 0

    def _slot_within(self, height: float, room: float) -> float:
        """Rows move closer to fit, but only in a fixed frame so close that a name is lost."""
        plot, canvas, lanes = self.plot, self.canvas, bars.lanes(self.plot)
        most = max(height, canvas.size * 4) / len(plot.categories)
        if canvas.fills:
            return min(most, canvas.size * _WIDEST_SLOT * lanes)
        usual = canvas.size * (_USUAL_LANE * (1.15 if plot.is_stacked else 1) if lanes == 1 else 1.6 * lanes)
        if canvas.widest(plot.categories, bool(plot.marked)) > room:
            usual = max(usual, canvas.line * 2 + canvas.size * 0.5)
        return max(min(usual, most), canvas.line, canvas.size * 0.4 * lanes)

    def _keyed_category(self) -> int | None:
        """Bars that say their values can say their names too. LibreOffice would list a legend upside down."""
        plot, canvas = self.plot, self.canvas
        if bars.lanes(plot) == 1 or not all(trace.name for trace in plot.traces) or not self._label_scale():
            return None
        widest_value = canvas.widest((mark.text for trace in plot.traces for mark in trace.marks), bold=True)
        widest_name = canvas.widest((f"{trace.name}: " for trace in plot.traces), bold=True)
        if widest_value + canvas.size * (_LABEL_GAP + _GAP) > canvas.width * _WIDEST_VALUE:
            return None
        complete = set.intersection(*({mark.category for mark in trace.marks} for trace in plot.traces))
        return min(complete, default=None) if widest_name + widest_value <= canvas.width * _WIDEST_KEY else None

    def _label_scale(self) -> float | None:
        """The largest at which the labels of neighbouring bars are clear of each other."""
        canvas = self.canvas
        pitch = bars.thickness(self.plot, self.slot, canvas.size / 2) if bars.lanes(self.plot) > 1 else self.slot
        scales = (scale for scale in _LABEL_SCALES if pitch >= canvas.line * scale - 1e-9)
        return next(scales, None) if self.slot >= canvas.line - 1e-9 else None

    def _scale_for_labels(self) -> Scale | None:
        """If every bar can say its value, so that no axis is needed."""
        plot, canvas, width = self.plot, self.canvas, self.choices.frame.width
        if plot.is_stacked:
            marks = [mark for trace in plot.traces for mark in trace.marks]
            low, high = extent(plot.traces)
            lengths = (
                (mark, abs(mark.value) / (high - low) * width * (1 - self.sums_share)) for mark in marks if mark.value
            )
            fits = all(bars.fits_inside(mark, length, self.thickness, canvas) for mark, length in lengths)
            before, after = 0.0, self.sums_share
        else:
            self.choices.label_scale = self._label_scale() or 1
            rooms = {False: 0.0, True: 0.0}
            for trace in plot.traces:
                for mark in trace.marks:
                    label, way = canvas.frame_of(self._text(trace, mark), 0, 0, "left"), bars.points_forward(mark)
                    rooms[way] = max(rooms[way], label.width + canvas.size * (_LABEL_GAP + _GAP * (not way)))
            are_brief = self.choices.keyed_category is not None or max(rooms.values()) <= canvas.width * _WIDEST_VALUE
            fits = are_brief and bool(self._label_scale())
            before, after = rooms[False] / width, rooms[True] / width
        self.choices.shows_values = not fits
        return Scale.with_room(plot.traces, before, after) if fits else None

    def _scale_for_axis(self) -> Scale:
        canvas, frame = self.canvas, self.choices.frame
        sums = self.plot.sums
        traces = (bars.with_headroom(sums, self.sums_share),) if sums and self.sums_share else self.plot.traces
        scale = axes.scale_along(traces, canvas, frame.width)
        overhang = min(canvas.span(scale.labels(self.plot.traces[0].figures)[-1]) / 2, frame.width / 4)
        self.choices.frame = frame._replace(width=frame.width - overhang)
        return scale

    def _x(self, value: float) -> float:
        return self.choices.frame.x + self.choices.frame.width * self.scale.share(value)

    def _y(self, category: int) -> float:
        return self.choices.frame.y + self.slot * (category + 0.5)

    def _bar(self, trace: Trace, mark: Mark) -> Frame:
        middle = self._y(mark.category) + self.thickness * bars.offset(self.plot, trace)
        height = self.thickness * (0.92 if bars.lanes(self.plot) > 1 else 1)
        left, right = sorted((self._x(mark.start), self._x(mark.end)))
        return Frame(left, middle - height / 2, right - left, height)

    def _text(self, trace: Trace, mark: Mark) -> Text:
        text = bars.value_label(mark, self.plot, self.choices.label_scale)
        is_key = mark.category == self.choices.keyed_category
        return text._replace(words=f"{trace.name}: {text.words}") if is_key else text

    def _label(self, trace: Trace, mark: Mark, bar: Frame) -> None:
        """Beside an axis, only where that covers nothing."""
        canvas, text, is_forward = self.canvas, self._text(trace, mark), bars.points_forward(mark)
        y, gap = bar.y + bar.height / 2, canvas.size * _LABEL_GAP
        x = bar.x + bar.width + gap if is_forward else bar.x - gap
        align: Align = "left" if is_forward else "right"
        if not self.choices.shows_values or canvas.is_free(canvas.frame_of(text, x, y, align)):
            canvas.write(text, x, y, align, backed=self.choices.shows_values)
            self.choices.labels[trace.series, mark.category] = "right" if is_forward else "left"
