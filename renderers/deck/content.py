"""What a slide is to show, before it has a layout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, assert_never

from docgen.document import CalloutKind
from docgen.renderers.book.blocks import (
    Cards,
    Chart,
    Diagram,
    Equation,
    Fields,
    Figure,
    KeyFigures,
    Panel,
    Questions,
    Specimen,
    Steps,
    Table,
)
from docgen.renderers.layout.columns import Demand
from docgen.text.inline import Span, Spans, joined

if TYPE_CHECKING:
    from docgen.renderers.layout.formula import Formula

ParagraphKind = Literal["plain", "bullet", "heading", "code", "quote", "attribution", "error", "equation", "callout"]


class SlideParagraph(NamedTuple):
    spans: Spans
    kind: ParagraphKind = "plain"
    depth: int = 0
    number: int | None = None
    marker: str = ""
    opens: bool = False
    """It starts a list, quotation or other block of a kind that differs from the one above, so it stands clear."""
    anchor: str | None = None
    inset: "Boxed | Typeset | None" = None
    """What is shown in its place, in shapes of its own. `spans` then say the same in words."""

    @property
    def is_task(self) -> bool:
        return self.marker in ("☐", "☑")

    @property
    def in_notes(self) -> Spans:
        return (Span(f"{self.marker} "), *self.spans) if self.is_task else self.spans


class Boxed(NamedTuple):
    """A callout, or as much of it as one slide holds."""

    kind: CalloutKind
    paragraphs: tuple[SlideParagraph, ...]

    def as_paragraph(self) -> SlideParagraph:
        anchor = next((one.anchor for one in self.paragraphs if one.anchor), None)
        spans = tuple(span for one in self.paragraphs for span in (Span("\n"), *one.in_notes))[1:]
        return SlideParagraph(spans, "callout", anchor=anchor, inset=self)


class Typeset(NamedTuple):
    """A displayed equation."""

    equation: Equation
    formula: "Formula"

    def as_paragraph(self) -> SlideParagraph:
        number = (Span(f" ({self.equation.number})"),) if self.equation.number else ()
        spans = (Span(self.equation.latex, math=True), *number)
        return SlideParagraph(spans, "equation", anchor=self.equation.anchor, inset=self)


@dataclass(frozen=True)
class Prose:
    paragraphs: tuple[SlideParagraph, ...]
    size: float | None = None
    """Set for each page of a long text, so that all look alike."""

    def followed_by(self, block: Sequence[SlideParagraph]) -> "Prose":
        return Prose((*self.paragraphs, *following(self.paragraphs[-1:], block)))


def following(before: Sequence[SlideParagraph], block: Sequence[SlideParagraph]) -> Sequence[SlideParagraph]:
    """A list stays close to the sentence or heading that leads into it, and an equation to its sentence."""
    if not (before and block):
        return block
    last, first = before[-1], block[0]
    leads_in = last.kind == "heading" or (last.kind, first.kind) == ("plain", "bullet")
    goes_on = last.kind == first.kind != "callout" and last.number is None and first.number is None
    is_close = leads_in or goes_on or {last.kind, first.kind} <= {"plain", "equation"}
    return [first._replace(opens=not is_close), *block[1:]]


@dataclass(frozen=True)
class Grid:
    """A table, or the part of one that a slide holds."""

    table: Table
    demand: Demand
    numeric: tuple[bool, ...]
    is_part: bool = False


Exhibit = Grid | Chart | Figure | Diagram | Panel
Piece = Prose | Exhibit


@dataclass(frozen=True, kw_only=True, eq=False)
class Draft:
    title: Spans
    pieces: tuple[Piece, ...] = ()
    takeaways: tuple[Spans, ...] = ()
    notes: tuple[Spans, ...] = ()
    anchors: tuple[str, ...] = ()
    """Of its title, and of what its notes hold."""
    role: Literal["cover", "agenda", "section", "closing"] | None = None
    topic: int = 0
    """Drafts with the same number stood under one heading."""
    continues: bool = False
    is_tight: bool = False
    """Whether its type may be as small as a slide allows."""
    parts: tuple["Draft", ...] = ()
    """What it was joined from."""

    @property
    def paragraphs(self) -> list[SlideParagraph]:
        return [one for piece in self.pieces if isinstance(piece, Prose) for one in piece.paragraphs]

    @property
    def exhibits(self) -> list[Exhibit]:
        return [piece for piece in self.pieces if not isinstance(piece, Prose)]

    @cached_property
    def texts(self) -> list[Spans]:
        """All that it shows under its title."""
        return [*(spans for piece in self.pieces for spans in _texts_of(piece) if spans), *self.takeaways]

    @property
    def all_anchors(self) -> list[str]:
        captioned = (one.table if isinstance(one, Grid) else one for one in self.exhibits)
        anchors = [one.caption.anchor for one in captioned if not isinstance(one, Panel)]
        return [*self.anchors, *filter(None, [*anchors, *(one.anchor for one in self.paragraphs)])]

    def spread_over(self, pieces: Sequence[Piece]) -> list["Draft"]:
        """One for each piece. The first keeps what was said of the whole."""
        first, *others = pieces
        further = replace(self, takeaways=(), notes=(), anchors=(), continues=True, parts=())
        return [replace(self, pieces=(first,), parts=()), *(replace(further, pieces=(piece,)) for piece in others)]

    def joined(self, other: "Draft") -> "Draft":
        pieces = [*self.pieces, *other.pieces]
        match self.pieces, other.pieces:
            case [*before, Prose() as last], [Prose() as first, *after]:
                pieces = [*before, last.followed_by(first.paragraphs), *after]
        return replace(
            self,
            pieces=tuple(pieces),
            takeaways=self.takeaways + other.takeaways,
            notes=self.notes + other.notes,
            anchors=self.anchors + other.anchors,
            parts=(self, other),
        )


def _texts_of(piece: Piece) -> Iterator[Spans]:
    match piece:
        case Prose():
            yield from (one.in_notes for one in piece.paragraphs)
        case Grid():
            yield piece.table.caption.spans
            for row in piece.table.all_rows:
                yield tuple(span for cell in row for span in (Span(" | "), *cell.spans))[1:]
        case Chart() | Figure() | Diagram():
            yield piece.caption.spans
        case KeyFigures():
            yield from (_entry(item.label, item.value, item.change) for item in piece.items)
            yield piece.sources
        case Cards():
            yield from (_entry(item.title, item.text) for item in piece.items)
        case Steps():
            yield from (_entry(item.label if piece.is_timeline else (), item.title, item.text) for item in piece.items)
        case Fields():
            for group in piece.groups:
                yield from (group.title, *(_entry(item.label, item.value) for item in group.items))
        case Questions():
            for one in piece.items:
                yield _entry(one.text, *([one.answer, one.reason] if one.answer else (c.lettered for c in one.choices)))
        case Specimen():
            yield from (_entry(field.label, field.value) for field in piece.header)
            yield from (*piece.paragraphs, *(_entry(note.title, note.text) for note in piece.annotations))
        case _:
            assert_never(piece)


def _entry(*parts: Spans) -> Spans:
    name, *rest = [part for part in parts if part] or [()]
    return joined([name, joined(rest, " – ")], ": ")
