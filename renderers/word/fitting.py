"""Spares a short paper a thin last page, and gaps before its exhibits."""

import math
from collections.abc import Iterator, Sequence

from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block
from docgen.renderers.book.floats import THIN_LAST_PAGE, UNNOTICED_GAP, introduces, is_prose, may_float
from docgen.renderers.themes import Theme
from docgen.renderers.word.place import Place
from docgen.renderers.word.ruler import Ruler, is_unbroken

_DOUBT = 0.05  # of a page
_SMALLER, _SMALLEST = (0.5, 1, 1.5), 10  # points


def size_for_whole_pages(book: Book, theme: Theme, size: float) -> float:
    """A smaller one, if that keeps the text to the pages asked for or saves a thin last one."""
    page = theme.page
    place = Place(width=page.width - 2 * page.inset, height=page.height - 2 * page.inset, rtl=book.rtl)

    def pages(size: float) -> float:
        return Ruler(book, theme, size, place).pages(book.blocks) * (1 + _DOUBT / 2)

    filled = pages(size)
    wanted = book.pages or math.ceil(filled - THIN_LAST_PAGE * 1.5) or 1
    smaller = [size - less for less in _SMALLER if size - less >= _SMALLEST]
    return size if filled <= wanted else next((tried for tried in smaller if pages(tried) <= wanted), size)


def without_gaps(blocks: Sequence[Block], ruler: Ruler) -> list[Block]:
    """An exhibit that would probably miss the foot of a page moves among the paragraphs around it."""
    order, height = list(blocks), ruler.place.height

    def gap_before(exhibit: Block, above: Sequence[Block]) -> float:
        room = ruler.room_after(above)
        return max(room / height, UNNOTICED_GAP) if ruler.height_of(exhibit) > room - height * _DOUBT else 0

    for exhibit in filter(is_unbroken, blocks):
        index = next(index for index, block in enumerate(order) if block is exhibit)
        if index and may_float(exhibit, order[index - 1]):
            del order[index]
            order.insert(min(_places(order, index), key=lambda at: gap_before(exhibit, order[:at])), exhibit)
    return order


def _places(blocks: Sequence[Block], index: int) -> Iterator[int]:
    """Its own, then the others after a paragraph of the same stretch of text, the nearest first."""
    yield index
    at = index - 1
    while at > 0 and is_prose(blocks[at]) and is_prose(blocks[at - 1]):
        yield from () if introduces(blocks[at - 1]) else [at]
        at -= 1
    at = index
    while at < len(blocks) and is_prose(blocks[at]):
        yield from () if introduces(blocks[at]) else [at + 1]
        at += 1
