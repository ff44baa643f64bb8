"""Steps and timelines: numbered badges, or dots with their dates, joined by a line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from docgen.renderers.book.blocks import Step, Steps
from docgen.renderers.layout.drawing import LEADING, Box, Connector, Drawing, Frame, Part, Passage, Point, Surface
from docgen.renderers.layout.panels.grid import GAP, Columns, line
from docgen.renderers.layout.panels.text import SMALL, height_of, stacked, titled, unwrapped_width, widest_word
from docgen.renderers.themes import ink_on
from docgen.text.inline import plain

# In sizes of the body text.
_BADGE = 1.9
_DOT = 0.75
_NARROWEST = 8
_GUTTER = 1.1
_BESIDE_MARKER = 0.85
_BETWEEN_STEPS = 0.5  # as well as the gap between pieces

_MOST_LINES_IN_A_ROW = 3.5
_WIDEST_DATES = 0.28  # of the surface


def draw_steps(panel: Steps, surface: Surface) -> list[Drawing]:
    layout = _StepLayout(panel, surface)
    if 1 < len(panel.items) <= layout.most_in_a_row() and not panel.runs_down:
        row = layout.row()
        if row.height <= surface.height:
            return [row]
    return layout.down()


@dataclass(frozen=True)
class _StepLayout:
    panel: Steps
    surface: Surface

    @property
    def diameter(self) -> float:
        return self.surface.size * (_DOT if self.panel.is_timeline else _BADGE)

    def most_in_a_row(self) -> int:
        surface = self.surface
        passages = [passage for step in self.panel.items for passage in (*self._date(step), *self._text(step))]
        narrowest = max(
            surface.size * _NARROWEST,
            widest_word(passages, surface),
            unwrapped_width(passages, surface) / _MOST_LINES_IN_A_ROW,
        )
        return Columns.at_least(narrowest, surface.width, surface.size * _GUTTER).number

    def row(self) -> Drawing:
        steps, surface, size, diameter = self.panel.items, self.surface, self.surface.size, self.diameter
        columns = Columns(surface.width, len(steps), size * _GUTTER)
        dates_height = max(height_of(self._date(step), columns.width, surface) for step in steps)
        marker_top = dates_height + size * 0.4 if dates_height else 0
        text_top = marker_top + diameter + size * 0.6
        text_height = max(height_of(self._text(step), columns.width, surface) for step in steps)
        boxes, markers = [], []
        for index, step in enumerate(steps):
            left = columns.left(index)
            markers.append(self._marker(step, (left, marker_top), f"step_{index}"))
            date_height = height_of(self._date(step), columns.width, surface)
            boxes += [
                Box(frame=Frame(left, dates_height - date_height, columns.width, date_height), text=self._date(step)),
                markers[-1],
                Box(frame=Frame(left, text_top, columns.width, text_height), text=self._text(step)),
            ]
        middle = marker_top + diameter / 2
        lines = [
            replace(
                self._line((first.frame.x + diameter, middle), (second.frame.x, middle)),
                start=(first.id, "right"),
                end=(second.id, "left"),
            )
            for first, second in pairwise(markers)
        ]
        if self.panel.is_timeline:
            lines.append(self._line((markers[-1].frame.x + diameter, middle), (surface.width, middle)))
        height = text_top + text_height
        return Drawing(surface.width, height, [*lines, *filter(_is_seen, boxes)])

    def down(self) -> list[Drawing]:
        steps, surface = self.panel.items, self.surface
        dates = [date for step in steps for date in self._date(step)]
        dates_width = min(unwrapped_width(dates, surface), surface.width * _WIDEST_DATES)
        return [self._alone(step, dates_width, is_last=number == len(steps)) for number, step in enumerate(steps, 1)]

    def _alone(self, step: Step, dates_width: float, *, is_last: bool) -> Drawing:
        surface, size, diameter = self.surface, self.surface.size, self.diameter
        marker_left = dates_width + size * _BESIDE_MARKER if dates_width else 0
        text_left = marker_left + diameter + size * _BESIDE_MARKER
        middle = max(diameter, size * LEADING) / 2  # of the marker, and of the first lines beside it

        def beside_marker(text: Sequence[Passage], left: float, width: float) -> Box:
            top = middle - text[0].size * LEADING / 2 if text else 0
            return Box(frame=Frame(left, top, width, height_of(text, width, surface)), text=text)

        marker = self._marker(step, (marker_left, middle - diameter / 2), "step")
        boxes = [
            replace(beside_marker(self._date(step), 0, dates_width), align="right"),
            marker,
            beside_marker(self._text(step), text_left, surface.width - text_left),
        ]
        height = max(box.frame.y + box.frame.height for box in boxes)
        parts: list[Part] = [*filter(_is_seen, boxes)]
        if not is_last:
            height += size * _BETWEEN_STEPS
            # The line leaves the piece, and crosses the gap to the next marker.
            x, next_marker = marker_left + diameter / 2, height + size * GAP + marker.frame.y
            parts.insert(0, self._line((x, marker.frame.y + diameter), (x, next_marker)))
        return Drawing(surface.width, height, parts)

    def _text(self, step: Step) -> list[Passage]:
        return titled(step.title, step.text, self.surface)

    def _date(self, step: Step) -> list[Passage]:
        date = Passage(step.label, self.surface.size * SMALL, self.surface.theme.colors.accent, bold=True)
        return stacked(date) if self.panel.is_timeline else []

    def _marker(self, step: Step, corner: Point, id: str) -> Box:
        theme, accent = self.surface.theme, self.surface.theme.colors.accent
        circle = Box(frame=Frame(*corner, self.diameter, self.diameter), form="ellipse", fill=accent, id=id)
        if self.panel.is_timeline:
            return circle
        size = self.surface.size * min(SMALL, 1.7 / len(plain(step.label)))
        number = Passage(step.label, size, ink_on(accent) if theme.filled else accent, bold=True)
        badge = replace(circle, text=[number], align="center", anchor="middle")
        return badge if theme.filled else replace(badge, fill=None, stroke=accent)

    def _line(self, start: Point, end: Point) -> Connector:
        return line(start, end, self.surface.theme.colors.rule, self.surface.size * 0.12)


def _is_seen(box: Box) -> bool:
    return bool(box.text or box.fill)
