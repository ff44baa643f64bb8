"""Where an element of an SVG lands on the canvas."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fontTools.misc.transform import Identity, Transform

from docgen.drawings.cleaning import numbers_in


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def through(self, matrix: Transform) -> "Box":
        corners = [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]
        xs, ys = zip(*matrix.transformPoints(corners), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def cut_to(self, other: "Box") -> "Box":
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def widened(self, by: float) -> "Box":
        return self._replace(left=self.left - by, right=self.right + by)

    def is_within(self, width: float, height: float) -> bool:
        return self.left >= 0 and self.top >= 0 and self.right <= width and self.bottom <= height

    def __str__(self) -> str:
        return f"x {self.left:.0f} to {self.right:.0f}, y {self.top:.0f} to {self.bottom:.0f}"


def length(values: Mapping[str, str], name: str, default: float = 0, *, whole: float = 0, em: float = 0) -> float:
    """`whole` is what a percentage is of."""
    value = values.get(name, "")
    unit = whole / 100 if value.endswith("%") else 1
    return next((number * (em if value.endswith("em") else unit) for number in numbers_in(value)), default)


def box_around(points: Sequence[tuple[float, float]]) -> Box | None:
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def outline_of(tag: str, values: Mapping[str, str], canvas: tuple[float, float]) -> Box | None:
    """The box of a shape before its transform. None if it encloses nothing or cannot be read."""
    x, cx, width, rx = (length(values, name, whole=canvas[0]) for name in ("x", "cx", "width", "rx"))
    y, cy, height, ry = (length(values, name, whole=canvas[1]) for name in ("y", "cy", "height", "ry"))
    match tag:
        case "rect":
            return Box(x, y, x + width, y + height)
        case "circle":
            radius = length(values, "r")
            return Box(cx - radius, cy - radius, cx + radius, cy + radius)
        case "ellipse":
            return Box(cx - rx, cy - ry, cx + rx, cy + ry)
        case "polygon" | "polyline":
            numbers = numbers_in(values.get("points", ""))
            return box_around(list(zip(numbers[::2], numbers[1::2], strict=False)))
        case "path":
            return _outline_of_path(values.get("d", ""))
    return None


def _outline_of_path(data: str) -> Box | None:
    from fontTools.pens.boundsPen import BoundsPen
    from fontTools.svgLib.path import parse_path

    pen = BoundsPen(None)
    try:
        parse_path(data, pen)
    except (ValueError, IndexError, TypeError, ArithmeticError):
        return None
    return Box(*pen.bounds) if pen.bounds else None


def scale_of(matrix: Transform) -> float:
    return math.sqrt(abs(matrix.xx * matrix.yy - matrix.xy * matrix.yx))


def as_attribute(matrix: Transform) -> str:
    return f"matrix({' '.join(f'{number:.6g}' for number in matrix)})"


def transform_of(value: str) -> Transform:
    """https://www.w3.org/TR/SVG11/coords.html#TransformAttribute"""
    matrix = Identity
    for name, arguments in re.findall(r"\b(\w+)\s*\(([^()]*)\)", value):
        match name, numbers_in(arguments):
            case "translate", [x, *rest]:
                matrix = matrix.translate(x, rest[0] if rest else 0)
            case "scale", [x, *rest]:
                matrix = matrix.scale(x, rest[0] if rest else x)
            case "rotate", [angle]:
                matrix = matrix.rotate(math.radians(angle))
            case "rotate", [angle, x, y]:
                matrix = matrix.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
            case "skewX", [angle]:
                matrix = matrix.skew(math.radians(angle), 0)
            case "skewY", [angle]:
                matrix = matrix.skew(0, math.radians(angle))
            case "matrix", [_, _, _, _, _, _] as numbers:
                matrix = matrix.transform(numbers)
    return matrix


def fitted(view_box: str, width: float, height: float) -> Transform:
    """Whole, and in the middle."""
    match numbers_in(view_box):
        case [x, y, across, down] if min(across, down, width, height) > 0:
            scale = min(width / across, height / down)
            return Identity.translate(width / 2, height / 2).scale(scale).translate(-x - across / 2, -y - down / 2)
    return Identity
