"""What stands at the foot of a slide: its footnotes, and one line that names its sources."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from docgen.renderers.book import Book, Note
from docgen.renderers.deck.content import Draft
from docgen.renderers.deck.model import Layout, Line, Text
from docgen.renderers.deck.stage import Stage
from docgen.renderers.layout.drawing import Frame
from docgen.text.inline import Span, Spans, cut, literal

_MOST_OF_THE_BODY = 0.22
_GAP = 8.0
_NUMBERED_PLACE = re.compile(r"(?!rows? )\w{1,8}\.? \d{1,3}\w?(?:[-–]\d+)?")  # "p. 3", "slide 12", "Item 7A"


@dataclass(frozen=True)
class Foot:
    text: Text | None = None
    notes: Sequence[Note] = ()
    """Those that it shows. Longer ones go to the slide's notes."""

    def clear(self, frame: Frame) -> Frame:
        """As much of the frame as lies above it."""
        return frame._replace(height=min(frame.height, self.text.frame.y - _GAP - frame.y)) if self.text else frame


def foot_of(draft: Draft, layout: Layout, stage: Stage) -> Foot:
    book, zone = stage.book, layout.foot
    if not zone or not (book.notes or book.references):
        return Foot()
    texts, width = [draft.title, *draft.texts], zone.frame.width
    notes = notes_marked_in(texts, book)
    lines, shown = list[Line](), list[Note]()
    # Points that stand for a text rest on what that cites.
    if named := _sources([*texts, *draft.notes, *(note.spans for note in notes)], book):
        line = stage.line(literal(named[:400]), zone.size, zone.color)
        if len(ends := stage.line_ends(line, width * 0.97)) > 2:
            line = line._replace(spans=(*cut(line.spans, 0, ends[1]), Span("…")))
        lines.append(line)
    for note in notes:
        line = stage.line(footnote_line(note), zone.size, zone.color)
        if stage.height([*lines, line], width) <= stage.body.height * _MOST_OF_THE_BODY:
            lines.insert(len(shown), line)
            shown.append(note)
    if not lines:
        return Foot()
    height = max(stage.height(lines, width), zone.frame.height)
    frame = zone.frame._replace(y=zone.frame.y + zone.frame.height - height, height=height)
    return Foot(Text(frame=frame, lines=lines, name="Footnotes" if shown else "Sources", anchor="middle"), shown)


def lowest_body(draft: Draft, stage: Stage) -> Frame:
    """What is left for any part of the draft, whichever of its footnotes that part has."""
    layout = stage.design.layouts["content"]
    if not (layout.foot and notes_marked_in([draft.title, *draft.texts], stage.book)):
        return foot_of(draft, layout, stage).clear(stage.body)
    top = layout.foot.frame.y + layout.foot.frame.height - stage.body.height * _MOST_OF_THE_BODY
    return stage.body._replace(height=min(top - _GAP - stage.body.y, stage.body.height))


def _sources(texts: Sequence[Spans], book: Book) -> str:
    """Each source once, with its pages. Its headings, sheets and cells are in the notes."""
    places: dict[str, list[str]] = {}
    for reference in (book.references[number - 1] for number in _cited(texts)):
        name = reference.work or reference.text.partition(", ")[0]
        place = reference.text.removeprefix(f"{name}, ").partition(", ")[0]
        places.setdefault(name, []).extend([place] if place != name and _NUMBERED_PLACE.fullmatch(place) else [])
    named = "; ".join(", ".join([name, *dict.fromkeys(where)]) for name, where in places.items())
    return f"{book.labels.sources if len(places) > 1 else book.labels.source}: {named}" if places else ""


def _cited(texts: Iterable[Spans]) -> list[int]:
    return sorted({span.reference for spans in texts for span in spans if span.reference})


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


def speakers_notes(draft: Draft, foot: Foot, book: Book) -> list[Spans]:
    """The talk, then the footnotes that the slide does not show, then its sources in full."""
    texts = [draft.title, *draft.texts, *draft.notes] if book.notes or book.references else []
    footnotes = notes_marked_in(texts, book)
    cited = _cited([*texts, *(note.spans for note in footnotes)])
    return [
        *draft.notes,
        *(footnote_line(note) for note in footnotes if note not in foot.notes),
        *(literal(f"[{number}] {book.references[number - 1].text}") for number in cited),
    ]
