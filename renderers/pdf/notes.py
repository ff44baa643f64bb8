"""Footnotes as strips, and which strips bear their marks."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from docgen.renderers.book import Note
from docgen.renderers.book.blocks import Heading
from docgen.renderers.pdf import flow
from docgen.renderers.pdf.column import Column
from docgen.renderers.pdf.marks import Graphic, Mark, Shifted, Strip, Tag, TextMark
from docgen.text.inline import literal


class Footnotes:
    def __init__(self, column: Column) -> None:
        self._column = column
        self._strips = {note.number: _strips_of(column, note) for note in column.book.notes}

    def called_by(self, strips: Iterable[Strip], shown: Collection[int]) -> dict[int, list[Strip]]:
        """The notes that these strips mark and that are not yet shown, with any that those notes mark."""
        if not self._strips:
            return {}
        called: dict[int, list[Strip]] = {}
        pending = list(strips)
        for strip in pending:
            for number in _marked(strip.marks):
                if number not in shown and number not in called:
                    called[number] = self._strips[number]
                    pending += called[number]
        return dict(sorted(called.items()))

    def unmarked(self, strips: Sequence[Strip]) -> list[Strip]:
        """The notes whose marks no page shows, to follow the text."""
        called = self.called_by(strips, ())
        return _headed(self._column, [s for number, note in self._strips.items() if number not in called for s in note])


def endnotes(column: Column) -> list[Strip]:
    return _headed(column, [strip for note in column.book.notes for strip in _strips_of(column, note)])


def _headed(column: Column, strips: list[Strip]) -> list[Strip]:
    return [*flow.heading(column, Heading(literal(column.book.labels.notes), 2, "notes")), *strips] if strips else []


def _strips_of(column: Column, note: Note) -> list[Strip]:
    type, tag = column.small._replace(size=column.small.size * 0.93), Tag("Note", number=note.number)
    indent = type.size * (0.7 + 0.6 * len(str(len(column.book.notes))))
    strips = column.hanging(
        note.spans, type, Tag("P", tag), marker=str(note.number), label=Tag("Lbl", tag), indent=indent, hang=indent
    )
    strips[0].anchor = note.anchor
    return strips


def _marked(marks: Iterable[Mark]) -> Iterator[int]:
    for mark in marks:
        if isinstance(mark, TextMark):
            yield from (piece.run.span.note for piece in mark.line.pieces if piece.run.span.note)
        elif isinstance(mark, Shifted | Graphic):
            yield from _marked(mark.marks)
