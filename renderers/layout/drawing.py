"""A block that is laid out once, as plain parts in a frame. PDF, SVG and DrawingML only paint it.

Lengths are in points, y runs downwards, and the parts stand in reading order, later ones on top.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from docgen.renderers.layout.typesetting import Type, Typesetter
from docgen.renderers.themes import Theme
from docgen.text.inline import Spans

Point = tuple[float, float]
Segment = tuple[Literal["M", "L", "C", "Z"], Sequence[Point]]
"""A move or a line with one point, a cubic curve with three, or a close with none."""
Form = Literal["rectangle", "rounded", "stadium", "ellipse", "diamond", "hexagon", "parallelogram", "cylinder"]
Side = Literal["top", "left", "bottom", "right"]

LEADING = 1.25
"""The height of a line of text, in sizes of its type."""


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Passage(NamedTuple):
    """One paragraph in a box."""

    spans: Spans
    size: float
    color: str
    bold: bool = False
    display: bool = False
    """Whether it is set in the font of headings."""
    space_before: float = 0
    hang: float = 0
    """The room of a bullet before it. Only slides paint one."""


@dataclass(frozen=True, kw_only=True)
class Box:
    """A shape, a text, or a shape with its text. The text wraps inside the insets, and has been measured to fit."""

    frame: Frame
    form: Form = "rectangle"
    radius: float = 4
    """Of the corners of the form "rounded"."""
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 0.75
    dashed: bool = False
    text: Sequence[Passage] = ()
    insets: Point = (0, 0)
    """From the frame to the text: at each side, and above and below."""
    align: Literal["left", "center", "right"] = "left"
    anchor: Literal["top", "middle"] = "top"
    id: str = ""
    """By which a connector names it."""


@dataclass(frozen=True, kw_only=True)
class Outline:
    """An icon, a formula or any other path. Its points are in the drawing's coordinates, and its strokes are round."""

    frame: Frame
    segments: Sequence[Segment]
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 0.75
    name: str = ""


@dataclass(frozen=True, kw_only=True)
class Connector:
    """Straight stretches between its points. An end that is attached lies at the middle of that side of the box."""

    points: Sequence[Point]
    color: str
    width: float = 1
    dashed: bool = False
    arrow_at_start: bool = False
    arrow_at_end: bool = True
    start: tuple[str, Side] | None = None
    end: tuple[str, Side] | None = None


Part = Box | Outline | Connector


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    parts: Sequence[Part]
    alt: str = ""

    def without_text(self) -> "Drawing":
        return replace(self, parts=[replace(part, text=()) if isinstance(part, Box) else part for part in self.parts])


@dataclass(frozen=True, kw_only=True)
class Surface:
    """Where a drawing will stand, and how its text is measured there."""

    theme: Theme
    typesetter: Typesetter
    size: float
    """Of the body text around it."""
    width: float
    height: float
    """The most that one piece may take."""
    rtl: bool = False

    def type_of(self, passage: Passage) -> Type:
        font = self.theme.fonts.heading if passage.display else self.theme.fonts.body
        return Type(font.pdf, passage.size, bold=passage.bold)

    def line_ends(self, passage: Passage, width: float) -> list[int]:
        return self.typesetter.line_ends(passage.spans, self.type_of(passage), width - passage.hang)

    def height_of(self, text: Sequence[Passage], width: float) -> float:
        lines = (len(self.line_ends(passage, width)) for passage in text)
        return sum(p.space_before + count * p.size * LEADING for p, count in zip(text, lines, strict=True))
