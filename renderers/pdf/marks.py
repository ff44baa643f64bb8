"""What a page is made of. Lengths are in points, and y runs downwards."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from docgen.files.pictures import Picture
from docgen.renderers.book.blocks import Block, Heading
from docgen.renderers.layout.drawing import Frame, Point, Segment
from docgen.renderers.layout.typesetting import Line

OVERLAP = 0.6  # of a fill over the next, which hides the hairline that viewers draw between them

Role = Literal[
    "Sect", "Div", "Title", "H", "P", "BlockQuote", "Code", "Caption", "Figure", "Formula", "Note", "Link",
    "L", "LI", "Lbl", "LBody", "Table", "TR", "TH", "TD", "TOC", "TOCI", "Reference", "BibEntry",
]  # fmt: skip


@dataclass(slots=True, eq=False)
class Tag:
    """What marks are, to a reader who cannot see them (ISO 32000-1, section 14.8.4).

    It knows only its parent, so a layout that is tried and thrown away leaves nothing in the document's structure.
    """

    role: Role
    parent: "Tag | None" = None
    alt: str = ""
    number: int = 0
    """A heading's level, or a footnote's number."""
    scope: Literal["Column", "Row"] | None = None
    columns: int = 1
    """How many a cell spans."""
    numbering: Literal["Disc", "Decimal"] | None = None


class TextMark(NamedTuple):
    x: float
    baseline: float
    line: Line
    color: str
    bold: bool
    tag: Tag | None
    """None for decoration, and inside a graphic."""


class PictureMark(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    picture: Picture
    crop: Point = (0, 0)
    """The shares of its width and height that are cut off at each side."""

    def as_graphic(self, tag: Tag) -> "Graphic":
        return Graphic(tag, Frame(self.x, self.y, self.width, self.height), [self._replace(x=0, y=0)])


class Area(NamedTuple):
    points: Sequence[Point]
    color: str


class Stroke(NamedTuple):
    points: Sequence[Point]
    color: str
    width: float


def box(x: float, y: float, width: float, height: float, color: str) -> Area:
    return Area([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], color)


class PathMark(NamedTuple):
    segments: Sequence[Segment]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0
    dashed: bool = False
    round: bool = False


class LinkMark(NamedTuple):
    frame: Frame
    anchor: str
    description: str
    tag: Tag


class Shifted(NamedTuple):
    x: float
    y: float
    marks: Sequence["Mark"]


class Graphic(NamedTuple):
    """Marks that are read as one thing. They are measured from the frame's corner, and then scaled to fill it."""

    tag: Tag
    frame: Frame
    marks: Sequence["Mark"]
    scale: float = 1


class Furniture(NamedTuple):
    """What is there only because the text is cut into pages, and so is not read."""

    marks: Sequence["Mark"]
    place: Literal["Header", "Footer"] | None = None


Mark = TextMark | PictureMark | PathMark | LinkMark | Area | Stroke | Shifted | Graphic | Furniture


@dataclass(slots=True)
class Strip:
    """A slice of the text column that no page break divides."""

    height: float
    marks: list[Mark] = field(default_factory=list)
    space_before: float = 0
    keep_with_next: bool = False
    opens_page: bool = False
    heading: Heading | None = None
    block: Block | None = None
    """The outermost that it is a part of."""
    ends_block: bool = False
    anchor: str | None = None
    table_head: "Strip | None" = None
    """Repeated above this strip when it opens a page."""
    landscape: bool = False
    most_shrink: float = 0
    """How much lower its one graphic may become, if the page would else end in a gap."""

    def shrunk(self, by: float) -> "Strip":
        (graphic,) = self.marks
        assert isinstance(graphic, Graphic)
        share, (x, y, width, _) = 1 - by / self.height, graphic.frame
        frame = Frame(x + width * (1 - share) / 2, y, width * share, self.height - by)
        return replace(self, height=frame.height, marks=[graphic._replace(frame=frame, scale=graphic.scale * share)])


@dataclass
class Sheet:
    width: float
    height: float
    marks: list[Mark] = field(default_factory=list)
    """In reading order."""
    placed: list[tuple[float, Strip]] = field(default_factory=list)
    used: float = 1
    """The share of its room for text that is taken."""
    is_slide: bool = False

    def place(self, strips: Sequence[Strip], x: float, y: float) -> None:
        for index, strip in enumerate(strips):
            y += strip.space_before if index else 0
            self.placed.append((y, strip))
            self.marks.append(Shifted(x, y, strip.marks))
            y += strip.height


def stack_height(strips: Sequence[Strip]) -> float:
    return sum([strip.height + strip.space_before for strip in strips]) - (strips[0].space_before if strips else 0)


def stacked(strips: Sequence[Strip]) -> Strip:
    """Several strips as one."""
    sheet = Sheet(0, 0)
    sheet.place(strips, 0, 0)
    return Strip(stack_height(strips), sheet.marks, strips[0].space_before if strips else 0)


def keep_together(strips: Sequence[Strip]) -> None:
    for strip in strips[:-1]:
        strip.keep_with_next = True
