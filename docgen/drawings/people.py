"""A person in flat shapes. A model that cannot see draws poor ones, and never the same one twice."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from lxml import etree

from docgen.drawings.cleaning import Element
from docgen.drawings.geometry import Box

HEIGHT = 100
"""The feet are at the origin, and the person faces right."""
BOUNDS = Box(-15, -HEIGHT, 15, 0)

_Limb = tuple[float, float, float, float]  # its middle joint and its end
_Joint = tuple[float, float, float]  # where it is, and half its thickness


class _Pose(NamedTuple):
    far_arm: _Limb = (9.5, -64, 11.5, -50)
    near_arm: _Limb = (-10, -64, -8.5, -49.5)
    far_leg: _Limb = (5.2, -27, 4.6, -4)
    near_leg: _Limb = (-3.2, -27, -5.4, -4)
    drop: int = 0
    """Of all that is above the legs."""


POSES = {
    "stand": _Pose(),
    "walk": _Pose((11, -65, 21, -55), (-13, -65, -15, -51), (11, -28, 15, -4), (-6, -27, -16, -6)),
    "point": _Pose(far_arm=(20, -74, 34, -80)),
    "wave": _Pose(far_arm=(20, -76, 24, -90)),
    "talk": _Pose((13, -65, 27, -67), (-9, -64, 3, -59)),
    "hold": _Pose((10, -64, 21, -64), (-1, -63, 15, -59)),
    "sit": _Pose((11, -65, 26, -64), (1, -64, 19, -62), (24, -29, 24, -4), (20, -27, 17, -4), drop=22),
}
_HEAD = "M-4.6-94C-4.6-100.5 6.2-100.5 6.2-94L6.3-92.4L7.4-90.2L6.2-89.6C6-83.8-1-84-3.4-88Z"
_FRINGE = "M-3.9-88C-8-94-6-100.6 1-100.4C6-101.4 8-97.5 6.4-95.2C3.5-95.4 1.5-96 0-96.4C0-94-.6-92.6-1.4-91.6L-3-91.8Z"
# What lies behind the head, and what on it.
HAIR = {
    "short": ("", _FRINGE),
    "long": ("M-5.6-96C-3-102 7-101 6.6-94L7-80Q-1-74.5-9-78C-6-84-7.4-90-5.6-96Z", _FRINGE),
    "bun": ("M-6.4-94.4a3.3 3.3 0 1 1 .1 0Z", _FRINGE),
    "curly": ("M-3-86a4 4 0 0 1-4.6-5.4a4.2 4.2 0 0 1 1.6-7.4a5 5 0 0 1 8-3a4.4 4.4 0 0 1 5 7.4Z", _FRINGE),
    "bald": ("", ""),
}
_TORSO = "M-2.6-82.6H3.2L7.6-80.6Q9.8-78 9-70L7.6-60L8.4-51.5H-8.2L-7.2-60L-9.2-72Q-10.4-79-7.6-80.6Z"
_HIPS = "M-8-53H8.2L8.4-46Q0-42-8.2-46Z"
_CHAIR = "M-13.5-52L-11-21H13M-9-21L-11.5-1M8-21L9.5-1"
_SHOE = "m-2.6-.6h4.6l5.4 2.6q1.2 2-.6 2h-9.6Z"


def person(look: Mapping[str, str]) -> Element:
    """Seen from three quarters, in an adult's proportions. Its colours are names, as a model's are."""
    pose = POSES.get(look.get("pose", ""), POSES["stand"])
    behind, on_head = HAIR.get(look.get("hair", ""), HAIR["short"])
    skin, hair = look.get("skin", "skin-2"), look.get("hair-color", "black")
    top, bottom = look.get("top", "accent"), look.get("bottom", "grey-dark")
    whole = etree.Element("g", {"stroke": "none", "stroke-linecap": "round", "stroke-linejoin": "round"})
    if pose.drop:
        etree.SubElement(whole, "path", {"d": _CHAIR, "fill": "none", "stroke": "grey", "stroke-width": "2.2"})
    for hip, (knee_x, knee_y, x, y), shade in ((3.6, pose.far_leg, 0.16), (-3.4, pose.near_leg, 0)):
        _fill(whole, f"M{x} {y}{_SHOE}", "black")
        _fill(whole, _limb((hip, pose.drop - 49, 4.8), (knee_x, knee_y, 3.5), (x, y - 1.6, 2.5)), bottom, shade)
    body = etree.SubElement(whole, "g", transform=f"translate(0 {pose.drop})")
    _fill(body, behind, hair)
    _arm(body, 6.4, pose.far_arm, skin, top, shade=0.16)
    _fill(body, _HIPS, bottom)
    _fill(body, _TORSO, top)
    _fill(body, "M-3.4-82.4L1.2-76.6L4-82.4Z", "white")
    _fill(body, "M-2-89H2.8V-82.4L1-79.4L-2-82.4Z", skin, 0.12)
    _fill(body, _HEAD, skin)
    _fill(body, on_head, hair)
    _fill(body, _limb((-1.9, -91.4, 1.1), (-1.7, -90.6, 0.9)), skin, 0.06)
    _arm(body, -6.6, pose.near_arm, skin, top, shade=0.08)
    return whole


def _arm(parent: Element, shoulder: float, arm: _Limb, skin: str, sleeve: str, shade: float) -> None:
    elbow_x, elbow_y, x, y = arm

    def along(share: float, half: float) -> _Joint:
        return elbow_x + (x - elbow_x) * share, elbow_y + (y - elbow_y) * share, half

    _fill(parent, _limb(along(0.6, 1.5), along(0.86, 1.3), along(1, 1.8), along(1.18, 0.9)), skin)
    _fill(parent, _limb((shoulder, -77.6, 3.2), along(0, 2.6), along(0.68, 2.1)), sleeve, shade)


def _limb(*joints: _Joint) -> str:
    """Tapering from each joint to the next, with round ends."""
    path = ""
    for (x, y, half), (to_x, to_y, to_half) in pairwise(joints):
        length = math.hypot(to_x - x, to_y - y)
        across, down = (to_y - y) / length, (x - to_x) / length
        start, end = (
            [f"{at_x + across * side:.2f} {at_y + down * side:.2f}" for side in (reach, -reach)]
            for at_x, at_y, reach in ((x, y, half), (to_x, to_y, to_half))
        )
        path += f"M{start[0]}L{end[0]}A{to_half} {to_half} 0 0 1 {end[1]}L{start[1]}A{half} {half} 0 0 1 {start[0]}Z"
    return path


def _fill(parent: Element, path: str, color: str, shade: float = 0) -> None:
    """Shade sets a limb off from the body of the same colour."""
    etree.SubElement(parent, "path", d=path, fill=color)
    if shade:
        etree.SubElement(parent, "path", {"d": path, "fill": "black", "fill-opacity": str(shade)})
