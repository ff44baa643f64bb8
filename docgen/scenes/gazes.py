"""Turning to a thing and looking at it, with the face kept in the camera's view."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from docgen.scenes.holding import Grip
from docgen.scenes.links import Links
from docgen.scenes.notation import MIRROR
from docgen.scenes.rig.skeleton import Stance
from docgen.scenes.shapes import Array
from docgen.scenes.things import Thing

# Any further, and an eye slides off the round head or the mouth sinks into the collar.
_MOST_TURN, _MOST_GLANCE, _LOWEST_NOD, _HIGHEST_NOD = 42, 28, -12, 24
_EXAGGERATION = 1.8  # a true angle is too slight to be noticed on a round head
_AT_THE_SKY, _AT_THE_FEET = 42, -20
_DEPTH_SEEN = 0.4  # the camera shortens depth, and so the gaze must


class Gaze(NamedTuple):
    side: int
    """1 is right and -1 is left."""
    bearing: float
    """From the viewer (0) over the side (90) to the back."""
    elevation: float


def gaze_of(thing: Thing, links: Links, grips: Sequence[Grip]) -> Gaze | None:
    target = links.targets.get(thing)
    if target is None:
        return None
    if target in links.supports(thing):
        return Gaze(_side_asked(target if target.character else thing), 60, _AT_THE_FEET)
    if grip := next((grip for grip in grips if grip.thing is target), None):
        return Gaze(_side_asked(thing), 25 if grip.by == "both" else 70, grip.gaze)
    if target.in_sky:  # it is hung later, on the side of its position
        return Gaze(1 if target.place.origin[0] >= 0 else -1, 90, _AT_THE_SKY)
    target = links.holders.get(target, target)
    if target.act.pose == "hug" and links.targets.get(target) is thing:  # cheek to cheek
        return Gaze(1 if target.place.origin[0] >= thing.place.origin[0] else -1, 10, 0)
    x, y, z = target.focus - thing.focus
    across = target.place.origin[0] if target.character else target.focus[0]
    elevation = math.degrees(math.atan2(z, math.hypot(x, y * _DEPTH_SEEN)))
    return Gaze(1 if across >= thing.place.origin[0] else -1, math.degrees(math.atan2(abs(x), y)), elevation)


def facing(thing: Thing, gaze: Gaze | None) -> Array:
    """Every stance faces right, so one that should face left is mirrored."""
    return MIRROR if (gaze.side if gaze else _side_asked(thing)) < 0 else np.eye(3)


def _side_asked(thing: Thing) -> int:
    """Which way its rotation turns it."""
    forwards = thing.place.matrix @ (thing.character.anatomy.drawn[1] if thing.character else (0, 1, 0))
    return -1 if forwards[0] < -1e-6 else 1


def looking(stance: Stance, gaze: Gaze, *, behind: bool, turns: bool) -> Stance:
    """`behind` is over its shoulder; `turns` lets the body follow the head."""
    if stance.tip:  # on its side, a glance goes upwards and a nod towards its crown
        return replace(stance, glance=float(np.clip(gaze.elevation, 0, _MOST_TURN)), nod=20 if behind else -12)
    nod = float(np.clip(gaze.elevation * _EXAGGERATION, _LOWEST_NOD, _HIGHEST_NOD))
    glance = min(max(gaze.bearing * 0.5, abs(nod)), _MOST_GLANCE)
    return replace(
        stance,
        turn=max(stance.turn, min(gaze.bearing * 0.5, _MOST_TURN)) if turns else stance.turn,
        glance=-glance if behind else glance,
        nod=nod,
        lean=stance.lean - (0 if stance.aims else nod * 0.22),
        tilt=0,
    )
