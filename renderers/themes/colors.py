"""Mixing colours, and keeping text legible on them. A colour is six hexadecimal digits."""

from functools import lru_cache

TEXT_CONTRAST, LARGE_TEXT_CONTRAST = 4.5, 3.0  # WCAG 2, level AA
_STEPS = 25


@lru_cache(1024)
def mix(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color), bytes.fromhex(other), strict=True)
    return bytes(round(a + (b - a) * share) for a, b in pairs).hex().upper()


@lru_cache(1024)
def _luminance(color: str) -> float:
    """https://www.w3.org/TR/WCAG22/#dfn-relative-luminance"""
    shares = (value / 255 for value in bytes.fromhex(color))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(color: str, other: str) -> float:
    darker, lighter = sorted((_luminance(color), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(color: str) -> bool:
    return contrast(color, "FFFFFF") > contrast(color, "000000")


def legible_on(ground: str, color: str, least: float = TEXT_CONTRAST) -> str:
    """The colour itself if it has that contrast, or else the nearest lighter or darker one that has."""
    extreme = "FFFFFF" if is_dark(ground) else "000000"
    shades = (mix(color, extreme, step / _STEPS) for step in range(_STEPS))
    return next((shade for shade in shades if contrast(shade, ground) >= least), extreme)


def ink_on(color: str) -> str:
    """White or near-black, whichever reads on this background."""
    red, green, blue = bytes.fromhex(color)
    return "FFFFFF" if 0.299 * red + 0.587 * green + 0.114 * blue < 150 else "1A1A1A"
