"""What a drawing is made on: the theme's colours by name, its font, and the size at which labels can be read."""

import math
from statistics import median

from PIL import ImageColor

from docgen.renderers.themes import Colors, Theme
from docgen.renderers.themes.colors import WHITE, is_dark, mix, shade
from docgen.renderers.themes.oklch import Oklch, distance, oklch
from docgen.roles.pictures import Canvas

_WIDTH = 1200
_COVER = (800, 900)  # the half of a slide
_SMALLEST_ON_A_PAGE = 0.85  # of the body type
_SMALLEST_ON_A_SLIDE, _WIDTH_ON_A_SLIDE = 12, 450  # points, for a picture beside text
_SAME_HUE, _SAME_LIGHTNESS = 22, 0.15
_GREY = 0.05  # a chroma

# Water is blue and leaves are green in any theme. Each has its lightness and hue here.
HUES = {
    "red": (0.58, 22),
    "orange": (0.74, 60),
    "yellow": (0.87, 93),
    "green": (0.64, 152),
    "teal": (0.66, 190),
    "blue": (0.58, 245),
    "purple": (0.56, 298),
    "pink": (0.76, 355),
}
SKINS = ("F6D9C3", "EBBE9A", "CF9A6E", "A26B45", "6B4430")


def canvas_for(theme: Theme, language: str, size: tuple[int, int], *, on_slides: bool = False) -> Canvas:
    smallest = theme.font_size * _SMALLEST_ON_A_PAGE / (theme.page.width - 2 * theme.page.inset)
    if on_slides:
        smallest = max(smallest, _SMALLEST_ON_A_SLIDE / _WIDTH_ON_A_SLIDE)
    return Canvas(
        width=_WIDTH,
        height=round(_WIDTH * size[1] / size[0]),
        pixels=size,
        colors=_palette(theme.colors),
        font=theme.fonts.body.pdf,
        language=language,
        smallest_label=math.ceil(smallest * _WIDTH),
    )


def as_cover(canvas: Canvas) -> Canvas:
    """A drawing is never cropped, so the one for a deck's cover has the shape of its place."""
    width, height = _COVER
    pixels = (width * 3 // 2, height * 3 // 2)
    return canvas.model_copy(update={"width": width, "height": height, "pixels": pixels, "is_cover": True})


def color_of(value: str, canvas: Canvas) -> str | None:
    """A colour that is not named from the palette becomes the nearest one in it."""
    if (name := value.strip().lower().replace("gray", "grey")) in canvas.colors:
        return canvas.colors[name]
    try:
        wanted = bytes(ImageColor.getrgb(value.strip())[:3]).hex()
    except ValueError:
        return canvas.colors.get(name.partition("-")[0])
    return min(canvas.colors.values(), key=lambda color: distance(color, wanted))


def _palette(colors: Colors) -> dict[str, str]:
    vivid = [color for color in (*colors.chart, colors.brand) if oklch(color).chroma > _GREY]
    chroma = min(max(median([oklch(color).chroma for color in vivid] or [0]), 0.09), 0.16)
    families = {name: Oklch(lightness, chroma, hue).hex for name, (lightness, hue) in HUES.items()}
    families |= {name: color for color in reversed(vivid) if (name := _hue_of(color))}
    families |= {
        "accent": colors.chart[0],
        "second": colors.of_series(1),
        "brown": Oklch(0.55, chroma * 0.6, 60).hex,
        "grey": shade(colors.muted, 0.66),
    }
    on_dark = is_dark(colors.paper)
    ground = mix(colors.tint, colors.text, 0.1) if on_dark else colors.tint  # black must show on it
    palette = {"ground": ground, "paper": colors.paper, "ink": colors.text, "muted": colors.muted}
    palette |= {"white": WHITE, "black": shade(colors.muted, 0.15 if on_dark else 0.27)}
    for name, color in families.items():
        palette |= {
            name: color,
            f"{name}-dark": shade(color, oklch(color).lightness * 0.78, oklch(color).chroma * 0.85),
            f"{name}-light": mix(color, WHITE, 0.45),
            f"{name}-pale": mix(color, ground, 0.72) if on_dark else mix(color, colors.paper, 0.78),
        }
    return palette | {f"skin-{number}": color for number, color in enumerate(SKINS, 1)}


def _hue_of(color: str) -> str | None:
    """The name that a colour of the theme can stand for."""
    lightness, _, hue = oklch(color)
    turn, name = min((abs((hue - usual + 180) % 360 - 180), name) for name, (_, usual) in HUES.items())
    return name if turn < _SAME_HUE and abs(lightness - HUES[name][0]) < _SAME_LIGHTNESS else None
