"""Spans into lines: choose fonts, measure, break, then shape each line and order it for display."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from icu4py.breakers import CharacterBreaker

from docgen.renderers import fonts
from docgen.renderers.direction import embedding_levels, has_rtl
from docgen.renderers.fonts import Face
from docgen.renderers.inline import Span, Spans, literal, plain
from docgen.renderers.line_breaks import line_starts
from docgen.renderers.shaping import Glyph, Shaper, is_simple, script_of

_CODE_SCALE = 0.9
_REFERENCE_SCALE = 0.7
_HANGING = re.compile(" *\n?")  # what may stand past the end of a line
_BALANCING_STEPS = 6
_LONGEST_CLUSTER = 64  # characters


class Type(NamedTuple):
    family: str
    size: float
    bold: bool = False
    italic: bool = False


class Run(NamedTuple):
    """A stretch of a paragraph in one font, size, script and direction."""

    start: int
    text: str
    face: Face
    size: float
    span: Span
    level: int


class Piece(NamedTuple):
    """The part of a run that one line holds."""

    run: Run
    text: str
    glyphs: Sequence[Glyph]
    width: float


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
        self._shaper = Shaper(language)
        self._fallbacks: dict[tuple[str, bool, bool], Face | None] = {}

    def width(self, text: str, family: str) -> float:
        """In ems, on one line."""
        return sum(map(sum, map(self._advances, self._runs(literal(text), Type(family, 1), False))))

    def line_ends(self, spans: Spans, type: Type, width: float) -> list[int]:
        """For measuring only."""
        return self._ends(plain(spans), self._runs(spans, type, False), width)

    def balanced_width(self, spans: Spans, type: Type, width: float) -> float:
        """About the least width that needs no more lines, so that the last one is not left with a single word."""
        text, runs = plain(spans), self._runs(spans, type, False)
        ends, narrow = self._ends(text, runs, width), width / 2
        for _ in range(_BALANCING_STEPS if len(ends) > 1 else 0):
            middle = (narrow + width) / 2
            tried = self._ends(text, runs, middle)
            keeps_words = all(end in ends or text[end - 1] == " " for end in tried)
            narrow, width = (narrow, middle) if len(tried) == len(ends) and keeps_words else (middle, width)
        return width

    def lines(self, spans: Spans, type: Type, width: float, rtl: bool = False) -> list[Line]:
        text, runs = plain(spans), self._runs(spans, type, rtl)
        starts = [run.start for run in runs]
        lines, start = [], 0
        for end in self._ends(text, runs, width):
            stop = start + len(text[start:end].rstrip(" \n"))
            on_line = runs[bisect_right(starts, start) - 1 : bisect_right(starts, stop - 1)] if stop > start else []
            pieces = _in_display_order([self._piece(run, start, stop) for run in on_line])
            lines.append(Line(pieces, sum([piece.width for piece in pieces]), end))
            start = end
        return lines

    def _piece(self, run: Run, start: int, stop: int) -> Piece:
        text = run.text[max(start - run.start, 0) : stop - run.start]
        glyphs = self._shaper.glyphs(run.face, text, run.level % 2 == 1)
        return Piece(run, text, glyphs, sum([glyph.advance for glyph in glyphs]) * run.size)

    def _advances(self, run: Run) -> list[float]:
        return self._shaper.advances(run.face, run.text, run.level % 2 == 1, run.size)

    def _ends(self, text: str, runs: Sequence[Run], width: float) -> list[int]:
        edges = list(accumulate(chain.from_iterable(map(self._advances, runs)), initial=0.0))
        if edges[-1] <= width and "\n" not in text:
            return [len(text)]
        citations = {run.start for run in runs if run.span.reference}  # each keeps to the word before it
        chances = [start for start in line_starts(text, self.language) if not start or start not in citations]
        ends, start = [], 0
        while start < len(text):
            fitting = max(bisect_right(edges, edges[start] + width + 0.01) - 1, start)
            hanging = _HANGING.match(text, fitting)
            assert hanging
            end = text.find("\n", start, hanging.end()) + 1 or hanging.end()
            if start == end or (end < len(text) and text[end - 1] != "\n"):
                chance = chances[bisect_right(chances, end) - 1]
                end = chance if chance > start else _end_inside_word(text, start, end)
            ends.append(start := end)
        if len(ends) > 1 and ends[-2] == chances[-1] and text[ends[-2] - 1] != "\n":
            # A word alone on the last line is joined by the one before it, if that leaves two behind.
            line_start = ends[-3] if len(ends) > 2 else 0
            if len(chances) > 3 and chances[-4] >= line_start and edges[-1] - edges[chances[-2]] < width / 2:
                ends[-2] = chances[-2]
        return ends

    def _runs(self, spans: Spans, type: Type, rtl: bool) -> list[Run]:
        text = plain(spans)
        levels = embedding_levels(text, rtl) if text and (rtl or has_rtl(text)) else None
        runs, position = [], 0
        for span in spans:
            size = type.size * (_CODE_SCALE if span.code else _REFERENCE_SCALE if span.reference else 1)
            family = self.code_family if span.code else type.family
            style = Type(family, size, type.bold or span.bold, type.italic != span.italic)
            for face, own in self._by_face(span.text.replace("\n", " "), style):
                for level, length in _stretches(levels[position : position + len(own)]) if levels else [(0, len(own))]:
                    runs.append(Run(position, own[:length], face, size, span, level))
                    position, own = position + length, own[length:]
        return runs

    def _by_face(self, text: str, type: Type) -> list[tuple[Face, str]]:
        first = fonts.find(type.family, type.bold, type.italic)
        if first is None:
            self.missing_families[type.family] = None
            first = fonts.find(fonts.DEFAULT_FAMILY, type.bold, type.italic)
            assert first
        if is_simple(text) and first.characters.issuperset(text):
            return [(first, text)] if text else []
        runs: list[tuple[Face, int, list[str]]] = []
        for character in text:
            category = unicodedata.category(character)
            invisible = category in ("Cf", "Cc") or "VARIATION" in unicodedata.name(character, "")
            if runs and (invisible or (category[0] in "MZ" and runs[-1][0].has(character))):
                face, script = runs[-1][:2]
            else:
                face = first if invisible or first.has(character) else self._fallback(character, type) or first
                script = script_of(character)
            if not runs or runs[-1][:2] != (face, script):
                runs.append((face, script, []))
            runs[-1][2].append(character)
        return [(face, "".join(characters)) for face, _, characters in runs]

    def _fallback(self, character: str, type: Type) -> Face | None:
        key = (character, type.bold, type.italic)
        if key not in self._fallbacks:
            self._fallbacks[key] = fonts.fallback(*key, self.language)
            if self._fallbacks[key] is None:
                self.missing_characters[character] = None
        return self._fallbacks[key]


def _stretches(levels: Sequence[int]) -> Iterator[tuple[int, int]]:
    return ((level, len(list(same))) for level, same in groupby(levels))


def _end_inside_word(text: str, start: int, limit: int) -> int:
    """For a word wider than the line. A letter keeps its marks, and a line holds at least one."""
    ends = [start + end for _, end in CharacterBreaker(text[start : limit + _LONGEST_CLUSTER], "und").segments()]
    return ends[max(bisect_right(ends, limit) - 1, 0)]


def _in_display_order(pieces: list[Piece]) -> list[Piece]:
    """https://www.unicode.org/reports/tr9/#L2"""
    for level in range(max([piece.run.level for piece in pieces], default=0), 0, -1):
        groups = [(deep, list(group)) for deep, group in groupby(pieces, key=lambda piece: piece.run.level >= level)]
        pieces = [piece for deep, group in groups for piece in (group[::-1] if deep else group)]
    return pieces
