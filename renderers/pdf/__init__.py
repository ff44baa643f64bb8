"""PDF: every page is laid out as data first and painted second."""

import unicodedata
from dataclasses import replace

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.job import RenderJob, length_warning
from docgen.renderers.layout import fonts
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.pdf import report, storybook
from docgen.renderers.pdf.marks import Sheet
from docgen.renderers.pdf.writer import write_file
from docgen.text.inline import one_line

_NAMED_PER_WARNING = 8
_LEAST_USED = 0.01  # of a page


def write(book: Book, job: RenderJob) -> list[File]:
    typesetter = Typesetter(book.language, job.theme.fonts.code.pdf)
    sheets = _lay_out(book, job, typesetter)
    if book.pages and _misses_its_pages(book, len(sheets), book.pages):
        job.warn("length", length_warning(len(sheets), book.pages))
    _warn_about_fonts(typesetter, job)
    for latex in typesetter.undrawn_formulas:
        job.warn("maths", f'The formula "{one_line(latex)[:60]}" cannot be drawn, so the PDF shows it as code.')
    return [job.file("pdf", "application/pdf", write_file(sheets, book, job))]


def slides_of(book: Book, job: RenderJob) -> bytes:
    """The slides that a PPTX of it has, whatever its genre."""
    from docgen.renderers.pdf import slides

    return write_file(slides.lay_out(book, job, Typesetter(book.language, job.theme.fonts.code.pdf)), book, job)


def pages_filled(book: Book, job: RenderJob) -> float:
    """The cover counts, and the last page by the share of it that is used. Warnings are left to `write`."""
    sheets = _lay_out(book, replace(job, warnings={}), Typesetter(book.language, job.theme.fonts.code.pdf))
    return len(sheets) - 1 + min(max(sheets[-1].used, _LEAST_USED), 1)


def _lay_out(book: Book, job: RenderJob, typesetter: Typesetter) -> list[Sheet]:
    if book.genre.has_slides:
        from docgen.renderers.pdf import slides

        return slides.lay_out(book, job, typesetter)
    lay_out = storybook.lay_out if book.genre.picture_pages else report.lay_out
    return lay_out(book, job, typesetter)


def _misses_its_pages(book: Book, filled: int, wanted: int) -> bool:
    """Who asks for one or two pages means it; a larger number only says about how long."""
    if book.genre.has_slides:  # its pages are its slides, and the plan answers for a number of those
        return not book.slides and filled != wanted
    if book.genre.picture_pages:
        return filled != wanted
    return filled > wanted and wanted <= 2 and not book.has_cover


def _warn_about_fonts(typesetter: Typesetter, job: RenderJob) -> None:
    for family in typesetter.faces.missing_families:
        job.warn("font", f'The font "{family}" is not installed, so the PDF uses {fonts.DEFAULT_FAMILY}.')
    for family, region in typesetter.faces.foreign_families.items():
        cause = f'The PDF uses "{family}", which draws some characters as in {region.name}, not as in its own language.'
        job.warn("font", f"{cause} Install {fonts.font_to_install('漢')}.")
    by_font: dict[str, list[str]] = {}
    for character in typesetter.faces.missing_characters:
        name = f"{character} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed')})"
        by_font.setdefault(fonts.font_to_install(character), []).append(name)
    for font, names in by_font.items():
        more = f" and {len(names) - _NAMED_PER_WARNING} more" if len(names) > _NAMED_PER_WARNING else ""
        listed = ", ".join(names[:_NAMED_PER_WARNING]) + more
        job.warn("font", f"No installed font has {listed}, so the PDF shows a box there. Install {font}.")
