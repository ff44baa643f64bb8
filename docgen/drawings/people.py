"""A person in flat shapes. A model that cannot see draws poor ones, and never the same one twice."""

from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from docgen.drawings.cleaning import Element
from docgen.drawings.geometry import Box

HEIGHT = 100
"""The feet are at the origin, and the person faces right."""
BOUNDS = Box(-15, -HEIGHT, 15, 0)

_Limb = tuple[int, int, int, int]  # its middle joint and its end


class _Pose(NamedTuple):
    far_arm: _Limb = (-14, -61, -14, -48)
    near_arm: _Limb = (14, -61, 15, -48)
    far_leg: _Limb = (-5, -25, -5, -5)
    near_leg: _Limb = (5, -25, 5, -5)
    drop: int = 0
    """Of all that is above the legs."""


POSES = {
    "stand": _Pose(),
    "walk": _Pose((-16, -62, -19, -50), (15, -62, 23, -53), (-7, -25, -16, -6), (11, -26, 14, -5)),
    "point": _Pose(near_arm=(23, -74, 36, -81)),
    "wave": _Pose(near_arm=(22, -77, 25, -91)),
    "talk": _Pose((-18, -62, -10, -52), (17, -61, 29, -66)),
    "hold": _Pose((-3, -59, 16, -58), (14, -62, 22, -63)),
    "sit": _Pose((-10, -60, 9, -57), (15, -62, 28, -61), (12, -29, 11, -5), (21, -29, 21, -5), drop=17),
}
_FRINGE = "M-8.6-89C-11-103 10-103 8.4-91.5C4-92.5-1-94-3-95.5C-4-92-6-90.5-8.6-89Z"
# What lies behind the head, and what on it.
HAIR = {
    "short": ("", _FRINGE),
    "long": ("M-9-92C-9-102 9-102 9-92L10.5-76Q0-72-11.5-76Z", _FRINGE),
    "bun": ("M-12-99a4.2 4.2 0 1 0 0-.1Z", _FRINGE),
    "curly": ("M-8-84a5 5 0 0 1-3-8a5.5 5.5 0 0 1 5-8a6.5 6.5 0 0 1 11 0a5.5 5.5 0 0 1 4 10Z", _FRINGE),
    "bald": ("", ""),
}
_TORSO = "M-4-79.5H4Q12-78.5 11.5-71L10-45H-10L-11.5-71Q-12-78.5-4-79.5Z"
_CHAIR = "M-15-54L-13-21H8M-11-21L-13-1M2-21L3-1"


def person(look: Mapping[str, str]) -> Element:
    """Its colours are names, as a model's are."""
    pose = POSES.get(look.get("pose", ""), POSES["stand"])
    behind, on_head = HAIR.get(look.get("hair", ""), HAIR["short"])
    skin, hair = look.get("skin", "skin-2"), look.get("hair-color", "black")
    top, bottom = look.get("top", "accent"), look.get("bottom", "grey-dark")
    whole = etree.Element("g", {"stroke": "none", "stroke-linecap": "round", "stroke-linejoin": "round"})
    if pose.drop:
        _line(whole, _CHAIR, "grey", 2.6)
    for hip, (knee_x, knee_y, x, y) in ((-5, pose.far_leg), (5, pose.near_leg)):
        _line(whole, f"M{hip} {pose.drop - 46}L{knee_x} {knee_y}L{x} {y - 1}", bottom, 9)
        _line(whole, f"M{x - 2} {y + 2.6}h7", "black", 4.6)
    body = etree.SubElement(whole, "g", transform=f"translate(0 {pose.drop})")
    etree.SubElement(body, "path", d=behind, fill=hair)
    etree.SubElement(body, "rect", x="-9.5", y="-48", width="19", height="9", rx="3", fill=bottom)
    etree.SubElement(body, "path", d=_TORSO, fill=top)
    _line(body, "M0-84V-79", skin, 6)
    for shoulder, (elbow_x, elbow_y, x, y) in ((-9, pose.far_arm), (9, pose.near_arm)):
        _line(body, f"M{elbow_x} {elbow_y}L{x} {y}", skin, 5)
        sleeve = f"M{shoulder} -74.5L{elbow_x} {elbow_y}L{(elbow_x + 2 * x) / 3:.1f} {(elbow_y + 2 * y) / 3:.1f}"
        _line(body, sleeve, top, 6.4)
        _line(body, sleeve, "black", 6.4).set("stroke-opacity", "0.12")  # or it would be lost against the body
    etree.SubElement(body, "ellipse", cy="-90", rx="7.8", ry="8.6", fill=skin)
    etree.SubElement(body, "path", d=on_head, fill=hair)
    _line(body, "M-.6-90v.5M4.6-90v.5", "black", 1.5)
    _line(body, "M0-86q2.2 1.8 4.2 0", "black", 0.7)
    return whole


def _line(parent: Element, path: str, color: str, width: float) -> Element:
    return etree.SubElement(parent, "path", {"d": path, "fill": "none", "stroke": color, "stroke-width": str(width)})
