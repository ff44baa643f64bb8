"""Spans into lines: choose fonts, measure, break, then shape each line and order it for display."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, groupby
from typing import TYPE_CHECKING, NamedTuple

from docgen.renderers.layout.faces import FaceChooser, Style
from docgen.renderers.layout.fonts import Face
from docgen.renderers.layout.hyphenation import syllable_starts
from docgen.renderers.layout.line_breaks import MeasuredText
from docgen.renderers.layout.shaping import Glyph, Shaper, is_simple
from docgen.text.direction import embedding_levels, has_rtl
from docgen.text.inline import Span, Spans, literal

if TYPE_CHECKING:
    from docgen.renderers.layout.formula import Formula

_CODE_SCALE = 0.9
_MARK_SCALE = 0.7
FORMULA_SCALE = 1.1  # the letters of the maths font are smaller than those of text
_SCALE_WORD = (
    r"(?i:(?:m|b|tr)il[lijh]{1,2}(?:[oóõ]|ard)\w{0,3}|thousand|tausend|lakh|crore|bn|mn|mio|mrd|tsd|млн|млрд)\b"
)
_TIED_SPACE = re.compile(
    rf" (?:(?<=[§¶] )|(?<=\d )(?=[%‰€°]|{_SCALE_WORD})|(?<=[^\W\d]\. )(?=\d{{1,3}}\b(?![.,]\d)))"
)  # § 14, 19 %, 4 million, No. 5
_REMEMBERED = 128  # paragraphs; a slide tries each at several sizes, and tables repeat their cells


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
    formula: "Formula | None" = None
    """Stands in place of the text, which is its source."""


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
    hyphenated: bool = False


def _scale_of(span: Span) -> float:
    if span.math:
        return FORMULA_SCALE
    if span.code:
        return _CODE_SCALE
    return _MARK_SCALE if span.is_mark else 1


@lru_cache(_REMEMBERED)
def inline_formula(latex: str) -> "Formula | None":
    """None if it cannot be drawn."""
    from docgen.renderers.layout.formula import formula

    try:
        return formula(latex, False)
    except ValueError:
        return None


def _number_starts(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if character.isdigit()]


def _text_to_break(spans: Spans) -> str:
    """A formula becomes one letter without a direction, padded with marks so that all offsets hold."""
    return "".join(["*".ljust(len(span.text), "\u0300") if span.math else span.text for span in spans])


class Typesetter:
    def __init__(self, language: str, code_family: str, kerned: bool = True) -> None:
        self.language, self.code_family = language, code_family
        self.faces = FaceChooser(language)
        self.undrawn_formulas: dict[str, None] = {}
        self._shaper = Shaper(language, kerned)
        self._measured = lru_cache(_REMEMBERED)(self._measure)

    def width(self, text: str, family: str) -> float:
        """In ems, on one line."""
        return self._measured(literal(text), Style(family), False)[1].width

    def line_ends(self, spans: Spans, type: Type, width: float) -> list[int]:
        """For measuring only."""
        return self._measured(spans, type.style, False)[1].breaks(width / type.size).ends

    def lines(
        self,
        spans: Spans,
        type: Type,
        width: float,
        rtl: bool = False,
        *,
        balanced: bool = False,
        hyphenated: bool = False,
    ) -> list[Line]:
        runs, measured = self._measured(spans, type.style, rtl)
        ems, starts = width / type.size, [run.start for run in runs]
        syllables = partial(self._syllables, runs) if hyphenated and not rtl else None
        breaks = measured.breaks(measured.balanced_width(ems) if balanced else ems, syllables)
        lines, start = [], 0
        for end in breaks.ends:
            stop = start + len(measured.text[start:end].rstrip(" \n"))
            on_line = runs[bisect_right(starts, start) - 1 : bisect_right(starts, stop - 1)] if stop > start else []
            pieces = [
                _formula_piece(run, run.formula, type.size * run.scale, width)
                if run.formula
                else self._piece(run, start, stop, type.size * run.scale)
                for run in on_line
            ]
            if start in breaks.hyphenated:
                pieces[0] = _after_hyphen(pieces[0])
            if end in breaks.hyphenated:
                pieces[-1] = self._before_hyphen(pieces[-1], end)
            length = sum([piece.width for piece in pieces])
            lines.append(Line(_in_display_order(pieces), length, end, end in breaks.hyphenated))
            start = end
        return lines

    def formula_line(self, latex: str, formula: "Formula", type: Type) -> Line:
        """A displayed formula, which has a line to itself."""
        run = Run(0, latex, self.faces.of(type.style), 1, Span(latex, math=True), 0, formula)
        width = formula.width * type.size
        return Line([Piece(run, latex, (), type.size, width)], width, len(latex))

    def _piece(self, run: Run, start: int, stop: int, size: float) -> Piece:
        text = run.text[max(start - run.start, 0) : stop - run.start]
        glyphs = self._shaper.glyphs(run.face, text, run.level % 2 == 1)
        return Piece(run, text, glyphs, size, sum([glyph.advance for glyph in glyphs]) * size)

    def _syllables(self, runs: Sequence[Run], start: int, end: int) -> list[int]:
        run = runs[bisect_right(runs, start, key=lambda run: run.start) - 1]
        word = run.text[start - run.start : end - run.start]
        stands_out = run.span.code or run.span.link or run.span.target or run.span.bold
        if len(word) < end - start or stands_out or run.level or not is_simple(run.text):
            return []
        return [start + offset for offset in syllable_starts(word, self.language)]

    def _before_hyphen(self, piece: Piece, end: int) -> Piece:
        """The hyphen reads as the rest of its word, so that every viewer finds and copies the word whole.

        A soft hyphen would not do: PDFium and pypdf leave it, or a line break, inside the word.
        """
        run = piece.run
        rest = run.text[end - run.start :].partition(" ")[0]
        hyphen = self._shaper.glyphs(run.face, "-", False)[0]._replace(text=rest)
        return piece._replace(glyphs=[*piece.glyphs, hyphen], width=piece.width + hyphen.advance * piece.size)

    def _measure(self, spans: Spans, style: Style, rtl: bool) -> tuple[list[Run], MeasuredText]:
        """In ems, so that it serves every size."""
        spans = tuple([self._drawable(span) if span.math else span for span in spans])
        runs = self._runs(spans, style, rtl)
        # A mark keeps to the word before it, and so does the number in "Figure 2".
        bound = {run.start for run in runs if run.span.is_mark}
        bound |= {run.start + at for run in runs if run.span.names_target for at in _number_starts(run.text)}
        text = _text_to_break(spans)
        bound |= {space.end() for space in _TIED_SPACE.finditer(text)}
        advances = chain.from_iterable(map(self._advances, runs))
        return runs, MeasuredText(text, advances, self.language, bound)

    def _advances(self, run: Run) -> Iterable[float]:
        if run.formula:
            return [run.formula.width * run.scale, *[0.0] * (len(run.text) - 1)]
        advances = self._shaper.advances(run.face, run.text, run.level % 2 == 1)
        return advances if run.scale == 1 else (advance * run.scale for advance in advances)

    def _runs(self, spans: Spans, style: Style, rtl: bool) -> list[Run]:
        text = _text_to_break(spans)
        levels = embedding_levels(text, rtl) if text and (rtl or has_rtl(text)) else None
        runs, position = [], 0
        for span in spans:
            scale = _scale_of(span)
            family = self.code_family if span.code else style.family
            emphasised = Style(family, style.bold or span.bold, style.italic != span.italic)
            if span.math:
                level = levels[position] if levels else 0
                runs.append(
                    Run(position, span.text, self.faces.of(style), scale, span, level, inline_formula(span.text))
                )
                position += len(span.text)
                continue
            for face, rest in self.faces.split(span.text.replace("\n", " "), emphasised):
                for level, length in (
                    _stretches(levels[position : position + len(rest)]) if levels else [(0, len(rest))]
                ):
                    runs.append(Run(position, rest[:length], face, scale, span, level))
                    position, rest = position + length, rest[length:]
        return runs

    def _drawable(self, span: Span) -> Span:
        if inline_formula(span.text):
            return span
        self.undrawn_formulas[span.text] = None
        return span._replace(math=False, code=True)


def _formula_piece(run: Run, formula: "Formula", size: float, room: float) -> Piece:
    """A formula is never broken, so one that is wider than the line is set smaller."""
    if formula.width * size > room > 0:
        size = room / formula.width
    return Piece(run, run.text, (), size, formula.width * size)


def _after_hyphen(piece: Piece) -> Piece:
    """The rest of a divided word reads as blanks, because its hyphen has said it."""
    count = len(piece.text.partition(" ")[0])
    return piece._replace(glyphs=[*(glyph._replace(text=" ") for glyph in piece.glyphs[:count]), *piece.glyphs[count:]])


def _stretches(levels: Sequence[int]) -> Iterator[tuple[int, int]]:
    return ((level, len(list(same))) for level, same in groupby(levels))


def _in_display_order(pieces: list[Piece]) -> list[Piece]:
    """https://www.unicode.org/reports/tr9/#L2"""
    for level in range(max([piece.run.level for piece in pieces], default=0), 0, -1):
        groups = [(deep, list(group)) for deep, group in groupby(pieces, key=lambda piece: piece.run.level >= level)]
        pieces = [piece for deep, group in groups for piece in (group[::-1] if deep else group)]
    return pieces
