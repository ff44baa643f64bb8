"""The boxes that key figures and cards stand in: tinted, or open under a rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part, Passage, Point, Surface
from docgen.renderers.layout.panels.grid import GAP, Columns, line
from docgen.renderers.layout.panels.text import height_of


@dataclass(frozen=True)
class Tiles:
    surface: Surface

    @property
    def insets(self) -> Point:
        size = self.surface.size
        return (size, size) if self.surface.theme.filled else (0, size * 0.75)

    @property
    def gap(self) -> float:
        return self.surface.size * (GAP if self.surface.theme.filled else 1.8)

    def most_in_a_row(self, text_width: float) -> int:
        return Columns.at_least(text_width + 2 * self.insets[0], self.surface.width, self.gap).number

    def columns(self, number: int, wanted_text_width: float) -> Columns:
        """Tiles share the surface's width, but one alone is not stretched far past its text."""
        width = self.surface.width
        if number == 1:
            width = min(width, max(wanted_text_width + 2 * self.insets[0], width / 3))
        return Columns(width, number, self.gap)

    def text_width(self, columns: Columns) -> float:
        return columns.width - 2 * self.insets[0]

    def row(self, texts: Sequence[Sequence[Passage]], columns: Columns) -> Drawing:
        """All as tall as the tallest."""
        surface, colors = self.surface, self.surface.theme.colors
        height = max(height_of(text, self.text_width(columns), surface) for text in texts) + 2 * self.insets[1]
        parts: list[Part] = []
        for index, text in enumerate(texts):
            frame = Frame(columns.left(index), 0, columns.width, height)
            if surface.theme.filled:
                radius = surface.size * 0.4
                parts += [
                    Box(frame=frame, form="rounded", radius=radius, fill=colors.tint, text=text, insets=self.insets)
                ]
            else:
                rule = line((frame.x, 0), (frame.x + frame.width, 0), colors.heading, 0.75)
                parts += [rule, Box(frame=frame, text=text, insets=self.insets)]
        return Drawing(surface.width, height, parts)
