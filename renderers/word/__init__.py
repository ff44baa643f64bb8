"""DOCX: real styles, fields and numbering, so that the file stays editable in Word."""

from collections.abc import Sequence

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.book.picture_pages import PicturePage, held_to_one_page, plan_picture_pages
from docgen.renderers.job import RenderJob
from docgen.renderers.themes import Theme
from docgen.renderers.word.body import BlockWriter
from docgen.renderers.word.cover import cover_with_art
from docgen.renderers.word.fitting import size_for_whole_pages, without_gaps
from docgen.renderers.word.matter import add_sources, contents, is_short_contents, title
from docgen.renderers.word.package import Package
from docgen.renderers.word.picture_pages import place_for, size_that_fits_pages
from docgen.renderers.word.ruler import Ruler, can_measure
from docgen.renderers.word.sections import Sections
from docgen.renderers.word.spacing import on_new_page
from docgen.renderers.word.styles import Styles
from docgen.renderers.word.template_look import in_template_colors, template_type_size
from docgen.renderers.word.text import ParagraphWriter

MIME_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def check_template(template: bytes) -> None:
    Package(template)


def write(book: Book, job: RenderJob) -> list[File]:
    package = Package(job.templates.get("docx"))
    theme = in_template_colors(job.theme, package) if package.from_template else job.theme
    picture_pages = plan_picture_pages(book) if book.genre.picture_pages else []
    size = _type_size(book, picture_pages, theme, package)
    if book.genre.hyphenates and not package.from_template:
        package.settings.hyphenate()
    styles = Styles(package.document, book, theme, size, from_template=package.from_template)
    writer = ParagraphWriter(book, package, styles)
    sections = Sections(writer)
    body = BlockWriter(writer, sections, job)

    has_art = book.has_cover and book.shows_title and theme.has_cover_art and not package.from_template
    content = cover_with_art(writer) if has_art else list(title(writer, sections.place))
    if book.has_cover:
        content[:0] = sections.template.artwork()
        sections.put_on_cover(content)
    if book.contents:
        content.append(contents(writer))
    starts_page = book.has_cover and not is_short_contents(book)
    if book.genre.picture_pages:
        parts = [(page.all_blocks, place_for(page, sections.place, size)) for page in picture_pages]
    elif can_measure(book):
        parts = [(without_gaps(book.blocks, Ruler(book, theme, size, sections.place)), sections.place)]
    else:
        parts = [(book.blocks, sections.place)]
    for blocks, place in parts:
        elements = body.elements(blocks, place)
        content += on_new_page(elements) if starts_page else elements
    add_sources(content, body)
    sections.warn_of_unused(job)
    return [job.file("docx", MIME_TYPE, package.save(sections.divided(content), book, job))]


def _type_size(book: Book, picture_pages: Sequence[PicturePage], theme: Theme, package: Package) -> float:
    if book.genre.picture_pages:
        return size_that_fits_pages(held_to_one_page(picture_pages, book), theme)
    size = theme.font_size + 0.5  # Calibri and fonts like it look smaller than the fonts that the PDF embeds
    if package.from_template:
        return template_type_size(package) or size
    return size_for_whole_pages(book, theme, size) if can_measure(book) else size
