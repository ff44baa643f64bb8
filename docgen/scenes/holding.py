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
_SHARED_HEADROOM = 0.35  # in statures; any lower, and the shaft would cross its holder's face
_SLOPE = 0.4  # of a shared canopy, down towards the one who does not hold it
_CANOPY_MIDDLE = 0.4  # of its height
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
    shared: bool
    """It is held across, over somebody else as well."""


def grips_for(held: Sequence[Thing], *, hands: Sequence[Side], cradled: bool, company: Collection[Side]) -> list[Grip]:
    """`hands` are the free ones; with none, the mouth holds. `company` is where somebody smaller stands close."""
    data, grips = data_file("rig/grips.yaml"), []
    ways = data["ways"]
    for index, thing in enumerate(held):
        width, _, height = np.ptp(bounds_of(thing.model), axis=0)
        way = ways["fist" if height > width * _SLIM and not thing.character else "front"]
        way = data["things"].get(thing.prop.name, way) if thing.prop else way
        by: Side | Literal["both", "mouth"]
        shared = False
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
            if shared := bool(company) and by not in company and "across" in way:
                way = way | way["across"]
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
                shared=shared,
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


def shelter(grip: Grip, holder: Thing, other: Thing) -> None:
    """Leans an umbrella about the hand that holds it, and resizes it, until its canopy is midway over the two."""
    assert holder.character
    umbrella, hand = grip.thing, holder.place.point(_holding_point(grip, holder.character.figure))
    canopy = max(umbrella.shapes, key=lambda shape: shape.half.prod())
    middle = (holder.focus + other.focus) / 2
    dip = abs(other.focus[0] - middle[0]) * _SLOPE
    middle[2] = max(holder.bounds[1, 2], other.bounds[1, 2] + dip) + _SHARED_HEADROOM * holder.stature
    now, wanted = canopy.centre + canopy.axes[:, 2] * _CANOPY_MIDDLE - hand, middle - hand
    lean = math.degrees(math.atan2(wanted[0], wanted[2]) - math.atan2(now[0], now[2]))
    matrix = rotation((0, lean, 0)) * math.hypot(*wanted[::2]) / math.hypot(*now[::2])
    umbrella.put(umbrella.place.within(Frame(hand - matrix @ hand, matrix)))


def _holding_point(grip: Grip, figure: Figure) -> Array:
    if grip.by == "mouth":
        return figure.mouth
    if grip.by == "both":
        return np.asarray((figure.hands["near"] + figure.hands["far"]) / 2)
    return (figure.palms if grip.shared else figure.hands)[grip.by]
