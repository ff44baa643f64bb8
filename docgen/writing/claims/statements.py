"""The statements that a finished section makes, and putting another in the place of one."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from docgen import document
from docgen.document import CITATION, Element, KeyFigure, KeyFigures
from docgen.kinds import text_of
from docgen.roles.skeleton import Content
from docgen.text import prose
from docgen.writing.claims.sentences import as_read, sentences_in

_SHORTEST = 3  # words; fewer with no figure are a label
_KEY_FIGURE = re.compile(r"(?P<label>.*): (?P<value>.+?)(?: \((?P<change>.*)\))?")


def statements_of(content: Content) -> list[str]:
    texts = [text for element in content.elements for text in _texts(element)]
    texts += [*content.slide_points, content.takeaway, content.notes]
    found = (sentence for text in texts for sentence in sentences_in(text))
    return [one for one in dict.fromkeys(found) if prose.length(as_read(one)) >= _SHORTEST or re.search(r"\d", one)]


def titles_of_statements(content: Content) -> dict[str, str]:
    """For the first sentence of a card, its title, which may be all that names its subject."""
    cards = (card for element in content.elements if isinstance(element, document.Cards) for card in element.items)
    statements = statements_of(content)
    firsts = ((next((s for s in sentences_in(card.text) if s in statements), ""), card.title) for card in cards)
    return {first: title for first, title in firsts if first and title and title not in statements}


def _texts(element: Element) -> Iterator[str]:
    """What code computed states nothing that a model could have got wrong, but its caption may."""
    match element:
        case document.Table():
            yield element.caption
            yield from () if element.origin else _rows(element)
        case document.Chart():
            yield element.title
            yield from () if element.origin else _rows(element)
        case document.KeyFigures():
            yield from () if element.origin else map(_key_figure, element.items)
        case document.Image() | document.Diagram():
            yield element.caption
        case document.Heading() | document.Text() | document.Items() | document.Quote() | document.Callout():
            yield text_of([element])
        case document.Cards() | document.Steps() | document.Fields():
            yield text_of([element])
        case document.Answers():
            yield from (answer.reason for answer in element.items)
        case document.Code() | document.Equation() | document.Questions() | document.Specimen():
            pass
        case _:
            assert_never(element)


def _key_figure(figure: KeyFigure) -> str:
    return f"{figure.label}: {figure.value}" + (f" ({figure.change})" if figure.change else "")


def _rows(element: document.Table | document.Chart) -> Iterator[str]:
    """Each with the headers of its cells. One that holds only formulas states nothing."""
    lines = (line.split(" | ") for line in text_of([element]).splitlines() if " | " in line)
    _, *headers = next(lines, [""])
    for name, *cells in lines:
        if said := [f"{header} {cell}" for header, cell in zip(headers, cells, strict=False) if cell.strip()]:
            yield f"{name}: {'; '.join(said)}"


def with_statement(content: Content, old: str, new: str) -> Content | None:
    """None if it cannot be put there, as in a table's row, or if nothing would be left of a text."""
    draft = replace(content.draft, elements=[_with_key_figure(element, old, new) for element in content.elements])
    other = content.with_draft(draft.with_text(_replacing(old, new)))
    return other if old in statements_of(content) and old not in statements_of(other) else None


def _replacing(old: str, new: str) -> Callable[[str], str]:
    def replaced(text: str) -> str:
        if old in text and old in sentences_in(text):
            other = text.replace(old, new) if new else re.sub(rf"{re.escape(old)} *", "", text)
            return re.sub(r"(?<! ) +$", "", other, flags=re.M).strip() if sentences_in(other) else text
        # A card's or a step's statement is its title and its text together.
        is_part = new and len(text) > 8 and old.endswith(text.strip()) and new.startswith(old[: -len(text.strip())])
        return new[len(old) - len(text.strip()) :] if is_part else text

    return replaced


def _with_key_figure(element: Element, old: str, new: str) -> Element:
    if not (isinstance(element, KeyFigures) and (found := _KEY_FIGURE.fullmatch(new))):
        return element
    items: Sequence[KeyFigure] = [
        KeyFigure(**found.groupdict("")) if _key_figure(item) == old else item for item in element.items
    ]
    return element.model_copy(update={"items": items})


def uncited(sentence: str) -> str:
    return CITATION.sub("", sentence)
