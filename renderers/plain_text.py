"""Plain text, wrapped and aligned by the width that characters take on a terminal."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import assert_never

from icu4py.breakers import CharacterBreaker
from wcwidth import wcswidth

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Chart, Code, Figure, Heading, List, Paragraph, Quote, Table
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.columns import Demand
from docgen.renderers.layout.line_breaks import line_starts
from docgen.text.inline import Spans

WIDTH = 80
_NARROWEST_WRAPPED_COLUMN, _GAP = 16, 2


def write(book: Book, job: RenderJob) -> list[File]:
    title = _underlined(book.title, "=")
    cover = [title[-1], *title] + [row for text in (book.subtitle, book.byline) if text for row in wrap(text)]
    chunks = [cover, *(list(_lines(block, book)) for block in book.blocks)]
    if book.references:
        chunks.append(_underlined(book.labels.sources, "="))
        chunks.append([row for ref in book.references for row in _hanging(f"[{ref.number}] ", ref.text)])
    text = "\n\n".join("\n".join(line.rstrip() for line in chunk) for chunk in chunks) + "\n"
    return [job.file("txt", "text/plain", text.encode())]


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
        if word.isascii() and (len(word) <= width + 1 or ("://" in word and width > WIDTH / 2)):
            yield word
            continue
        for piece in (word[start:end] for start, end in pairwise([*line_starts(word, "und"), len(word)])):
            yield from CharacterBreaker(piece, "und") if display_width(piece.rstrip()) > width else [piece]


def _text(spans: Spans) -> str:
    parts = []
    for span, following in zip_longest(spans, spans[1:]):
        link_ends = span.link and (following is None or following.link != span.link)
        parts.append(f"{span.text} ({span.link})" if link_ends and span.link != span.text else span.text)
    return "".join(parts)


def _hanging(marker: str, text: str) -> list[str]:
    lines = wrap(text, WIDTH - len(marker))
    return [marker + lines[0], *(" " * len(marker) + line for line in lines[1:])]


def _underlined(text: str, rule: str) -> list[str]:
    lines = wrap(text)
    return [*lines, rule * max(map(display_width, lines))]


def _lines(block: Block, book: Book) -> Iterator[str]:
    match block:
        case Heading():
            yield from _underlined(_text(block.spans), "=-."[min(block.level, 3) - 1])
        case Paragraph():
            yield from wrap(_text(block.spans))
        case List():
            for item in block.items:
                marker = "-" if item.number is None else item.marker
                yield from _hanging(f"{'   ' * item.depth}{marker} ", _text(item.spans))
        case Table():
            yield from _table(block)
        case Chart():
            yield from _table(book.table_of(block))
        case Figure():
            yield from wrap(f"[Image: {block.alt}]")
            yield from wrap(_text(block.caption.full)) if block.caption else ()
        case Code():
            yield from ("    " + line for line in block.text.split("\n"))
        case Quote():
            yield from _hanging("    ", "\n\n".join(map(_text, block.paragraphs)))
            yield from _hanging("    — ", _text(block.attribution)) if block.attribution else ()
        case _:
            assert_never(block)


def _table(table: Table) -> Iterator[str]:
    if table.caption:
        yield from [*wrap(_text(table.caption.full)), ""]
    rows = [[_text(cell.spans) for cell in row] for row in table.all_rows]
    widths = [
        max(1, *(min(display_width(line), WIDTH) for text in column for line in text.split("\n")))
        for column in zip(*rows, strict=True)
    ]
    while sum(widths) + _GAP * (len(widths) - 1) > WIDTH and max(widths) > _NARROWEST_WRAPPED_COLUMN:
        widths[widths.index(max(widths))] -= 1
    spaced = tuple(width + _GAP for width in widths)
    for number, band in enumerate(Demand(spaced, spaced).bands(WIDTH + _GAP, 1)):
        yield from [""] if number else ()
        for index, row in enumerate(rows):
            for line in zip_longest(*(wrap(row[c], widths[c]) for c in band.columns), fillvalue=""):
                cells = zip(line, band.columns, strict=True)
                yield (" " * _GAP).join(padded(text, widths[c], table.numeric[c]) for text, c in cells)
            if (index == 0 and table.header) or (table.has_total and index == len(rows) - 2):
                yield (" " * _GAP).join("-" * widths[c] for c in band.columns)


def padded(text: str, width: int, at_end: bool) -> str:
    gap = " " * (width - display_width(text))
    return gap + text if at_end else text + gap
