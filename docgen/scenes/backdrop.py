"""What a composed scene has that nobody asked for: a window, far trees, clouds and the moon."""

import math
import random
from collections.abc import Sequence

from docgen.scenes import kit
from docgen.scenes.figures import PlacedProp
from docgen.scenes.notation import data_file
from docgen.scenes.reading import Request
from docgen.scenes.schema import Element

SKY_HEIGHT = 6.0  # the camera rehangs what is in the sky, but characters look to where the layout has it


def _prop(name: str, x: float, y: float, scale: float, z: float = 0) -> Element:
    height = round(float(kit.props()[name].size[2]) * scale, 2)
    return Element(
        element_type="prop",
        name=f"{name} far off",
        prop=name,
        position=(round(x, 2), round(y, 2), z),
        scale=(1, 1, height),
    )


def _footprint(figures: Sequence[PlacedProp]) -> tuple[float, float, float]:
    """Half the width of the figures, where they end at the back, and their size as the camera sees it."""
    places = [(figure.position, figure) for figure in figures]
    half = max((abs(x) + figure.extent(0) / 2 for (x, _, _), figure in places), default=3)
    back = min((y - min(figure.extent(1), 3) / 2 for (_, y, _), figure in places), default=0)
    return half, back, max(max((figure.z + figure.extent(2) for figure in figures), default=3), half * 1.2)


def window(request: Request, figures: Sequence[PlacedProp], side: int) -> list[Element]:
    half, back, _ = _footprint(figures)
    place = round(side * max(half * 0.6, 1.3), 2), round(back - 0.7, 2), 1.2
    return [Element(element_type="prop", name="window", position=place)] if request.setting == "room" else []


def far_off(request: Request, figures: Sequence[PlacedProp], rng: random.Random) -> list[Element]:
    names = data_file("settings.yaml")[request.setting]["backdrop"].split()
    names = ["tree", "pine", "pine"] if request.wooded and request.setting == "meadow" else names
    half, back, size = _footprint(figures)
    if request.setting == "room":
        has_plant = any(figure.mention.prop.name == "plant" for figure in figures)
        return [] if has_plant else [_prop("plant", rng.choice((-1, 1)) * (half + 0.6), back - 0.2, 1.1)]
    if not names:
        return [] if figures else [_prop("rock", 0, 0, 1)]
    sparse = 2 if request.setting == "beach" else 5
    count = 12 if request.wooded else sparse
    elements = []
    for index in range(count):
        # The middle stays open, so that the subject stands against a quiet background.
        x = (-1) ** index * size * (0.75 + 1.7 * (index // 2 + rng.random() * 0.8) / math.ceil(count / 2))
        distance = size * (rng.uniform(0.3, 0.6) if request.setting == "beach" else rng.uniform(0.9, 2.2))
        elements.append(_prop(rng.choice(names), x, back - distance, min(size * rng.uniform(0.2, 0.28), 1.2)))
    return elements


def sky(request: Request, side: int) -> list[Element]:
    if request.setting in ("room", "underwater"):
        return []
    if request.setting == "space":
        names = ["planet"]
    elif request.time == "night" and request.weather is None:
        names = ["moon"]
    else:
        names = ["cloud", "cloud"]
    absent = {*request.unwanted, *(mention.prop.name for mention in request.mentions)}
    return [_prop(name, side * 4, 0, 1, SKY_HEIGHT) for name in names if name not in absent]
