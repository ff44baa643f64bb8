"""The notation in which props are written, one solid a line. docs/scenes.md describes it."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, cast

import numpy as np
import yaml

from docgen.scenes.shapes import Array, Kind, Rgb, Shape, rgb, rotation

_SOLIDS: dict[str, Kind] = {
    "ball": "sphere",
    "box": "cube",
    "can": "cylinder",
    "cone": "cone",
    "dome": "dome",
    "roof": "roof",
}
_BETWEEN_POINTS: dict[str, Kind] = {"rod": "cylinder", "spike": "cone", "blob": "sphere", "bar": "cube"}
MIRROR = np.diag([-1.0, 1, 1])


@cache
def data_file(name: str) -> dict[str, Any]:
    text = files(__package__).joinpath(name).read_text(encoding="utf-8")
    # Every scalar is read as text, so that the noun "on" and the colour 334455 stay what they are.
    return cast(dict[str, Any], yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))


@lru_cache(maxsize=2048)
def solids(notation: str, main: Rgb) -> tuple[Shape, ...]:
    return tuple(_parts(notation, main))


def numbers_in(words: Sequence[str]) -> tuple[float, ...]:
    return tuple(map(float, words))


def color_named(word: str, main: Rgb = (0, 0, 0)) -> Rgb:
    blends = {
        "main": ("FFFFFF", 0.0),
        "light": ("FFF6E6", 0.68),
        "pale": ("FFFFFF", 0.25),
        "dark": ("2A1E1E", 0.38),
    }
    if word in blends:
        other, share = blends[word]
        red, green, blue = (
            channel + (target - channel) * share for channel, target in zip(main, rgb(other), strict=True)
        )
        return red, green, blue
    return rgb(data_file("props/shared.yaml")["colors"].get(word, word))


def _parts(notation: str, main: Rgb) -> Iterator[Shape]:
    for line in notation.splitlines():
        verb, *words = line.split()
        flags = dict(
            word.partition("=")[::2] for word in words if word in ("pair", "glow", "shine", "flush") or "=" in word
        )
        words = words[: len(words) - len(flags)]
        turn = rotation(numbers_in(flags.get("turn", "0,0,0").split(",")))
        if verb == "use":
            *place, scale = numbers_in(words[1:5]) or (0, 0, 0, 1)
            part_color = color_named(words[5], main) if len(words) > 5 else main
            shapes = [
                s.moved(place, turn * scale)
                for s in _parts(data_file("props/shared.yaml")["parts"][words[0]], part_color)
            ]
        else:
            numbers = np.array(numbers_in(words[:-1]))
            kind, centre, axes = (
                (_SOLIDS[verb], numbers[:3], turn * numbers[3:] / 2) if verb in _SOLIDS else _between(verb, numbers)
            )
            color = color_named(words[-1], main)
            shapes = [Shape(kind, centre, axes, color, float("glow" in flags), "shine" in flags, "flush" in flags)]
        yield from _repeated(shapes, flags)


def _between(verb: str, numbers: Array) -> tuple[Kind, Array, Array]:
    """A solid from one point to another, with a width and, if it is flattened, a depth."""
    start, end, width, depth = numbers[:3], numbers[3:6], numbers[6], numbers[-1]
    length = (end - start) / 2
    across = np.cross([0, 1, 0] if math.hypot(length[0], length[2]) > 1e-6 else [0, 0, 1], length)
    behind = np.cross(length, across)
    axes = [across / np.linalg.norm(across) * width / 2, behind / np.linalg.norm(behind) * depth / 2, length]
    return _BETWEEN_POINTS[verb], start + length, np.column_stack(axes)


def _repeated(shapes: list[Shape], flags: dict[str, str]) -> list[Shape]:
    if "ring" in flags:  # around the upright axis
        count = int(flags["ring"])
        shapes = [s.moved((0, 0, 0), rotation((0, 0, 360 * n / count))) for n in range(count) for s in shapes]
    for key, start, sweep in (("wheel", 0, 360), ("arch", -87, 180)):  # around the line of sight, at a height
        if key in flags:
            total, height = numbers_in(flags[key].split(","))
            turns = [rotation((0, start + sweep * n / total, 0)) for n in range(int(total))]
            shapes = [s.moved((0, 0, -height)).moved((0, 0, height), turn) for turn in turns for s in shapes]
    for key in ("row", "rows"):
        if key in flags:
            total, *step = numbers_in(flags[key].split(","))
            shapes = [s.moved(np.array(step) * n) for n in range(int(total)) for s in shapes]
    return shapes + [s.moved((0, 0, 0), MIRROR) for s in shapes] if "pair" in flags else shapes
