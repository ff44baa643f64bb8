"""The marks of one sheet as its content stream, each either tagged or declared an artifact."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from docgen.files.pictures import Picture
from docgen.renderers.layout.fonts import Face
from docgen.renderers.layout.typesetting import Piece
from docgen.renderers.pdf import operators
from docgen.renderers.pdf.embedding import EmbeddedFont
from docgen.renderers.pdf.marks import (
    OVERLAP,
    Area,
    Furniture,
    Graphic,
    LinkMark,
    Mark,
    PathMark,
    PictureMark,
    Shifted,
    Stroke,
    Tag,
    TextMark,
    box,
)
from docgen.renderers.pdf.operators import rgb
from docgen.renderers.pdf.structure import Structure
from docgen.renderers.themes import Colors, ink_on
from docgen.text.inline import Span, one_line

_ARTIFACT = "/Artifact BMC"


class Link(NamedTuple):
    """To an anchor in the document, or else to an address."""

    tag: Tag
    bounds: tuple[float, float, float, float]
    description: str
    anchor: str | None
    address: str | None = None


@dataclass(kw_only=True)
class PagePainter:
    """Unlike in marks, y runs upwards here."""

    index: int
    page: str
    """The reference to its page object."""
    colors: Colors
    structure: Structure
    font_of: Callable[[Face], EmbeddedFont]
    name_of: Callable[[Picture], str]
    is_slide: bool
    """There text may lie on any ground, so links and code keep its colour. A footnote is in sight of its mark."""

    def __post_init__(self) -> None:
        self.links: list[Link] = []
        self._operators: list[str] = []
        self._owner: Tag | str | None = None
        """The tag of the content that is being written, or the operator that opened an artifact."""
        self._is_sealed = False
        """Inside a graphic or furniture, all content has the one owner."""
        self._last_link: tuple[tuple[object, ...], Tag] | None = None

    def paint(self, marks: Sequence[Mark], height: float) -> bytes:
        self._draw(marks, 0, height)
        return "\n".join([*self._operators, "EMC" if self._owner else ""]).encode("ascii")

    def _write(self, operator: str, owner: Tag | str = _ARTIFACT) -> None:
        if owner != self._owner and not self._is_sealed:
            opening = owner if isinstance(owner, str) else self.structure.open_content(owner, self.index, self.page)
            self._operators.append(f"EMC {opening}" if self._owner else opening)
            self._owner = owner
        self._operators.append(operator)

    def _draw(self, marks: Sequence[Mark], left: float, top: float) -> None:
        for mark in marks:
            match mark:
                case Shifted():
                    self._draw(mark.marks, left + mark.x, top - mark.y)
                case TextMark():
                    self._text(mark, left + mark.x, top - mark.baseline)
                case Area():
                    self._write(f"{rgb(mark.color)} rg {operators.polyline(mark.points, left, top)} f")
                case Stroke():
                    line = operators.polyline(mark.points, left, top)
                    self._write(f"{rgb(mark.color)} RG {mark.width:.2f} w {line} S")
                case PathMark():
                    self._write(operators.path(mark, left, top) if mark.segments else "")
                case PictureMark():
                    self._write(operators.picture(mark, self.name_of(mark.picture), left, top))
                case LinkMark():
                    x, y = left + mark.frame.x, top - mark.frame.y
                    bounds = (x, y - mark.frame.height, x + mark.frame.width, y)
                    self.links.append(Link(mark.tag, bounds, mark.description, mark.anchor))
                case Graphic():
                    x, y = left + mark.frame.x, top - mark.frame.y
                    self.structure.add_bounds(mark.tag, (x, y - mark.frame.height, x + mark.frame.width, y))
                    self._sealed(mark.tag, mark.marks, x, y, mark.scale)
                case Furniture():
                    place = f"/Subtype/{mark.place}" if mark.place else ""
                    self._sealed(f"/Artifact<</Type/Pagination{place}>>BDC", mark.marks, left, top, 1)
                case _:
                    assert_never(mark)

    def _sealed(self, owner: Tag | str, marks: Sequence[Mark], x: float, y: float, scale: float) -> None:
        self._write(f"q {scale:.4f} 0 0 {scale:.4f} {x:.2f} {y:.2f} cm", owner)
        was_sealed, self._is_sealed = self._is_sealed, True
        self._draw(marks, 0, 0)
        self._write("Q")
        self._is_sealed = was_sealed

    def _text(self, mark: TextMark, x: float, y: float) -> None:
        tag = None if self._is_sealed else mark.tag
        if tag and not mark.line.pieces and tag.role in ("TH", "TD"):
            self.structure.element(tag)  # an empty cell still holds its place in the row
        on_paper = not self.is_slide and ink_on(mark.color) != ink_on(self.colors.paper)
        for piece in mark.line.pieces:
            span, size = piece.run.span, piece.size
            is_link = bool(span.link or span.target or (span.is_mark and not self.is_slide))
            color = self.colors.accent if on_paper and is_link else span.color or mark.color
            baseline = y + size * 0.45 if span.is_mark else y
            if span.fill:
                self._draw([box(0, -size * 0.92, piece.width + OVERLAP, size * 1.2, span.fill)], x, y)
            elif span.code and on_paper:
                self._draw([box(-1, -size * 0.95, piece.width + 2, size * 1.3, self.colors.tint)], x, y)
            owner = tag
            if tag and is_link:
                owner = self._link(tag, piece, (x, y - size * 0.3, x + piece.width, baseline + size))
            else:
                self._last_link = None
            if piece.run.formula:
                self._formula(piece, x, y, color, owner)
            else:
                self._glyphs(piece, x, baseline, color, owner, bold=mark.bold or span.bold)
            if tag and span.note and is_link:
                self.structure.note(span.note, tag)
            if span.link or (span.target and self.is_slide):
                self._draw([Stroke([(0, 0), (piece.width, 0)], color, 0.4)], x, y - size * 0.3 + 1.2)
            if span.strike:
                self._draw([Stroke([(0, 0), (piece.width, 0)], color, size * 0.06)], x, y + size * 0.28)
            x += piece.width

    def _glyphs(self, piece: Piece, x: float, y: float, color: str, tag: Tag | None, *, bold: bool) -> None:
        font, size = self.font_of(piece.run.face), piece.size
        thickened = f"2 Tr {size * 0.03:.2f} w {rgb(color)} RG" if bold and font.face.weight < 550 else "0 Tr"
        self._write(
            f"BT /{font.name} {size:.2f} Tf {rgb(color)} rg {thickened} {x:.2f} {y:.2f} Td "
            f"{operators.glyphs(font, piece)} ET",
            tag or _ARTIFACT,
        )

    def _formula(self, piece: Piece, x: float, y: float, color: str, parent: Tag | None) -> None:
        from docgen.text.latex import as_text

        formula, size = piece.run.formula, piece.size
        assert formula
        owner = Tag("Formula", parent, piece.text) if parent else _ARTIFACT
        if isinstance(owner, Tag):
            self.structure.add_bounds(
                owner, (x, y - formula.descent * size, x + piece.width, y + formula.ascent * size)
            )
        if formula.segments:
            self._write(f"{rgb(color)} rg {operators.curves(formula.segments, x, y, size)} f", owner)
        words = one_line(as_text(piece.text))
        self._write(operators.unseen_text(self.font_of(piece.run.face), words, piece, x, y), owner)

    def _link(self, parent: Tag, piece: Piece, bounds: tuple[float, float, float, float]) -> Tag:
        """A link that goes on in another font or on the next line stays one element."""
        span = piece.run.span
        anchor = _anchor_of(span)
        key = (parent, anchor, span.link)
        if not self._last_link or self._last_link[0] != key:
            self._last_link = key, Tag("Link", Tag("Reference", parent) if span.is_mark else parent)
        tag = self._last_link[1]
        self.links.append(Link(tag, bounds, span.text, anchor, span.link))
        return tag


def _anchor_of(span: Span) -> str | None:
    if span.note:
        return f"note_{span.note}"
    return f"source_{span.reference}" if span.reference else span.target
