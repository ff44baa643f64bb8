"""Raised, lowered and hidden text in Word 97 files; see [MS-DOC] 2.4.1 and 2.4.6."""

import io
import struct
from bisect import bisect_right
from collections.abc import Iterator

from docgen.sources.readers.converted.swaps import Stretch, Swaps
from docgen.sources.readers.converted.tagging import Effect
from docgen.sources.readers.styled import LONGEST_STYLE_CHAIN, shifted

# Offsets in the file's header.
_VERSION, _FLAGS, _STYLES, _RUN_INDEX, _PARAGRAPH_INDEX, _PIECE_TABLE = 0x02, 0x0A, 0xA2, 0xFA, 0x102, 0x1A2
_ENCRYPTED, _SECOND_TABLE = 0x100, 0x200
_WORD_97 = 0xC1
_PAGE = 512
_ONE_BYTE_TEXT = 1 << 30
_SCRIPT, _SHIFT, _HIDDEN, _DELETED, _RUN_STYLE = 0x2A48, 0x4845, 0x083C, 0x0800, 0x4A30
_AS_THE_STYLE, _UNLIKE_THE_STYLE = 0x80, 0x81
_PARAGRAPH_STYLE, _CHARACTER_STYLE = 1, 2
_SCRIPTS: dict[int, Effect] = {1: "raised", 2: "lowered"}
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)


def tag_doc(data: bytes) -> tuple[bytes, dict[int, str]]:
    """The file, and the table for `str.translate` that swaps back."""
    import olefile

    storage = olefile.OleFileIO(file := io.BytesIO(data), write_mode=True)
    document = bytearray(storage.openstream("WordDocument").read())
    version, flags = (struct.unpack_from("<H", document, offset)[0] for offset in (_VERSION, _FLAGS))
    if version < _WORD_97 or flags & _ENCRYPTED:
        return data, {}
    table = storage.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
    pieces = list(_pieces(_section(document, table, _PIECE_TABLE)))
    swaps = Swaps(document, pieces)
    for run_start, run_end, effect in list(_effects(document, table)):
        for start, end, width in pieces:
            swaps.tag(Stretch(max(start, run_start), min(end, run_end), width), effect)
    if swaps.back:
        storage.write_stream("WordDocument", bytes(document))
    return file.getvalue(), swaps.back


def _section(document: bytearray, table: bytes, entry: int) -> bytes:
    start, size = struct.unpack_from("<II", document, entry)
    return table[start : start + size]


def _pieces(section: bytes) -> Iterator[Stretch]:
    while section[0] == 1:  # formats that precede the table
        section = section[3 + struct.unpack_from("<H", section, 1)[0] :]
    count = (struct.unpack_from("<I", section, 1)[0] - 4) // 12
    positions = struct.unpack_from(f"<{count + 1}I", section, 5)
    for index in range(count):
        (place,) = struct.unpack_from("<I", section, 5 + 4 * (count + 1) + 8 * index + 2)
        start, width = ((place - _ONE_BYTE_TEXT) // 2, 1) if place & _ONE_BYTE_TEXT else (place, 2)
        yield Stretch(start, start + width * (positions[index + 1] - positions[index]), width)


def _effects(document: bytearray, table: bytes) -> Iterator[tuple[int, int, Effect]]:
    styles = _styles(_section(document, table, _STYLES))
    paragraphs = list(_formats(document, _section(document, table, _PARAGRAPH_INDEX), entry_size=13))
    was_level = False
    for start, end, run in _formats(document, _section(document, table, _RUN_INDEX), entry_size=1):
        direct = run[1 : 1 + run[0]] if run else b""
        run_style = styles.get(_settings(direct).get(_RUN_STYLE, -1), b"")
        is_attached = was_level and document[max(start - 2, 0) : start].rstrip(b"\0")[-1:] > b" "
        was_level = not _settings(direct).get(_SHIFT)
        index = bisect_right(paragraphs, start, key=lambda paragraph: paragraph[1])
        while index < len(paragraphs) and paragraphs[index][0] < end:  # a run may cross paragraphs
            first, last, paragraph = paragraphs[index]
            style = int.from_bytes(paragraph[1:3] if paragraph[:1] != b"\0" else paragraph[2:4], "little")
            if effect := _effect(_settings(styles.get(style, b"") + run_style + direct), is_attached):
                yield max(start, first), min(end, last), effect
            index += 1


def _formats(document: bytearray, index: bytes, entry_size: int) -> Iterator[tuple[int, int, bytes]]:
    """Where each run or paragraph starts and ends, and the bytes from the start of its format on."""
    pages = max(len(index) - 4, 0) // 8
    for (number,) in struct.iter_unpack("<I", index[4 * (pages + 1) :]):
        page = bytes(document[number * _PAGE : (number + 1) * _PAGE])
        count = page[-1]
        bounds = struct.unpack_from(f"<{count + 1}I", page)
        for entry in range(count):
            start = 2 * page[4 * (count + 1) + entry * entry_size]
            yield bounds[entry], bounds[entry + 1], page[start:] if start else b""


def _styles(sheet: bytes) -> dict[int, bytes]:
    """The character format of each style, after those of the styles that it is based on."""
    stream = io.BytesIO(sheet)
    count, name_offset = struct.unpack_from("<HH", _counted(stream))
    defined: dict[int, tuple[int, bytes]] = {}
    for number in range(count):
        if style := _counted(stream):
            base, kind = divmod(int.from_bytes(style[2:4], "little"), 16)
            name_length = int.from_bytes(style[name_offset : name_offset + 2], "little")
            formats = io.BytesIO(style[name_offset + 2 * name_length + 4 :])
            if kind == _PARAGRAPH_STYLE:
                _counted(formats)
            if kind in (_PARAGRAPH_STYLE, _CHARACTER_STYLE):
                defined[number] = base, _counted(formats)

    def inherited(number: int, depth: int = 0) -> bytes:
        if number not in defined or depth == LONGEST_STYLE_CHAIN:
            return b""
        base, own = defined[number]
        return inherited(base, depth + 1) + own

    return {number: inherited(number) for number in defined}


def _counted(stream: io.BytesIO) -> bytes:
    """Bytes that follow their count and are padded to an even length."""
    size = int.from_bytes(stream.read(2), "little")
    return stream.read(size + size % 2)[:size]


def _settings(formats: bytes) -> dict[int, int]:
    settings: dict[int, int] = {}
    while len(formats) > 2:
        code, first = struct.unpack_from("<HB", formats)
        size = _OPERAND_SIZES[code >> 13] or 1 + first
        if code == _HIDDEN and first in (_AS_THE_STYLE, _UNLIKE_THE_STYLE):
            settings[code] = settings.get(code, 0) ^ (first == _UNLIKE_THE_STYLE)
        else:
            settings[code] = int.from_bytes(formats[2 : 2 + size], "little", signed=True)
        formats = formats[2 + size :]
    return settings


def _effect(settings: dict[int, int], is_attached: bool) -> Effect | None:
    if (settings.get(_HIDDEN, 0) | settings.get(_DELETED, 0)) & 1:
        return "hidden"
    return _SCRIPTS.get(settings.get(_SCRIPT, 0)) or shifted(settings.get(_SHIFT, 0), is_attached)
