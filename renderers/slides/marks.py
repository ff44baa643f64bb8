"""The sources and footnotes that a text refers to."""

from collections.abc import Iterable, Sequence

from docgen.renderers.book import Book, Note
from docgen.text.inline import Span, Spans, literal


def notes_marked_in(texts: Iterable[Spans], book: Book) -> list[Note]:
    """With those that they mark in turn."""
    numbers: set[int] = set()
    waiting = list(texts) if book.notes else []
    while waiting:
        found = {span.note for span in waiting.pop() if span.note} - numbers
        numbers |= found
        waiting += [book.notes[number - 1].spans for number in found]
    return [book.notes[number - 1] for number in sorted(numbers)]


def footnote_line(note: Note) -> Spans:
    return (Span(str(note.number), note=note.number), Span(" "), *note.spans)


def source_lines(texts: Sequence[Spans], book: Book) -> list[Spans]:
    cited = sorted({span.reference for spans in texts for span in spans if span.reference})
    return [literal(f"[{number}] {book.references[number - 1].text}") for number in cited]
