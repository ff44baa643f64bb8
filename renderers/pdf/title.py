"""The title: on a cover, or at the head of the first page."""

from docgen.renderers.pdf.column import Align, Column
from docgen.renderers.pdf.marks import PictureMark, Sheet, Strip, Stroke, Tag, box, stack_height
from docgen.renderers.themes import ink_on, mix
from docgen.text.inline import literal


def title_block(column: Column, size: float, room: float, colors: tuple[str, str], align: Align) -> list[Strip]:
    """Title and subtitle, as large as `room` allows."""
    book = column.book
    while True:
        strips = column.text(
            literal(book.title), column.display(size), colors[0], Tag("Title"), leading=1.22, align=align, balanced=True
        )
        if book.subtitle:
            type = column.body._replace(size=max(size * 0.46, 7))
            strips += column.text(
                literal(book.subtitle), type, colors[1], Tag("P"), before=size * 0.5, align=align, balanced=True
            )
        if stack_height(strips) <= room or size < 8:
            return strips
        size *= 0.9


def cover(column: Column) -> Sheet:
    book, page, colors = column.book, column.theme.page, column.theme.colors
    sheet = Sheet(page.width, page.height)
    base = page.height * 0.58
    inks = (colors.heading, colors.muted)
    if column.theme.filled:
        inks = (ink_on(colors.heading), mix(ink_on(colors.heading), colors.heading, 0.22))
        sheet.marks += [
            box(0, 0, page.width, base, colors.heading),
            box(0, base, page.width, 7, colors.accent),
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
        sheet.marks.append(PictureMark(x, page.height - page.inset - height, width, height, book.logo))
    return sheet


def title_head(column: Column) -> list[Strip]:
    book, colors, size = column.book, column.theme.colors, column.size
    strips: list[Strip] = []
    if book.logo and not book.genre.has_letterhead:
        width, height = book.logo.fit(120, 36)
        logo = PictureMark(column.width - width if book.rtl else 0, 0, width, height, book.logo)
        strips.append(Strip(height + size, [logo]))
    if book.shows_title:
        strips += title_block(column, size * 2.5, column.height / 4, (colors.heading, colors.muted), "start")
    elif book.subtitle:
        strips += column.text(literal(book.subtitle), column.body, colors.muted, Tag("P"))
    if book.byline:
        strips += column.text(literal(book.byline), column.small, colors.muted, Tag("P"), before=size * 0.4)
    rule = Stroke([(0, 0), (column.width, 0)], colors.accent, 2.25 if column.theme.filled else 0.75)
    return [*strips, Strip(size * 0.5, [rule], space_before=size * 0.9)] if book.shows_title else strips
