"""Slides, planned once as plain data for every format that shows them."""

from docgen.renderers.book import Book
from docgen.renderers.deck.checks import faults_of
from docgen.renderers.deck.design import design_of
from docgen.renderers.deck.layouts import Composer
from docgen.renderers.deck.model import Deck, Design, Slide
from docgen.renderers.deck.stage import Stage
from docgen.renderers.deck.storyline import drafts_of
from docgen.renderers.job import RenderError, RenderJob

_LOOKS_REMEMBERED = 3


def plan_deck(book: Book, job: RenderJob, design: Design | None = None) -> Deck:
    """In the theme's design, unless that of a template is given."""
    stage = Stage(book, job, design or design_of(book, job.theme))
    composer, looks, slides = Composer(stage), list[str](), list[Slide]()
    drafts = drafts_of(composer)
    for number, draft in enumerate(drafts, 1):
        # The closing has no other look to turn to, so the slide before it gives way.
        closing = composer.composed(drafts[-1]) if number == len(drafts) - 1 else None
        ahead = ["side"] if closing and closing.look == "side" else []
        if not (composed := composer.varied(draft, looks[-_LOOKS_REMEMBERED:] + ahead)):
            raise RenderError(f"the template leaves too little room for the content of slide {number}")
        looks.append(composed.look)
        slides.append(composed.slide())
        for fault in dict.fromkeys(faults_of(slides[-1], stage)):
            job.warn("layout", f"Slide {number} {fault}.")
    return Deck(stage.design, slides)
