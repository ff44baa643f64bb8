"""The numbers by which a reader knows the sections of a document: "Figure 2", "slide 5"."""

from docgen.document import Document
from docgen.renderers.book.compose import compose, targets_in
from docgen.renderers.job import RenderJob
from docgen.renderers.themes.loading import theme_of


def numbers_in(document: Document) -> dict[str, list[str]]:
    """By id, for those that have any."""
    job = RenderJob(theme_of(document.metadata.theme), "draft")
    targets = targets_in(document, job)
    numbers = {id: [name] for id, (anchor, name) in targets.items() if anchor.startswith("exhibit")}
    book, job = compose(document, job)[0]
    if book.genre.has_slides:
        from docgen.renderers.deck import plan_deck
        from docgen.renderers.deck.structure import numbered

        slides = {anchor: slide.number for slide in numbered(plan_deck(book, job)) for anchor in slide.anchors}
        for section in document.sections:
            if section.content_type == "heading" and (target := targets.get(section.id or "")) and target[0] in slides:
                numbers[section.id or ""] = [f"slide {slides[target[0]]}"]
    return numbers
