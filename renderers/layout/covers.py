"""The artwork of each style of cover, for a slide or a page of any shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from docgen.renderers.layout.drawing import Box, Frame, Outline, Part, Point, Segment
from docgen.renderers.themes import Theme, mix

_HANDLE = 0.5523  # of a radius, where a cubic curve stands in for a quarter circle


@dataclass(frozen=True, kw_only=True)
class Cover:
    """Laid out from left to right."""

    ground: str
    art: Sequence[Part]
    text: Frame
    """The room for the title and what stands under it."""
    under_text: str
    """The colour there."""
    logo: Point
    """Its top left corner, or the middle of its top where the text is centred."""
    under_logo: str
    align: Literal["start", "center"] = "start"


def cover_of(theme: Theme, width: float, height: float, margin: float) -> Cover:
    colors, strong, side = theme.colors, theme.colors.strong, min(width, height)
    is_wide, across = width > height, width - 2 * margin
    text = Frame(margin, height * 0.24, across * (0.7 if is_wide else 1), height * (0.56 if is_wide else 0.36))
    ground, under_text, art = strong, strong, list[Part]()
    match theme.cover_style:
        case "block":
            for reach, share in ((0.62, 0.22), (0.42, 0.55), (0.2, 1)):
                art.append(_quarter((width, height), -side * reach, -side * reach, mix(strong, colors.accent, share)))
        case "plain":
            ground = under_text = colors.paper
            art = [Box(frame=Frame(margin, height - margin, across, 1), fill=colors.heading)]
            text = text._replace(width=across * (0.85 if is_wide else 1))
        case "tiles":
            ground = under_text = colors.accent_ground
            art = _tiles(theme, width, height)
            text = text._replace(width=width - height * 2 / 3 - 2 * margin) if is_wide else text
        case "frame":
            art = [
                Box(frame=Frame(gap, gap, width - 2 * gap, height - 2 * gap), stroke=colors.accent, stroke_width=weight)
                for gap, weight in ((side * 0.045, 1.75), (side * 0.045 + 6, 0.5))
            ]
            text = text._replace(x=margin * 1.8, width=width - margin * 3.6)
            paper, logo = colors.paper, (width / 2, side * 0.045 + margin * 0.7)
            return Cover(
                ground=paper, art=art, text=text, under_text=paper, logo=logo, under_logo=paper, align="center"
            )
        case "rings":
            ground = under_text = colors.paper if theme.is_dark else strong
            for ring in range(7):
                reach, color = -side * (0.14 + 0.085 * ring), mix(colors.accent, ground, ring * 0.135)
                art.append(_quarter((width, height), reach, reach, color, stroke=side * (0.016 - ring * 0.002)))
        case "band":
            ground, band = colors.paper, Frame(0, text.y - margin * 0.3, width, text.height + margin * 0.3)
            edge = Frame(0, band.y + band.height, width, side * 0.018)
            art = [Box(frame=band, fill=strong), Box(frame=edge, fill=colors.of_series(1))]
            text = text._replace(width=across, height=text.height - margin * 0.3)
        case _:
            assert_never(theme.cover_style)
    logo = (margin, margin * 0.7)
    return Cover(ground=ground, art=art, text=text, under_text=under_text, logo=logo, under_logo=ground)


def _quarter(centre: Point, across: float, down: float, color: str, stroke: float = 0) -> Outline:
    """Of a circle. The signs of its radii say which."""
    x, y = centre
    curve = [(x + across, y + down * _HANDLE), (x + across * _HANDLE, y + down), (x, y + down)]
    arc: list[Segment] = [("M", [(x + across, y)]), ("C", curve)]
    frame = Frame(min(x, x + across), min(y, y + down), abs(across), abs(down))
    if stroke:
        return Outline(frame=frame, segments=arc, stroke=color, stroke_width=stroke, name="Ring")
    return Outline(frame=frame, segments=[*arc, ("L", [centre]), ("Z", ())], fill=color, name="Quarter circle")


def _tiles(theme: Theme, width: float, height: float) -> list[Part]:
    """Squares with a quarter circle each: down the far side of a slide, or along the foot of a page."""
    colors = theme.colors
    columns, rows, side = (2, 3, height / 3) if width > height else (3, 1, width / 3)
    inks = (colors.strong, colors.of_series(1), colors.tint, colors.accent_ground)
    parts: list[Part] = []
    for number in range(columns * rows):
        row, column = divmod(number, columns)
        x, y = width - side * (columns - column), height - side * (rows - row)
        right, low = (number + row) % 2, number % 3 != 1
        centre = (x + side * right, y + side * low)
        parts.append(Box(frame=Frame(x, y, side, side), fill=inks[(number + row) % 3]))
        parts.append(_quarter(centre, side * (1 - 2 * right), side * (1 - 2 * low), inks[(number + row) % 3 + 1]))
    return parts
