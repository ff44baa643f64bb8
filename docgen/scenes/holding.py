"""Putting things into hands, paws, beaks and mouths."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from docgen.scenes.notation import data_file, numbers_in, solids
from docgen.scenes.rig.figure import Figure
from docgen.scenes.rig.skeleton import SIDES, Frame, Side, Stance
from docgen.scenes.shapes import Array, bounds_of, rotation
from docgen.scenes.things import Thing

_SLIM = 1.7  # times as high as it is wide
_LARGEST = 0.7  # of a thing that keeps its own size, in statures of the one who holds it
_HEADS = 1.3  # the least stature, in sizes of the head
_CLEARANCE, _HEADROOM = 0.04, 0.22
_TIPPED_BACK = 9  # degrees, or the camera, which looks down, would see its rim on the hair


@dataclass(frozen=True)
class Grip:
    """`rig/grips.yaml` explains the fields."""

    thing: Thing
    by: Side | Literal["both", "mouth"]
    arm: tuple[float, ...]
    at: tuple[float, ...]
    size: float
    tilt: float
    gaze: float
    body: str
    roof: float


def grips_for(held: Sequence[Thing], *, hands: Sequence[Side], cradled: bool, company: Collection[Side]) -> list[Grip]:
    """`hands` are the free ones; with none, the mouth holds. `company` is where somebody smaller stands close."""
    data, grips = data_file("rig/grips.yaml"), []
    ways = data["ways"]
    for index, thing in enumerate(held):
        width, _, height = np.ptp(bounds_of(thing.model), axis=0)
        way = ways["fist" if height > width * _SLIM and not thing.character else "front"]
        way = data["things"].get(thing.prop.name, way) if thing.prop else way
        by: Side | Literal["both", "mouth"]
        if not hands and way is ways["fist"]:
            by, way = "mouth", ways["teeth"]
        elif not hands:
            by, way = "mouth", way | way.get("in_mouth", {}) if "arm" in way else way | ways["bite"]
        elif len(hands) == 2 and len(held) == 1 and (cradled or thing.character):
            by, way = "both", ways["clasp"]
        elif len(hands) == 2 and len(held) == 1 and "arm" not in way:
            by = "both"
        else:
            by, way = hands[index], way if "arm" in way else way | ways["palm"]
            if company and by not in company:
                way = way | way.get("across", {})
        grips.append(
            Grip(
                thing,
                by,
                arm=numbers_in(way.get("arm", "").split()),
                at=numbers_in(way["at"].split()),
                size=float((ways["clasp"] if thing.character else way)["size"]),
                tilt=float(way.get("tilt", 0)),
                gaze=float(way["gaze"]),
                body=way.get("body", ""),
                roof=float(way.get("roof", 0)),
            )
        )
    return grips


def gripping(stance: Stance, grip: Grip) -> Stance:
    if grip.by in ("both", "mouth") or stance.tip:
        return stance
    outwards = np.array([SIDES[grip.by], 1, 1])
    return stance.with_arm_along(grip.by, outwards * grip.arm[:3], outwards * grip.arm[3:]).closing(grip.by)


def hand_over(grip: Grip, holder: Thing, figure: Figure) -> None:
    thing = grip.thing
    if grip.body:
        thing.model = solids(grip.body, thing.color)
    low, high = bounds_of(thing.model)
    anchor, point = low + (high - low) * grip.at, _holding_point(grip, figure)
    # A crab is low, but not small.
    stature = max(holder.stature / holder.scale, float(np.linalg.norm(figure.head.matrix[0])) * _HEADS)
    scale = grip.size * stature / (high - low).max()
    if thing.prop and thing.prop.is_built:
        scale = min(thing.scale, _LARGEST * holder.stature / (high - low).max()) / holder.scale
        if grip.by == "both":  # lower, so that the face stays in view
            anchor[2] = max(anchor[2], high[2] - max(figure.mouth[2] - _CLEARANCE - point[2], 0) / scale)
    if holder.act.on is None and anchor[2] > low[2] and abs(grip.tilt) < 90:  # what hangs must clear the ground
        scale = min(scale, max(point[2] - _CLEARANCE, _CLEARANCE) / (anchor[2] - low[2]))
    outwards = -1 if grip.by == "near" else 1
    if grip.roof:
        rise = bounds_of(figure.shapes)[1, 2] + _HEADROOM - point[2]
        scale = max(scale, rise / ((grip.roof - anchor[2]) * math.cos(math.radians(grip.tilt))))
    matrix = np.diag([outwards, 1, 1]) @ rotation((_TIPPED_BACK if grip.roof else 0, grip.tilt, 0)) * scale
    thing.put(Frame(point - matrix @ anchor, matrix).within(holder.place))


def _holding_point(grip: Grip, figure: Figure) -> Array:
    if grip.by == "mouth":
        return figure.mouth
    if grip.by == "both":
        return np.asarray((figure.hands["near"] + figure.hands["far"]) / 2)
    return figure.hands[grip.by]
