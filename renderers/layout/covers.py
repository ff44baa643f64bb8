"""The artwork of each style of cover, for a slide or a page of any shape."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from docgen.files.pictures import Picture
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Outline, Part, Point, Segment
from docgen.renderers.layout.mirror import mirrored
from docgen.renderers.themes import Colors, Theme, mix
from docgen.renderers.themes.colors import LARGE_TEXT_CONTRAST, WHITE, legible_on
from docgen.renderers.themes.logos import plate_for
from docgen.renderers.themes.oklch import distance

_HANDLE = 0.5523  # of a radius, where a cubic curve stands in for a quarter circle
TITLE_SIZE = 1 / 12  # of a page's width
_LOGO = (150, 56)
_APART = 0.15  # two colours that meet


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

    def inks(self, theme: Theme) -> Colors:
        return theme.colors.on(self.under_text)

    def logo_frame(self, logo: Picture, *, rtl: bool) -> Frame:
        (x, y), (width, height) = self.logo, logo.fit(*_LOGO)
        return Frame(x - width * (0.5 if self.align == "center" else rtl), y, width, height)


def subtitle_size(title_size: float) -> float:
    return min(max(title_size * 0.46, 7), 21)


def plate_under(logo: Picture, frame: Frame, ground: str) -> list[Box]:
    """Nothing, where the logo can be seen without one."""
    color, pad = plate_for(logo, ground), min(frame.width, frame.height) * 0.16
    around = Frame(frame.x - pad, frame.y - pad, frame.width + 2 * pad, frame.height + 2 * pad)
    return [Box(frame=around, form="rounded", fill=color)] if color else []


def page_cover(theme: Theme, *, rtl: bool) -> Cover:
    """From right to left it is seen in a mirror, and the logo's point is its top right corner."""
    width = theme.page.width
    cover = cover_of(theme, width, theme.page.height, theme.page.inset)
    if not rtl:
        return cover
    art = mirrored(Drawing(width, theme.page.height, cover.art), flips_outlines=True).parts
    text = cover.text._replace(x=width - cover.text.x - cover.text.width)
    return replace(cover, art=art, text=text, logo=(width - cover.logo[0], cover.logo[1]))


def cover_of(theme: Theme, width: float, height: float, margin: float) -> Cover:
    colors, strong, side = theme.colors, theme.colors.strong, min(width, height)
    is_wide, across = width > height, width - 2 * margin
    text = Frame(margin, height * 0.24, across * 0.67, height * 0.56)
    if not is_wide:
        text = Frame(margin, height * 0.2, across, min(height * 0.36, height * 0.8 - side * 0.6))
    ground, under_text, art = strong, strong, list[Part]()
    match theme.cover_style:
        case "block":
            glow = legible_on(strong, colors.brand, 2)
            for reach, share in ((0.62, 0.22), (0.42, 0.55), (0.2, 1)):
                art.append(_quarter((width, height), -side * reach, -side * reach, mix(strong, glow, share)))
        case "plain":
            ground = under_text = colors.paper
            art = [Box(frame=Frame(margin, height - margin, across, 1), fill=colors.heading)]
            text = text._replace(width=across * (0.85 if is_wide else 1))
        case "tiles":
            ground = under_text = colors.brand
            art = [*(tiles := _tiles(colors, width, height))]
            text = text._replace(width=width - tiles[0].frame.width * 2 - 2 * margin) if is_wide else text
        case "frame":
            art = [
                Box(frame=Frame(gap, gap, width - 2 * gap, height - 2 * gap), stroke=colors.accent, stroke_width=weight)
                for gap, weight in ((side * 0.045, 1.75), (side * 0.045 + 6, 0.5))
            ]
            inset = side * 0.045 + margin
            text = Frame(inset, text.y, width - 2 * inset, text.height if is_wide else height * 0.5)
            paper, logo = colors.paper, (width / 2, side * 0.045 + margin * 0.7)
            return Cover(
                ground=paper, art=art, text=text, under_text=paper, logo=logo, under_logo=paper, align="center"
            )
        case "rings":
            ground = under_text = colors.paper if theme.is_dark else strong
            glow = legible_on(ground, colors.brand, LARGE_TEXT_CONTRAST)
            for ring in range(7):
                reach, color = -side * (0.14 + 0.078 * ring), mix(glow, ground, ring * 0.135)
                art.append(_quarter((width, height), reach, reach, color, stroke=side * (0.016 - ring * 0.002)))
        case "band":
            top, tall, pad = (0.21, 0.59, margin * 0.3) if is_wide else (0.24, 0.42, margin * 0.6)
            ground, band = colors.paper, Frame(0, height * top, width, height * tall)
            edge = Frame(0, band.y + band.height, width, side * 0.018)
            art = [Box(frame=band, fill=strong), Box(frame=edge, fill=colors.of_series(1))]
            text = Frame(margin, band.y + pad, across * (0.7 if is_wide else 1), band.height - 2 * pad)
            for reach, share in ((0.84, 0.16), (0.56, 0.4), (0.28, 1)) if is_wide else ():
                radius = -band.height * reach
                glow = colors.of_series(1) if share == 1 else mix(strong, legible_on(strong, colors.brand, 3), share)
                art.append(_quarter((width, edge.y), radius, radius, glow))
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


def _tiles(colors: Colors, width: float, height: float) -> list[Box | Outline]:
    """Squares with a quarter circle each: down the far side of a slide, or along the foot of a page."""
    ground, light = colors.brand, mix(WHITE, colors.brand, 0.1)
    deep = colors.strong if distance(colors.strong, ground) > _APART else mix(ground, WHITE, 0.25)
    light = light if distance(light, ground) > _APART / 2 else mix(ground, deep, 0.2)
    vivid = colors.of_series(1)
    # The square, its quarter circle, and the corner that is the circle's centre. Read across, in pairs.
    tiles = [
        (deep, vivid, 1, 1), (light, ground, 0, 1),
        (ground, light, 1, 0), (vivid, deep, 0, 0),
        (deep, ground, 0, 1), (ground, light, 1, 1),
    ]  # fmt: skip
    if width > height:
        side, columns, rows = min(height / 3, width / 5), 2, 3
    else:
        side, columns, rows = width / 4, 4, 2
        tiles = [*tiles[:2], *tiles[4:], *tiles[2:4], (light, vivid, 0, 0), (deep, vivid, 1, 0)]
    squares: list[Box] = []
    circles: list[Outline] = []
    for number, (square, circle, right, low) in enumerate(tiles):
        row, column = divmod(number, columns)
        x, y = width - side * (columns - column), height - side * (rows - row)
        squares.append(Box(frame=Frame(x, y, side, side), fill=square))
        quarter = _quarter((x + side * right, y + side * low), side * (1 - 2 * right), side * (1 - 2 * low), circle)
        circles.append(replace(quarter, stroke=circle))  # or a hair of the square would show along its edges
    return [*squares, *circles]
