"""DOCX: real styles, fields and numbering, so that the file stays editable in Word."""

import math
from collections.abc import Sequence

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Heading, Paragraph
from docgen.renderers.book.picture_pages import SMALLEST_TYPE, PicturePage, held_to_one_page, plan_picture_pages
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.themes import Theme
from docgen.renderers.word.body import BlockWriter
from docgen.renderers.word.matter import add_sources, contents, is_short_contents, title
from docgen.renderers.word.package import Package
from docgen.renderers.word.sections import Sections
from docgen.renderers.word.spacing import on_new_page
from docgen.renderers.word.styles import Styles
from docgen.renderers.word.template_look import in_template_colors, template_type_size
from docgen.renderers.word.text import ParagraphWriter
from docgen.text.inline import plain

MIME_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def check_template(template: bytes) -> None:
    Package(template)


def write(book: Book, job: RenderJob) -> list[File]:
    package = Package(job.templates.get("docx"))
    theme = in_template_colors(job.theme, package) if package.from_template else job.theme
    picture_pages = plan_picture_pages(book) if book.genre.picture_pages else []
    size = _type_size(book, picture_pages, theme, package)
    if not (package.from_template or book.genre.picture_pages):
        package.settings.hyphenate()
    styles = Styles(package.document, book, theme, size, from_template=package.from_template)
    writer = ParagraphWriter(book, package, styles)
    sections = Sections(writer)
    body = BlockWriter(writer, sections, job)

    content = list(title(writer, sections.place))
    if book.has_cover:
        content[:0] = sections.template.artwork()
        sections.put_on_cover(content)
    if book.contents:
        content.append(contents(writer))
    starts_page = book.has_cover and not is_short_contents(book)
    for blocks in [page.all_blocks for page in picture_pages] or [book.blocks]:
        elements = body.elements(blocks, sections.place)
        content += on_new_page(elements) if starts_page else elements
    add_sources(content, body)
    sections.warn_of_unused(job)
    return [job.file("docx", MIME_TYPE, package.save(sections.divided(content), book, job))]


def _type_size(book: Book, picture_pages: Sequence[PicturePage], theme: Theme, package: Package) -> float:
    if book.genre.picture_pages:
        return _size_that_fits_pages(held_to_one_page(picture_pages, book), theme)
    # Calibri and fonts like it look a size smaller than the fonts that the PDF embeds.
    return (package.from_template and template_type_size(package)) or theme.font_size + 0.5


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
