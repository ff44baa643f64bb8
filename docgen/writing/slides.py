"""What one slide holds."""

import re
from collections.abc import Iterator, Sequence

from docgen.document import Cards, Element, Items, KeyFigures, Steps, Table, Text
from docgen.genres.deck import SLIDE
from docgen.kinds import text_of
from docgen.text import prose

_REFERENCE = re.compile(r"\[\]\(#[\w-]+\)")
_LEEWAY = 1.5  # a little too much is set smaller, which costs no call


def check_fits_a_slide(elements: Sequence[Element], language: str, words: int) -> None:
    """Raises `ValueError`. `words` is the length that the user asked for, if any."""
    if faults := [fault for element in elements for fault in _faults(element, language, words)]:
        raise ValueError("; ".join(faults))


def _faults(element: Element, language: str, asked: int) -> Iterator[str]:
    def beyond(count: int, most: int, what: str) -> list[str]:
        return [f"a slide holds {most} {what}, and there are {count}"] if count > most else []

    text = text_of([element])
    if _REFERENCE.search(text):
        yield "nothing on a slide is numbered, so refer to no figure or table"
    match element:
        case Table():
            yield from beyond(len(element.rows), SLIDE.rows, "rows")
            yield from beyond(len(element.headers), SLIDE.columns, "columns")
        case KeyFigures():
            yield from beyond(len(element.items), SLIDE.key_figures, "key figures")
        case Cards() | Steps():
            yield from beyond(len(element.items), SLIDE.panels, "cards or steps")
        case Items():
            yield from beyond(len(element.items), SLIDE.points, "points")
    if isinstance(element, Text | Items | Cards | Steps):
        most = SLIDE.words_of_text if isinstance(element, Text) else SLIDE.words
        if prose.length(text) > max(most * prose.units_per_word(language), asked) * _LEEWAY:
            yield "it is too long for a slide; keep the gist, in half the words"
