"""What a character has on, and so the colour and the solids of each of its bones."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from docgen.roles.looks import Appearance, Worn
from docgen.scenes.notation import color_named, data_file, solids
from docgen.scenes.rig.anatomy import Anatomy, bones_named
from docgen.scenes.rig.drapes import Drape
from docgen.scenes.shapes import Rgb, Shape, bounds_of

MOST_WORN = 8
_JOINTS = {"shoulder": "upper_arm", "elbow": "upper_arm", "hip": "thigh", "knee": "shin"}
_PLAIN_CLOTHES = (("shirt", "main"), ("trousers", "navy"), ("shoes", "bark"))
_DARK_SKIN, _GREY = 0.7, 0.6
_ALIKE = 0.25
_CLOTH = (1.07, 1.07, 1.02)  # how much larger a bone is for being dressed


@dataclass(frozen=True, eq=False)
class Garment:
    """An entry of `props/clothes.yaml`, which explains the fields."""

    color: str
    slots: frozenset[str]
    covers: list[str]
    parts: dict[str, str]
    opening: str
    drapes: float
    front_only: bool


@dataclass(frozen=True)
class Outfit:
    appearance: Appearance
    """What was built, with all that the prop adds to what was asked."""
    head_color: Rgb
    bones: dict[str, list[Shape]]
    """In each bone's own frame; "body" is what the prop adds to its trunk."""
    drapes: list[Drape]
    """What takes the place of "lap" when it sits. Only a body with knees under it has any."""
    unshown: list[str]


@cache
def garments() -> dict[str, Garment]:
    def read(name: str, entry: dict[str, Any]) -> Garment:
        covers = [bone for word in entry.get("covers", "").split() for bone in bones_named(word)]
        slots = frozenset(entry.get("slots", name).split())
        parts, opening, drapes = entry.get("parts", {}), entry.get("opening", ""), float(entry.get("drapes", 0))
        return Garment(entry["color"], slots, covers, parts, opening, drapes, "front_only" in entry)

    return {name: read(name, entry) for name, entry in data_file("props/clothes.yaml").items()}


def laid_out(name: str, color: Rgb) -> tuple[Shape, ...]:
    """A garment that nobody wears."""
    entry = data_file("props/clothes.yaml")[name]
    shapes = solids(entry.get("body") or next(iter(entry["parts"].values())), color)
    low, high = bounds_of(shapes)
    return tuple(shape.moved((0, -(low[1] + high[1]) / 2, -low[2])) for shape in shapes)


def dress(anatomy: Anatomy, asked: Appearance) -> Outfit:
    human = anatomy.plan.human
    hair = asked.hair or anatomy.hair
    # An animal "with green skin" or "with brown hair" has a coat of that colour.
    coat = None if human else asked.skin or (None if hair else asked.hair_color)
    main = asked.color or coat or anatomy.color
    skin = (asked.skin or color_named("skin")) if human else main
    hair_color = asked.hair_color or anatomy.hair_color
    # Brown or ginger hair would be lost against dark skin, and is seldom meant.
    is_unsuited = math.dist(hair_color, skin) < _ALIKE or (max(skin) < _DARK_SKIN and min(hair_color) < _GREY)
    if human and not asked.hair_color and is_unsuited:
        hair_color = color_named("ink")

    chosen, unshown = _wearable(anatomy, asked.wears)
    worn = {name: color or _usual_color(name, asked, hair_color, human) for name, color in chosen.items()}
    taken = {slot for name in worn for slot in garments()[name].slots}
    restyled = any({"chest", "hips"} & set(garments()[name].covers) for name in worn)
    own_hat = "" if "hat" in taken else anatomy.headwear
    for name, color in (*anatomy.wears.items(), *(_PLAIN_CLOTHES if human else ())):
        if taken.isdisjoint(garments()[name].slots):
            worn[name] = color_named(color, main)
            taken |= garments()[name].slots

    bones = _dressed_bones(anatomy, skin, worn)
    bones["body"] += (*solids(anatomy.body, main), *solids("" if restyled else anatomy.trim, main))
    bones["head"] += solids(own_hat, main)
    if hair and "hair" not in taken:
        style = data_file("rig/hair.yaml")[hair]
        style = style.get("cropped", style) if anatomy.hair == "short" else style
        bones["head"] += solids(style.get("sides", ""), hair_color)
        bones["head"] += solids(style.get("under_hat" if "hat" in taken else "top", ""), hair_color)
    built = Appearance(
        prop=asked.prop,
        size=asked.size,
        color=main if not human or main in worn.values() else None,
        skin=skin if human or skin == asked.skin else None,
        hair=hair,
        hair_color=hair_color if hair or main == asked.hair_color else None,
        wears=[Worn(prop=name, color=color) for name, color in worn.items()][:MOST_WORN],
    )
    drapes = [
        Drape(worn[name], cut.drapes, cut.front_only) for name, cut in garments().items() if name in worn and cut.drapes
    ]
    has_lap = anatomy.plan.handed and "knee" in anatomy.plan.bones
    return Outfit(built, skin, bones, drapes if has_lap else [], unshown)


def _usual_color(name: str, asked: Appearance, hair_color: Rgb, human: bool) -> Rgb:
    garment = garments()[name]
    if garment.color == "hair":
        return hair_color
    return asked.color if human and asked.color and "top" in garment.slots else color_named(garment.color)


def _wearable(anatomy: Anatomy, wears: list[Worn]) -> tuple[dict[str, Rgb | None], list[str]]:
    chosen: dict[str, Rgb | None] = {}
    unshown = []
    present = {"head", "eyes", "neck", *anatomy.plan.bones, *(["lap"] if anatomy.leg else [])}
    for worn in wears:
        garment, label = garments().get(worn.prop), worn.prop.replace("_", " ")
        if garment is None:
            unshown.append(f'cannot wear "{label}": the kit has no such thing to wear')
        elif present.isdisjoint([*garment.covers, *garment.parts]):
            unshown.append(f"has no body to wear the {label} on")
        elif rival := next((n for n in chosen if n != worn.prop and garments()[n].slots == garment.slots), None):
            unshown.append(f"cannot wear the {label} as well as the {rival.replace('_', ' ')}")
        elif len(chosen) == MOST_WORN and worn.prop not in chosen:
            unshown.append(f"cannot wear the {label}: {MOST_WORN} things are the most")
        else:
            chosen[worn.prop] = worn.color
    return chosen, unshown


def _dressed_bones(anatomy: Anatomy, skin: Rgb, worn: dict[str, Rgb]) -> dict[str, list[Shape]]:
    bones: dict[str, list[Shape]] = defaultdict(list)
    cloth: dict[str, Rgb] = {}
    for name, garment in garments().items():  # from the innermost to the outermost
        if name in worn:
            bones["chest"] += solids(garment.opening, cloth.get("chest", skin))
            cloth |= dict.fromkeys(garment.covers, worn[name])
            for bone, notation in garment.parts.items():
                bones[bone] += solids(notation, worn[name])
    if anatomy.plan.level and "foot" in cloth:  # all four are feet
        cloth["hand"], bones["forearm"] = cloth["foot"], bones["forearm"] + bones["shin"]
    for bone, notation in anatomy.plan.bones.items():
        region = _JOINTS.get(bone, bone)
        if region in cloth:
            bones[bone] += (shape.moved((0, 0, 0), np.diag(_CLOTH)) for shape in solids(notation, cloth[region]))
        else:
            bones[bone] += solids(notation, color_named(anatomy.tints.get(region, "main"), skin))
    return bones
