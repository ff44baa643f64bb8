"""A finished drawing, scaled, moved or mirrored."""

from dataclasses import dataclass, replace
from typing import Literal, assert_never

from docgen.renderers.layout.drawing import Box, Connector, Drawing, Frame, Outline, Part, Point, Side

_THINNEST = 0.4  # points
_MIRRORED_SIDES: dict[Side, Side] = {"left": "right", "right": "left"}
_MIRRORED_ALIGNMENTS: dict[str, Literal["left", "right"]] = {"left": "right", "right": "left"}


@dataclass(frozen=True)
class Transform:
    scale: float = 1
    x: float = 0
    y: float = 0
    mirrors: bool = False

    def point(self, point: Point) -> Point:
        return self.x + point[0] * (-self.scale if self.mirrors else self.scale), self.y + point[1] * self.scale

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
                    align=_MIRRORED_ALIGNMENTS.get(part.align, part.align) if self.mirrors else part.align,
                )
            case Outline():
                segments = [(verb, [*map(self.point, points)]) for verb, points in part.segments]
                width = self._stroke(part.stroke_width)
                return replace(part, frame=self._frame(part.frame), segments=segments, stroke_width=width)
            case Connector():
                return replace(
                    part,
                    points=[*map(self.point, part.points)],
                    width=self._stroke(part.width),
                    start=self._port(part.start),
                    end=self._port(part.end),
                )
            case _:
                assert_never(part)

    def _frame(self, frame: Frame) -> Frame:
        corner = self.point((frame.x + frame.width if self.mirrors else frame.x, frame.y))
        return Frame(*corner, frame.width * self.scale, frame.height * self.scale)

    def _stroke(self, width: float) -> float:
        return max(width * self.scale, _THINNEST)

    def _port(self, port: tuple[str, Side] | None) -> tuple[str, Side] | None:
        return (port[0], _MIRRORED_SIDES.get(port[1], port[1])) if port and self.mirrors else port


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


def fitted(drawing: Drawing, width: float, height: float, *, mirrored: bool) -> Drawing:
    scale = min(1, width / drawing.width, height / drawing.height)
    width, height = min(width, drawing.width * scale), min(height, drawing.height * scale)
    transform = Transform(scale, x=width if mirrored else 0, mirrors=mirrored)
    return Drawing(width, height, [*map(transform.part, drawing.parts)], drawing.alt)
