"""A whole palette from one colour, and a dark palette's counterpart on white."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from docgen.renderers.themes.colors import WHITE, contrast, is_dark, legible_on, shade
from docgen.renderers.themes.oklch import Oklch, distance, oklch

if TYPE_CHECKING:
    from docgen.renderers.themes import Colors

SERIES_CONTRAST = 1.8  # of a bar or a line against the paper
DARK_SERIES_CONTRAST = 3.0
LEAST_APART = 0.09  # any two series
_HEADING_LIGHTNESS, _HEADING_CHROMA = 0.35, 0.11
_DEEP = 0.39  # a brand colour of no more lightness serves the headings as it is
_FULL_CHROMA = 0.1
_GREY = 0.04  # a chroma
_SAME_HUE = 35  # degrees
_FAINTEST_CHROMA = 0.004
_NEUTRALS_ON_WHITE = {
    "text": (0.27, 0.016),
    "muted": (0.51, 0.025),
    "rule": (0.88, 0.018),
    "tint": (0.968, 0.009),
}


def around(brand: str, base: "Colors") -> dict[str, Any]:
    """The colours that change when `base` takes another accent. Those of a coloured paper go with it, and stay."""
    paper = base.paper
    first, (former, *others) = visible_on(paper, standing_out(brand, base, SERIES_CONTRAST)), base.chart
    partner = max(others, key=lambda color: _without_red_and_green(color, first))
    others.remove(partner)
    later = sorted([*others, former], key=lambda color: is_same_hue(color, first) or is_same_hue(color, partner))
    colors: dict[str, Any] = {"chart": _series(first, [partner, *later], paper)}
    if is_dark(paper):
        return colors
    if oklch(paper).chroma < _FAINTEST_CHROMA and oklch(paper).lightness > _NEUTRALS_ON_WHITE["tint"][0]:
        colors |= _neutrals(brand)
    return colors | {"heading": legible_on(colors.get("tint", base.tint), _deep(brand))}


def on_white(dark: "Colors") -> dict[str, Any]:
    """The paper becomes the ink, and every other colour keeps its hue."""
    neutrals = _neutrals(dark.paper, full_chroma=_FULL_CHROMA / 3)
    chart = [visible_on(WHITE, color, DARK_SERIES_CONTRAST) for color in dark.chart]
    return neutrals | {
        "paper": WHITE,
        "heading": _deep(dark.paper),
        "error": legible_on(neutrals["tint"], dark.error),
        "chart": _series(chart[0], chart, WHITE),
    }


def standing_out(brand: str, colors: "Colors", least: float) -> str:
    """A grey that is lost on the paper gives way to the ink, since a middle grey is how things step back."""
    is_lost = oklch(brand).chroma < _GREY and contrast(brand, colors.paper) < least
    return colors.text if is_lost else brand


def visible_on(paper: str, color: str, least: float = SERIES_CONTRAST) -> str:
    return legible_on(paper, color, DARK_SERIES_CONTRAST if is_dark(paper) else least)


def _neutrals(color: str, full_chroma: float = _FULL_CHROMA) -> dict[str, str]:
    """Greys with a trace of its hue."""
    _, chroma, hue = oklch(color)
    share = min(chroma / full_chroma, 1)
    return {name: Oklch(light, trace * share, hue).hex for name, (light, trace) in _NEUTRALS_ON_WHITE.items()}


def _deep(color: str) -> str:
    lightness, chroma, _ = oklch(color)
    if lightness <= _DEEP:
        return color
    # A very light colour has no deep shade that resembles it, and looks best beside a near black.
    most = _HEADING_CHROMA * min(max((0.85 - lightness) / 0.2, 0.15), 1)
    return shade(color, _HEADING_LIGHTNESS if most > _HEADING_CHROMA / 2 else 0.27, min(chroma, most))


def is_same_hue(color: str, other: str) -> bool:
    first, second = oklch(color), oklch(other)
    return min(first.chroma, second.chroma) >= _GREY and abs((first.hue - second.hue + 180) % 360 - 180) < _SAME_HUE


def _without_red_and_green(color: str, other: str) -> float:
    """How far apart they are to a reader who cannot tell those."""
    return math.dist(oklch(color).lab[::2], oklch(other).lab[::2])


def _series(first: str, palette: Sequence[str], paper: str) -> list[str]:
    """The theme's own colours follow, as far as they can be told apart, and then those that differ most."""
    chosen, themed = [first], [visible_on(paper, color) for color in palette]
    lightnesses = (0.68, 0.82) if is_dark(paper) else (0.5, 0.68)
    spare = [visible_on(paper, Oklch(light, 0.11, hue).hex) for light in lightnesses for hue in range(0, 360, 30)]

    def gap(color: str) -> float:
        return min(distance(color, other) for other in chosen)

    while len(chosen) < len(palette):
        chosen.append(next((color for color in themed if gap(color) >= LEAST_APART), None) or max(spare, key=gap))
    return chosen
