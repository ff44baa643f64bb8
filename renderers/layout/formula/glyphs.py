"""The maths font's measures and glyphs, by https://learn.microsoft.com/typography/opentype/spec/math."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby, pairwise
from math import ceil
from pathlib import Path

import uharfbuzz as hb
from fontTools.pens.basePen import BasePen

from docgen.renderers.layout import fonts
from docgen.renderers.layout.fonts import Face
from docgen.renderers.layout.formula.boxes import Box, Placed, Point, Segment, in_line, joined
from docgen.renderers.layout.shaping import Shaper

_MOST_REPEATS = 500  # of the pieces that lengthen a delimiter


@cache
def _face() -> Face:
    spec = find_spec("ziamath")
    assert spec and spec.origin
    return Face(hb.Face(hb.Blob.from_file_path(str(Path(spec.origin).parent / "fonts/STIXTwoMath-Regular.ttf"))))


@cache
def measure(name: str) -> float:
    """One of the font's constants, in ems or as a share."""
    value: int = _face().font.get_math_constant(hb.OTMathConstant[name.upper()])
    return value / (100 if "percent" in name else _face().units)


def sign(text: str, level: int = 0) -> Box:
    """In the sturdier forms that the font has for scripts of that level. Its width includes its slant."""
    if not all(map(_face().has, text)):
        return words(text)
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.direction, buffer.script = "ltr", "Zmth"
    hb.shape(_face().font, buffer, {"ssty": level})
    box = in_line([_glyph(info.codepoint) for info in buffer.glyph_infos])
    return replace(box, width=box.width + box.slant)


def words(text: str) -> Box:
    """Ordinary text, in other fonts where the maths font lacks it."""
    runs = [(face, rtl, "".join(c for c, _ in run)) for (face, rtl), run in groupby(_with_faces(text), lambda c: c[1])]
    if next((rtl for _, rtl, run in runs if any(map(str.isalpha, run))), False):
        runs.reverse()
    parts, x = [], 0.0
    for face, rtl, run in runs:
        for glyph in Shaper("und").glyphs(face, run, rtl):
            parts.append(Placed(_outline(face, glyph.id), x + glyph.dx, glyph.dy))
            x += glyph.advance
    return joined(parts, x)


def _with_faces(text: str) -> Iterator[tuple[str, tuple[Face, bool]]]:
    face, rtl = _face(), False
    for character in text:
        if not (unicodedata.category(character) in ("Mn", "Mc", "Cf") and face.has(character)):
            found = _face() if _face().has(character) else fonts.fallback(character, False, False, "und")
            if not found:
                raise ValueError(f"no font has its character {character}; install {fonts.font_to_install(character)}")
            face, rtl = found, unicodedata.bidirectional(character) in ("R", "AL")
        yield character, (face, rtl)


def grown(character: str, length: float, *, across: bool = False) -> Box:
    """The smallest form that is that high or wide: one of the font's, or one built from its pieces."""
    face, direction = _face(), "LTR" if across else "TTB"
    if not (glyph := face.font.get_nominal_glyph(ord(character))):
        return words(character)
    for variant in face.font.get_math_glyph_variants(glyph, direction):
        glyph = variant.glyph
        if variant.advance >= length * face.units:
            return _glyph(glyph)
    pieces, _ = face.font.get_math_glyph_assembly(face.font.get_nominal_glyph(ord(character)) or 0, direction)
    return _assembled(pieces, length * face.units, across) if pieces else _glyph(glyph)


def _assembled(pieces: Sequence["hb.OTMathGlyphPart"], length: float, across: bool) -> Box:
    """The length is in the font's units."""
    face = _face()
    least = face.font.get_math_min_connector_overlap("LTR" if across else "TTB")
    fixed = sum(piece.full_advance - least for piece in pieces if not piece.flags) + least
    repeated = sum(piece.full_advance - least for piece in pieces if piece.flags)
    repeats = min(max(ceil((length - fixed) / repeated), 1), _MOST_REPEATS) if repeated else 0
    chain = [piece for piece in pieces for _ in range(repeats if piece.flags else 1)]
    spare = max(fixed + repeats * repeated - length, 0) / max(len(chain) - 1, 1)
    offsets = [0.0]
    for first, second in pairwise(chain):
        overlap = max(least, min(least + spare, first.end_connector_length, second.start_connector_length))
        offsets.append(offsets[-1] + (first.full_advance - overlap) / face.units)
    placed = [(_glyph(piece.glyph), offset) for piece, offset in zip(chain, offsets, strict=True)]
    if across:
        width = offsets[-1] + chain[-1].full_advance / face.units
        return joined((Placed(box, offset - _left_edge(box)) for box, offset in placed), width)
    return joined(Placed(box, 0, offset + box.descent) for box, offset in placed)


def _left_edge(box: Box) -> float:
    return min((x for _, points in box.outline for x, _ in points), default=0)


def inked(box: Box) -> Box:
    """As wide as its ink, which a combining mark has beside its advance."""
    xs = [x for _, points in box.segments() for x, _ in points] or [0]
    return joined([Placed(box, -min(xs))], max(xs) - min(xs))


def _glyph(glyph: int) -> Box:
    face = _face()
    return replace(
        _outline(face, glyph),
        slant=face.font.get_math_glyph_italics_correction(glyph) / face.units,
        accent_at=face.font.get_math_glyph_top_accent_attachment(glyph) / face.units,
    )


@lru_cache(2048)
def _outline(face: Face, glyph: int) -> Box:
    pen = _Pen(face.units)
    face.font.draw_glyph_with_pen(glyph, pen)
    extents = face.font.get_glyph_extents(glyph)
    top, bottom = (extents.y_bearing, extents.y_bearing + extents.height) if extents else (0, 0)
    width = face.font.get_glyph_h_advance(glyph)
    return Box(width / face.units, top / face.units, -bottom / face.units, tuple(pen.segments))


class _Pen(BasePen):  # type: ignore[misc]
    """Its base turns quadratic curves into cubic ones."""

    def __init__(self, units: int) -> None:
        super().__init__()
        self._units = units
        self.segments: list[Segment] = []

    def _moveTo(self, point: Point) -> None:
        self.segments.append(("M", self._in_ems(point)))

    def _lineTo(self, point: Point) -> None:
        self.segments.append(("L", self._in_ems(point)))

    def _curveToOne(self, *points: Point) -> None:
        self.segments.append(("C", self._in_ems(*points)))

    def _closePath(self) -> None:
        self.segments.append(("Z", ()))

    def _in_ems(self, *points: Point) -> tuple[Point, ...]:
        return tuple((x / self._units, y / self._units) for x, y in points)
