"""The title: on a cover, or at the head of the first page."""

from dataclasses import replace

from docgen.renderers.layout.covers import TITLE_SIZE, page_cover, subtitle_size
from docgen.renderers.layout.drawing import Box, Drawing, Frame
from docgen.renderers.pdf.column import Align, Column
from docgen.renderers.pdf.drawings import marks_of, shape_marks
from docgen.renderers.pdf.marks import Mark, PictureMark, Sheet, Strip, Stroke, Tag, box, stack_height
from docgen.renderers.themes import ink_on, mix
from docgen.renderers.themes.colors import WHITE
from docgen.renderers.themes.logos import plate_for
from docgen.text.inline import literal

_ON_A_PLATE = 0.8  # of a logo's size


def ground(sheet: Sheet, color: str) -> list[Mark]:
    """It runs over the edges, where a viewer would leave a white hair."""
    return [] if color == WHITE else [box(-2, -2, sheet.width + 4, sheet.height + 4, color)]


def logo_marks(logo: PictureMark, under: str) -> list[Mark]:
    """On a plate it is smaller, so that the plate keeps to its room."""
    if not (color := plate_for(logo.picture, under)):
        return [logo]
    width, height = logo.width * _ON_A_PLATE, logo.height * _ON_A_PLATE
    inner = Frame(logo.x + (logo.width - width) / 2, logo.y + (logo.height - height) / 2, width, height)
    plate = Box(frame=Frame(logo.x, logo.y, logo.width, logo.height), form="rounded", fill=color)
    return [*shape_marks(plate), PictureMark(*inner, logo.picture)]


def title_block(column: Column, size: float, room: float, colors: tuple[str, str], align: Align) -> list[Strip]:
    """Title and subtitle, as large as `room` allows."""
    book = column.book
    while True:
        type = column.display(size)._replace(bold=column.theme.bold_titles is not False)
        leading = 1.12 if column.theme.has_cover_art else 1.22
        strips = column.text(
            literal(book.title), type, colors[0], Tag("Title"), leading=leading, align=align, balanced=True
        )
        if book.subtitle:
            type = column.body._replace(size=subtitle_size(size))
            strips += column.text(
                literal(book.subtitle), type, colors[1], Tag("P"), before=size * 0.5, align=align, balanced=True
            )
        if stack_height(strips) <= room or size < 8:
            return strips
        size *= 0.9


def cover(column: Column) -> Sheet:
    return _cover_with_art(column) if column.theme.has_cover_art else _cover_in_halves(column)


def _cover_with_art(column: Column) -> Sheet:
    book, page = column.book, column.theme.page
    design, sheet = page_cover(column.theme, rtl=book.rtl), Sheet(page.width, page.height)
    sheet.marks += [*ground(sheet, design.ground), *marks_of(Drawing(page.width, page.height, design.art), column)]
    if book.logo:
        sheet.marks += logo_marks(
            PictureMark(*design.logo_frame(book.logo, rtl=book.rtl), book.logo), design.under_logo
        )
    inks, room, column = design.inks(column.theme), design.text, replace(column, width=design.text.width)
    type = column.body._replace(size=column.size * 1.15)
    byline = (
        column.text(literal(book.byline), type, inks.muted, Tag("P"), before=type.size * 2.4, align=design.align)
        if book.byline
        else []
    )
    size, height = page.width * TITLE_SIZE, max(room.height - stack_height(byline) - type.size * 2.4, room.height / 2)
    text = [*title_block(column, size, height, (inks.heading, inks.text), design.align), *byline]
    sheet.place(text, room.x, room.y + (room.height - stack_height(text)) / 2)
    return sheet


def _cover_in_halves(column: Column) -> Sheet:
    book, page, colors = column.book, column.theme.page, column.theme.colors
    sheet = Sheet(page.width, page.height)
    sheet.marks += ground(sheet, colors.paper)
    base = page.height * 0.58
    inks = (colors.heading, colors.muted)
    if column.theme.cover_style == "block":
        inks = (ink_on(colors.banner), mix(ink_on(colors.banner), colors.banner, 0.22))
        sheet.marks += [
            box(0, 0, page.width, base, colors.banner),
            box(0, base, page.width, 7, colors.brand),
        ]
    else:
        sheet.marks.append(Stroke([(page.inset, base), (page.width - page.inset, base)], colors.heading, 0.75))
    title = title_block(column, page.width / 18, base * 0.65, inks, "start")
    sheet.place(title, page.inset, base - 38 - stack_height(title))
    type = column.body._replace(size=column.size * 1.15)
    for index, text in enumerate(filter(None, (book.author, book.date))):
        line = column.text(literal(text), type, colors.muted if index else colors.text, Tag("P"))
        sheet.place(line, page.inset, sheet.placed[-1][0] + type.size * 1.6 if index else base + 36)
    if book.logo:
        width, height = book.logo.fit(150, 56)
        x = page.width - page.inset - width if book.rtl else page.inset
        sheet.marks += logo_marks(
            PictureMark(x, page.height - page.inset - height, width, height, book.logo), colors.paper
        )
    return sheet


def title_head(column: Column) -> list[Strip]:
    book, colors, size = column.book, column.theme.colors, column.size
    strips: list[Strip] = []
    if book.logo:
        width, height = book.logo.fit(120, 36)
        logo = PictureMark(column.width - width if book.rtl else 0, 0, width, height, book.logo)
        strips.append(Strip(height + size, logo_marks(logo, colors.paper)))
    if book.shows_title:
        strips += title_block(column, size * 2.5, column.height / 4, (colors.heading, colors.muted), "start")
    elif book.subtitle:
        strips += column.text(literal(book.subtitle), column.body, colors.muted, Tag("P"))
    if book.byline:
        strips += column.text(literal(book.byline), column.small, colors.muted, Tag("P"), before=size * 0.4)
    rule = Stroke([(0, 0), (column.width, 0)], colors.accent, 2.25 if column.theme.filled else 0.75)
    return [*strips, Strip(size * 0.5, [rule], space_before=size * 0.9)] if book.shows_title else strips
