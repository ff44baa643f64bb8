"""A cover with artwork: shapes that are fixed to the page, behind paragraphs that stay ordinary text."""

from typing import NamedTuple

from docgen.renderers.layout.covers import TITLE_SIZE, Cover, page_cover, plate_under, subtitle_size
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part
from docgen.renderers.layout.typesetting import Type, Typesetter
from docgen.renderers.office.ooxml import Element
from docgen.renderers.themes.colors import WHITE
from docgen.renderers.word import graphics
from docgen.renderers.word.shapes import group_of
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text.inline import literal

_LEADING = 1.25  # about that of single spacing
_SPARE = 0.9  # of the width, as the reader's font may be wider than the one that is measured
_SMALLEST = 10
_FOR_ONE_LINE = (1, 0.9, 0.8, 0.72)  # of the size


class _Line(NamedTuple):
    style: str
    text: str
    type: Type
    ink: str
    before: float


def cover_with_art(writer: ParagraphWriter) -> list[Element]:
    book, theme = writer.book, writer.styles.theme
    cover, page = page_cover(theme, rtl=book.rtl), theme.page
    inks, room, size = cover.inks(theme), cover.text, page.width * TITLE_SIZE
    typesetter = Typesetter(book.language, theme.fonts.code.pdf)

    def lines(size: float) -> list[_Line]:
        body, is_bold = theme.fonts.body.pdf, theme.bold_titles is not False
        every = [
            _Line("Title", book.title, Type(theme.fonts.heading.pdf, size, bold=is_bold), inks.heading, 0.0),
            _Line("Subtitle", book.subtitle, Type(body, subtitle_size(size)), inks.text, size * 0.4),
            _Line("Byline", book.byline, Type(body, min(size * 0.4, 12)), inks.muted, size * 0.7),
        ]
        return [line for line in every if line.text]

    def count(line: _Line) -> int:
        return len(typesetter.line_ends(literal(line.text), line.type, room.width * _SPARE))

    def height(size: float) -> float:
        return sum(line.before + count(line) * line.type.size * _LEADING for line in lines(size))

    # Word cannot balance lines, so a title that nearly fits on one is made to.
    size *= next((share for share in _FOR_ONE_LINE if count(lines(size * share)[0]) == 1), 1)
    while height(size) > room.height and size > _SMALLEST:
        size *= 0.9
    near, far = room.x - page.inset, page.width - page.inset - room.x - room.width
    indent = Indent(far, near) if book.rtl else Indent(near, far)
    top = max(room.y - page.inset + (room.height - height(size)) / 2, 0)
    paragraphs = [writer.paragraph("Spacer", content=_artwork(cover, writer), rtl=False, after=top)]
    for style, text, type, ink, before in lines(size):
        align = "center" if cover.align == "center" else None
        writer.styles.adjust(
            style,
            size=type.size,
            bold=type.bold,
            color=ink,
            align=align,
            leading=1,
            before=before,
            after=0,
            border=None,
        )
        paragraphs.append(writer.paragraph(style, literal(text), indent=indent, rtl=book.rtl or None))
    return paragraphs


def _artwork(cover: Cover, writer: ParagraphWriter) -> list[Element]:
    book, page, package = writer.book, writer.styles.theme.page, writer.package
    whole = Frame(0, 0, page.width, page.height)
    parts: list[Part] = [] if cover.ground == WHITE else [Box(frame=whole, fill=cover.ground)]
    parts += cover.art
    logo = []
    if book.logo:
        frame, alt = cover.logo_frame(book.logo, rtl=book.rtl), book.author or "Logo"
        parts += plate_under(book.logo, frame, cover.under_logo)
        picture = graphics.picture_graphic(book.logo, (frame.width, frame.height), alt, package)
        logo = [graphics.behind_text(picture, frame, alt, package, layer=2)]
    art = group_of(Drawing(page.width, page.height, parts), writer)
    return [graphics.behind_text(art, whole, "", package, layer=1), *logo]
