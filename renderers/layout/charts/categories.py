"""The labels of the categories along the foot of a plot. They wrap, or are thinned at regular steps, and never turn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from docgen.renderers.layout.charts.canvas import Canvas, Text
from docgen.renderers.layout.charts.plot import Plot

_GAP, _THINNED_GAP = 0.45, 1.1  # ems
_NARROWEST_CUT = 5.5  # ems; a name that is cut shorter says nothing
_WIDEST_THINNED = 10  # ems
_DROP = 0.62  # ems, to clear the lowest label of the values
_MOST_LINES = 3
_PERIOD_STEPS, _NUMBER_STEPS = (2, 3, 4, 6), (2, 5)  # and then multiples of a year, or of ten


def stand_side_by_side(plot: Plot, canvas: Canvas) -> bool:
    """Whether each name is whole under its bar. Lone bars that are so wide say their values, and need no axis."""
    axis = canvas.size * 4 * (len(plot.traces) > 1 or len(plot.categories) > canvas.width / canvas.size / 4)
    return _whole(plot.categories, canvas, (canvas.width - axis) / len(plot.categories), 2)


def _whole(names: Sequence[str], canvas: Canvas, slot: float, most_lines: int) -> bool:
    room = slot - canvas.size * _GAP
    return room > canvas.size * 0.6 and all(
        "…" in name or not any("…" in line for line in canvas.wrapped(name, room, most_lines)) for name in names
    )


@dataclass(frozen=True)
class CategoryAxis:
    lines: dict[int, list[str]]
    """By category, those first that must not give way."""
    stride: int

    @classmethod
    def of(cls, plot: Plot, canvas: Canvas, width: float) -> "CategoryAxis":
        names, size = plot.categories, canvas.size
        slot, most_lines = width / len(names), 2 if plot.runs_in_order else _MOST_LINES
        if _whole(names, canvas, slot, most_lines) or (not plot.runs_in_order and slot >= size * _NARROWEST_CUT):
            room = slot - size * _GAP
            if plot.runs_in_order and canvas.widest(names) > room:  # periods all break alike
                return cls({at: _in_two(name, canvas, room) for at, name in enumerate(names)}, 1)
            return cls({at: canvas.wrapped(name, room, most_lines) for at, name in enumerate(names)}, 1)
        room = min(canvas.widest(names), size * (_WIDEST_THINNED if plot.runs_in_order else _NARROWEST_CUT * 1.3))
        stride = _regular_stride(math.ceil((room + size * _THINNED_GAP) / slot), plot)
        anchor = plot.partial[-1] if plot.partial else 0
        shown = [*reversed(plot.partial), *range(anchor % stride, len(names), stride)]
        return cls({at: canvas.wrapped(names[at], room + 0.01, most_lines) for at in shown}, stride)

    def height(self, canvas: Canvas) -> float:
        return canvas.size * _DROP + canvas.line * max(map(len, self.lines.values()))

    def overhang(self, canvas: Canvas, category: int, distance: float) -> float:
        """How far its label reaches past an edge at that distance from its middle."""
        return max(canvas.widest(self.lines[category]) / 2 - distance, 0)

    def draw(self, plot: Plot, canvas: Canvas) -> None:
        frame, size = canvas.choices.frame, canvas.size
        slot, foot = frame.width / len(plot.categories), frame.y + frame.height
        canvas.choices.stride = self.stride
        for at, lines in self.lines.items():
            middle, half = frame.x + slot * (at + 0.5), canvas.widest(lines) / 2
            x = min(max(middle, half), canvas.width - half)
            color = canvas.colors.text if at in plot.marked or not plot.runs_in_order else canvas.colors.muted
            rows = [
                (Text(line, color), foot + size * _DROP + canvas.line * (row + 0.5)) for row, line in enumerate(lines)
            ]
            if all(canvas.is_free(canvas.frame_of(text, x, y, "center"), of_marks=False) for text, y in rows):
                for text, y in rows:
                    canvas.write(text, x, y, "center")
                if self.stride > 1:
                    canvas.rule([(middle, foot), (middle, foot + size * 0.35)], canvas.colors.muted)


def _in_two(name: str, canvas: Canvas, room: float) -> list[str]:
    first, _, second = name.rpartition(" ")
    return [first, second] if first and canvas.widest([first, second]) <= room else canvas.wrapped(name, room, 2)


def _regular_stride(least: int, plot: Plot) -> int:
    """Where it can, it lands on a partial last period from the first, which is where Office starts to count."""
    are_numbers = all(name.rstrip("*").isdecimal() for name in plot.categories)
    steps, cycle = (_NUMBER_STEPS, 10) if are_numbers else (_PERIOD_STEPS, 12)
    strides = [stride for stride in (*steps, math.ceil(least / cycle) * cycle) if stride >= least]
    landing = (stride for stride in strides if stride <= 2 * least and plot.partial and plot.partial[-1] % stride == 0)
    return next(landing, strides[0])
