"""Falling rain and snow, laid over the shaded picture."""

import random

import numpy as np
from PIL import Image, ImageDraw

from docgen.scenes.shapes import Array
from docgen.scenes.surfaces import Surfaces
from docgen.scenes.world import World

_DRAWN_WIDTH = 1536  # at least, so that a preview's drops are those of the full picture
_SLANT = 0.22
_OPACITY = {"rain": 0.6, "snow": 0.95}


def fall(world: World, surfaces: Surfaces, color: Array) -> Array:
    """Most of it falls behind the subject, so that faces stay clear."""
    if world.weather == "clear" or world.setting == "room":
        return color
    height, width = surfaces.hit.shape
    behind = surfaces.depth > world.camera.distance * 1.06
    is_ground = surfaces.hit < 0
    far, near = (_layer(world.weather == "rain", count, size, width, height) for count, size in ((300, 1), (40, 1.7)))
    cover = np.maximum(far * (behind | is_ground), near * np.where(behind | is_ground, 1, 0.15))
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
