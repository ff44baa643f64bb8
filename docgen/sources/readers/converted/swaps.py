"""Tags for the text of the binary Office formats, which cannot grow.

Each character to be tagged is swapped for one that the file does not use, and that one is swapped for the tagged
character after conversion.
"""

from collections.abc import Iterable
from typing import NamedTuple

from docgen.sources.readers.converted.tagging import Effect, tagged


class Stretch(NamedTuple):
    """Of text in a stream, in bytes."""

    start: int
    end: int
    width: int
    """Of a character."""


class Swaps:
    def __init__(self, stream: bytearray, texts: Iterable[Stretch]) -> None:
        used = set().union(*(_decoded(stream[start:end], width) for start, end, width in texts))
        self._unused = [code for code in range(0xA1, 0x100) if chr(code) not in used and code != 0xAD]
        self._stream = stream
        self._codes: dict[str, int] = {}

    @property
    def back(self) -> dict[int, str]:
        """The table for `str.translate`."""
        return {code: meaning for meaning, code in self._codes.items()}

    def tag(self, stretch: Stretch, effect: Effect) -> None:
        codes, width = self._codes, stretch.width
        for offset in range(*stretch):
            character = _decoded(self._stream[offset : offset + width], width)
            meaning = tagged("x" if effect == "hidden" else character, effect)
            if character >= " " and (meaning in codes or self._unused):
                codes[meaning] = codes.get(meaning) or self._unused.pop()
                self._stream[offset : offset + width] = codes[meaning].to_bytes(width, "little")


def _decoded(text: bytearray, width: int) -> str:
    return text.decode("cp1252" if width == 1 else "utf-16-le", "replace")
