"""PDF: every page is laid out as data first and painted second."""

import unicodedata

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.job import RenderJob
from docgen.renderers.layout import fonts
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.pdf import report, storybook
from docgen.renderers.pdf.writer import write_file
from docgen.text.inline import one_line

_NAMED_PER_WARNING = 8


def write(book: Book, job: RenderJob) -> list[File]:
    typesetter = Typesetter(book.language, job.theme.fonts.code.pdf)
    sheets = (storybook if book.genre.picture_pages else report).lay_out(book, job, typesetter)
    surplus = len(sheets) - book.pages if book.pages else 0
    if (surplus and book.genre.picture_pages) or (surplus > 0 and report.is_held_to_its_pages(book)):
        job.warn("length", f"The pictures and text fill {len(sheets)} pages, not the {book.pages} asked for.")
    _warn_about_fonts(typesetter, job)
    for latex in typesetter.undrawn_formulas:
        job.warn("maths", f'The formula "{one_line(latex)[:60]}" cannot be drawn, so the PDF shows it as code.')
    return [job.file("pdf", "application/pdf", write_file(sheets, book, job))]


def _warn_about_fonts(typesetter: Typesetter, job: RenderJob) -> None:
    for family in typesetter.faces.missing_families:
        job.warn("font", f'The font "{family}" is not installed, so the PDF uses {fonts.DEFAULT_FAMILY}.')
    by_font: dict[str, list[str]] = {}
    for character in typesetter.faces.missing_characters:
        name = f"{character} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed')})"
        by_font.setdefault(fonts.font_to_install(character), []).append(name)
    for font, names in by_font.items():
        more = f" and {len(names) - _NAMED_PER_WARNING} more" if len(names) > _NAMED_PER_WARNING else ""
        listed = ", ".join(names[:_NAMED_PER_WARNING]) + more
        job.warn("font", f"No installed font has {listed}, so the PDF shows a box there. Install {font}.")
