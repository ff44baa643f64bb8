"""PPTX: slides are planned as plain data first and written second."""

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.job import RenderJob
from docgen.renderers.slides.deck import Deck, open_template
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.master import themed_deck
from docgen.renderers.slides.plan import SlidePlanner
from docgen.renderers.slides.shapes import SlideWriter

MIME_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


def check_template(template: bytes) -> None:
    Deck(open_template(template))


def write(book: Book, job: RenderJob) -> list[File]:
    template = job.templates.get("pptx")
    deck = Deck(open_template(template) if template else themed_deck(book, job.theme))
    layouts = {kind: layout.zones() for kind, layout in deck.template_layouts.items()}
    fitter = Fitter(book, *deck.fonts())
    slides = SlidePlanner(book, layouts, fitter).plan()
    if book.slides and len(slides) != book.slides:
        job.warn("length", f"The content makes {len(slides)} slides, not the {book.slides} asked for.")
    for number, slide in enumerate(slides, 1):
        SlideWriter(slide, layouts[slide.layout], deck, fitter, book, job).write(number)
    return [job.file("pptx", MIME_TYPE, deck.save(book, job))]
