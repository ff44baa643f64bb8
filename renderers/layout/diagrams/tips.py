"""A line with its ends: arrowheads, and the signs of class and entity diagrams."""

from dataclasses import replace
from math import dist
from typing import NamedTuple

from docgen.renderers.layout.diagrams.look import Look
from docgen.renderers.layout.drawing import Box, Connector, Frame, Outline, Part, Point, Segment
from docgen.text.mermaid.model import Tip

_RADIUS = 0.2


class _Sign(NamedTuple):
    """In ems, back along the line from its end and to its side."""

    strokes: tuple[tuple[Point, ...], ...] = ()
    polygon: tuple[Point, ...] = ()
    ring: float | None = None


_DIAMOND = ((0, 0), (0.42, 0.26), (0.84, 0), (0.42, -0.26))
_FOOT = ((0, 0.3), (0.45, 0), (0, -0.3))
_SIGNS: dict[Tip, _Sign] = {
    "circle": _Sign(ring=_RADIUS),
    "cross": _Sign((((0.15, 0.25), (0.65, -0.25)), ((0.15, -0.25), (0.65, 0.25)))),
    "triangle": _Sign(polygon=((0, 0), (0.66, 0.38), (0.66, -0.38))),
    "diamond": _Sign(polygon=_DIAMOND),
    "hollow diamond": _Sign(polygon=_DIAMOND),
    "one": _Sign((((0.3, 0.3), (0.3, -0.3)), ((0.52, 0.3), (0.52, -0.3)))),
    "zero or one": _Sign((((0.28, 0.3), (0.28, -0.3)),), ring=0.66),
    "one or more": _Sign((_FOOT, ((0.55, 0.3), (0.55, -0.3)))),
    "zero or more": _Sign((_FOOT,), ring=0.66),
}


def with_tips(line: Connector, tail: Tip, head: Tip, look: Look) -> list[Part]:
    tipped = replace(line, arrow_at_start=tail == "arrow", arrow_at_end=head == "arrow")
    first, second, last_but_one, last = *line.points[:2], *line.points[-2:]
    return [tipped, *_sign(tail, first, second, line, look), *_sign(head, last, last_but_one, line, look)]


def _sign(tip: Tip, end: Point, towards: Point, line: Connector, look: Look) -> list[Part]:
    if tip not in _SIGNS:
        return []
    sign, paper = _SIGNS[tip], look.colors.paper
    x, y = ((far - near) / dist(end, towards) * look.em for near, far in zip(end, towards, strict=True))

    def at(back: float, aside: float) -> Point:
        return end[0] + back * x - aside * y, end[1] + back * y + aside * x

    parts: list[Part] = []
    if paths := [[at(*point) for point in path] for path in (*sign.strokes, sign.polygon) if path]:
        segments: list[Segment] = [("L" if n else "M", [point]) for path in paths for n, point in enumerate(path)]
        xs, ys = zip(*(point for path in paths for point in path), strict=True)
        frame = Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        outline = Outline(frame=frame, segments=segments, stroke=line.color, stroke_width=look.line, name=tip)
        if sign.polygon:
            outline = replace(outline, segments=[*segments, ("Z", [])], fill=line.color if tip == "diamond" else paper)
        parts.append(outline)
    if sign.ring is not None:
        (left, top), radius = at(sign.ring, 0), _RADIUS * look.em
        frame = Frame(left - radius, top - radius, 2 * radius, 2 * radius)
        parts.append(Box(frame=frame, form="ellipse", fill=paper, stroke=line.color, stroke_width=look.line))
    return parts
