"""A deck with everything in its place. PPTX, PDF and HTML only paint it.

Lengths are in points from the slide's top left corner, and are already mirrored for a right-to-left document.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from docgen.files.pictures import Picture
from docgen.renderers.book import blocks
from docgen.renderers.layout.drawing import Drawing, Frame, Part, Point
from docgen.renderers.themes import Theme
from docgen.text.inline import Spans

if TYPE_CHECKING:
    from docgen.renderers.layout.formula import Formula

LayoutName = Literal[
    "cover", "cover_picture", "section", "statement", "content", "two", "takeaway", "title_only", "side", "beside",
    "picture",
]  # fmt: skip
Slot = Literal["title", "body", "second", "picture"]
"""A placeholder of a layout."""
Align = Literal["start", "center", "end"]
Anchor = Literal["top", "middle", "bottom"]

SMALLEST_TYPE = 14.0
"""Of anything but a slide's foot, and the labels of a crowded chart or diagram."""
CELL_PADDING = (0.55, 0.3)
"""In type sizes: at each side of a cell's text, and at least above and below."""


class Line(NamedTuple):
    """A paragraph."""

    spans: Spans
    size: float
    color: str
    leading: float
    """From one baseline to the next."""
    space_before: float = 0
    bold: bool = False
    display: bool = False
    """Whether it is set in the font of headings."""
    indent: float = 0
    """From the start of the text's frame. A marker hangs before that."""
    marker: str = ""
    """A bullet, a number with its full stop, or the box of a task."""
    hang: float = 0
    depth: int = 0
    number: int | None = None
    is_code: bool = False
    """Its spaces count, and it runs from left to right."""


@dataclass(frozen=True, kw_only=True)
class Text:
    """It has been measured to fit inside its insets."""

    frame: Frame
    lines: Sequence[Line]
    name: str = "Text"
    slot: Slot | None = None
    align: Align = "start"
    anchor: Anchor = "top"
    fill: str | None = None
    insets: Point = (0, 0)
    marker_color: str = ""


@dataclass(frozen=True, kw_only=True)
class Group:
    """Shapes that belong together. One without `alt` in its drawing is an ornament."""

    frame: Frame
    name: str
    drawing: Drawing
    texts: Sequence[Text] = ()
    """On top of the drawing. Both are placed from the corner of the group."""


class Row(NamedTuple):
    cells: Sequence[Spans]
    height: float
    color: str
    bold: bool
    fill: str | None
    rule: tuple[str, float]
    """The colour and the weight of the line under it."""
    is_centred: bool
    """Whether its cells stand in the middle of its height, or at the top."""


@dataclass(frozen=True, kw_only=True)
class Table:
    """Its columns run from left to right, whatever its language."""

    frame: Frame
    rows: Sequence[Row]
    widths: Sequence[float]
    aligns: Sequence[Literal["left", "right"]]
    paddings: Sequence[Point]
    """At the left and the right of each column's text."""
    size: float
    has_header: bool
    has_total: bool
    alt: str
    slot: Slot | None = None


@dataclass(frozen=True, kw_only=True)
class Chart:
    """It fills its frame. Its caption is a text of its own."""

    frame: Frame
    chart: blocks.Chart
    size: float
    slot: Slot | None = None


@dataclass(frozen=True, kw_only=True)
class Image:
    frame: Frame
    picture: Picture
    alt: str
    crop: Point = (0, 0)
    """The shares of its width and height that are cut off at each side."""
    slot: Slot | None = None
    is_backdrop: bool = False
    """Whether the items after it lie on it."""


@dataclass(frozen=True, kw_only=True)
class Equation:
    frame: Frame
    latex: str
    formula: "Formula"
    """It stands in the middle of the frame."""
    size: float
    color: str


Item = Text | Group | Table | Chart | Image | Equation


@dataclass(frozen=True, kw_only=True)
class Zone:
    """Where a placeholder stands, and how its text looks unless a slide says otherwise."""

    frame: Frame
    size: float = 18
    color: str = "000000"
    bold: bool = False
    display: bool = False
    align: Align = "start"
    anchor: Anchor = "top"
    fill: str | None = None
    insets: Point = (0, 0)
    has_bullets: bool = False

    @property
    def inside(self) -> Frame:
        (x, y, width, height), (across, down) = self.frame, self.insets
        return Frame(x + across, y + down, width - 2 * across, height - 2 * down)


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What slides have in common. It is painted under their items: the ground, the art, the logo and the number."""

    ground: str
    zones: Mapping[Slot, Zone]
    art: Sequence[Part] = ()
    logo: Frame | None = None
    number: Zone | None = None
    foot: Zone | None = None
    """For one line of sources. More lines grow upwards."""


@dataclass(frozen=True, kw_only=True)
class Design:
    width: float
    height: float
    layouts: Mapping[LayoutName, Layout]
    """A template may lack all but "cover", "section" and "content"."""
    theme: Theme
    """With colours that are legible on its slides."""


@dataclass(frozen=True, kw_only=True)
class Slide:
    layout: LayoutName
    title: Spans
    items: Sequence[Item]
    """In reading order. The title is among them, in the slot "title"."""
    notes: Sequence[Spans] = ()
    anchors: Sequence[str] = ()
    """The link targets that lead here."""


@dataclass(frozen=True)
class Deck:
    design: Design
    slides: Sequence[Slide]
