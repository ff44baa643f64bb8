"""A drawing for readers from right to left."""

from dataclasses import replace
from typing import Literal, assert_never

from docgen.renderers.layout.drawing import Box, Connector, Drawing, Frame, Outline, Part, Side

_SIDES: dict[Side, Side] = {"left": "right", "right": "left"}
_ALIGNMENTS: dict[str, Literal["left", "right"]] = {"left": "right", "right": "left"}


def mirrored(drawing: Drawing, *, flips_outlines: bool = False) -> Drawing:
    """Its parts change sides. An outline, such as an icon, is only moved unless it is to be flipped."""
    return replace(drawing, parts=[_part(part, drawing.width, flips_outlines) for part in drawing.parts])


def _part(part: Part, width: float, flips_outlines: bool) -> Part:
    match part:
        case Box():
            return replace(part, frame=_frame(part.frame, width), align=_ALIGNMENTS.get(part.align, part.align))
        case Outline():
            frame = _frame(part.frame, width)
            shift, way = (width, -1) if flips_outlines else (frame.x - part.frame.x, 1)
            segments = [(verb, [(shift + x * way, y) for x, y in points]) for verb, points in part.segments]
            return replace(part, frame=frame, segments=segments)
        case Connector():
            points = [(width - x, y) for x, y in part.points]
            return replace(part, points=points, start=_attachment(part.start), end=_attachment(part.end))
        case _:
            assert_never(part)


def _frame(frame: Frame, width: float) -> Frame:
    return frame._replace(x=width - frame.x - frame.width)


def _attachment(end: tuple[str, Side] | None) -> tuple[str, Side] | None:
    return (end[0], _SIDES.get(end[1], end[1])) if end else None
