"""A drawing's text as outlines. docgen sets it itself, so it has the theme's font, any script, and known bounds."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fontTools.misc.transform import Transform
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen

from docgen.drawings.cleaning import Element
from docgen.drawings.geometry import Box, length, scale_of
from docgen.renderers.layout.drawing import LEADING
from docgen.renderers.layout.typesetting import Line, Type, Typesetter
from docgen.roles.pictures import Canvas
from docgen.text.direction import is_rtl, language_is_rtl
from docgen.text.inline import literal

_ASCENT, _DESCENT = 0.76, 0.18  # in sizes of the type
_BASELINES = {"middle": 0.33, "central": 0.33, "hanging": _ASCENT, "text-before-edge": _ASCENT}
_ANCHORS = {"middle": 0.5, "end": 1}


@dataclass(frozen=True)
class Label:
    """One line. Its outline and its box are in the coordinates of the canvas."""

    text: str
    size: float
    fill: str
    outline: str
    box: Box


@dataclass
class _Stretch:
    text: str
    x: float
    y: float
    style: Mapping[str, str]


def labels_of(
    text: Element, style: Mapping[str, str], matrix: Transform, canvas: Canvas, typesetter: Typesetter
) -> Iterator[Label]:
    """`style` is what the element has and inherits. With a `width`, the text wraps."""
    width = length(dict(text.items()), "width", whole=canvas.width)
    for stretch in _stretches(text, style, canvas):
        words, size = " ".join(stretch.text.split()), _size(stretch.style, canvas)
        if not words or size <= 0:
            continue
        weight = stretch.style.get("font-weight", "")
        is_bold = weight.startswith("bold") or length(stretch.style, "font-weight") >= 600
        type = Type(canvas.font, size, is_bold, stretch.style.get("font-style") == "italic")
        rtl = is_rtl(words, language_is_rtl(canvas.language))
        lines = typesetter.lines(literal(words), type, max(width, size) if width else math.inf, rtl)
        y, start = stretch.y + size * _BASELINES.get(stretch.style.get("dominant-baseline", ""), 0), 0
        for line in lines:
            x = stretch.x - line.width * _ANCHORS.get(stretch.style.get("text-anchor", ""), 0)
            yield Label(
                text=words[start : line.end].strip(),
                size=size * scale_of(matrix),
                fill=stretch.style.get("fill", "ink"),
                outline=_outline(line, matrix.translate(x, y)),
                box=Box(x, y - size * _ASCENT, x + line.width, y + size * _DESCENT).through(matrix),
            )
            y, start = y + size * LEADING, line.end


def _size(style: Mapping[str, str], canvas: Canvas) -> float:
    usual = canvas.usual_label
    return length(style, "font-size", usual, whole=usual, em=usual)


def _stretches(text: Element, style: Mapping[str, str], canvas: Canvas) -> list[_Stretch]:
    """A `tspan` that has a place of its own starts a line. Any other goes on with the one before."""
    stretches = [_Stretch("", 0, 0, style)]
    for element in (text, *text):
        attributes, last = dict(element.items()), stretches[-1]
        if element is text or attributes.keys() & {"x", "y"}:
            size = _size({**style, **attributes}, canvas)
            x = length(attributes, "x", last.x, whole=canvas.width) + length(attributes, "dx", em=size)
            y = length(attributes, "y", last.y, whole=canvas.height) + length(attributes, "dy", em=size)
            stretches.append(_Stretch("", x, y, {**style, **attributes}))
        words = text.text if element is text else "".join(map(str, element.itertext())) + (element.tail or "")
        stretches[-1].text += words or ""
    return stretches


def _outline(line: Line, origin: Transform) -> str:
    pen, x = SVGPathPen(None, lambda number: f"{number:.2f}"), 0.0
    for piece in line.pieces:
        face = piece.run.face
        for glyph in piece.glyphs:
            place = origin.translate(x + glyph.dx * piece.size, -glyph.dy * piece.size)
            scale = piece.size / face.units
            face.font.draw_glyph_with_pen(glyph.id, TransformPen(pen, place.scale(scale, -scale)))
            x += glyph.advance * piece.size
    return str(pen.getCommands())
