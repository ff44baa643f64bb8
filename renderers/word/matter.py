"""What stands before and after the text: the title, the contents and the sources."""

from collections.abc import Iterator

from docx.shared import Pt

from docgen.renderers.book import CONTENTS_DEPTH, Book
from docgen.renderers.book.picture_pages import cover_alt, cover_picture
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.body import BlockWriter
from docgen.renderers.word.graphics import inline_picture
from docgen.renderers.word.markup import PARAGRAPH, W, bookmark_of, field_end, field_start
from docgen.renderers.word.place import Place
from docgen.renderers.word.spacing import on_new_page
from docgen.renderers.word.text import ParagraphWriter
from docgen.text.inline import literal

_MOST_ENTRIES_SHARING_A_PAGE = 18
_SOURCES_KEPT_TOGETHER = 6


def title(writer: ParagraphWriter, place: Place) -> Iterator[Element]:
    book = writer.book
    if book.has_letterhead:
        return
    if book.logo:
        logo = inline_picture(book.logo, book.logo.fit(150, 56), book.author or "Logo", writer.package)
        yield writer.paragraph("Figure" if book.genre.informal else "Normal", content=[logo])
    if book.shows_title:
        yield writer.paragraph("Title", literal(book.title))
    if book.subtitle:
        yield writer.paragraph("Subtitle", literal(book.subtitle))
    if book.genre.picture_pages and (picture := cover_picture(book)):
        drawing = inline_picture(picture, picture.fit(place.width, place.height * 0.5), cover_alt(book), writer.package)
        yield writer.paragraph("Figure", content=[drawing], before=24)
    if book.byline:
        yield writer.paragraph("Byline", literal(book.byline))


def is_short_contents(book: Book) -> bool:
    """Whether the text starts on the page of the contents."""
    return 0 < len(book.contents) <= _MOST_ENTRIES_SHARING_A_PAGE and not book.genre.picture_pages


def contents(writer: ParagraphWriter) -> Element:
    """Only Word knows its page numbers, and asking it for them prompts the reader. Updating the field adds them."""
    book = writer.book
    entries: list[Element] = []
    for heading in book.contents:
        link = W("hyperlink", *writer.runs(literal(heading.text), book.rtl), anchor=bookmark_of(heading.anchor))
        opening = [] if entries else field_start(rf'TOC \o "1-{CONTENTS_DEPTH}" \h \z \u')
        entries.append(writer.paragraph(f"toc {heading.level}", content=[*opening, link], rtl=book.rtl))
    entries[-1].append(field_end())
    entries[-1].pPr.spacing_after = Pt(28)
    label = on_new_page([writer.paragraph("TOC Heading", literal(book.labels.contents))])
    gallery = W("docPartObj", W("docPartGallery", val="Table of Contents"), W("docPartUnique"))
    return W("sdt", W("sdtPr", gallery), W("sdtContent", *label, *entries))


def add_sources(content: list[Element], body: BlockWriter) -> None:
    """A handful get no page to themselves: if they do not fit, the end of the text goes over with them."""
    writer, book = body.writer, body.book
    if not (entries := _source_entries(book)):
        return
    if content and content[-1].tag == PARAGRAPH:
        content[-1].pPr.keepNext_val = True
    style = "heading 1" if book.has_cover else "Sources Heading"
    content.append(body.heading(book.sources_heading, style, body.sections.place))
    for number, entry in enumerate(entries, 1):
        keep_next = number < min(len(entries), _SOURCES_KEPT_TOGETHER)
        content.append(writer.paragraph("Bibliography", literal(entry), keep_next=keep_next, rtl=book.rtl or None))


def _source_entries(book: Book) -> list[str]:
    """Footnotes name each passage. Works with titles are listed once each, and only in a long document."""
    if all(reference.work for reference in book.references):
        return list(dict.fromkeys(reference.work for reference in book.references)) if book.has_cover else []
    return [f"{reference.number}. {reference.text}" for reference in book.references]
