"""Text in one font into glyphs, with HarfBuzz."""

import re
from collections.abc import Iterable, Sequence
from operator import add, attrgetter
from typing import NamedTuple

import uharfbuzz as hb

from docgen.renderers.layout.fonts import Face

# Latin, Greek and Cyrillic without combining marks, and their punctuation.
_SIMPLE = re.compile("[ -~\xa0-\xac\xae-\u02af\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2030-\u205e€™−]*")
# There ligatures are decoration, and some viewers cannot search through them.
_PLAIN_LETTERS = {"liga": False, "clig": False, "calt": False, "tnum": True}


class Glyph(NamedTuple):
    """Lengths are in ems."""

    id: int
    text: str
    """The characters of its cluster on the cluster's first glyph; empty on the others."""
    advance: float
    dx: float = 0
    dy: float = 0


def is_simple(text: str) -> bool:
    """Whether each character is one glyph, which only its next neighbour can move."""
    return _SIMPLE.fullmatch(text) is not None


def script_of(character: str) -> int:
    """Differs between the scripts that need a shaper each, even where one font has them all."""
    code = ord(character)
    if 0x900 <= code < 0x1100:  # the Indic and South-East Asian scripts have a block of 128 each
        return code >> 7
    return int(0x600 <= code < 0x900 or 0xFB50 <= code < 0xFE00 or 0xFE70 <= code < 0xFF00)  # Arabic


class Shaper:
    def __init__(self, language: str, kerned: bool = True) -> None:
        self._language, self._kerned = language, kerned
        self._pairs: dict[Face, _Pairs] = {}

    def glyphs(self, face: Face, text: str, rtl: bool) -> Sequence[Glyph]:
        """From left to right, whichever way the text reads."""
        if rtl or not is_simple(text):
            return [glyph for _, glyph in _shaped(face, text, rtl, self._language)]
        return list(self._by_pairs(face, text))

    def advances(self, face: Face, text: str, rtl: bool) -> Iterable[float]:
        """One per character. A cluster's first character has all of its width."""
        if not rtl and is_simple(text):
            return map(attrgetter("advance"), self._by_pairs(face, text))
        advances = [0.0] * len(text)
        for cluster, glyph in _shaped(face, text, rtl, self._language):
            advances[cluster] += glyph.advance
        return advances

    def _by_pairs(self, face: Face, text: str) -> Iterable[Glyph]:
        if face not in self._pairs:
            self._pairs[face] = _Pairs(face, self._language)
        return map(self._pairs[face].__getitem__, map(add, text, [*text[1:], ""]) if self._kerned else text)


class _Pairs(dict[str, Glyph]):
    """A letter as it is set before another. A long text has few pairs, so this spares most calls of HarfBuzz."""

    def __init__(self, face: Face, language: str) -> None:
        self._face, self._language = face, language

    def __missing__(self, pair: str) -> Glyph:
        face, shaped = self._face, _shaped(self._face, pair, False, self._language)
        if len(shaped) == len(pair):
            self[pair] = shaped[0][1]
        else:  # the font would join them, or build one from parts
            id = face.font.get_nominal_glyph(ord(pair[0])) or 0
            self[pair] = Glyph(id, pair[0], face.font.get_glyph_h_advance(id) / face.units)
        return self[pair]


def _shaped(face: Face, text: str, rtl: bool, language: str) -> list[tuple[int, Glyph]]:
    """Each glyph with the offset of its cluster."""
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.direction, buffer.language = "rtl" if rtl else "ltr", language
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer, _PLAIN_LETTERS if is_simple(text) else {"tnum": True})
    infos, units = buffer.glyph_infos, face.units
    starts = sorted({info.cluster for info in infos})
    clusters = {start: text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)}
    shaped = []
    for info, place in zip(infos, buffer.glyph_positions or (), strict=True):
        lengths = (place.x_advance / units, place.x_offset / units, place.y_offset / units)
        shaped.append((info.cluster, Glyph(info.codepoint, clusters.pop(info.cluster, ""), *lengths)))
    return shaped
