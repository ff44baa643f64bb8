"""The pages of a report: cover, contents, and the text under running heads."""

from collections.abc import Sequence
from dataclasses import replace

from docgen.renderers.book import Book
from docgen.renderers.book.floats import THIN_LAST_PAGE
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.pdf import flow, title
from docgen.renderers.pdf.column import HEAD_ROOM, Column
from docgen.renderers.pdf.contents import fitted_contents
from docgen.renderers.pdf.marks import Sheet, Strip, Stroke, keep_together, stack_height
from docgen.renderers.pdf.notes import Footnotes
from docgen.renderers.pdf.paging import ABOVE_NOTES, Page, paginate
from docgen.renderers.pdf.running_lines import running_lines
from docgen.text.inline import Spans

_TIGHTER = [0.95, 0.9]  # of the type size
_LOOSER = [1.08, 1.04]
_MOST_SAVED = 1.5  # a text more times as long as was asked for is not worth setting again
_SHORT_CONTENTS = 0.6  # of a page
_SHORT_SOURCES = 0.3
_STRAY_LINES = 0.08
_LAST_STRIPS = 4


def lay_out(book: Book, job: RenderJob, typesetter: Typesetter) -> list[Sheet]:
    """A paper of a few pages is set a little smaller or larger, to keep to its pages and end on no stray one."""
    page = job.theme.page
    margins = 2 * (page.inset + HEAD_ROOM)
    column = Column(
        book, job, typesetter, job.theme.font_size,
        width=page.width - 2 * page.inset, height=page.height - margins, landscape_width=page.height - 2 * page.inset,
    )  # fmt: skip
    layout = _Layout(column)
    count, tighter = len(layout.pages), None
    if book.pages and not book.has_cover and book.pages < count <= book.pages * _MOST_SAVED + 1:
        tighter = _tightened(column, book.pages, _TIGHTER)
    if tighter or book.has_cover or count < 2:
        return (tighter or layout).sheets()
    if count == book.pages and not layout.has_stray_end:
        return _filling_its_pages(layout).sheets()
    if book.genre.is_sent and count == 2 and layout.last_page_used < 2 * THIN_LAST_PAGE:
        tighter = _tightened(column, 1, _TIGHTER)  # one sheet is worth more to a letter or an invoice
    elif layout.has_stray_end or layout.last_page_used < THIN_LAST_PAGE:
        tighter = _tightened(column, count - 1, _TIGHTER[:1])
    return (tighter or layout).sheets()


def _filling_its_pages(layout: "_Layout") -> "_Layout":
    """A little larger, if the last of the pages asked for is less than half full."""
    for share in _LOOSER if layout.last_page_used < 0.5 and not layout.column.book.genre.is_sent else ():
        looser = _Layout(replace(layout.column, size=layout.column.size * share))
        if len(looser.pages) == len(layout.pages):
            return looser
    return layout


def _tightened(column: Column, pages: int, shares: Sequence[float]) -> "_Layout | None":
    tries = (_Layout(replace(column, size=column.size * share)) for share in shares)
    return next((attempt for attempt in tries if len(attempt.pages) <= pages), None)


class _Layout:
    def __init__(self, column: Column) -> None:
        self.column, book = column, column.book
        self.contents, self.footnotes = fitted_contents(column), Footnotes(column)
        head = [] if book.has_cover or book.has_letterhead else title.title_head(column)
        text = flow.strips_of(column, book.blocks)
        if next((strip.landscape for strip in text if not strip.heading), False):
            keep_together([*head, text[0]])  # or the title would have an upright page to itself
        self.text = [*head, *text, *self.footnotes.unmarked(text)]
        self.sources = flow.references(column)
        if self.contents.strips:
            is_long = stack_height(self.contents.strips) > column.height * _SHORT_CONTENTS
            self.text[0].opens_page, self.text[0].space_before = is_long, column.size * 3.5
        self.deeper = 0.0
        self.pages = self._all_pages()
        self.has_stray_end = self._ends_in_a_stray(self.pages)
        if self.has_stray_end:
            self._avoid_stray_end()

    @property
    def last_page_used(self) -> float:
        return 1 - self.pages[-1].free / self.column.height

    def sheets(self) -> list[Sheet]:
        column, book = self.column, self.column.book
        numbered = list(enumerate(self.pages, 2 if book.has_cover else 1))
        self.contents.add_numbers({s.anchor: number for number, page in numbered for s in page.strips if s.anchor})
        top_level = min((heading.level for heading in book.contents), default=1)
        sheets = [title.cover(column)] if book.has_cover else []
        chapter: Spans = ()
        for number, page in numbered:
            sheets.append(self._sheet(page))
            opened = [s.heading.spans for s in page.strips if s.heading and s.heading.level == top_level]
            starts_chapter = bool(opened) and (first := page.strips[0].heading) and first.level == top_level
            if number > 1:
                sheets[-1].marks += running_lines(sheets[-1], column, opened[0] if starts_chapter else chapter, number)
            chapter = opened[-1] if opened else chapter
        return sheets or [self._sheet(Page(False, 0))]

    def _paginate(self, strips: Sequence[Strip], deeper: float = 0) -> list[Page]:
        upright, page = self.column.height + deeper, self.column.theme.page
        landscape = upright - page.height + page.width
        return paginate(strips, lambda _, turned: landscape if turned else upright, self.footnotes.called_by)

    def _all_pages(self, deeper: float = 0) -> list[Page]:
        return self._paginate([*self.contents.strips, *self.text, *self.sources], deeper)

    def _ends_in_a_stray(self, pages: Sequence[Page]) -> bool:
        """Whether the last page holds only a line or three, or a short list of sources."""
        if len(pages) < 2 or not (last := pages[-1].strips):
            return False
        return stack_height(last) < self.column.height * (
            _SHORT_SOURCES if len(last) <= len(self.sources) else _STRAY_LINES
        )

    def _avoid_stray_end(self) -> None:
        """By a line more on each page, or else by sending more of the text to the last."""
        pages = self._all_pages(HEAD_ROOM * 1.6)
        if len(pages) < len(self.pages):
            self.pages, self.deeper, self.has_stray_end = pages, HEAD_ROOM * 1.6, False
        elif stack_height(self.sources) < self.column.height * _SHORT_SOURCES and not self.pages[-2].landscape:
            keep_together([*self.text[-_LAST_STRIPS:], *self.sources])
            pages = self._all_pages()
            # Not at the price of a page that a large exhibit leaves half empty.
            if len(pages) == len(self.pages) and pages[-2].free < self.column.height * 0.4:
                self.pages = pages

    def _sheet(self, page: Page) -> Sheet:
        paper, column = self.column.theme.page, self.column
        sheet = Sheet(paper.height, paper.width) if page.landscape else Sheet(paper.width, paper.height)
        sheet.marks += title.ground(sheet, column.theme.colors.paper)
        top = paper.inset + HEAD_ROOM
        sheet.place(page.strips, paper.inset, top)
        sheet.used = (stack_height(page.strips) + stack_height(page.notes)) / (sheet.height - 2 * top)
        if page.notes:
            y = sheet.height - top + self.deeper - stack_height(page.notes) if page.strips else top + ABOVE_NOTES
            left = sheet.width - paper.inset - column.width if column.book.rtl else paper.inset
            start = left + column.width * 0.75 * column.book.rtl
            rule = Stroke([(start, y - 5), (start + column.width / 4, y - 5)], column.theme.colors.muted, 0.4)
            sheet.marks.append(rule)
            sheet.place(page.notes, left, y)
        return sheet
