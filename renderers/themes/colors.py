"""Mixing colours, and keeping text legible on them. A colour is six hexadecimal digits."""

from functools import lru_cache

from docgen.renderers.themes.oklch import Oklch, linear_rgb, oklch

TEXT_CONTRAST, LARGE_TEXT_CONTRAST = 4.5, 3.0  # WCAG 2, level AA
WHITE, NEAR_BLACK, BLACK = "FFFFFF", "1A1A1A", "000000"
_STEPS = 50
_AMBER, _LIME = 72, 116  # hues
_TURN = 110  # degrees, for all of the lightness


@lru_cache(1024)
def mix(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color), bytes.fromhex(other), strict=True)
    return bytes(round(a + (b - a) * share) for a, b in pairs).hex().upper()


@lru_cache(1024)
def _luminance(color: str) -> float:
    """https://www.w3.org/TR/WCAG22/#dfn-relative-luminance"""
    red, green, blue = linear_rgb(color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(color: str, other: str) -> float:
    darker, lighter = sorted((_luminance(color), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(color: str) -> bool:
    return contrast(color, WHITE) > contrast(color, BLACK)


def colored_text_contrast(ground: str) -> float:
    """On a dark ground a colour that only just passes looks dim."""
    return 7 if is_dark(ground) else TEXT_CONTRAST


@lru_cache(1024)
def legible_on(ground: str, color: str, least: float = TEXT_CONTRAST) -> str:
    """The colour itself if it has that contrast, or else the nearest lighter or darker one that has."""
    if contrast(color, ground) >= least:
        return color
    start, end = oklch(color).lightness, float(is_dark(ground))
    shades = (shade(color, start + (end - start) * step / _STEPS) for step in range(1, _STEPS))
    return next((found for found in shades if contrast(found, ground) >= least), WHITE if end else BLACK)


def shade(color: str, lightness: float, chroma: float | None = None) -> str:
    """A yellow turns towards amber as it darkens, or it would be olive."""
    given = oklch(color)
    turn = max(given.lightness - lightness, 0) * _TURN if _AMBER < given.hue < _LIME else 0
    hue = max(given.hue - turn, _AMBER) if turn else given.hue
    return Oklch(lightness, given.chroma if chroma is None else chroma, hue).hex


def ink_on(color: str) -> str:
    """White or near-black, whichever reads on this background."""
    return max(WHITE, NEAR_BLACK, key=lambda ink: contrast(ink, color))
