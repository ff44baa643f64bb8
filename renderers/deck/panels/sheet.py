"""What the panels of a slide are drawn with: their type, their tiles and their badges."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple, assert_never

from docgen.renderers.deck.model import SMALLEST_TYPE
from docgen.renderers.deck.stage import Stage
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Passage, Surface
from docgen.renderers.layout.icons import icon
from docgen.renderers.layout.panels.grid import Columns, balanced_rows, line
from docgen.renderers.layout.panels.text import stacked, unwrapped_width
from docgen.renderers.themes import Colors, mix
from docgen.text.inline import Spans, plain

WIDEST_MARKS = 0.5  # of a list
_TITLE = 1.15  # sizes of the text under it
_SMALLEST_UNWRAPPED = 18
_MOST_CHARACTERS = 1200  # of one text in a panel


class Entry(NamedTuple):
    """One row of a list."""

    text: Sequence[Passage]
    icon: str | None = None
    number: Spans = ()
    mark: Passage | None = None
    """A date or a figure, in place of a badge."""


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
        if style != "solid":
            return colors
        inks = colors.on(colors.strong)
        return inks.model_copy(update={"accent": mix(inks.accent, inks.heading, 0.45)})  # thin lines need more light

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

    def level(self, texts: Sequence[Sequence[Passage]], width: float) -> list[list[Box]]:
        """For each text its boxes, from 0, 0. Where a title wraps, all texts start below the tallest title."""
        titles = [text[0] for text in texts if len(text) > 1]
        if unwrapped_width(titles, self.surface) <= width * 1.06:
            frame = Frame(0, 0, width, max(self.height(text, width) for text in texts))
            return [[Box(frame=frame, text=text)] if text else [] for text in texts]
        above = Frame(0, 0, width, max(self.height(text[:1], width) for text in texts))
        below = Frame(0, above.height, width, max(self.height(text[1:], width) for text in texts))
        return [
            [Box(frame=f, text=part) for f, part in ((above, text[:1]), (below, text[1:])) if part] for text in texts
        ]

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

    def badge(self, frame: Frame, colors: Colors, *, symbol: str | None = None, number: Spans = ()) -> list[Part]:
        """An icon or a number."""
        if symbol:
            ground = Box(frame=frame, form="ellipse", fill=mix(colors.paper, colors.accent, 0.16))
            x, y, side, _ = frame
            inner = Frame(x + side * 0.22, y + side * 0.22, side * 0.56, side * 0.56)
            return (
                [ground, icon(symbol, inner, colors.accent)] if self.is_boxed else [icon(symbol, frame, colors.accent)]
            )
        if not number:
            return []
        fill = self.colors.accent_ground if self.stage.theme.filled and colors is self.colors else None
        digits = self.passage(number, 0.95, "FFFFFF" if fill else colors.accent, bold=True)
        edge = None if fill else colors.accent
        return [
            Box(frame=frame, form="ellipse", fill=fill, stroke=edge, text=[digits], align="center", anchor="middle")
        ]

    def wraps(self, passages: Iterable[Passage], width: float) -> bool:
        """Whether one takes a second line in type that could still be smaller."""
        return self.size > _SMALLEST_UNWRAPPED and unwrapped_width(passages, self.surface) > width * 1.06

    def rows(self, entries: Sequence[Entry]) -> Drawing:
        """One under another, all of one height, with hairlines between them."""
        colors, size = self.colors, self.size
        marks = [[entry.mark] if entry.mark and entry.mark.spans else [] for entry in entries]
        side = size * 2.1 * any(entry.icon or entry.number for entry in entries)
        start = max(side, min(unwrapped_width(chain(*marks), self.surface), self.width * WIDEST_MARKS))
        left = start + size * 1.2 * bool(start)
        texts = (self.height(entry.text, self.width - left) for entry in entries)
        height = max(side, *texts, *(self.height(mark, start) for mark in marks if mark))
        least = 1.7 if any(passage.hang for entry in entries for passage in entry.text) else 1.1  # lists need more
        air = min(max((self.surface.height / len(entries) - height) * 0.8, size * least), size * 2)
        parts: list[Part] = []
        for number, (entry, mark) in enumerate(zip(entries, marks, strict=True)):
            if top := number * (height + air):
                parts.append(line((0, top - air / 2), (self.width, top - air / 2), colors.rule, 0.75))
            parts += self.badge(
                Frame(0, top + (height - side) / 2, side, side), colors, symbol=entry.icon, number=entry.number
            )
            boxes = ((Frame(0, top, start, height), mark), (Frame(left, top, self.width - left, height), entry.text))
            parts += [Box(frame=frame, text=passages, anchor="middle") for frame, passages in boxes if passages]
        return Drawing(self.width, len(entries) * (height + air) - air, parts)


def depth(boxes: Sequence[Sequence[Box]]) -> float:
    return max((box.frame.y + box.frame.height for box in chain(*boxes)), default=0)


def moved(boxes: Sequence[Box], x: float, y: float) -> list[Box]:
    return [replace(box, frame=box.frame._replace(x=x, y=box.frame.y + y)) for box in boxes]
