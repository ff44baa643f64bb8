"""The sizes of type and picture at which a page of a picture book should hold its text. Word does the real layout."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from docgen.renderers.book.blocks import Heading, Paragraph
from docgen.renderers.book.picture_pages import SMALLEST_PICTURE, SMALLEST_TYPE, PicturePage
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.themes import Theme
from docgen.renderers.word.place import Place
from docgen.text.inline import plain

_TALLEST_PICTURE = 0.55  # of the text area
_SLIGHTLY_SMALLER = 0.75  # of a picture's usual height: it gives way this far before the type does
_LEADING = 1.4
_AROUND_PICTURE, _CAPTION = 32, 34  # points


def size_that_fits_pages(pages: Sequence[PicturePage], theme: Theme) -> float:
    width, height = theme.page.width - 2 * theme.page.inset, theme.page.height - 2 * theme.page.inset
    picture = min(width / theme.page.picture_ratio, height * _TALLEST_PICTURE) * _SLIGHTLY_SMALLER
    size = theme.font_size
    while size > SMALLEST_TYPE and any(
        _height_beside_picture(page, width, size) + picture * bool(page.figure) > height for page in pages
    ):
        size -= 1
    return size


def place_for(page: PicturePage, place: Place, size: float) -> Place:
    """The picture takes what the text leaves. Text that must run on anyway leaves it its usual size."""
    usual, free = place.height * _TALLEST_PICTURE, place.height - _height_beside_picture(page, place.width, size)
    return replace(place, picture_height=min(usual, free) if free > usual * SMALLEST_PICTURE * 0.7 else usual)


def _height_beside_picture(page: PicturePage, width: float, size: float) -> float:
    used: float = _AROUND_PICTURE + _CAPTION * bool(page.figure.caption) if page.figure else 0
    for block in page.blocks:
        rows = plain(block.spans).split("\n") if isinstance(block, Paragraph | Heading) else [""] * 5
        block_size = size * (1.3 if isinstance(block, Heading) else 1)
        used += block_size * (sum(_count_lines(row, width / block_size) for row in rows) * _LEADING + 0.7)
    return used


def _count_lines(text: str, ems: float) -> int:
    if not text.strip():
        return 1
    return len(textwrap.wrap(text, max(int(ems * len(text) / (estimated_width(text) * 0.92)), 1)))
