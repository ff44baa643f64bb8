"""What a page is made of. Lengths are in points, and y runs downwards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from docgen.files.pictures import Picture
from docgen.renderers.book.blocks import Heading
from docgen.renderers.layout.chart_drawing import Area, Stroke
from docgen.renderers.layout.typesetting import Line


class TextMark(NamedTuple):
    x: float
    baseline: float
    line: Line
    color: str
    bold: bool


class PictureMark(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    picture: Picture


class LinkMark(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    anchor: str


class Shifted(NamedTuple):
    x: float
    y: float
    marks: Sequence["Mark"]


Mark = TextMark | PictureMark | LinkMark | Area | Stroke | Shifted


@dataclass(slots=True)
class Strip:
    """A slice of the text column that no page break divides."""

    height: float
    marks: list[Mark] = field(default_factory=list)
    space_before: float = 0
    keep_with_next: bool = False
    heading: Heading | None = None
    anchor: str | None = None
    table_head: "Strip | None" = None
    """Repeated above this strip when it opens a page."""
    landscape: bool = False
    most_shrink: float = 0
    """How much lower its one picture may become, if the page would else end in a gap."""

    def shrink(self, by: float) -> None:
        (mark,) = self.marks
        assert isinstance(mark, PictureMark)
        self.height -= by
        width = mark.width * self.height / mark.height
        self.marks = [mark._replace(x=mark.x + (mark.width - width) / 2, width=width, height=self.height)]


@dataclass
class Sheet:
    width: float
    height: float
    marks: list[Mark] = field(default_factory=list)
    placed: list[tuple[float, Strip]] = field(default_factory=list)

    def place(self, strips: Sequence[Strip], x: float, y: float) -> None:
        for index, strip in enumerate(strips):
            y += strip.space_before if index else 0
            self.placed.append((y, strip))
            self.marks.append(Shifted(x, y, strip.marks))
            y += strip.height


def stack_height(strips: Sequence[Strip]) -> float:
    return sum(strip.height + strip.space_before for strip in strips) - (strips[0].space_before if strips else 0)


def stacked(strips: Sequence[Strip]) -> Strip:
    """Several strips as one."""
    sheet = Sheet(0, 0)
    sheet.place(strips, 0, 0)
    return Strip(stack_height(strips), sheet.marks, strips[0].space_before if strips else 0)
