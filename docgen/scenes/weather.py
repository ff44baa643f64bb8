"""Banks of cloud, and the rain and snow that fall from them, laid over the shaded picture."""

import random

import numpy as np
from PIL import Image, ImageDraw

from docgen.scenes.shapes import Array
from docgen.scenes.surfaces import Surfaces
from docgen.scenes.world import World

_DRAWN_WIDTH = 1536  # at least, so that a preview's drops are those of the full picture
_SLANT = 0.22
_OPACITY = {"rain": 0.6, "snow": 0.95}
_BANKS = ((0.2, 1.1), (0.13, 0.9), (0.06, 0.72))  # back to front: how far down the picture, and how bright
_BILLOW, _SOFTNESS = 0.2, 0.016  # of the picture's height
_FADE = 0.04, 0.3  # from the top, in heights: where the fall begins, and how long it takes to thicken


def overcast(sky: Array) -> Array:
    """The top edge is left in one colour, which a cover can continue upwards."""
    _, height, width = sky.shape
    down, across = (np.arange(length, dtype=np.float32) / height for length in (height, width))
    zenith, rng = np.median(sky[:, 0], axis=1)[:, None, None], random.Random(3)
    for reach, brightness in _BANKS:
        edge = np.zeros_like(across)
        for middle in np.arange(-rng.random() * _BILLOW, across[-1] + _BILLOW, _BILLOW):
            radius = _BILLOW * rng.uniform(0.65, 1.05)
            edge = np.maximum(edge, np.sqrt(np.maximum(radius**2 - (across - float(middle)) ** 2, 0)))
        cover = np.clip((reach + (edge - _BILLOW * 0.7) * 0.55 - down[:, None]) / (2 * _SOFTNESS) + 0.5, 0, 1)
        sky = sky + (zenith * brightness - sky) * cover
    return sky


def fall(world: World, surfaces: Surfaces, color: Array) -> Array:
    """Most of it falls behind the subject, so that faces stay clear, and it thins out towards the clouds."""
    if world.weather == "clear" or world.setting == "room":
        return color
    height, width = surfaces.hit.shape
    behind = surfaces.depth > world.camera.distance * 1.06
    is_ground = surfaces.hit < 0
    far, near = (_layer(world.weather == "rain", count, size, width, height) for count, size in ((300, 1), (40, 1.7)))
    cover = np.maximum(far * (behind | is_ground), near * np.where(behind | is_ground, 1, 0.15))
    cover *= np.clip((np.arange(height)[:, None] / height - _FADE[0]) / _FADE[1], 0, 1)
    tint = np.array((0.7, 0.78, 0.95) if world.look.time == "night" else (0.96, 0.98, 1), np.float32)[:, None, None]
    return np.asarray(color + (tint - color) * (cover * _OPACITY[world.weather]).astype(np.float32))


def _layer(is_rain: bool, count: int, size: float, width: int, height: int) -> Array:
    scale = max(_DRAWN_WIDTH / width, 1)
    sheet = Image.new("L", (round(width * scale), round(height * scale)))
    draw, rng, unit = ImageDraw.Draw(sheet), random.Random(count), max(sheet.size) / 1000 * size
    for _ in range(count):
        x, y, drop = rng.random() * sheet.width, rng.random() * sheet.height, unit * rng.uniform(0.7, 1.3)
        if is_rain:
            draw.line((x, y, x - drop * 26 * _SLANT, y + drop * 26), 255, max(round(drop * 1.4), 1))
        else:
            draw.circle((x, y), drop * 3, 255)
    return np.asarray(sheet.resize((width, height), Image.Resampling.BOX), np.float32) / 255
