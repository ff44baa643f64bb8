"""True minus signs, for the formats that are looked at. Text, Markdown and workbooks keep the hyphen, which parses."""

import re
from collections.abc import Iterable
from dataclasses import replace

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Callout, KeyFigures, List, Quote, Table
from docgen.text.formats import MINUS
from docgen.text.inline import Spans

_CURRENCY = r"(?:[A-Z]{0,3}[$¢-¥₠-₿]|[A-Z]{3}\s?)"
_FIGURE = rf"{_CURRENCY}?[.,]?\d"
_OPENS_WITH_A_FIGURE = re.compile(rf"\(?(?:{_CURRENCY}\s?)?[-+{MINUS}]?{_FIGURE}")
# Not the hyphen of a range, a date or a code: 10-20, 10 -20, $5-$9, 2026-01-05, ABC-1.
_SIGN = re.compile(rf"(?:(?<![^\s(])(?<![\d%]\s)|(?<=[$¢-¥₠-₿])(?<![\d\s].))-(?={_FIGURE})")


def with_minus_signs(book: Book) -> Book:
    """In its tables and key figures."""
    return replace(book, sections=[replace(section, blocks=_blocks(section.blocks)) for section in book.sections])


def signed(spans: Spans) -> Spans:
    """Only in a text that opens with a figure: in "run -1", the hyphen may be meant."""
    if not spans or "-" not in (first := spans[0]).text or first.code or first.math:
        return spans
    if not _OPENS_WITH_A_FIGURE.match(first.text):
        return spans
    return (first._replace(text=_SIGN.sub(MINUS, first.text)), *spans[1:])


def _blocks(blocks: Iterable[Block]) -> tuple[Block, ...]:
    return tuple(map(_block, blocks))


def _block(block: Block) -> Block:
    match block:
        case Table():
            rows = [
                tuple(cell._replace(spans=signed(cell.spans)) for cell in row) for row in (block.header, *block.rows)
            ]
            return replace(block, header=rows[0], rows=tuple(rows[1:]))
        case KeyFigures():
            items = (replace(item, value=signed(item.value), change=signed(item.change)) for item in block.items)
            return replace(block, items=tuple(items))
        case List():
            return List(tuple(replace(item, blocks=_blocks(item.blocks)) for item in block.items))
        case Quote() | Callout():
            return replace(block, blocks=_blocks(block.blocks))
        case _:
            return block
