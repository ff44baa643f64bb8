"""How a node looks, and how large it must be for its text."""

from dataclasses import replace
from math import sqrt
from typing import assert_never

from docgen.renderers.layout.diagrams.look import Look, Size
from docgen.renderers.layout.drawing import Box, Form, Frame, Part, Passage, Point
from docgen.renderers.themes import ink_on
from docgen.text.mermaid.model import Node, Role

_FORMS: dict[Role, Form] = {
    "terminal": "stadium",
    "circle": "ellipse",
    "decision": "diamond",
    "preparation": "hexagon",
    "data": "parallelogram",
    "store": "cylinder",
    "start": "ellipse",
    "end": "ellipse",
    "fork": "rectangle",
}
_PADDING = 0.5  # ems around the text
_SLANT = 0.2  # of the width of a hexagon or a parallelogram, as in Office
_RECORD_WRAP = 18  # ems; each line of a class should stay one line


def node_size(node: Node, look: Look, wrap: float, *, vertical: bool) -> Size:
    em, text = look.em, _text(node, look)
    width, height = look.measure(text, max(wrap, _RECORD_WRAP) if node.role == "record" else wrap)
    padded = Size(max(width + 2 * _PADDING * em, 3 * em), max(height + 2 * _PADDING * em, 2.2 * em))
    match node.role:
        case "step" | "rounded" | "note" | "record":
            return padded
        case "preparation" | "data":
            return Size(max(width / (1 - 2 * _SLANT), padded.width), padded.height)
        case "terminal":
            return Size(padded.width + padded.height * 0.6, padded.height)
        case "store":
            return Size(padded.width, padded.height * 1.45)
        case "circle":
            width, height = look.measure(text, wrap * 0.7)
            width = max(width * sqrt(2) + 0.3 * em, 1.5 * em)
            return Size(width, max(height * sqrt(2) + 0.3 * em, min(width, 5 * em)))
        case "decision":
            # Its text gets the middle half each way, as in Office.
            sizes = (look.measure(text, wrap * share) for share in (0.5, 0.7, 0.9))
            width, height = min(sizes, key=lambda size: size.width + size.height * (2.2 if vertical else 1.2))
            return Size(max(2 * width, 2.4 * em), max(2 * height, 3.2 * em if text else 2.4 * em))
        case "start" | "end":
            return Size(1.5 * em, 1.5 * em)
        case "fork":
            return Size(5 * em, 0.5 * em) if vertical else Size(0.5 * em, 5 * em)
        case _:
            assert_never(node.role)


def node_parts(node: Node, id: str, frame: Frame, look: Look) -> list[Part]:
    fill, stroke = _colors(node.role, look)
    box = Box(
        frame=frame,
        form=_FORMS.get(node.role, "rounded"),
        radius=look.em * (0.65 if node.role == "rounded" else 0.25),
        fill=fill,
        stroke=stroke,
        stroke_width=look.line * 0.9,
        text=_text(node, look),
        insets=_insets(node.role, frame, look.em),
        align="left" if node.role == "record" and node.details else "center",
        anchor="middle",
        id=id,
    )
    if node.role != "end":
        return [box]
    dot = Frame(frame.x + frame.width / 5, frame.y + frame.height / 5, frame.width * 0.6, frame.height * 0.6)
    return [box, replace(box, frame=dot, fill=stroke, stroke=None, id="")]


def side_inset(node: Node, frame: Frame) -> float:
    """How far inside the frame the middles of its left and right sides lie."""
    return frame.width * _SLANT / 2 if node.role == "data" else 0


def _colors(role: Role, look: Look) -> tuple[str, str]:
    colors = look.colors
    if role in ("terminal", "start", "fork"):
        return colors.accent, colors.accent
    if role == "decision":
        return look.pale(look.second_accent, 0.82), look.second_accent
    if role == "note":
        return colors.paper, colors.rule
    return colors.paper if role == "end" else look.pale(colors.accent), colors.accent


def _text(node: Node, look: Look) -> list[Passage]:
    if node.role == "note":
        return look.small(node.label, color=look.colors.muted)
    if node.role == "terminal":
        return look.text(node.label, color=ink_on(look.colors.accent))
    details = [passage._replace(space_before=0.3 * look.em) for passage in look.small(node.details)]
    return look.text(node.label, bold=bool(details) or node.role == "record") + details


def _insets(role: Role, frame: Frame, em: float) -> Point:
    if role == "decision":
        return frame.width / 4, 0
    if role == "circle":
        return frame.width * (1 - sqrt(0.5)) / 2, 0
    if role in ("preparation", "data"):
        return frame.width * _SLANT, 0
    if role == "terminal":
        return _PADDING * em + 0.2 * frame.height, 0
    return (0, 0) if role in ("start", "end", "fork") else (_PADDING * em, 0)
