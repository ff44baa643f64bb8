"""A finished drawing, scaled or moved."""

from dataclasses import dataclass, replace
from typing import assert_never

from docgen.renderers.layout.drawing import Box, Connector, Drawing, Frame, Outline, Part, Point

_THINNEST = 0.4  # points


@dataclass(frozen=True)
class Transform:
    scale: float = 1
    x: float = 0
    y: float = 0

    def point(self, point: Point) -> Point:
        return self.x + point[0] * self.scale, self.y + point[1] * self.scale

    def part(self, part: Part) -> Part:
        match part:
            case Box():
                return replace(
                    part,
                    frame=self._frame(part.frame),
                    radius=part.radius * self.scale,
                    stroke_width=self._stroke(part.stroke_width),
                    text=[
                        p._replace(size=p.size * self.scale, space_before=p.space_before * self.scale)
                        for p in part.text
                    ],
                    insets=(part.insets[0] * self.scale, part.insets[1] * self.scale),
                )
            case Outline():
                segments = [(verb, [*map(self.point, points)]) for verb, points in part.segments]
                width = self._stroke(part.stroke_width)
                return replace(part, frame=self._frame(part.frame), segments=segments, stroke_width=width)
            case Connector():
                return replace(part, points=[*map(self.point, part.points)], width=self._stroke(part.width))
            case _:
                assert_never(part)

    def _frame(self, frame: Frame) -> Frame:
        return Frame(*self.point((frame.x, frame.y)), frame.width * self.scale, frame.height * self.scale)

    def _stroke(self, width: float) -> float:
        return max(width * self.scale, _THINNEST)


def cropped(parts: list[Part], margin: float) -> Drawing:
    """The parts in the least frame that holds them and the width of their strokes."""
    corners: list[Point] = []
    for part in parts:
        if isinstance(part, Connector):
            corners += part.points
        else:
            x, y, width, height = part.frame
            corners += [(x, y), (x + width, y + height)]
    xs, ys = zip(*corners, strict=True)
    move = Transform(x=margin - min(xs), y=margin - min(ys))
    return Drawing(max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin, [*map(move.part, parts)])


def fitted(drawing: Drawing, width: float, height: float) -> Drawing:
    scale = min(1, width / drawing.width, height / drawing.height)
    width, height = min(width, drawing.width * scale), min(height, drawing.height * scale)
    return Drawing(width, height, [*map(Transform(scale).part, drawing.parts)], drawing.alt)
