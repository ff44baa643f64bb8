"""The pages of a report: cover, contents, and the text under running heads."""

from collections.abc import Sequence

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Heading
from docgen.renderers.layout.chart_drawing import Stroke, box
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.pdf.column import Align, Column
from docgen.renderers.pdf.marks import LinkMark, PictureMark, Sheet, Shifted, Strip, stack_height
from docgen.renderers.pdf.paging import paginate
from docgen.renderers.themes import Theme, ink_on, mix
from docgen.text.inline import literal

_HEAD_ROOM = 10  # points between the margin and the text, top and bottom
_TIGHTER = (0.95, 0.9)  # of the type size


def lay_out(book: Book, theme: Theme, typesetter: Typesetter) -> list[Sheet]:
    """A paper of a page or two is set a little smaller, if that keeps it to its pages."""
    sheets = _lay_out(book, theme, typesetter)
    if book.has_cover or not book.pages or len(sheets) <= book.pages:
        return sheets
    smaller = (theme.model_copy(update={"font_size": theme.font_size * share}) for share in _TIGHTER)
    tries = (_lay_out(book, smaller_theme, typesetter) for smaller_theme in smaller)
    return next((attempt for attempt in tries if len(attempt) <= book.pages), sheets)


def _lay_out(book: Book, theme: Theme, typesetter: Typesetter) -> list[Sheet]:
    page = theme.page
    margins = 2 * (page.inset + _HEAD_ROOM)
    column = Column(
        book, theme, typesetter, theme.font_size,
        width=page.width - 2 * page.inset, height=page.height - margins, landscape_width=page.height - 2 * page.inset,
    )  # fmt: skip

    def sheets(strips: Sequence[Strip]) -> list[Sheet]:
        result = []
        for page_strips in paginate(strips, lambda _, turned: (page.width if turned else page.height) - margins):
            sheet = Sheet(page.height, page.width) if page_strips[-1].landscape else Sheet(page.width, page.height)
            sheet.place(page_strips, page.inset, page.inset + _HEAD_ROOM)
            result.append(sheet)
        return result

    head = [] if book.has_cover else _title_head(column)
    body = sheets(head + column.strips(book.blocks) + column.references())
    found = {strip.anchor: index for index, sheet in enumerate(body) for _, strip in sheet.placed if strip.anchor}
    # Page numbers have their own column, so the contents are as long without them as with them.
    first_page = 2 + len(sheets(_contents(column, found, 0)))
    front = sheets(_contents(column, found, first_page))
    top_level = min((heading.level for heading in book.contents), default=1)
    chapter = ""
    for number, sheet in enumerate(front + body, 2 if book.has_cover else 1):
        opened = [s.heading for _, s in sheet.placed if s.heading and s.heading.level == top_level]
        starts_chapter = bool(opened) and sheet.placed[0][1].heading is not None
        if number > 1:
            _add_running_lines(sheet, column, opened[0].text if starts_chapter else chapter, number)
        chapter = opened[-1].text if opened else chapter
    return [_cover(column), *front, *body] if book.has_cover else body


def title_block(column: Column, size: float, room: float, colors: tuple[str, str], align: Align) -> list[Strip]:
    """Title and subtitle, as large as `room` allows."""
    book = column.book
    while True:
        strips = column.text(
            literal(book.title), column.display(size), colors[0], leading=1.22, align=align, balanced=True
        )
        if book.subtitle:
            type = column.body._replace(size=max(size * 0.46, 7))
            strips += column.text(
                literal(book.subtitle), type, colors[1], before=size * 0.5, align=align, balanced=True
            )
        if stack_height(strips) <= room or size < 8:
            return strips
        size *= 0.9


def _cover(column: Column) -> Sheet:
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
        line = column.text(literal(text), type, colors.muted if index else colors.text)
        sheet.place(line, page.inset, sheet.placed[-1][0] + type.size * 1.6 if index else base + 36)
    if book.logo:
        width, height = book.logo.fit(150, 56)
        x = page.width - page.inset - width if book.rtl else page.inset
        sheet.marks.append(PictureMark(x, page.height - page.inset - height, width, height, book.logo))
    return sheet


def _title_head(column: Column) -> list[Strip]:
    book, colors, size = column.book, column.theme.colors, column.size
    strips = title_block(column, size * 2.5, column.height / 4, (colors.heading, colors.muted), "start")
    if book.logo:
        width, height = book.logo.fit(120, 36)
        strips.insert(
            0, Strip(height, [PictureMark(column.width - width if book.rtl else 0, 0, width, height, book.logo)])
        )
        strips[1].space_before = size
    if book.byline:
        strips += column.text(literal(book.byline), column.small, colors.muted, before=size * 0.4)
    rule = Stroke([(0, 0), (column.width, 0)], colors.accent, 2.25 if column.theme.filled else 0.75)
    return [*strips, Strip(size * 0.5, [rule], space_before=size * 0.9)]


def _contents(column: Column, found: dict[str, int], first_page: int) -> list[Strip]:
    book, colors, size = column.book, column.theme.colors, column.size
    if not book.contents:
        return []
    strips = column.strips([Heading(literal(book.labels.contents), 1, "contents")])
    top_level = min(heading.level for heading in book.contents)
    for heading in book.contents:
        depth = max(heading.level - top_level, 0)
        indent, gutter = depth * size * 1.4, size * 3.5
        type = column.body._replace(bold=depth == 0)
        entry = column.text(
            literal(heading.text), type, colors.text, left=gutter if book.rtl else indent,
            width=column.width - indent - gutter, align="right" if book.rtl else "left",
            before=size * (0.35 if depth else 1.0),
        )  # fmt: skip
        number = literal(str(first_page + found[heading.anchor]))
        entry[-1].marks += column.text(number, type, colors.accent, align="end")[0].marks
        if depth == 0:
            y = entry[-1].height + size * 0.15
            entry[-1].marks.append(Stroke([(0, y), (column.width, y)], colors.rule, 0.4))
        for strip in entry:
            strip.marks.append(LinkMark(0, 0, column.width, strip.height, heading.anchor))
        strips += entry
    return strips


def _add_running_lines(sheet: Sheet, column: Column, chapter: str, number: int) -> None:
    inset, colors = column.theme.page.inset, column.theme.colors
    type, width = column.body._replace(size=8), sheet.width - 2 * inset
    near: Align = "right" if column.book.rtl else "left"
    far: Align = "left" if column.book.rtl else "right"
    head, foot = inset * 0.58, sheet.height - inset * 0.58 - 10
    heads = [(column.book.title, near, head), (chapter, far, head)] if column.book.genre.has_running_heads else []
    for text, side, y in (*heads, (str(number), far, foot)):
        lines = column.typesetter.lines(literal(text), type, width * 0.46)
        shown = text if len(lines) == 1 else text[: lines[0].end].rstrip() + "…"
        line = column.text(literal(shown), type, colors.muted, width=width, align=side)[0]
        sheet.marks.append(Shifted(inset, y, line.marks))
    if heads:
        sheet.marks.append(Stroke([(inset, head + 15), (inset + width, head + 15)], colors.rule, 0.4))
