"""Where a letter's address must stand to show in a window envelope. Lengths are in points, from the page's corner."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from docgen.renderers.book.blocks import LetterOpening
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.themes import POINTS_PER_MM
from docgen.text.inline import plain

LETTERHEAD_TOP = 17 * POINTS_PER_MM
LOGO = (130, 44)
TITLE_SCALE = 2
NAME_SCALE, CONTACTS_SCALE, REFERENCES_SCALE = 1.5, 0.82, 0.88  # of the body type
SMALL_TYPE, SMALL_LINE = 6.5, 9.0  # of the return line
AFTER_RETURN_LINE = 4.0
LEADING = 1.24
ROOM_TO_SIGN = 3.2  # ems
_SMALLEST_ADDRESS = 8.0
_MOST_RETURN_LINES = 2
_GUTTER = 14  # millimetres


class _Window(NamedTuple):
    """In millimetres, less what the sheet can slip in its envelope."""

    left: float
    right: float
    top: float
    bottom: float
    usual_start: float
    """Of an address that leaves room to spare."""
    has_return_line: bool


_DIN_5008_B = _Window(22, 102, 46, 89, 62.7, has_return_line=True)
_ON_THE_RIGHT = _Window(112, 190, 46, 89, 55, has_return_line=False)
_US_NUMBER_10 = _Window(22, 108, 53, 80, 55, has_return_line=False)


@dataclass(frozen=True, kw_only=True)
class AddressField:
    indent: float
    """From the margin at which lines start."""
    width: float
    top: float
    bottom: float
    size: float
    return_line: str
    references_indent: float
    references_width: float

    @property
    def follows_references(self) -> bool:
        return self.indent > self.references_indent


def address_field(letter: LetterOpening, *, page_width: float, margin: float, size: float) -> AddressField:
    """A long address starts higher, and is then set smaller."""
    millimetres = page_width / POINTS_PER_MM
    window = _ON_THE_RIGHT if letter.custom.window_at_end else _DIN_5008_B
    window = _US_NUMBER_10 if 215 < millimetres < 217 else window
    unit = POINTS_PER_MM * min(millimetres / 210, 1)  # a smaller sheet fits no window, and keeps the proportions
    left = max(window.left * unit, margin)
    width = max(min(window.right * unit, page_width - margin) - left, 50 * unit)
    beside = (margin, left - _GUTTER * unit)
    if window is not _ON_THE_RIGHT:
        beside = (left + width + _GUTTER * unit, page_width - margin)

    def count_lines(text: str, type_size: float) -> int:
        return math.ceil(estimated_width(text) * 0.92 * type_size / width)

    return_lines = count_lines(letter.return_line, SMALL_TYPE)
    if not (window.has_return_line and letter.recipient.lines and return_lines <= _MOST_RETURN_LINES):
        return_lines = 0
    above = (return_lines + bool(letter.recipient.role)) * SMALL_LINE + AFTER_RETURN_LINE * bool(return_lines)

    def height(type_size: float) -> float:
        return sum(count_lines(plain(line), type_size) for line in letter.recipient.lines) * type_size * LEADING

    while size > _SMALLEST_ADDRESS and above + height(size) > (window.bottom - window.top) * unit:
        size -= 0.5
    start = min(window.usual_start * unit, window.bottom * unit - height(size))
    return AddressField(
        indent=left - margin,
        width=width,
        top=max(start - above, window.top * unit),
        bottom=window.bottom * unit,
        size=size,
        return_line=letter.return_line if return_lines else "",
        references_indent=beside[0] - margin,
        references_width=beside[1] - beside[0],
    )
