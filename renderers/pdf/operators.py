"""Paths and glyphs as the operators of a content stream (ISO 32000-1, sections 8.5 and 9.4)."""

from collections.abc import Sequence
from functools import cache

from docgen.renderers.layout.drawing import Point, Segment
from docgen.renderers.layout.shaping import Glyph, is_simple
from docgen.renderers.layout.typesetting import Piece
from docgen.renderers.pdf.embedding import EmbeddedFont
from docgen.renderers.pdf.marks import PathMark, PictureMark
from docgen.renderers.pdf.objects import text_string

_VERBS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_PAINT = {(True, True): "B", (True, False): "f", (False, True): "S", (False, False): "n"}


@cache
def rgb(color: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(color))


def polyline(points: Sequence[Point], left: float, top: float) -> str:
    return " ".join([f"{left + x:.2f} {top - y:.2f} {'l' if index else 'm'}" for index, (x, y) in enumerate(points)])


def curves(segments: Sequence[Segment], left: float, top: float, scale: float = 1) -> str:
    return " ".join(
        "".join([f"{left + x * scale:.2f} {top - y * scale:.2f} " for x, y in points]) + _VERBS[verb]
        for verb, points in segments
    )


def path(mark: PathMark, left: float, top: float) -> str:
    style = [f"{rgb(mark.fill)} rg"] if mark.fill else []
    if mark.stroke:
        style.append(f"{rgb(mark.stroke)} RG {mark.width:.2f} w")
    if mark.dashed:
        style.append(f"[{max(mark.width, 0.5) * 4:.2f} {max(mark.width, 0.5) * 3:.2f}] 0 d")
    if mark.round:
        style.append("1 J 1 j")
    return f"q {' '.join(style)} {curves(mark.segments, left, top)} {_PAINT[bool(mark.fill), bool(mark.stroke)]} Q"


def picture(mark: PictureMark, name: str, left: float, top: float) -> str:
    x, y, (across, down) = left + mark.x, top - mark.y - mark.height, mark.crop
    clip = f"{x:.2f} {y:.2f} {mark.width:.2f} {mark.height:.2f} re W n " if across or down else ""
    width, height = mark.width / (1 - 2 * across), mark.height / (1 - 2 * down)
    return f"q {clip}{width:.2f} 0 0 {height:.2f} {x - width * across:.2f} {y - height * down:.2f} cm /{name} Do Q"


def glyphs(font: EmbeddedFont, piece: Piece) -> str:
    # One TJ array cannot say that a glyph is raised or shares its characters.
    if is_simple(piece.text) or all(glyph.text and not glyph.dy for glyph in piece.glyphs):
        return f"[{''.join(map(font.operand, piece.glyphs)).replace('><', '')}] TJ"
    clusters: list[tuple[str, list[str]]] = []
    for glyph in piece.glyphs:
        if glyph.text:
            clusters.append((glyph.text, []))
        shown = f"[{font.operand(glyph)}] TJ"
        clusters[-1][1].append(f"{glyph.dy * piece.size:.2f} Ts {shown} 0 Ts" if glyph.dy else shown)
    return " ".join(
        f"/Span <</ActualText {text_string(text)}>> BDC {' '.join(shown)} EMC" if len(shown) > 1 else shown[0]
        for text, shown in clusters
    )


def unseen_text(font: EmbeddedFont, text: str, piece: Piece, x: float, y: float) -> str:
    """Text that can be found and copied, stretched over a piece that is drawn as outlines."""
    face = font.face
    stand_in = face.font.get_nominal_glyph(ord("x")) or 0
    advance = face.font.get_glyph_h_advance(stand_in) / face.units
    stretch = 100 * piece.width / max(len(text) * advance * piece.size, 0.01)
    shown = "".join(font.operand(Glyph(stand_in, character, advance)) for character in text)
    return f"q BT /{font.name} {piece.size:.2f} Tf 3 Tr {stretch:.1f} Tz {x:.2f} {y:.2f} Td [{shown}] TJ ET Q"
