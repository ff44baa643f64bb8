"""The parts that a genre gives a place of their own, recognised once for all formats."""

from dataclasses import replace

from docgen.renderers.book import Book, Section
from docgen.renderers.book.blocks import Caption, Figure
from docgen.renderers.book.letter import address_invoice, arrange_letter
from docgen.renderers.book.particulars import holds_date, holds_name, opening_fields, values_of
from docgen.renderers.book.totals import with_totals
from docgen.text.inline import plain

_COVER = "cover"


def arrange(book: Book) -> None:
    if book.genre.has_letterhead:
        arrange_letter(book)
    else:
        book.byline = _byline(book)
    if book.genre.may_be_posted:
        address_invoice(book)
    if book.genre.has_totals:
        book.sections = with_totals(book.sections, book.calculation, book.language)
    if book.genre.picture_pages or book.genre.has_slides:
        _mark_cover(book)


def _byline(book: Book) -> str:
    opening = opening_fields(book.blocks)
    shown = values_of(group for fields in opening for group in fields.groups) if opening and not book.has_cover else []
    is_title = book.shows_title and book.author == book.title  # as in a CV
    author = "" if is_title or holds_name(shown, book.author) else book.author
    date = "" if holds_date(shown, book.date, book.language) else book.date
    return " · ".join(filter(None, (author, date)))


def _mark_cover(book: Book) -> None:
    """A cover has no place for a caption, which therefore joins the subtitle."""
    for index, section in enumerate(book.sections):
        match section:
            case Section(id=id, blocks=(Figure() as figure, *rest)) if id == _COVER:
                cover = replace(figure, caption=Caption(), is_cover=True)
                book.sections[index] = replace(section, blocks=(cover, *rest))
                if (caption := plain(figure.caption.spans)) not in ("", book.title, book.subtitle):
                    book.subtitle = " · ".join(filter(None, (book.subtitle, caption)))
                return
