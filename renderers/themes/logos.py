"""The colours of a logo: the one that stands for the brand, and what it needs behind it."""

import io
from collections import Counter
from functools import lru_cache

from PIL import Image

from docgen.files.pictures import Picture
from docgen.renderers.themes.colors import NEAR_BLACK, WHITE, contrast
from docgen.renderers.themes.oklch import distance, oklch

_SAMPLE = 48  # pixels a side
_OPAQUE = 200  # of 255
_LEAST_CHROMA = 0.05
_ALIKE = 0.06
_LEAST_SHARE = 0.03  # of what is drawn; less is a fringe or a speck
_FAINT = 2.0  # a contrast
_MOST_LOST = 0.1  # of what is drawn


def brand_color(logo: Picture) -> str | None:
    """The colour of which it has most. None if it is black, white and grey."""
    background, drawn = _colors(logo)
    everything = drawn + Counter({background: drawn.total() + 1} if background else {})
    vivid = Counter({color: count for color, count in everything.items() if oklch(color).chroma >= _LEAST_CHROMA})

    def with_its_like(color: str) -> int:
        return sum(count for other, count in vivid.items() if distance(color, other) < _ALIKE)

    best = max((color for color, _ in vivid.most_common(24)), key=with_its_like, default=None)
    return best if best and with_its_like(best) >= drawn.total() * _LEAST_SHARE else None


def plate_for(logo: Picture, ground: str) -> str | None:
    """The colour of a plate to stand it on, if it would be lost on this ground or show a tight box."""
    background, drawn = _colors(logo)
    if background:
        return background if distance(background, ground) > _ALIKE else None

    def lost_on(color: str) -> int:
        return sum(
            count for ink, count in drawn.items() if contrast(ink, color) < _FAINT and distance(ink, color) < 0.2
        )

    plate = min(WHITE, NEAR_BLACK, key=lost_on)
    return plate if lost_on(ground) - lost_on(plate) > drawn.total() * _MOST_LOST else None


@lru_cache(4)
def _colors(logo: Picture) -> tuple[str | None, Counter[str]]:
    """Its background, if its corners agree on one, and the pixels of each other colour."""
    try:
        with Image.open(io.BytesIO(logo.data)) as image:
            data = image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST).convert("RGBA").tobytes()
    except OSError:  # a PNG is admitted by its checksums, without being decoded
        return None, Counter()
    pixels = [data[at : at + 3].hex().upper() if data[at + 3] >= _OPAQUE else "" for at in range(0, len(data), 4)]
    corners = [pixels[at] for at in (0, _SAMPLE - 1, -_SAMPLE, -1)]
    drawn = Counter(filter(None, pixels))
    if not all(corner and corners[0] and distance(corner, corners[0]) < _ALIKE for corner in corners):
        return None, drawn
    return corners[0], Counter({ink: count for ink, count in drawn.items() if distance(ink, corners[0]) >= _ALIKE})
