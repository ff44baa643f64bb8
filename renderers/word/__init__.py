"""DOCX: real styles, fields and numbering, so that the file stays editable in Word."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from docx.oxml.ns import qn
from docx.shared import Pt

from docgen.files.output import File
from docgen.renderers.book import CONTENTS_DEPTH, Book
from docgen.renderers.book.blocks import Heading, Paragraph
from docgen.renderers.book.picture_pages import (
    SMALLEST_TYPE,
    PicturePage,
    cover_picture,
    held_to_one_page,
    plan_picture_pages,
)
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.office.ooxml import Element
from docgen.renderers.themes import Theme
from docgen.renderers.word.body import BlockWriter, bookmark_of
from docgen.renderers.word.markup import W
from docgen.renderers.word.package import Package
from docgen.renderers.word.styles import Styles
from docgen.renderers.word.text import ParagraphWriter, field_end, field_start
from docgen.text.inline import literal, plain

MIME_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_SOURCES_KEPT_TOGETHER = 6


def check_template(template: bytes) -> None:
    Package(template)


def write(book: Book, job: RenderJob) -> list[File]:
    theme, template = job.theme, job.templates.get("docx")
    package = Package(template)
    section = package.document.sections[-1]
    _set_page(section, theme, keep_present=template is not None)
    picture_pages = plan_picture_pages(book) if book.genre.picture_pages else []
    single_pages = held_to_one_page(picture_pages, book)
    # Calibri and fonts like it look a size smaller than the fonts that the PDF embeds.
    size = _size_that_fits_pages(single_pages, theme) if book.genre.picture_pages else theme.font_size + 0.5
    writer = ParagraphWriter(book, package, Styles(package.document, book, theme, size, template is not None))
    _add_running_lines(section, writer, template is not None)
    body = BlockWriter(writer, job, size)

    content = list(_title(writer, body))
    if book.contents:
        content.append(_contents(writer))
    for blocks in [page.all_blocks for page in picture_pages] or [book.blocks]:
        content += _on_new_page(body.elements(blocks), writer) if book.has_cover else body.elements(blocks)
    if book.references:
        content += body.elements([book.sources_heading])
        for reference in book.references:
            keep_next = reference.number < min(len(book.references), _SOURCES_KEPT_TOGETHER)
            content.append(
                writer.paragraph("Bibliography", literal(f"{reference.number}. {reference.text}"), keep_next=keep_next)
            )
    if content[-1].tag == qn("w:tbl"):
        content.append(writer.paragraph("Normal"))
    return [job.file("docx", MIME_TYPE, package.save(content, book, job))]


def _set_page(section: Any, theme: Theme, keep_present: bool) -> None:
    page = theme.page
    margins = dict.fromkeys(("left_margin", "right_margin", "top_margin", "bottom_margin"), page.inset)
    distances = dict.fromkeys(("header_distance", "footer_distance"), page.inset / 2)
    for name, points in {
        "page_width": page.width,
        "page_height": page.height,
        **margins,
        **distances,
        "gutter": 0,
    }.items():
        if not keep_present or getattr(section, name) is None:
            setattr(section, name, Pt(points))


def _size_that_fits_pages(picture_pages: Sequence[PicturePage], theme: Theme) -> float:
    """The largest type at which every page's text should fit. Word does the real layout."""
    width, height = theme.page.width - 2 * theme.page.inset, theme.page.height - 2 * theme.page.inset

    def fits(picture_page: PicturePage, size: float) -> bool:
        figure = picture_page.figure
        used = width / theme.page.picture_ratio + 1.5 * size + 34 * bool(figure.caption) if figure else 0
        for block in picture_page.blocks:
            rows = plain(block.spans).split("\n") if isinstance(block, Paragraph | Heading) else [""] * 5
            scale = 1.3 if isinstance(block, Heading) else 1
            lines = sum(math.ceil(estimated_width(row) * 0.92 * size * scale / width) or 1 for row in rows)
            used += size * scale * (lines * 1.37 + 0.7)
        return used <= height

    size = theme.font_size
    while size > SMALLEST_TYPE and not all(fits(picture_page, size) for picture_page in picture_pages):
        size -= 1
    return size


def _add_running_lines(section: Any, writer: ParagraphWriter, from_template: bool) -> None:
    def set_line(holder: Any, paragraph: Element) -> None:
        holder.is_linked_to_previous = False
        holder._element[:] = [paragraph]

    number = writer.paragraph("footer", content=[*field_start("PAGE"), W("r", W("t", "2")), field_end()])
    if section.footer.is_linked_to_previous:
        set_line(section.footer, number)
    elif not section.footer._element.xpath(
        ".//w:instrText[contains(., 'PAGE')] | .//w:fldSimple[contains(@w:instr, 'PAGE')]"
    ):
        section.footer._element.append(number)
    if not from_template:
        section.different_first_page_header_footer = True
        if writer.book.genre.has_running_heads:
            set_line(section.header, writer.paragraph("header", literal(writer.book.title)))


def _title(writer: ParagraphWriter, body: BlockWriter) -> Iterator[Element]:
    book = writer.book
    if book.logo:
        logo = writer.picture(book.logo, book.logo.fit(150, 56), book.author or "Logo")
        yield writer.paragraph("Figure" if book.genre.informal else "Normal", content=[logo])
    yield writer.paragraph("Title", literal(book.title))
    if book.subtitle:
        yield writer.paragraph("Subtitle", literal(book.subtitle))
    if book.genre.picture_pages and (picture := cover_picture(book)):
        drawing = writer.picture(picture, picture.fit(body.width, body.height * 0.5), book.title)
        yield writer.paragraph("Figure", content=[drawing], before=24)
    if book.byline:
        yield writer.paragraph("Byline", literal(book.byline))


def _contents(writer: ParagraphWriter) -> Element:
    """Only Word knows its page numbers, and asking it for them prompts the reader. Updating the field adds them."""
    book = writer.book
    entries: list[Element] = []
    for heading in book.contents:
        link = W("hyperlink", *writer.runs(literal(heading.text), book.rtl), anchor=bookmark_of(heading))
        opening = [] if entries else field_start(rf'TOC \o "1-{CONTENTS_DEPTH}" \h \z \u')
        entries.append(writer.paragraph(f"toc {heading.level}", content=[*opening, link], rtl=book.rtl))
    entries[-1].append(field_end())
    title = _on_new_page([writer.paragraph("TOC Heading", literal(book.labels.contents))], writer)
    gallery = W("docPartObj", W("docPartGallery", val="Table of Contents"), W("docPartUnique"))
    return W("sdt", W("sdtPr", gallery), W("sdtContent", *title, *entries))


def _on_new_page(elements: list[Element], writer: ParagraphWriter) -> list[Element]:
    if elements and elements[0].tag != qn("w:p"):
        elements.insert(0, writer.paragraph("Table Text"))
    if elements and not elements[0].xpath("w:pPr/w:sectPr"):  # a section break turns the page itself
        elements[0].pPr.pageBreakBefore_val = True
        elements[0].pPr.spacing_before = 0  # as at the top of any other page
    return elements
