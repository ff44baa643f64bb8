"""Spans into lines: choose fonts, measure, break, then shape each line and order it for display."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

from docgen.renderers.layout import fonts
from docgen.renderers.layout.fonts import Face
from docgen.renderers.layout.line_breaks import MeasuredText
from docgen.renderers.layout.shaping import Glyph, Shaper, is_simple, script_of
from docgen.text.direction import embedding_levels, has_rtl
from docgen.text.inline import Span, Spans, literal, plain

_CODE_SCALE = 0.9
_REFERENCE_SCALE = 0.7
_REMEMBERED = 128  # paragraphs; a slide tries each at several sizes, and tables repeat their cells


class Style(NamedTuple):
    family: str
    bold: bool = False
    italic: bool = False


class Type(NamedTuple):
    family: str
    size: float
    bold: bool = False
    italic: bool = False

    @property
    def style(self) -> Style:
        return Style(self.family, self.bold, self.italic)


class Run(NamedTuple):
    """A stretch of a paragraph in one font, size, script and direction."""

    start: int
    text: str
    face: Face
    scale: float
    span: Span
    level: int


class Piece(NamedTuple):
    """The part of a run that one line holds."""

    run: Run
    text: str
    glyphs: Sequence[Glyph]
    size: float
    width: float


class Line(NamedTuple):
    pieces: list[Piece]
    """From left to right."""
    width: float
    end: int
    """The offset in the paragraph's text at which the next line starts."""


def _scale_of(span: Span) -> float:
    if span.code:
        return _CODE_SCALE
    return _REFERENCE_SCALE if span.reference else 1


class Typesetter:
    def __init__(self, language: str, code_family: str, kerned: bool = True) -> None:
        self.language, self.code_family = language, code_family
        self.missing_characters: dict[str, None] = {}
        self.missing_families: dict[str, None] = {}
        self._shaper = Shaper(language, kerned)
        self._measured = lru_cache(_REMEMBERED)(self._measure)
        self._fallbacks: dict[tuple[str, bool, bool], Face | None] = {}

    def width(self, text: str, family: str) -> float:
        """In ems, on one line."""
        return self._measured(literal(text), Style(family), False)[1].width

    def line_ends(self, spans: Spans, type: Type, width: float) -> list[int]:
        """For measuring only."""
        return self._measured(spans, type.style, False)[1].line_ends(width / type.size)

    def lines(self, spans: Spans, type: Type, width: float, rtl: bool = False, balanced: bool = False) -> list[Line]:
        runs, measured = self._measured(spans, type.style, rtl)
        ems, starts = width / type.size, [run.start for run in runs]
        lines, start = [], 0
        for end in measured.line_ends(measured.balanced_width(ems) if balanced else ems):
            stop = start + len(measured.text[start:end].rstrip(" \n"))
            on_line = runs[bisect_right(starts, start) - 1 : bisect_right(starts, stop - 1)] if stop > start else []
            pieces = _in_display_order([self._piece(run, start, stop, type.size * run.scale) for run in on_line])
            lines.append(Line(pieces, sum([piece.width for piece in pieces]), end))
            start = end
        return lines

    def _piece(self, run: Run, start: int, stop: int, size: float) -> Piece:
        text = run.text[max(start - run.start, 0) : stop - run.start]
        glyphs = self._shaper.glyphs(run.face, text, run.level % 2 == 1)
        return Piece(run, text, glyphs, size, sum([glyph.advance for glyph in glyphs]) * size)

    def _measure(self, spans: Spans, style: Style, rtl: bool) -> tuple[list[Run], MeasuredText]:
        """In ems, so that it serves every size."""
        runs = self._runs(spans, style, rtl)
        citations = {run.start for run in runs if run.span.reference}  # each keeps to the word before it
        advances = chain.from_iterable(map(self._advances, runs))
        return runs, MeasuredText(plain(spans), advances, self.language, citations)

    def _advances(self, run: Run) -> Iterable[float]:
        advances = self._shaper.advances(run.face, run.text, run.level % 2 == 1)
        return advances if run.scale == 1 else (advance * run.scale for advance in advances)

    def _runs(self, spans: Spans, style: Style, rtl: bool) -> list[Run]:
        text = plain(spans)
        levels = embedding_levels(text, rtl) if text and (rtl or has_rtl(text)) else None
        runs, position = [], 0
        for span in spans:
            scale = _scale_of(span)
            family = self.code_family if span.code else style.family
            emphasised = Style(family, style.bold or span.bold, style.italic != span.italic)
            for face, rest in self._by_face(span.text.replace("\n", " "), emphasised):
                for level, length in (
                    _stretches(levels[position : position + len(rest)]) if levels else [(0, len(rest))]
                ):
                    runs.append(Run(position, rest[:length], face, scale, span, level))
                    position, rest = position + length, rest[length:]
        return runs

    def _by_face(self, text: str, style: Style) -> list[tuple[Face, str]]:
        first = fonts.find(*style)
        if first is None:
            self.missing_families[style.family] = None
            first = fonts.find(fonts.DEFAULT_FAMILY, style.bold, style.italic)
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
                face = first if invisible or first.has(character) else self._fallback(character, style) or first
                script = script_of(character)
            if not runs or runs[-1][:2] != (face, script):
                runs.append((face, script, []))
            runs[-1][2].append(character)
        return [(face, "".join(characters)) for face, _, characters in runs]

    def _fallback(self, character: str, style: Style) -> Face | None:
        key = (character, style.bold, style.italic)
        if key not in self._fallbacks:
            self._fallbacks[key] = fonts.fallback(*key, self.language)
            if self._fallbacks[key] is None:
                self.missing_characters[character] = None
        return self._fallbacks[key]


def _stretches(levels: Sequence[int]) -> Iterator[tuple[int, int]]:
    return ((level, len(list(same))) for level, same in groupby(levels))


def _in_display_order(pieces: list[Piece]) -> list[Piece]:
    """https://www.unicode.org/reports/tr9/#L2"""
    for level in range(max([piece.run.level for piece in pieces], default=0), 0, -1):
        groups = [(deep, list(group)) for deep, group in groupby(pieces, key=lambda piece: piece.run.level >= level)]
        pieces = [piece for deep, group in groups for piece in (group[::-1] if deep else group)]
    return pieces
