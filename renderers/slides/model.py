"""A deck as plain data. Lengths are in points."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from docgen.renderers.book.blocks import Caption, Chart, Figure, Table
from docgen.renderers.layout.columns import Band
from docgen.text.inline import Spans

LayoutKind = Literal["title", "section", "content", "two"]
ParagraphKind = Literal["plain", "bullet", "heading", "code", "quote", "attribution", "error"]

INDENT = 27.0  # per level of a list
SPACE_BEFORE = 0.45  # of the type size, between paragraphs
LINE_HEIGHT = 1.22
CAPTION_SIZE = 14.0
CELL_PADDING = 0.3  # of the type size, above and below
CODE_SCALE = 0.8


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def area(self) -> float:
        return self.width * self.height


class Zone(NamedTuple):
    """A placeholder's frame, and the size of its type."""

    frame: Frame
    size: float


class Layout(NamedTuple):
    title: Zone
    bodies: tuple[Zone, ...]


class SlideParagraph(NamedTuple):
    """One paragraph on a slide."""

    spans: Spans
    kind: ParagraphKind = "plain"
    depth: int = 0
    number: int | None = None
    opens: bool = False
    """It starts a list, quotation or other block of a kind that differs from the one above, so it stands clear."""

    @property
    def space(self) -> float:
        """Above it, in type sizes."""
        return SPACE_BEFORE * (2 if self.opens else 1)


class Grid(NamedTuple):
    """The part of a table that one slide holds."""

    table: Table
    band: Band
    size: float
    heights: tuple[float, ...]

    @property
    def caption(self) -> Caption:
        return self.table.caption


Visual = Figure | Chart | Grid


@dataclass
class Slide:
    layout: LayoutKind
    title: Spans
    lines: list[SlideParagraph] = field(default_factory=list)
    visual: Visual | None = None
    notes: list[Spans] = field(default_factory=list)
    size: float = 0
    """Of the text; 0 until it is fitted."""
    continues: bool = False
