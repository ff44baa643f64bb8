"""The colours, lines and text that all kinds of diagram share."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from docgen.renderers.layout.drawing import Box, Connector, Frame, Passage, Point, Surface
from docgen.renderers.layout.line_breaks import line_starts
from docgen.renderers.themes import Colors, mix
from docgen.text.inline import Span, Spans, plain

_SMALL = 0.86  # the type of labels on lines, in sizes of the type in boxes
_SLACK = 1.08  # Word and PowerPoint set the text in fonts that we cannot measure
_LONGEST_WORD = 24  # ems; a longer one is broken


class Size(NamedTuple):
    width: float
    height: float


@dataclass(frozen=True)
class Look:
    surface: Surface

    @property
    def em(self) -> float:
        return self.surface.size

    @property
    def colors(self) -> Colors:
        return self.surface.theme.colors

    @property
    def line(self) -> float:
        return self.em / 11

    def pale(self, color: str, share: float = 0.88) -> str:
        return mix(color, self.colors.paper, share)

    @property
    def second_accent(self) -> str:
        return self.colors.of_series(1)

    def text(self, spans: Spans, *, color: str | None = None, bold: bool = False) -> list[Passage]:
        return [Passage(spans, self.em, color or self.colors.text, bold)] if spans else []

    def small(self, spans: Spans, *, color: str | None = None, bold: bool = False) -> list[Passage]:
        return [passage._replace(size=self.em * _SMALL) for passage in self.text(spans, color=color, bold=bold)]

    def title(self, spans: Spans) -> list[Passage]:
        """Of a group."""
        return self.small(spans, color=self.colors.muted, bold=True)

    def ground(self, depth: int) -> str:
        """The colour inside so many groups."""
        return self.pale(self.colors.tint, 0.3) if depth % 2 else self.colors.paper

    def panel(self, frame: Frame, depth: int) -> Box:
        fill, rule = self.ground(depth), self.colors.rule
        return Box(
            frame=frame, form="rounded", radius=0.4 * self.em, fill=fill, stroke=rule, stroke_width=0.8 * self.line
        )

    def guide(self, points: Sequence[Point]) -> Connector:
        """A quiet line that leads the eye."""
        return Connector(points=points, color=self.colors.rule, width=0.8 * self.line, arrow_at_end=False)

    def measure(self, text: Sequence[Passage], wrap: float) -> Size:
        """With slack, in even lines of `wrap` ems at most, or as long as the longest word."""
        if not text:
            return Size(0, 0)
        width = max(self._width(passage, wrap * self.em) for passage in text) + 0.01
        return Size(width * _SLACK + 0.2 * self.em, self.surface.height_of(text, width))

    def _width(self, passage: Passage, limit: float) -> float:
        typesetter, type = self.surface.typesetter, self.surface.type_of(passage)
        text = plain(passage.spans)
        starts = line_starts(text, typesetter.language)
        words = (Span(text[start:end].strip()) for start, end in pairwise([*starts, len(text)]))
        bold = type._replace(bold=type.bold or any(span.bold for span in passage.spans))
        widths = [line.width for word in words for line in typesetter.lines((word,), bold, _LONGEST_WORD * self.em)]
        lines = typesetter.lines(passage.spans, type, max([limit, *widths]) + 0.01, balanced=True)
        return max((line.width for line in lines), default=0)
