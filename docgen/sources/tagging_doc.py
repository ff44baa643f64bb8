"""Raised, lowered and hidden text in Word 97 files; see [MS-DOC] 2.4.1 and 2.4.6.2.

Their text cannot grow, so no tags fit in. Each such character is swapped for one that the file does not use, and
that one is swapped for the tagged character after conversion.
"""

import io
import struct
from collections.abc import Iterator

from docgen.sources.tagging import Effect, tagged

_FLAGS, _FORMAT_INDEX, _PIECE_TABLE = 0x0A, 0xFA, 0x1A2  # offsets in the file's header
_ENCRYPTED, _SECOND_TABLE = 0x100, 0x200
_WORD_97 = 0xC1
_PAGE = 512
_ONE_BYTE_TEXT = 1 << 30
_SCRIPT, _HIDDEN, _DELETED = 0x2A48, 0x083C, 0x0800
_SCRIPTS: dict[int, Effect] = {1: "raised", 2: "lowered"}
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)


def tag_doc(data: bytes) -> tuple[bytes, dict[int, str]]:
    """The file, and the table for `str.translate` that swaps back."""
    import olefile

    storage = olefile.OleFileIO(file := io.BytesIO(data), write_mode=True)
    document = bytearray(storage.openstream("WordDocument").read())
    version, flags = (struct.unpack_from("<H", document, offset)[0] for offset in (2, _FLAGS))
    if version < _WORD_97 or flags & _ENCRYPTED:
        return data, {}
    table = storage.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
    pieces = list(_pieces(_section(document, table, _PIECE_TABLE)))
    used = set().union(*(document[start:end:width] for start, end, width in pieces))
    unused = [code for code in range(0xA1, 0x100) if code not in used and code != 0xAD]
    swaps: dict[str, int] = {}
    for run_start, run_end, effect in list(_effects(document, _section(document, table, _FORMAT_INDEX))):
        for start, end, width in pieces:
            for offset in range(max(start, run_start), min(end, run_end), width):
                character = document[offset : offset + width].decode("cp1252" if width == 1 else "utf-16-le", "replace")
                meaning = tagged("x" if effect == "hidden" else character, effect)
                if character >= " " and (meaning in swaps or unused):
                    swaps[meaning] = swaps.get(meaning) or unused.pop()
                    document[offset : offset + width] = swaps[meaning].to_bytes(width, "little")
    if swaps:
        storage.write_stream("WordDocument", bytes(document))
    return file.getvalue(), {code: meaning for meaning, code in swaps.items()}


def _section(document: bytearray, table: bytes, entry: int) -> bytes:
    start, size = struct.unpack_from("<II", document, entry)
    return table[start : start + size]


def _pieces(section: bytes) -> Iterator[tuple[int, int, int]]:
    """Where text starts and ends, and its bytes per character."""
    while section[0] == 1:  # formats that precede the table
        section = section[3 + struct.unpack_from("<H", section, 1)[0] :]
    count = (struct.unpack_from("<I", section, 1)[0] - 4) // 12
    positions = struct.unpack_from(f"<{count + 1}I", section, 5)
    for index in range(count):
        (place,) = struct.unpack_from("<I", section, 5 + 4 * (count + 1) + 8 * index + 2)
        start, width = ((place - _ONE_BYTE_TEXT) // 2, 1) if place & _ONE_BYTE_TEXT else (place, 2)
        yield start, start + width * (positions[index + 1] - positions[index]), width


def _effects(document: bytearray, index: bytes) -> Iterator[tuple[int, int, Effect]]:
    pages = (len(index) - 4) // 8
    for number in struct.unpack_from(f"<{pages}I", index, 4 * (pages + 1)):
        page = bytes(document[number * _PAGE : (number + 1) * _PAGE])
        runs = page[-1]
        bounds = struct.unpack_from(f"<{runs + 1}I", page)
        for run in range(runs):
            start = 2 * page[4 * (runs + 1) + run]
            if start and (effect := _effect(page[start + 1 : start + 1 + page[start]])):
                yield bounds[run], bounds[run + 1], effect


def _effect(formats: bytes) -> Effect | None:
    settings = {}
    while len(formats) > 2:
        code, value = struct.unpack_from("<HB", formats)
        settings[code] = value
        formats = formats[2 + (_OPERAND_SIZES[code >> 13] or 1 + value) :]
    if (settings.get(_HIDDEN, 0) | settings.get(_DELETED, 0)) & 1:
        return "hidden"
    return _SCRIPTS.get(settings.get(_SCRIPT, 0))
