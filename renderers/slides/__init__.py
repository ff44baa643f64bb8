"""PPTX: slides are planned as plain data first and written second."""

from dataclasses import replace

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.job import RenderJob
from docgen.renderers.slides.deck import Deck, open_template
from docgen.renderers.slides.drafting import Drafter
from docgen.renderers.slides.fitting import Fitter
from docgen.renderers.slides.master import themed_deck
from docgen.renderers.slides.palette import in_colors_of
from docgen.renderers.slides.plan import SlidePlanner
from docgen.renderers.slides.shapes import SlideWriter
from docgen.renderers.slides.text import TextWriter
from docgen.renderers.slides.topics import topics_of

MIME_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


def check_template(template: bytes) -> None:
    Deck(open_template(template))


def write(book: Book, job: RenderJob) -> list[File]:
    template = job.templates.get("pptx")
    deck = Deck(open_template(template) if template else themed_deck(book, job.theme))
    if template:
        job = replace(job, theme=in_colors_of(deck.master, job.theme))
    layouts = {kind: layout.zones() for kind, layout in deck.template_layouts.items()}
    fitter = Fitter(book, *(fonts := deck.fonts()))
    topics = topics_of(book, Drafter(book, job, fitter, layouts["content"].bodies[0].frame, fonts))
    slides = SlidePlanner(book, layouts, fitter).plan(topics)
    if book.slides and len(slides) != book.slides:
        job.warn("length", f"The content makes {len(slides)} slides, not the {book.slides} asked for.")
    placed = [(slide, deck.add_slide(slide.layout)) for slide in slides]
    by_anchor = {anchor: part for slide, part in reversed(placed) for anchor in slide.all_anchors}
    for number, (slide, part) in enumerate(placed, 1):
        writer = TextWriter(book, job.theme, part, by_anchor)
        SlideWriter(slide, layout=layouts[slide.layout], deck=deck, fitter=fitter, writer=writer, job=job).write(number)
    return [job.file("pptx", MIME_TYPE, deck.save(book, job))]
