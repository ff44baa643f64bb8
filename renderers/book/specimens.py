"""A specimen's marked phrases, highlighted and numbered like their notes."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from docgen import document as source
from docgen.kinds.specimen import MARKED
from docgen.renderers.book.blocks import Annotation, Block, Field, Item, List, Quote, Specimen
from docgen.renderers.book.prose import Prose
from docgen.text.inline import Span, Spans, bolded, cut, joined

_HIGHLIGHT, _INK = "FFE699", "1A1A1A"  # a highlighter pen's, whatever the theme
_NUMBERS = "❶❷❸❹❺❻❼❽❾"
_BRACKETED_ADDRESS = re.compile(r"(?<!\\)<(?=[^\s<>@]+@[^\s<>]+>)")


def specimen(given: source.Specimen, prose: Prose) -> Specimen:
    numbers = iter(_NUMBERS[: len(given.annotations)])

    def shown(text: str) -> list[Spans]:
        paragraphs = prose.paragraphs(_BRACKETED_ADDRESS.sub(r"\\<", text))
        return [_marked(tuple(_unlinked(spans)), numbers) for spans in paragraphs]

    header = tuple(Field(prose.spans(field.label), joined(shown(field.value))) for field in given.header)
    paragraphs = tuple(shown(given.text))
    notes = tuple(
        Annotation(number, prose.spans(note.title), prose.spans(note.text))
        for number, note in enumerate(given.annotations, 1)
    )
    return Specimen(header, paragraphs, notes, _reduced(header, paragraphs, notes))


def _unlinked(spans: Spans) -> Iterator[Span]:
    """A specimen may be a scam, so its links are spelt out and lead nowhere."""
    for link, group in groupby(spans, key=lambda span: span.link):
        words = [span._replace(link=None) for span in group]
        yield from words
        if link and "".join(span.text for span in words) not in link:
            yield Span(f" ({link})")


def _marked(spans: Spans, numbers: Iterator[str]) -> Spans:
    text = "".join("x" * len(span.text) if span.code or span.math else span.text for span in spans)
    pieces, end = list[Span](), 0
    for match in MARKED.finditer(text):
        stop = match.end() + text.startswith(">", match.end())  # the number stays out of an address
        number = [Span(f"\xa0{digit}") for digit in islice(numbers, 1)]
        phrase = (*cut(spans, *match.span(1)), *cut(spans, match.end(), stop), *number)
        pieces += [*cut(spans, end, match.start()), *(span._replace(color=_INK, fill=_HIGHLIGHT) for span in phrase)]
        end = stop
    return (*pieces, *cut(spans, end))


def _reduced(
    header: tuple[Field, ...], paragraphs: tuple[Spans, ...], notes: tuple[Annotation, ...]
) -> tuple[Block, ...]:
    head = joined(joined([field.label, field.value], ": ") for field in header)
    stressed = (
        tuple(s._replace(bold=True, color=None) if s.fill else s for s in spans) for spans in (head, *paragraphs)
    )
    quote = Quote(tuple(filter(None, stressed)), ())
    items = tuple(Item(joined([bolded(note.title), note.text], ": "), 0, note.number) for note in notes)
    return (quote, List(items)) if items else (quote,)
