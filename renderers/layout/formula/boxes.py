"""The boxes that a formula is built from. Lengths are in ems, from the left end of a box's baseline."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

# As in drawing.py, which cannot be imported here: its text holds formulas.
Point = tuple[float, float]
Segment = tuple[Literal["M", "L", "C", "Z"], Sequence[Point]]


class Placed(NamedTuple):
    box: "Box"
    x: float = 0
    rise: float = 0


@dataclass(frozen=True)
class Box:
    width: float = 0
    ascent: float = 0
    descent: float = 0
    outline: Sequence[Segment] = ()
    """With y upwards, as in a font."""
    parts: Sequence[Placed] = ()
    scale: float = 1
    """Of the outline and the parts."""
    slant: float = 0
    """How much of the width only the top needs: the italic correction."""
    accent_at: float | None = None
    """Where an accent belongs, if not in the middle."""

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    @property
    def top_centre(self) -> float:
        return self.width / 2 if self.accent_at is None else self.accent_at

    def scaled(self, factor: float) -> "Box":
        return replace(
            self,
            width=self.width * factor,
            ascent=self.ascent * factor,
            descent=self.descent * factor,
            scale=self.scale * factor,
            slant=self.slant * factor,
            accent_at=self.top_centre * factor,
        )

    def centred_on(self, level: float) -> "Box":
        return replace(joined([Placed(self, 0, level - (self.ascent - self.descent) / 2)]), slant=self.slant)

    def segments(self, x: float = 0, y: float = 0, scale: float = 1) -> Iterator[Segment]:
        """With y downwards."""
        scale *= self.scale
        for verb, points in self.outline:
            yield verb, tuple((x + across * scale, y - up * scale) for across, up in points)
        for part in self.parts:
            yield from part.box.segments(x + part.x * scale, y - part.rise * scale, scale)


def joined(parts: Iterable[Placed], width: float | None = None) -> Box:
    parts = tuple(parts)
    return Box(
        max((part.x + part.box.width for part in parts), default=0) if width is None else width,
        max((part.box.ascent + part.rise for part in parts), default=0),
        max((part.box.descent - part.rise for part in parts), default=0),
        parts=parts,
    )


def in_line(boxes: Sequence[Box]) -> Box:
    if len(boxes) == 1:
        return boxes[0]
    parts, x = [], 0.0
    for box in boxes:
        parts.append(Placed(box, x))
        x += box.width
    return joined(parts, x)


def in_column(parts: Sequence[Placed]) -> Box:
    """Each is centred, and then moved by its x."""
    width = max(part.box.width + 2 * abs(part.x) for part in parts)
    return joined((part._replace(x=part.x + (width - part.box.width) / 2) for part in parts), width)


def polygon(*corners: Point) -> tuple[Segment, ...]:
    """Give the corners clockwise, as the font's outlines run, or it cuts holes where it crosses them."""
    return (("M", corners[:1]), *(("L", (corner,)) for corner in corners[1:]), ("Z", ()))


def rule(width: float, height: float) -> Box:
    return Box(width, height, outline=polygon((0, 0), (0, height), (width, height), (width, 0)))
