"""Plain text, wrapped and aligned by the width that characters take on a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import assert_never

from icu4py.breakers import CharacterBreaker
from wcwidth import wcswidth

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import (
    Block,
    Callout,
    Cards,
    Chart,
    Code,
    Diagram,
    Equation,
    Fields,
    Figure,
    Heading,
    KeyFigures,
    LetterOpening,
    List,
    Paragraph,
    Questions,
    Quote,
    Rule,
    Specimen,
    Steps,
    Table,
)
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.columns import Demand
from docgen.renderers.layout.line_breaks import line_starts
from docgen.text import mermaid
from docgen.text.inline import Spans
from docgen.text.markdown.syntax import TASK_BOX

WIDTH = 80
_NARROWEST_WRAPPED_COLUMN, _GAP = 16, 2
_NARROWEST = 30  # however deeply a text is nested
_FORMULA_SPACE = "\u2007"  # no line breaks at it


def write(book: Book, job: RenderJob) -> list[File]:
    title = _underlined(book.title, "=") if book.shows_title else []
    cover = [*title[-1:], *title] + [row for text in (book.subtitle, book.byline) if text for row in wrap(text)]
    chunks = [cover, _all_lines(book.blocks, book, WIDTH)]
    if book.notes:
        chunks.append([row for note in book.notes for row in _hanging(f"[^{note.number}] ", _text(note.spans))])
    if book.references:
        chunks.append(_underlined(book.labels.sources, "="))
        chunks.append([row for ref in book.references for row in _hanging(f"[{ref.number}] ", ref.text)])
    text = "\n\n".join("\n".join(line.rstrip() for line in chunk) for chunk in chunks if chunk) + "\n"
    return [job.file("txt", "text/plain", text.replace(_FORMULA_SPACE, " ").encode())]


def display_width(text: str) -> int:
    return len(text) if text.isascii() else max(wcswidth(text), 0)


def wrap(text: str, width: int = WIDTH) -> list[str]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line, used = "", 0
        for word in _unbreakable(paragraph, width):
            if line and used + display_width(word.rstrip()) > width:
                lines.append(line.rstrip())
                line, used = "", 0
            line, used = line + word, used + display_width(word)
        lines.append(line.rstrip())
    return lines


def _unbreakable(text: str, width: int) -> Iterator[str]:
    # Where words have spaces, only those break, so that a URL can still be copied.
    for word in (piece + " " for piece in text.split(" ")):
        is_simple = word.isascii() or _FORMULA_SPACE in word
        if is_simple and (len(word) <= width + 1 or ("://" in word and width > WIDTH / 2)):
            yield word
            continue
        for piece in (word[start:end] for start, end in pairwise([*line_starts(word, "und"), len(word)])):
            yield from CharacterBreaker(piece, "und") if display_width(piece.rstrip()) > width else [piece]


def _text(spans: Spans) -> str:
    parts = []
    for span, following in zip_longest(spans, spans[1:]):
        text = f"${span.text.replace(' ', _FORMULA_SPACE)}$" if span.math else span.text
        text = f"~~{text}~~" if span.strike else text
        link_ends = span.link and (following is None or following.link != span.link)
        if span.note:
            text = f"[^{span.note}]"
        parts.append(f"{text} ({span.link})" if link_ends and span.link != span.text else text)
    return "".join(parts)


def _hanging(marker: str, text: str, width: int = WIDTH) -> list[str]:
    lines = wrap(text, max(width - len(marker), _NARROWEST))
    return [marker + lines[0], *(" " * len(marker) + line for line in lines[1:])]


def _underlined(text: str, rule: str, width: int = WIDTH) -> list[str]:
    lines = wrap(text, width)
    return [*lines, rule * max(map(display_width, lines))]


def _all_lines(blocks: Sequence[Block], book: Book, width: int, indent: str = "") -> list[str]:
    inner = max(width - len(indent), _NARROWEST)
    return [indent + line for block in blocks for line in ("", *_lines(block, book, inner))][1:]


def _lines(block: Block, book: Book, width: int) -> Iterator[str]:
    match block:
        case Heading():
            yield from _underlined(_text(block.spans), "=-."[min(block.level, 3) - 1], width)
        case Paragraph():
            yield from wrap(_text(block.spans), width)
        case List():
            yield from _list(block, book, width)
        case Table():
            yield from _table(block, width)
        case Chart():
            yield from _table(book.table_of(block), width)
        case Figure():
            yield from wrap(f"[Image: {block.alt}]", width)
            yield from wrap(_text(block.caption.full), width) if block.caption else ()
        case Code():
            yield from ("    " + line for line in block.text.split("\n"))
        case Quote():
            yield from _all_lines([*map(Paragraph, block.paragraphs), *block.blocks], book, width, "    ")
            yield from _hanging("    — ", _text(block.attribution), width) if block.attribution else ()
        case Rule():
            yield "* * *".center(width)
        case Callout():
            yield from _all_lines([Paragraph(block.title), *block.blocks], book, width, "| ")
        case KeyFigures() | Cards() | Steps() | Fields() | Questions() | Specimen() | LetterOpening():
            yield from _all_lines(block.reduced, book, width)
        case Diagram():
            yield from _diagram(block, width)
        case Equation():
            number = f"    ({block.number})" if block.number else ""
            yield from ("    " + line for line in (block.latex + number).split("\n"))
        case _:
            assert_never(block)


def _diagram(diagram: Diagram, width: int) -> Iterator[str]:
    described = mermaid.describe(diagram.source)
    if not described or described[0] not in diagram.alt:
        yield from wrap(f"[Diagram: {diagram.alt}]", width)
    yield from (line for said in described for line in _hanging("    ", said, width))
    yield from ("", *wrap(_text(diagram.caption.full), width)) if diagram.caption else ()


def _list(block: List, book: Book, width: int) -> Iterator[str]:
    for item in block.items:
        number = "-" if item.number is None else replace(item, checked=None).marker
        marker = f"{'   ' * item.depth}{number} " + TASK_BOX[item.checked]
        yield from _hanging(marker, _text(item.spans), width)
        if item.blocks:
            yield from ("", *_all_lines(item.blocks, book, width, " " * len(marker)))
            yield from [""] if item is not block.items[-1] else ()


def _table(table: Table, width: int) -> Iterator[str]:
    if table.caption:
        yield from [*wrap(_text(table.caption.full), width), ""]
    rows = [[_text(cell.spans) for cell in row] for row in table.all_rows]
    widths = [
        max(1, *(min(display_width(line), width) for text in column for line in text.split("\n")))
        for column in zip(*rows, strict=True)
    ]
    while sum(widths) + _GAP * (len(widths) - 1) > width and max(widths) > _NARROWEST_WRAPPED_COLUMN:
        widths[widths.index(max(widths))] -= 1
    sums = len(table.rows) - table.item_count or 1
    spaced = tuple(column + _GAP for column in widths)
    for number, band in enumerate(Demand(spaced, spaced).bands(width + _GAP, 1)):
        yield from [""] if number else ()
        for index, row in enumerate(rows):
            for line in zip_longest(*(wrap(row[c], widths[c]) for c in band.columns), fillvalue=""):
                cells = zip(line, band.columns, strict=True)
                yield (" " * _GAP).join(padded(text, widths[c], table.numeric[c]) for text, c in cells)
            if (index == 0 and table.header) or (table.has_total and len(rows) - 1 - index in (1, sums)):
                yield (" " * _GAP).join("-" * widths[c] for c in band.columns)


def padded(text: str, width: int, at_end: bool) -> str:
    gap = " " * (width - display_width(text))
    return gap + text if at_end else text + gap
