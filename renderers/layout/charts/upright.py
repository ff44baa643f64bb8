"""Charts whose categories run along the foot: columns, stacks, waterfalls, lines, areas and combos."""

from functools import partial
from itertools import pairwise

from docgen.renderers.layout.charts import axes, bars, lines
from docgen.renderers.layout.charts.canvas import Canvas, Choices, Side, Text
from docgen.renderers.layout.charts.categories import CategoryAxis
from docgen.renderers.layout.charts.legend import draw_end_names, draw_legend, legible, room_for_end_names
from docgen.renderers.layout.charts.plot import Mark, Plot, Trace
from docgen.renderers.layout.charts.scale import Scale, extent
from docgen.renderers.layout.drawing import Frame, Point

_LABEL_SCALES = (1, 0.88)
_LABEL_GAP = 0.2  # ems
_MOST_LABELLED_MARKS = 60
_MOST_LIFT = 6  # ems


def names_its_category(plot: Plot, choices: Choices) -> bool:
    """Whether a label must, since the axis may not."""
    return choices.stride > 1 and choices.shows_values and len(plot.traces) == 1


def draw_upright(plot: Plot, canvas: Canvas) -> None:
    _Upright(plot, canvas).draw()


class _Upright:
    def __init__(self, plot: Plot, canvas: Canvas) -> None:
        self.plot, self.canvas, self.choices = plot, canvas, canvas.choices
        self.names_room = room_for_end_names(plot, canvas)
        self.top = (0 if self.names_room else draw_legend(plot, canvas)) + canvas.line * (1.5 if plot.marked else 0.6)
        height, traces = canvas.plot_height(self.top), plot.on_first_axis
        if plot.sums and self._has_room_for(plot.sums):
            self.choices.shows_sums = True
            traces = (bars.with_headroom(plot.sums, canvas.line * 1.2 / height),)
        self.scale = Scale.of(traces, 6 if height > canvas.line * 12 else 4)
        self.second_scale = self.scale
        if plot.second:
            self.scale, self.second_scale = self.scale.paired(plot.second)
            self.choices.second_scale = self.second_scale
        self.axis = self._frame(0, 0)
        # Bars that say their values need no axis, whose grid would only strike through them.
        self.choices.shows_values = not self._bars_say_their_values()
        if self.choices.shows_values:
            right = axes.side_width(self.second_scale, plot.second, canvas) if plot.second else self.names_room
            self.axis = self._frame(axes.side_width(self.scale, plot.traces[0], canvas), right)
        else:
            self.scale = self._scale_with_room()
        self.choices.scale = self.scale

    def draw(self) -> None:
        plot, canvas = self.plot, self.canvas
        if self.choices.shows_values:
            axes.draw_side(self.scale, plot.traces[0], canvas, "left", canvas.colors.muted)
        if plot.second:
            axes.draw_side(self.second_scale, plot.second, canvas, "right", legible(plot.second.color, canvas.colors))
        for trace in plot.traces:
            if trace.form == "area":
                lines.draw_area(trace, plot, canvas, self._place)
            elif trace.form == "bar":
                self._bars(trace)
        if self.scale.low <= 0 <= self.scale.high:
            x, _, width, _ = self.choices.frame
            canvas.rule([(x, self._y(0)), (x + width, self._y(0))], canvas.colors.muted)
        for trace in sorted(plot.traces, key=lambda trace: trace.series in plot.chart.marked_series):
            if trace.form != "bar":
                lines.draw_line(trace, plot, canvas, self._second_place if trace is plot.second else self._place)
        self.axis.draw(plot, canvas)
        if self.names_room:
            draw_end_names(plot, canvas, self._x(len(plot.categories) - 1), self._y)
        for trace in reversed(plot.traces):
            self._labels(trace)
        for mark in plot.sums.marks if plot.sums and self.choices.shows_sums else ():
            x, y = self._place(mark.category, mark.end)
            canvas.write(
                bars.sum_label(mark, plot), x, y - canvas.line * 0.6, "center", backed=self.choices.shows_values
            )

    def _has_room_for(self, sums: Trace) -> bool:
        widest = self.canvas.widest((mark.text for mark in sums.marks), bold=True)
        beside_an_axis = self.canvas.width - widest - self.canvas.size * 2
        return widest + self.canvas.size * 0.25 <= beside_an_axis / len(self.plot.categories)

    def _frame(self, left: float, right: float) -> CategoryAxis:
        canvas, count = self.canvas, len(self.plot.categories)
        axis = CategoryAxis.of(self.plot, canvas, width := canvas.width - left - right)
        first, last, slot = min(axis.lines), max(axis.lines), width / count
        left = max(left, axis.overhang(canvas, first, slot * (first + 0.5)))
        right = max(right, axis.overhang(canvas, last, slot * (count - last - 0.5)))
        height = canvas.plot_height(self.top + axis.height(canvas))
        self.choices.frame = Frame(left, self.top, canvas.width - left - right, height)
        canvas.height = self.top + height + axis.height(canvas)
        return axis

    def _bars_say_their_values(self) -> bool:
        plot, canvas = self.plot, self.canvas
        marks = [mark for trace in plot.traces for mark in trace.marks]
        if any(trace.form != "bar" for trace in plot.traces) or self._slot < canvas.size:
            return False
        low, high = extent(plot.traces)
        per_unit = (
            self.choices.frame.height - self.choices.shows_sums * (canvas.line + canvas.size * _LABEL_GAP * 2)
        ) / (high - low)
        room = self._thickness if bars.lanes(plot) > 1 else self._slot
        for scale in _LABEL_SCALES:
            self.choices.label_scale = scale
            if plot.is_stacked:
                shown = (mark for mark in marks if mark.value)
                fit = (bars.fits_inside(mark, self._thickness, abs(mark.value) * per_unit, canvas) for mark in shown)
            else:
                frames = (canvas.frame_of(bars.value_label(mark, plot, scale), 0, 0, "left") for mark in marks)
                fit = (frame.width + canvas.size * 0.25 <= room for frame in frames)
            if all(fit):
                return True
        self.choices.label_scale = _LABEL_SCALES[-1] if plot.is_stacked else 1
        return False

    def _scale_with_room(self) -> Scale:
        room = (self.canvas.line + self.canvas.size * _LABEL_GAP * 2) / self.choices.frame.height
        if self.plot.is_stacked:
            return Scale.with_room(self.plot.traces, 0, room * self.choices.shows_sums)
        ways = {bars.points_forward(mark) for trace in self.plot.traces for mark in trace.marks}
        return Scale.with_room(self.plot.traces, room * (False in ways), room * (True in ways))

    @property
    def _slot(self) -> float:
        return self.choices.frame.width / len(self.plot.categories)

    @property
    def _thickness(self) -> float:
        return bars.thickness(self.plot, self._slot, self.canvas.size)

    def _x(self, category: int) -> float:
        return self.choices.frame.x + self._slot * (category + 0.5)

    def _y(self, value: float, scale: Scale | None = None) -> float:
        return self.choices.frame.y + self.choices.frame.height * (1 - (scale or self.scale).share(value))

    def _place(self, category: int, value: float) -> Point:
        return self._x(category), self._y(value)

    def _second_place(self, category: int, value: float) -> Point:
        return self._x(category), self._y(value, self.second_scale)

    def _bar(self, trace: Trace, mark: Mark) -> Frame:
        middle = self._x(mark.category) + self._thickness * bars.offset(self.plot, trace)
        width = self._thickness * (0.92 if bars.lanes(self.plot) > 1 else 1)
        top, bottom = sorted((self._y(mark.start), self._y(mark.end)))
        return Frame(middle - width / 2, top, width, bottom - top)

    def _bars(self, trace: Trace) -> None:
        if self.plot.chart.kind == "waterfall":
            for mark, following in pairwise(trace.marks):
                y, half = self._y(mark.end), self._thickness / 2
                ends = [(self._x(mark.category) - half, y), (self._x(following.category) + half, y)]
                self.canvas.rule(ends, self.plot.palette.grey(0))
        for mark in trace.marks:
            self.canvas.bar(self._bar(trace, mark), mark.color, edged=self.plot.is_stacked)

    def _labels(self, trace: Trace) -> None:
        plot, canvas = self.plot, self.canvas
        for mark in trace.marks:
            if trace.form == "bar" and plot.is_stacked:
                bars.label_inside(trace, mark, self._bar(trace, mark), canvas)
            elif side := self._label(trace, mark):
                self.choices.labels[trace.series, mark.category] = side

    def _label(self, trace: Trace, mark: Mark) -> Side | None:
        """Beside an axis, only what the text is about says its value."""
        plot, canvas, frame = self.plot, self.canvas, self.choices.frame
        is_wanted = mark.category in plot.marked and len(plot.marked) * len(plot.traces) <= _MOST_LABELLED_MARKS
        if self.choices.shows_values and not is_wanted:
            return None
        if trace.form != "bar":
            if plot.is_stacked or (plot.chart.marked_series and trace.series not in plot.chart.marked_series):
                return None
            point = (self._second_place if trace is plot.second else self._place)(mark.category, mark.end)
            text = Text(self._words(mark), legible(mark.color, canvas.colors), bold=True)
            write = partial(canvas.write_beside, text, point, ("above", "below", "right", "left"), canvas.size * 0.55)
            # Better over a line than not at all. A combo has bars, which stay clear.
            return write(frame) or write(frame, covers=not plot.second)
        bar, gap = self._bar(trace, mark), canvas.size * _LABEL_GAP
        text = bars.value_label(mark, plot, self.choices.label_scale)
        text, is_up = text._replace(words=self._words(mark)), bars.points_forward(mark)
        x, end, way = bar.x + bar.width / 2, bar.y if is_up else bar.y + bar.height, -1 if is_up else 1
        # Among thin bars it moves out until it is clear of its neighbours.
        for lift in (step * canvas.size * way for step in range(_MOST_LIFT)):
            if side := canvas.write_beside(text, (x, end + lift), ["above" if is_up else "below"], gap, frame):
                if lift:
                    canvas.rule([(x, end), (x, end + lift)], mark.color)
                    self.choices.lifts[trace.series, mark.category] = lift
                return side
        return None

    def _words(self, mark: Mark) -> str:
        if not names_its_category(self.plot, self.choices):
            return mark.text
        return f"{self.canvas.shortened(self.plot.categories[mark.category], self.canvas.width / 5)}: {mark.text}"
