"""What PDFium knows of a page's characters. Each question costs a call, so callers ask about few of them."""

import ctypes
import re
from typing import Any

from pypdfium2 import raw

from docgen.sources.readers.pdf.symbols import UNKNOWN, from_private_code

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


def turned(box: Box, turns: int) -> Box:
    """So that text which runs so many quarter turns anticlockwise becomes upright."""
    for _ in range(turns):
        box = (box[1], -box[2], box[3], -box[0])
    return box


class Characters:
    """Characters are named by their offset in `text`."""

    def __init__(self, page: Any) -> None:
        self._page = page.get_textpage()
        self._handle, self.close = self._page.raw, self._page.close
        # PDFium counts in UTF-16, where a character beyond U+FFFF takes two places.
        self.text: str = re.sub("[\U00010000-\U0010ffff]", _surrogates, self._page.get_text_range(errors="replace"))
        self._is_complete = len(self.text) == self._page.count_chars()
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._matrix, self._rectangle = raw.FS_MATRIX(), raw.FS_RECTF()
        self.text = UNKNOWN.sub(lambda match: from_private_code(match[0], self._font(match.start())), self.text)

    def size_and_turns(self, offset: int) -> tuple[float, int]:
        index, matrix = self._index(offset), self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        size = raw.FPDFText_GetFontSize(self._handle, index)
        if abs(matrix.a) >= abs(matrix.b):
            return max(round(abs(size * matrix.d), 1), 1), 0 if matrix.a * size >= 0 else 2
        return max(round(abs(size * matrix.c), 1), 1), 1 if matrix.b * size > 0 else 3

    def origin(self, offset: int, turns: int) -> tuple[float, float]:
        x, y, _, _ = self._numbers
        raw.FPDFText_GetCharOrigin(self._handle, self._index(offset), x, y)
        return turned((x.value, y.value, x.value, y.value), turns)[:2] if turns else (x.value, y.value)

    def box(self, offset: int, turns: int) -> Box:
        raw.FPDFText_GetLooseCharBox(self._handle, self._index(offset), box := self._rectangle)
        return turned((box.left, box.bottom, box.right, box.top), turns)

    def inked_boxes(self, start: int, end: int, turns: int) -> list[Box]:
        """One for each stretch that the file draws in one go."""
        first, (left, top, right, bottom), boxes = self._index(start), self._numbers, []
        for number in range(raw.FPDFText_CountRects(self._handle, first, self._index(end - 1) - first + 1)):
            raw.FPDFText_GetRect(self._handle, number, left, top, right, bottom)
            boxes.append(turned((left.value, bottom.value, right.value, top.value), turns))
        return boxes

    def is_drawn(self, offset: int) -> bool:
        """PDFium adds spaces of its own."""
        return bool(raw.FPDFText_IsGenerated(self._handle, self._index(offset)) != 1)

    def _font(self, offset: int) -> str:
        name = ctypes.create_string_buffer(256)
        raw.FPDFText_GetFontInfo(self._handle, self._index(offset), name, len(name), None)
        return name.value.decode("latin-1")

    def _index(self, offset: int) -> int:
        return offset if self._is_complete else int(raw.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))


def _surrogates(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)
