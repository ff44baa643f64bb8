"""Colours by lightness, chroma and hue, in which equal steps look equal: https://www.w3.org/TR/css-color-4/#ok-lab"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

_Matrix = Sequence[Sequence[float]]
_RGB_TO_CONES = (
    (0.4122215, 0.5363325, 0.0514460),
    (0.2119035, 0.6806995, 0.1073970),
    (0.0883025, 0.2817188, 0.6299787),
)
_CONES_TO_LAB = (
    (0.2104543, 0.7936178, -0.0040720),
    (1.9779985, -2.4285922, 0.4505937),
    (0.0259040, 0.7827718, -0.8086758),
)
_LAB_TO_CONES = ((1, 0.3963378, 0.2158038), (1, -0.1055613, -0.0638542), (1, -0.0894842, -1.2914855))
_CONES_TO_RGB = (
    (4.0767417, -3.3077116, 0.2309699),
    (-1.2684380, 2.6097574, -0.3413194),
    (-0.0041961, -0.7034186, 1.7076147),
)
_CHROMA_STEP = 0.004
_ROUNDING = 0.001


class Oklch(NamedTuple):
    lightness: float
    """From 0 to 1."""
    chroma: float
    """From 0, a grey, to about 0.3."""
    hue: float
    """In degrees."""

    @property
    def lab(self) -> tuple[float, float, float]:
        angle = math.radians(self.hue)
        return self.lightness, self.chroma * math.cos(angle), self.chroma * math.sin(angle)

    @property
    def hex(self) -> str:
        """With as much of its chroma as a screen can show."""
        color = self
        while True:
            light = _times(_CONES_TO_RGB, [cone**3 for cone in _times(_LAB_TO_CONES, color.lab)])
            if color.chroma <= 0 or all(-_ROUNDING <= share <= 1 + _ROUNDING for share in light):
                return bytes(map(_encoded, light)).hex().upper()
            color = color._replace(chroma=max(color.chroma - _CHROMA_STEP, 0))


@lru_cache(1024)
def oklch(color: str) -> Oklch:
    lightness, a, b = _times(_CONES_TO_LAB, [cone ** (1 / 3) for cone in _times(_RGB_TO_CONES, linear_rgb(color))])
    return Oklch(lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360)


def distance(color: str, other: str) -> float:
    """Black and white are 1 apart, and 0.02 can just be seen."""
    return math.dist(oklch(color).lab, oklch(other).lab)


def linear_rgb(color: str) -> list[float]:
    shares = (value / 255 for value in bytes.fromhex(color))
    return [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]


def _encoded(light: float) -> int:
    light = min(max(light, 0), 1)
    return round(255 * (light * 12.92 if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055))


def _times(matrix: _Matrix, vector: Sequence[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]
