"""What the panels of a slide are drawn with: their type, their tiles and their badges."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, assert_never

from docgen.renderers.deck.model import SMALLEST_TYPE
from docgen.renderers.deck.stage import Stage
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Passage, Surface
from docgen.renderers.layout.icons import icon
from docgen.renderers.layout.panels.grid import Columns, balanced_rows, line
from docgen.renderers.layout.panels.text import stacked, unwrapped_width
from docgen.renderers.themes import Colors, mix
from docgen.text.inline import Spans, plain

_TITLE = 1.15  # sizes of the text under it
_MOST_CHARACTERS = 1200  # of one text in a panel


class Entry(NamedTuple):
    """One row of a list."""

    title: Spans
    text: Spans
    icon: str | None = None
    number: Spans = ()
    date: Spans = ()


@dataclass(frozen=True)
class Sheet:
    """Drawn from left to right."""

    stage: Stage
    surface: Surface

    @property
    def size(self) -> float:
        return self.surface.size

    @property
    def width(self) -> float:
        return self.surface.width

    @property
    def colors(self) -> Colors:
        return self.stage.colors

    @cached_property
    def on_tile(self) -> Colors:
        style, colors = self.stage.theme.card_style, self.colors
        return colors.on(colors.strong) if style == "solid" else colors

    @property
    def is_boxed(self) -> bool:
        return self.stage.theme.card_style != "ruled"

    @property
    def padding(self) -> float:
        """At each side of a tile."""
        return self.size * self.is_boxed

    @property
    def gap(self) -> float:
        return self.stage.gutter * (0.6 if self.is_boxed else 1.1)

    def passage(self, spans: Spans, scale: float, color: str, *, bold: bool = False, before: float = 0) -> Passage:
        size = max(self.size * scale, SMALLEST_TYPE * self.stage.scale)
        return Passage(self.stage.shown(spans), size, color, bold=bold, space_before=self.size * before)

    def titled(self, title: Spans, text: Spans, colors: Colors) -> list[Passage]:
        """A text with no title takes its size."""
        return stacked(
            self.passage(title, _TITLE, colors.heading, bold=True),
            self.passage(text, 1 if title else _TITLE, colors.text, before=0.35),
        )

    def height(self, text: Sequence[Passage], width: float) -> float:
        if width < self.size or any(len(plain(passage.spans)) > _MOST_CHARACTERS for passage in text):
            return self.surface.height + 1
        return self.surface.height_of(text, width)

    def tile(self, frame: Frame) -> list[Part]:
        colors = self.colors
        match style := self.stage.theme.card_style:
            case "tinted":
                return [Box(frame=frame, form="rounded", radius=8, fill=colors.tint)]
            case "solid":
                return [Box(frame=frame, fill=colors.strong)]
            case "outlined":
                edge = Box(frame=frame._replace(height=4), fill=colors.accent)
                return [Box(frame=frame, stroke=colors.rule, stroke_width=1), edge]
            case "ruled":
                return [Box(frame=frame._replace(height=1.5), fill=colors.accent)]
            case _:
                assert_never(style)

    def cells(self, count: int, most_in_a_row: int, height: float) -> list[Frame]:
        """A shorter last row stands in the middle, unless tiles have no edges to show that."""
        rows, frames = balanced_rows(range(count), most_in_a_row), []
        columns = Columns(self.width, len(rows[0]), self.gap)
        for number, row in enumerate(rows):
            shift = columns.left(columns.number - len(row)) / 2 * self.is_boxed
            top = number * (height + self.gap)
            frames += [Frame(shift + columns.left(at), top, columns.width, height) for at in range(len(row))]
        return frames

    def badge(self, entry: Entry, frame: Frame, colors: Colors) -> list[Part]:
        """Its icon or its number."""
        if entry.icon:
            ground = Box(frame=frame, form="ellipse", fill=mix(colors.paper, colors.accent, 0.16))
            x, y, side, _ = frame
            inner = Frame(x + side * 0.22, y + side * 0.22, side * 0.56, side * 0.56)
            return (
                [ground, icon(entry.icon, inner, colors.accent)]
                if self.is_boxed
                else [icon(entry.icon, frame, colors.accent)]
            )
        if not entry.number:
            return []
        fill = self.colors.accent_ground if self.stage.theme.filled and colors is self.colors else None
        number = self.passage(entry.number, 0.95, "FFFFFF" if fill else colors.accent, bold=True)
        edge = None if fill else colors.accent
        return [
            Box(frame=frame, form="ellipse", fill=fill, stroke=edge, text=[number], align="center", anchor="middle")
        ]

    def rows(self, entries: Sequence[Entry]) -> Drawing:
        """One under another, with hairlines between them."""
        colors, size = self.colors, self.size
        dates = [stacked(self.passage(entry.date, 1, colors.accent, bold=True)) for entry in entries]
        side = size * 2.1 * any(entry.icon or entry.number for entry in entries)
        marks = max(side, min(unwrapped_width([date for one in dates for date in one], self.surface), self.width * 0.3))
        left = marks + size * bool(marks)
        texts = [self.titled(entry.title, entry.text, colors) for entry in entries]
        heights = [
            max(self.height(text, self.width - left), side, self.height(date, marks) if date else 0)
            for text, date in zip(texts, dates, strict=True)
        ]
        air = min(max((self.surface.height - sum(heights)) / len(entries) * 0.8, size * 0.8), size * 2)
        parts, top = list[Part](), 0.0
        for entry, text, date, height in zip(entries, texts, dates, heights, strict=True):
            if top:
                parts.append(line((0, top - air / 2), (self.width, top - air / 2), colors.rule, 0.75))
            parts += self.badge(entry, Frame(0, top + (height - side) / 2, side, side), colors)
            boxes = ((Frame(0, top, marks, height), date), (Frame(left, top, self.width - left, height), text))
            parts += [Box(frame=frame, text=passages, anchor="middle") for frame, passages in boxes if passages]
            top += height + air
        return Drawing(self.width, top - air, parts)
