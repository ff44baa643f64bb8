"""Spans into lines: choose fonts, shape, break, then order each line for display."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from icu4py.breakers import CharacterBreaker, LineBreaker

from docgen.renderers import fonts
from docgen.renderers.direction import embedding_levels, has_rtl
from docgen.renderers.fonts import Face, Glyph
from docgen.renderers.inline import Span, Spans, plain

_CODE_SCALE = 0.9
_REFERENCE_SCALE = 0.7
# In such text lines break after spaces and nowhere else, which spares the general algorithm.
_SIMPLE_TEXT = re.compile(r"[A-Za-z0-9 .,;:'\"()%]*")
_WORD = re.compile(r"[^ ]+ *| +")


class Type(NamedTuple):
    family: str
    size: float
    bold: bool = False
    italic: bool = False


class Shaped:
    """A word in one font. Equal words share one of these, so it can key a cache."""

    __slots__ = ("face", "glyphs", "rtl", "text", "width")

    def __init__(self, face: Face, text: str, rtl: bool, glyphs: tuple[Glyph, ...]) -> None:
        self.face, self.text, self.rtl, self.glyphs = face, text, rtl, glyphs
        self.width = sum(glyph.advance for glyph in glyphs)


class Piece(NamedTuple):
    shaped: Shaped
    size: float
    span: Span
    level: int


class Line(NamedTuple):
    pieces: list[Piece]
    """From left to right."""
    width: float
    end: int
    """The offset in the paragraph's text at which the next line starts."""


class Typesetter:
    def __init__(self, language: str, code_family: str) -> None:
        self.language, self.code_family = language, code_family
        self.missing_characters: dict[str, None] = {}
        self.missing_families: dict[str, None] = {}
        self._words: dict[tuple[str, bool, bool], dict[tuple[str, int], list[Shaped]]] = {}
        self._letters: dict[tuple[tuple[str, bool, bool], float], dict[str, float]] = {}
        self._fallbacks: dict[tuple[str, bool, bool], Face | None] = {}

    def width(self, text: str, family: str) -> float:
        """In ems, on one line."""
        style = (family, False, False)
        return sum(shaped.width for word in _WORD.findall(text) for shaped in self._shape(word, style, 0))

    def line_ends(self, spans: Spans, type: Type, width: float) -> list[int]:
        """For measuring only. Plain Latin text is added up letter by letter, which errs wide by its kerning."""
        text = plain(spans)
        if text and text.isascii() and text.isprintable():
            edges = list(accumulate(chain.from_iterable(self._advances(span, type) for span in spans), initial=0.0))
            ends = [0]
            while (end := bisect_right(edges, edges[ends[-1]] + width) - 1) < len(text):
                if (space := text.rfind(" ", ends[-1], end + 1)) < 0:
                    break  # a word wider than the line
                ends.append(space + 1)
            else:
                return [*ends[1:], len(text)]
        return [line.end for line in self.lines(spans, type, width)]

    def _advances(self, span: Span, type: Type) -> Iterator[float]:
        style, size = self._style(span, type)
        if (style, size) not in self._letters:
            letters = map(chr, range(32, 127))
            self._letters[style, size] = {c: sum(own.width for own in self._shape(c, style, 0)) * size for c in letters}
        return map(self._letters[style, size].__getitem__, span.text)

    def lines(self, spans: Spans, type: Type, width: float, rtl: bool = False) -> list[Line]:
        lines: list[Line] = []
        row: list[Piece] = []
        used, offset, room = 0.0, 0, width + 0.01
        for word in self._words_of(spans, type, rtl):
            span = _width(word)
            whole = span <= room or _width(self._trimmed(word)) <= room
            for part in [word] if whole else self._characters(word):
                span = span if whole else _width(part)
                if row and used + span > room and used + _width(self._trimmed(part)) > room:
                    lines.append(self._line(row, offset))
                    row, used = [], 0.0
                row += part
                used += span
                for piece in part:
                    offset += len(piece.shaped.text)
                if part[-1].shaped.text[-1] == "\n":
                    lines.append(self._line(row, offset))
                    row, used = [], 0.0
        return [*lines, self._line(row, offset)] if row or not lines else lines

    def _words_of(self, spans: Spans, type: Type, rtl: bool) -> Iterator[list[Piece]]:
        """The stretches of text inside which a line may not break."""
        text = plain(spans)
        levels = embedding_levels(text, rtl) if text and (rtl or has_rtl(text)) else None
        simple = _SIMPLE_TEXT.fullmatch(text)
        words = _WORD.findall(text) if simple else LineBreaker(text, self.language.replace("-", "_"))
        if levels is None and (len(spans) == 1 or simple):
            yield from self._left_to_right_words(spans, type, words if len(spans) == 1 else None)
            return
        owners = [index for index, span in enumerate(spans) for _ in span.text]
        marks = list(zip(owners, levels or [0] * len(text), strict=True))
        position = 0
        held: list[Piece] = []
        for word in words:
            for (owner, level), group in groupby(marks[position : position + len(word)]):
                end = position + len(list(group))
                style, size = self._style(spans[owner], type)
                held += [Piece(s, size, spans[owner], level) for s in self._shape(text[position:end], style, level)]
                position = end
            if position == len(text) or spans[owners[position]].reference is None:  # a citation keeps to its word
                yield held
                held = []

    def _left_to_right_words(self, spans: Spans, type: Type, words: Iterable[str] | None) -> Iterator[list[Piece]]:
        """The common case, without the bookkeeping per character that mixed directions need."""
        held: list[Piece] = []
        for span in spans:
            style, size = self._style(span, type)
            for word in _WORD.findall(span.text) if words is None else words:
                if held and (words is not None or held[-1].shaped.text[-1] == " "):
                    yield held
                    held = []
                held += [Piece(shaped, size, span, 0) for shaped in self._shape(word, style, 0)]
        if held:
            yield held

    def _style(self, span: Span, type: Type) -> tuple[tuple[str, bool, bool], float]:
        scale = _CODE_SCALE if span.code else _REFERENCE_SCALE if span.reference else 1
        family = self.code_family if span.code else type.family
        return (family, type.bold or span.bold, type.italic != span.italic), type.size * scale

    def _shape(self, text: str, style: tuple[str, bool, bool], level: int) -> list[Shaped]:
        known = self._words.setdefault(style, {})
        shaped = known.get((text, level))
        if shaped is None:
            runs = self._by_face(text, style)
            shaped = known[text, level] = [self._shaped(face, run, level % 2 == 1) for face, run in runs]
        return shaped

    def _shaped(self, face: Face, text: str, rtl: bool) -> Shaped:
        visible = text.replace("\n", "")
        return Shaped(face, text, rtl, face.shape(visible, rtl, self.language) if visible else ())

    def _by_face(self, text: str, style: tuple[str, bool, bool]) -> list[tuple[Face, str]]:
        family, bold, italic = style
        first = fonts.find(family, bold, italic)
        if first is None:
            self.missing_families[family] = None
            first = fonts.find(fonts.DEFAULT_FAMILY, bold, italic)
            assert first
        if text.isascii() and first.characters.issuperset(text):
            return [(first, text)]
        runs: list[tuple[Face, int, str]] = []
        for character in text:
            category = unicodedata.category(character)
            invisible = category in ("Cf", "Cc") or "VARIATION" in unicodedata.name(character, "")
            if runs and (invisible or (category[0] in "MZ" and runs[-1][0].has(character))):
                face, script = runs[-1][:2]
            else:
                face = first if invisible or first.has(character) else self._fallback(character, bold, italic) or first
                # Each complex script has its own shaper, even where one font has them all.
                script = ord(character) >> 7 if 0x900 <= ord(character) < 0x1100 else 0
            if runs and runs[-1][:2] == (face, script):
                runs[-1] = (face, script, runs[-1][2] + character)
            else:
                runs.append((face, script, character))
        return [(face, run) for face, _, run in runs]

    def _fallback(self, character: str, bold: bool, italic: bool) -> Face | None:
        key = (character, bold, italic)
        if key not in self._fallbacks:
            self._fallbacks[key] = fonts.fallback(character, bold, italic, self.language)
            if self._fallbacks[key] is None:
                self.missing_characters[character] = None
        return self._fallbacks[key]

    def _reshaped(self, piece: Piece, text: str) -> Piece:
        face = piece.shaped.face
        known = self._words.setdefault((f"#{id(face)}", False, False), {})
        if (text, piece.level) not in known:
            known[text, piece.level] = [self._shaped(face, text, piece.shaped.rtl)]
        return Piece(known[text, piece.level][0], piece.size, piece.span, piece.level)

    def _trimmed(self, pieces: list[Piece]) -> list[Piece]:
        while pieces and pieces[-1].shaped.text[-1] in " \n":
            text = pieces[-1].shaped.text.rstrip(" \n")
            pieces = [*pieces[:-1], self._reshaped(pieces[-1], text)] if text else pieces[:-1]
        return pieces

    def _characters(self, word: Sequence[Piece]) -> Iterator[list[Piece]]:
        return ([self._reshaped(p, text)] for p in word for text in CharacterBreaker(p.shaped.text, "und"))

    def _line(self, pieces: list[Piece], end: int) -> Line:
        pieces = self._trimmed(pieces)
        # https://www.unicode.org/reports/tr9/#L2
        for level in range(max([piece.level for piece in pieces], default=0), 0, -1):
            runs = [(deep, list(run)) for deep, run in groupby(pieces, key=lambda piece: piece.level >= level)]
            pieces = [piece for deep, run in runs for piece in (run[::-1] if deep else run)]
        return Line(pieces, _width(pieces), end)


def _width(pieces: list[Piece]) -> float:
    if len(pieces) == 1:
        return pieces[0].shaped.width * pieces[0].size
    return sum([piece.shaped.width * piece.size for piece in pieces])
