"""A deck as plain data. Lengths are in points."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from docgen.document import CalloutKind
from docgen.renderers.book.blocks import Caption, Chart, Equation, Figure, Table
from docgen.renderers.layout.columns import Band
from docgen.renderers.layout.drawing import Box, Drawing
from docgen.text.inline import Span, Spans

if TYPE_CHECKING:
    from docgen.renderers.layout.formula import Formula

LayoutKind = Literal["title", "section", "content", "two"]
ParagraphKind = Literal["plain", "bullet", "heading", "code", "quote", "attribution", "error", "equation", "inset"]

INDENT = 27.0  # per level of a list
SPACE_BEFORE = 0.45  # of the type size, between paragraphs
LINE_HEIGHT = 1.22
CAPTION_SIZE = 14.0
CELL_PADDING = 0.3  # of the type size, above and below
CODE_SCALE = 0.8
TEXT_INSET = 7.5  # from the side of a text box to its text
CALLOUT_MARGINS = (2.6, 0.8, 0.65)  # in type sizes: before the text, after it, and above and below
FOOTNOTE_SIZE = 12.0
FOOTNOTE_SHARE = 0.25  # the most of a body's height that they take


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def area(self) -> float:
        return self.width * self.height

    def centred(self, width: float, height: float) -> "Frame":
        return Frame(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)

    def above(self, other: "Frame | None") -> "Frame":
        return self._replace(height=min(self.height, other.y - self.y)) if other else self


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
    box: str = ""
    """Of a task, in place of its bullet."""
    anchor: str | None = None
    inset: "Inset | None" = None
    """What is shown in its place, in shapes of its own. `spans` then say the same in words."""

    @property
    def in_notes(self) -> Spans:
        return (Span(f"{self.box} "), *self.spans) if self.box else self.spans

    @property
    def space(self) -> float:
        """Above it, in type sizes."""
        return SPACE_BEFORE * (2 if self.opens else 1)


class Boxed(NamedTuple):
    """A callout, or as much of it as one slide holds."""

    kind: CalloutKind
    lines: tuple[SlideParagraph, ...]

    def as_line(self) -> SlideParagraph:
        anchor = next((line.anchor for line in self.lines if line.anchor), None)
        return SlideParagraph(_one_text([line.in_notes for line in self.lines]), "inset", anchor=anchor, inset=self)


class Typeset(NamedTuple):
    """A displayed equation."""

    equation: Equation
    formula: "Formula"

    @property
    def height(self) -> float:
        """In ems, with some air: PowerPoint sets it in another font."""
        return max(self.formula.ascent + self.formula.descent, 1) * 1.15

    def margin(self, size: float) -> float:
        """At each side, for its number."""
        return size * 2.5 if self.equation.number else 0

    def as_line(self) -> SlideParagraph:
        number = (Span(f" ({self.equation.number})"),) if self.equation.number else ()
        return SlideParagraph((Span(self.equation.latex, math=True), *number), "equation", inset=self)


class Drawn(NamedTuple):
    """A diagram, or the part of a panel that one slide holds."""

    drawing: Drawing
    name: str
    caption: Caption = Caption()

    def as_line(self) -> SlideParagraph:
        texts = [passage.spans for part in self.drawing.parts if isinstance(part, Box) for passage in part.text]
        return SlideParagraph(_one_text([*texts, self.caption.full]), "inset", anchor=self.caption.anchor, inset=self)


Inset = Boxed | Typeset | Drawn


class Grid(NamedTuple):
    """The part of a table that one slide holds."""

    table: Table
    band: Band
    size: float
    heights: tuple[float, ...]

    @property
    def caption(self) -> Caption:
        return self.table.caption


Visual = Figure | Chart | Grid | Drawn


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
    anchors: list[str] = field(default_factory=list)
    """Of its title, and of what its notes hold."""

    @property
    def all_anchors(self) -> list[str]:
        shown = [*(line.anchor for line in self.lines), self.visual.caption.anchor if self.visual else None]
        return [*self.anchors, *filter(None, shown)]

    @property
    def texts(self) -> list[Spans]:
        """All that it shows and that may bear a mark."""
        texts = [self.title, *(line.spans for line in self.lines)]
        if self.visual:
            texts.append(self.visual.caption.spans)
        if isinstance(self.visual, Grid | Chart):
            table = self.visual.table if isinstance(self.visual, Grid) else self.visual.data
            texts += [cell.spans for row in table.all_rows for cell in row]
        return texts

    @property
    def has_exhibit(self) -> bool:
        return bool(self.visual) or any(isinstance(line.inset, Drawn) for line in self.lines)


def _one_text(texts: list[Spans]) -> Spans:
    return tuple(span for spans in texts if spans for span in (Span("\n"), *spans))[1:]
