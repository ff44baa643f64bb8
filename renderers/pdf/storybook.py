"""The pages of a picture book: a cover, then one large picture with its text per page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Figure, Paragraph
from docgen.renderers.book.lines import halves, lines_of
from docgen.renderers.book.picture_pages import (
    SMALLEST_PICTURE,
    SMALLEST_TYPE,
    PicturePage,
    cover_figure,
    cover_picture,
    held_to_one_page,
    plan_picture_pages,
)
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.sky import with_more_sky
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.pdf import exhibits, flow
from docgen.renderers.pdf.column import Column
from docgen.renderers.pdf.marks import Furniture, PictureMark, Sheet, Shifted, Strip, Tag, box, stack_height, stacked
from docgen.renderers.pdf.notes import endnotes
from docgen.renderers.pdf.paging import paginate
from docgen.renderers.pdf.title import logo_marks, title_block
from docgen.renderers.themes import Theme, ink_on, mix
from docgen.text.inline import literal

_GAP = 22  # points between a picture and its text
_LEADING, _BETWEEN_SPEAKERS, _BETWEEN_PARAGRAPHS = 1.3, 0.45, 1.0  # ems
_COMFORTABLE_TYPE = 15.0
_SMALLER_PICTURES = (0.92, 0.84, 0.75, 0.65, SMALLEST_PICTURE)


def lay_out(book: Book, job: RenderJob, typesetter: Typesetter) -> list[Sheet]:
    theme, page = job.theme, job.theme.page
    column = Column(
        book, job, typesetter, theme.font_size, width=page.width - 2 * page.inset, height=page.height - 2 * page.inset
    )
    picture_pages = plan_picture_pages(book)
    # One size throughout. Where no page count binds us, a further page is better than small type.
    smallest = SMALLEST_TYPE if book.pages else _COMFORTABLE_TYPE
    single_pages = held_to_one_page(picture_pages, book)
    while column.size > smallest and any(
        len(_sheets(column, picture_page, picture_page is picture_pages[-1])) > 1 for picture_page in single_pages
    ):
        column = replace(column, size=column.size - 1)
    sheets = [
        sheet
        for picture_page in picture_pages
        for sheet in _fitted_sheets(column, picture_page, picture_page is picture_pages[-1])
    ]
    for number, sheet in enumerate(sheets, 2):
        page_number = column.text(
            literal(str(number)), column.body._replace(size=10), theme.colors.muted, None, align="center"
        )
        footer = Furniture(stacked(page_number).marks, "Footer")
        sheet.marks.append(Shifted(page.inset, page.height - page.inset * 0.7, [footer]))
    return [_cover(column), *sheets]


def _blank(theme: Theme, color: str) -> Sheet:
    return Sheet(theme.page.width, theme.page.height, [box(0, 0, theme.page.width, theme.page.height, color)])


def _framed(picture: Picture, theme: Theme, share: float = 1) -> PictureMark:
    """A picture of the frame's shape runs to the page's edges; any other keeps a margin."""
    page = theme.page
    height = page.width / page.picture_ratio * share
    has_its_shape = -0.03 < picture.width / picture.height / page.picture_ratio - 1 < 0.14
    if share == 1 and has_its_shape and picture.width >= page.width:
        return PictureMark(0, 0, page.width, page.width * picture.height / picture.width, picture)
    width, fitted = picture.fit(page.width - 2 * page.inset, height - page.inset)
    return PictureMark((page.width - width) / 2, page.inset, width, fitted, picture)


def _fitted_sheets(column: Column, picture_page: PicturePage, is_last: bool) -> list[Sheet]:
    """The picture gives way, if that keeps its text on its page."""
    usual = _sheets(column, picture_page, is_last)
    if len(usual) == 1 or not picture_page.figure:
        return usual
    tries = (_sheets(column, picture_page, is_last, share) for share in _SMALLER_PICTURES)
    return next((sheets for sheets in tries if len(sheets) == 1), usual)


def _sheets(column: Column, picture_page: PicturePage, is_last: bool, share: float = 1) -> list[Sheet]:
    theme, page = column.theme, column.theme.page
    art = Sheet(page.width, page.height)
    top = _place_figure(art, column, picture_page.figure, share) if picture_page.figure else page.inset
    bottom = page.height - page.inset * 0.85
    strips = _text(column, picture_page.blocks)
    if is_last:
        strips += endnotes(column) + flow.references(column)
    pages = [filled.strips for filled in paginate(strips, lambda index, _: bottom - (page.inset if index else top))]
    if not pages or stack_height(pages[0]) > bottom - top:
        pages.insert(0, [])
    # What a single page holds floats a little above its middle; text that runs on starts at the top.
    slack = max(bottom - top - stack_height(pages[0]), 0) * 0.38 if len(pages) == 1 else 0
    sheets = [_blank(theme, theme.colors.paper) for _ in pages]
    sheets[0].marks.append(Shifted(0, 0 if strips else slack, art.marks))
    for index, (sheet, page_strips) in enumerate(zip(sheets, pages, strict=True)):
        sheet.place(page_strips, page.inset, page.inset if index else top + slack)
    return sheets


def _text(column: Column, blocks: Sequence[Block]) -> list[Strip]:
    """Each speaker's lines are evenly long and stand a little apart, or a wrapped line would look like a new one."""
    if not all(isinstance(block, Paragraph) and not block.error for block in blocks):
        return flow.strips_of(column, blocks)
    strips: list[Strip] = []
    for paragraph in (block for block in blocks if isinstance(block, Paragraph)):
        tag, color = column.tag("P"), column.theme.colors.text
        set_text = partial(column.text, type=column.body, color=color, tag=tag, leading=_LEADING, balanced=True)
        for index, line in enumerate(lines_of(paragraph.spans)):
            gap = column.size * (_BETWEEN_SPEAKERS if index else _BETWEEN_PARAGRAPHS)
            rows = set_text(line)
            if len(rows) == 2 and len(by_sentence := [row for half in halves(line) for row in set_text(half)]) == 2:
                rows = by_sentence
            rows[0].space_before = gap
            strips += rows
    return strips


def _place_figure(sheet: Sheet, column: Column, figure: Figure, share: float) -> float:
    """Returns where the text may start."""
    page, column = column.theme.page, column.within("Div")
    caption = column.caption(figure.caption, "center")
    if figure.picture:
        mark = _framed(figure.picture, column.theme, share)
        sheet.marks.append(mark.as_graphic(exhibits.figure_tag(column, figure)))
        y = mark.y + mark.height
    else:
        placeholder = exhibits.placeholder(column, figure, page.width / page.picture_ratio * share - page.inset)
        sheet.place([placeholder], page.inset, page.inset)
        y = page.inset + placeholder.height
    sheet.place(caption, page.inset, y + 8)
    return y + stack_height(caption) + _GAP


def _cover(column: Column) -> Sheet:
    book, theme, page = column.book, column.theme, column.theme.page
    ground = theme.colors.banner
    sheet = _blank(theme, theme.colors.banner)
    foot = page.height * 0.13
    top = page.height - foot
    if picture := cover_picture(book):
        mark = _framed(picture, theme)
        runs_off_the_foot = mark.x == 0 and not (book.logo or book.byline)
        top = (page.height if runs_off_the_foot else top) - mark.height
        mark, figure = mark._replace(y=top), cover_figure(book)
        if mark.x == 0 and (sky := with_more_sky(picture, page.width / (top + mark.height))):
            mark, ground = PictureMark(0, 0, page.width, top + mark.height, sky.picture), sky.color
            sheet = _blank(theme, ground)
        paper = box(
            mark.x + 1, mark.y + 1, mark.width - 2, mark.height - 2, theme.colors.paper
        )  # shows where it is clear
        sheet.marks += [paper, mark.as_graphic(exhibits.figure_tag(column, figure)) if figure else mark]
    ink = mix(ink_on(ground), theme.colors.paper, 0.1)
    title = title_block(column, page.width / 10, top * 0.66, (ink, ink), "center")
    sheet.place(title, page.inset, (top - stack_height(title)) * 0.6)
    if book.logo:
        width, height = book.logo.fit(90, foot * 0.3)
        x, y = (page.width - width) / 2, page.height - foot * 0.46
        sheet.marks += logo_marks(PictureMark(x, y, width, height, book.logo), ground)
    if book.byline:
        byline = column.text(literal(book.byline), column.body._replace(size=15), ink, Tag("P"), align="center")
        sheet.place(byline, page.inset, page.height - foot * (0.85 if book.logo else 0.62))
    return sheet
