"""A Gantt diagram: a row for each task, with its bar under an axis of time."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import groupby, pairwise

from docgen.renderers.layout.diagrams.look import Look
from docgen.renderers.layout.diagrams.time_axis import Tick, scales
from docgen.renderers.layout.drawing import Box, Frame, Part, Passage
from docgen.text.inline import literal
from docgen.text.mermaid.model import Schedule, Task

# In ems.
_SHORTEST_AXIS = 16
_ROW_PADDING = 0.55
_BAR = 0.95
_MARGIN = 0.8


@dataclass(frozen=True)
class _Axis:
    start: datetime
    end: datetime
    left: float
    width: float

    def x(self, moment: datetime) -> float:
        return self.left + self.width * ((moment - self.start) / max(self.end - self.start, timedelta(seconds=1)))


def gantt_parts(schedule: Schedule, look: Look) -> list[Part]:
    em, rows = look.em, _rows(schedule, look)
    wrap = min(max(0.33 * look.surface.width / em, 8), 18)
    sizes = [look.measure(text, wrap) for text, _ in rows]
    names, heights = max(size.width for size in sizes), [size.height + _ROW_PADDING * em for size in sizes]
    # One that is too tall will be scaled down, and should still span the surface then.
    full = look.surface.width * max(1, (sum(heights) + 4 * em) / look.surface.height) - 4 * look.line
    left = names + 2 * _MARGIN * em
    start, end = min(task.start for task in schedule.tasks), max(task.end for task in schedule.tasks)
    axis = _Axis(start, end, left, max(full - left - _MARGIN * em, _SHORTEST_AXIS * em))
    right = left + axis.width + _MARGIN * em

    bands: list[Part] = []
    parts: list[Part] = []
    y = 0.0
    for (text, task), height in zip(rows, heights, strict=True):
        parts.append(Box(frame=Frame(_MARGIN * em / 2, y, names, height), text=text, anchor="middle"))
        if task:
            parts.append(_bar(task, axis, y + height / 2, look))
        else:
            bands.append(Box(frame=Frame(0, y, right, height), fill=look.colors.tint))
        y += height
    rules = [look.guide([(0, level), (right, level)]) for level in (0, y)]
    return [*bands, *_marks(schedule, axis, y, look), *rules, *parts]


def _rows(schedule: Schedule, look: Look) -> list[tuple[list[Passage], Task | None]]:
    rows: list[tuple[list[Passage], Task | None]] = []
    for section, tasks in groupby(schedule.tasks, key=lambda task: task.section):
        if section:
            rows.append((look.small(section, color=look.colors.heading, bold=True), None))
        rows += [(look.small(task.label or literal("–")), task) for task in tasks]
    return rows


def _bar(task: Task, axis: _Axis, middle: float, look: Look) -> Box:
    color = look.second_accent if task.is_critical else look.colors.accent
    start, end, height = axis.x(task.start), axis.x(task.end), _BAR * look.em
    if task.is_milestone:
        side = 1.2 * height
        return Box(frame=Frame((start + end - side) / 2, middle - side / 2, side, side), form="diamond", fill=color)
    frame = Frame(start, middle - height / 2, max(end - start, height / 4), height)
    bar = Box(frame=frame, form="rounded", radius=height / 5, fill=look.pale(color, 0.6) if task.is_done else color)
    return replace(bar, fill=look.pale(color), stroke=color, stroke_width=1.2 * look.line) if task.is_active else bar


def _marks(schedule: Schedule, axis: _Axis, bottom: float, look: Look) -> list[Part]:
    def label(tick: Tick) -> Box:
        text = look.small(literal(tick.name), color=look.colors.muted)
        width, height = look.measure(text, 20)
        left = min(axis.x(tick.moment) - width / 2, axis.left + axis.width + _MARGIN * look.em - width)
        return Box(frame=Frame(left, -height - 0.35 * look.em, width, height), text=text, align="center")

    def stand_apart(ticks: list[Tick]) -> bool:
        frames = [label(tick).frame for tick in ticks]
        return all(one.x + one.width + 0.3 * look.em <= other.x for one, other in pairwise(frames))

    language = look.surface.typesetter.language
    ticks = next(filter(stand_apart, scales(axis.start, axis.end, language, has_dates=schedule.has_dates)))
    xs = [axis.x(tick.moment) for tick in ticks]
    return [*map(label, ticks), *(look.guide([(x, -0.25 * look.em), (x, bottom)]) for x in xs)]
