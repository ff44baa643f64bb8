"""What anydoc does not report of PowerPoint 97 files, above all raised and lowered text; see [MS-PPT]."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Literal, NamedTuple

from docgen.sources.readers.converted.swaps import Stretch, Swaps
from docgen.sources.readers.converted.tagging import Effect

Loss = Literal["hidden slides", "tables", "objects"]
_STREAM = "PowerPoint Document"
_TEXT_WIDTHS, _TEXT_FORMATS = {0x0FA0: 2, 0x0FA8: 1}, 0x0FA1
_CONTAINER, _SLIDE_SETTINGS, _SHAPE_SETTINGS, _EMBEDDED_OBJECT = 0xF, 0x03F9, 0xF122, 0x0FC3
_HIDDEN_SLIDE, _IS_TABLE = 4, b"\x9f\x03"
# A mask says which fields of a format are stored. These are each field's bits in it, and the field's size.
_FIELDS_BEFORE_TABS = {0xF: 2, 0x20: 4} | {1 << bit: 2 for bit in (4, 6, 7, 8, *range(10, 16))}
_FIELDS_AFTER_TABS = {0x10000: 2, 0xE0000: 2, 0x200000: 2}
_CHARACTER_FIELDS = {0xFFFF: 2, 0x40000: 4} | {1 << bit: 2 for bit in (16, 17, 21, 22, 23)}
_TAB_STOPS, _POSITION = 1 << 20, 1 << 19


class _Record(NamedTuple):
    kind: int
    start: int
    end: int


def _records(deck: bytes | bytearray) -> Iterator[_Record]:
    """In the order of the file, with those inside containers."""
    position = 0
    while position + 8 <= len(deck):
        version, kind, size = struct.unpack_from("<HHI", deck, position)
        yield _Record(kind, position + 8, min(position + 8 + size, len(deck)))
        position += 8 if version & 0xF == _CONTAINER else 8 + size


def tag_ppt(data: bytes) -> tuple[bytes, dict[int, str]]:
    """The file, and the table for `str.translate` that swaps back."""
    import olefile

    storage = olefile.OleFileIO(file := io.BytesIO(data), write_mode=True)
    deck = bytearray(storage.openstream(_STREAM).read())
    records = list(_records(deck))
    texts = {
        text: Stretch(text.start, text.end, _TEXT_WIDTHS[text.kind]) for text in records if text.kind in _TEXT_WIDTHS
    }
    swaps = Swaps(deck, texts.values())
    for text, formats in pairwise(records):
        if text in texts and formats.kind == _TEXT_FORMATS:
            with suppress(struct.error):  # some programs leave out the last formats
                for stretch, effect in _effects(texts[text], io.BytesIO(deck[formats.start : formats.end])):
                    swaps.tag(stretch, effect)
    if swaps.back:
        storage.write_stream(_STREAM, bytes(deck))
    return file.getvalue(), swaps.back


def what_is_lost(data: bytes) -> set[Loss]:
    """What the deck has that its conversion does not keep."""
    import olefile

    deck = olefile.OleFileIO(io.BytesIO(data)).openstream(_STREAM).read()
    lost: set[Loss] = set()
    for kind, start, end in _records(deck):
        if kind == _SLIDE_SETTINGS and deck[start + 10] & _HIDDEN_SLIDE:
            lost.add("hidden slides")
        elif kind == _SHAPE_SETTINGS and any(deck[at : at + 2] == _IS_TABLE for at in range(start, end, 6)):
            lost.add("tables")
        elif kind == _EMBEDDED_OBJECT:
            lost.add("objects")
    return lost


def _effects(text: Stretch, formats: io.BytesIO) -> Iterator[tuple[Stretch, Effect]]:
    """The formats of paragraphs come first. Each list covers the text and one more character."""
    position = text.start
    while position <= text.end:
        length, _, mask = _take(formats, "<IHI")
        position += length * text.width
        formats.read(_size(mask, _FIELDS_BEFORE_TABS))
        if mask & _TAB_STOPS:
            formats.read(4 * _take(formats, "<H")[0])
        formats.read(_size(mask, _FIELDS_AFTER_TABS))
    position = text.start
    while position < text.end:
        length, mask = _take(formats, "<II")
        start, position = position, min(position + length * text.width, text.end)
        formats.read(_size(mask, _CHARACTER_FIELDS))
        if mask & _POSITION and (rise := _take(formats, "<h")[0]):
            yield Stretch(start, position, text.width), "raised" if rise > 0 else "lowered"


def _take(formats: io.BytesIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, formats.read(struct.calcsize(layout)))


def _size(mask: int, fields: dict[int, int]) -> int:
    return sum(size for bits, size in fields.items() if mask & bits)
